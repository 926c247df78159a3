//! Cuts a stream into numbered lines, whichever of LF, CR LF and CR ends them.
//!
//! XML and JSON take no notice of lines, so they are cut after each tag and each object instead.

use std::io::{self, BufRead, ErrorKind};

use crate::{Error, Limits, Result};

/// The most bytes in a line. The largest puzzle and its solution take half of this.
const MAX_LINE: usize = 64 << 10;
const MAX_OBJECT: usize = 16 << 20;
/// Enough to tell XML and JSON by, even with deep indents.
const OPENING_BYTES: usize = 256;
/// How our own JSON begins. It may hold millions of puzzles, so each is an object of its own.
const LIST: &[u8] = br#"{"puzzles":[{"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Line,
    Tag,
    Object,
}

#[derive(Debug)]
pub(super) struct Lines<R> {
    pub(super) limits: Limits,
    pub(super) piece: Piece,
    /// The number, from 1, of the line on which the current piece starts.
    pub(super) number: usize,
    source: R,
    /// What has been taken from the source. The current piece is `start..end` of it.
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// The bytes read since the last look at the limits.
    unchecked: usize,
    /// Whether the current piece may be several lines, although it counts as one.
    is_several_lines: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        let limits = Limits::default();
        Self {
            limits,
            piece: Piece::Line,
            number: 1,
            source,
            bytes: Vec::new(),
            start: 0,
            end: 0,
            unchecked: 0,
            is_several_lines: false,
        }
    }

    /// The bytes of the piece, without a line's end.
    pub(super) fn current(&self) -> &[u8] {
        match &self.bytes[self.start..self.end] {
            [line @ .., b'\n' | b'\r'] => line,
            piece => piece,
        }
    }

    /// Moves to the next piece, and returns whether there is one.
    pub(super) fn advance(&mut self) -> Result<bool> {
        self.pass()?;
        if self.start > MAX_LINE {
            self.bytes.drain(..self.start);
            (self.start, self.end) = (0, 0);
        }
        if self.piece != Piece::Tag {
            self.piece = self.next_kind()?;
        }
        self.end = match self.piece {
            Piece::Line => self.find(self.start, MAX_LINE, line_end)?,
            Piece::Tag => self.find(self.start, MAX_LINE, |bytes| memchr::memchr(b'>', bytes))?,
            Piece::Object => self.find(self.start, MAX_OBJECT, object_end())?,
        };
        Ok(self.end > self.start)
    }

    /// Adds the next line to the current one, if that could be the rest of a string that was wrapped.
    pub(super) fn join_next(&mut self) -> Result<bool> {
        let from = self.after_line_end()?;
        let end = self.find(from, MAX_LINE, line_end)?;
        let next = self.bytes[from..end].trim_ascii();
        let is_packed = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/-=%".contains(byte);
        let is_rest = !next.is_empty() && next.iter().all(is_packed) && end - self.start < MAX_LINE;
        if is_rest {
            (self.end, self.is_several_lines) = (end, true);
        }
        Ok(is_rest)
    }

    /// Leaves the current piece behind.
    fn pass(&mut self) -> Result<()> {
        self.end = self.after_line_end()?;
        let passed = &self.bytes[self.start..self.end];
        let ends_line = |&at: &usize| passed[at] == b'\n' || passed.get(at + 1) != Some(&b'\n');
        // A line has no line end but its own, so it need not be searched again.
        self.number +=
            match !std::mem::take(&mut self.is_several_lines) && self.piece == Piece::Line {
                true => usize::from(matches!(passed, [.., b'\n' | b'\r'])),
                false => memchr::memchr2_iter(b'\n', b'\r', passed).filter(ends_line).count(),
            };
        self.start = self.end;
        Ok(())
    }

    /// The end of the current piece, or of the LF that follows its CR.
    fn after_line_end(&mut self) -> Result<usize> {
        let has_return = self.bytes[self.start..self.end].last() == Some(&b'\r');
        Ok(self.end + usize::from(has_return && self.peek(self.end, 1)? == b"\n"))
    }

    /// What starts here. It passes the brackets and commas before an object.
    fn next_kind(&mut self) -> Result<Piece> {
        if !self.peek(self.start, 1)?.first().is_some_and(|byte| b"<{[, \t\xef".contains(byte)) {
            return Ok(Piece::Line);
        }
        let opening = self.peek(self.start, OPENING_BYTES)?;
        let is_lead =
            |byte: &u8| byte.is_ascii_whitespace() || "[,\u{feff}".as_bytes().contains(byte);
        let lead = opening.iter().take_while(|byte| is_lead(byte)).count();
        let seen = opening[lead..].iter().filter(|byte| !byte.is_ascii_whitespace());
        let starts_with = |head: &[u8]| seen.clone().take(head.len()).eq(head);
        let lead = match memchr::memchr_iter(b'{', opening).nth(1) {
            _ if starts_with(b"<?xml") || starts_with(b"<opensudoku") => return Ok(Piece::Tag),
            Some(inner) if starts_with(LIST) => inner,
            _ if starts_with(br#"{""#) => lead,
            _ => return Ok(Piece::Line),
        };
        (self.end, self.is_several_lines) = (self.end + lead, true);
        self.pass().map(|()| Piece::Object)
    }

    /// Up to `count` bytes, starting at `from`.
    #[inline]
    fn peek(&mut self, from: usize, count: usize) -> Result<&[u8]> {
        while self.bytes.len() < from + count && self.fill()? {}
        Ok(&self.bytes[from..self.bytes.len().min(from + count)])
    }

    /// The place after the byte that `search` finds, or else the end of the text. It is shown each byte once.
    #[inline]
    fn find(
        &mut self,
        from: usize,
        max: usize,
        mut search: impl FnMut(&[u8]) -> Option<usize>,
    ) -> Result<usize> {
        let mut end = from;
        loop {
            let found = search(&self.bytes[end..]);
            end = found.map_or(self.bytes.len(), |at| end + at + 1);
            if end - from > max + 1 {
                return Err(Error::TooLarge(format!(
                    "line {} is past the limit of {} KiB",
                    self.number,
                    max >> 10
                )));
            } else if found.is_some() || !self.fill()? {
                return Ok(end);
            }
        }
    }

    /// Takes more from the source, and returns whether there was any.
    fn fill(&mut self) -> Result<bool> {
        if self.unchecked > MAX_LINE {
            self.unchecked = 0;
            self.limits.check()?;
        }
        let length = match self.source.fill_buf() {
            Ok(buffer) => {
                self.bytes.extend_from_slice(&buffer[..buffer.len().min(MAX_LINE)]);
                buffer.len().min(MAX_LINE)
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(unreadable(error)),
        };
        self.source.consume(length);
        self.unchecked += length;
        Ok(length > 0)
    }
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', bytes)
}

/// Finds the brace that closes the first one.
fn object_end() -> impl FnMut(&[u8]) -> Option<usize> {
    let (mut depth, mut is_in_string, mut is_escaped) = (0_usize, false, false);
    move |bytes| {
        bytes.iter().position(|&byte| {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = is_in_string,
                b'"' => is_in_string = !is_in_string,
                b'{' if !is_in_string => depth += 1,
                b'}' if !is_in_string => depth -= 1,
                _ => {}
            }
            depth == 0
        })
    }
}

/// A source may fail with an error of ours, such as [`Error::Interrupted`].
fn unreadable(error: io::Error) -> Error {
    error.downcast().unwrap_or_else(|error| Error::Invalid(format!("cannot be read: {error}")))
}
