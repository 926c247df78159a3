//! A fault in a text, with its place.

use std::ops::Range;

/// How many characters of the faulty line are kept on each side of the fault.
const CONTEXT: usize = 100;

/// Says what is wrong with a text and where. It keeps an excerpt, so it can be shown without the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct ParseError {
    message: String,
    line: usize,
    column: usize,
    excerpt: String,
    highlight: Range<usize>,
}

impl ParseError {
    /// A fault at `part`, which is a slice of `text`. Any other `part` points at the text's end.
    ///
    /// ```
    /// # use deduce_encodings::ParseError;
    /// let text = "1 2\n3 x\n";
    /// let error = ParseError::new(text, &text[6..7], "expected a number");
    /// assert_eq!(error.to_string(), "line 2, column 3: expected a number");
    /// ```
    pub fn new(text: &str, part: &str, message: impl Into<String>) -> Self {
        let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        let (before, rest) = text.split_at_checked(offset).unwrap_or((text.trim_end(), ""));
        let line_start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let rest_of_line = rest.split(['\n', '\r']).next().unwrap_or_default();

        let column = before[line_start..].chars().count();
        let mut excerpt: String =
            before[line_start..].chars().skip(column.saturating_sub(CONTEXT)).collect();
        let start = excerpt.len();
        excerpt.extend(rest_of_line.chars().take(CONTEXT));
        let end = excerpt.floor_char_boundary(start + part.len());

        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Self {
            message: message.into(),
            line: breaks + 1,
            column: column + 1,
            excerpt,
            highlight: start..end,
        }
    }

    /// Moves the fault down by `lines`, for a text that was cut out of a longer one.
    #[must_use]
    pub fn below(mut self, lines: usize) -> Self {
        self.line += lines;
        self
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The part of the line around the fault, and the bytes of that part which are at fault.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        (&self.excerpt, self.highlight.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_counts_once() {
        for text in ["a\nb\né x", "a\r\nb\r\né x", "a\rb\ré x"] {
            let error = ParseError::new(text, &text[text.len() - 1..], "");
            assert_eq!((error.line(), error.column(), error.excerpt()), (3, 3, ("é x", 3..4)));
        }
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let text = "é".repeat(5000);
        let error = ParseError::new(&text, &text[4000..], "");
        assert_eq!(error.column(), 2001);
        assert_eq!(error.excerpt(), ("é".repeat(200).as_str(), 200..400));
    }
}
