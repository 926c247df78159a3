//! Finds the header and the rows of marks in a text, before it is known what each mark means.

use itertools::Itertools;

use crate::minesweeper::Level;
use crate::{Cell, Error, Result, text};

/// What stands between fields, as a spreadsheet saves them.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// A line above the board is a title if it has this many different characters that are no marks.
/// With fewer it is taken for a mistyped row.
const TITLE_CHARACTERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Number(u8),
    Hidden,
    Flag,
    /// A mine that the player has not found.
    Mine,
    /// 0 in some tools, and hidden in others.
    Dot,
    /// A known mine in most tools, and hidden in some.
    Star,
}

impl Mark {
    fn of(character: char) -> Option<Self> {
        Some(match character.to_ascii_uppercase() {
            digit @ '0'..='8' => Self::Number(digit as u8 - b'0'),
            'H' | '?' | 'X' | '#' | '■' => Self::Hidden,
            'F' | '!' | '⚑' | '🚩' => Self::Flag,
            'M' => Self::Mine,
            '.' => Self::Dot,
            '*' => Self::Star,
            _ => return None,
        })
    }
}

/// A rectangle of marks.
pub(super) struct Sheet<'a> {
    text: &'a str,
    pub(super) header: Option<Header<'a>>,
    pub(super) width: usize,
    rows: Vec<&'a str>,
    /// Row by row.
    pub(super) marks: Vec<Mark>,
}

/// A line like `30x16x99`.
#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    pub(super) line: &'a str,
    width: usize,
    height: usize,
    pub(super) mines: usize,
}

impl<'a> Header<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let numbers = line.split(['x', 'X', '×', '/']).map(|it| it.trim_matches(is_gap).parse());
        let (width, height, mines) = numbers.collect_tuple()?;
        Some(Self { line, width: width.ok()?, height: height.ok()?, mines: mines.ok()? })
    }

    /// Where `x` is the mark for hidden, `1x2x1` may be the first row.
    fn is_row_above(self, mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
        let Some(width) = rows.clone().next().map(|row| symbols(row).count()) else { return false };
        (width, rows.clone().count()) != (self.width, self.height)
            && width == symbols(self.line).count()
            && rows.any(|row| row.contains(['x', 'X']))
    }
}

impl<'a> Sheet<'a> {
    pub(super) fn read(text: &'a str) -> Result<Self> {
        let mut lines = text::lines(text)
            .filter(|line| !line.chars().all(is_gap))
            .skip_while(|line| Header::read(line).is_none() && is_title(line));
        let header = lines.clone().next().and_then(Header::read);
        let header = header.filter(|header| !header.is_row_above(lines.clone().skip(1)));
        let mut sheet = Self { text, header, width: 0, rows: Vec::new(), marks: Vec::new() };
        if let Some(Header { line, width, height, mines }) = header {
            Level::new(width, height, mines).map_err(|error| match error {
                Error::Invalid(message) => sheet.fault(line, message),
                other => other,
            })?;
            sheet.width = width;
            lines.next();
        }
        lines.try_for_each(|row| sheet.push(row))?;
        match header {
            Some(Header { line, height, .. }) if height != sheet.height() => {
                let rows = sheet.height();
                Err(sheet.fault(line, format!("the height is {height} here, but {rows} below")))
            }
            None if sheet.rows.is_empty() => Err(sheet.fault("", "there is no board here")),
            _ => Ok(sheet),
        }
    }

    fn push(&mut self, row: &'a str) -> Result<()> {
        let length = symbols(row).count();
        if self.width == 0 {
            self.width = length;
        }
        Level::new(length, self.height() + 1, 0)?;
        for (symbol, character) in symbols(row) {
            let mark = Mark::of(character).ok_or_else(|| {
                let advice = "write 0 to 8, H for a hidden cell or F for a flag";
                self.fault(symbol, format!("{character:?} is not a cell: {advice}"))
            })?;
            self.marks.push(mark);
        }
        let mut fields = row.trim_matches(char::is_whitespace).split(SEPARATORS);
        if let Some(empty) = fields.find(|field| field.chars().all(is_gap))
            && fields.any(|field| !field.chars().all(is_gap))
        {
            return Err(self.fault(empty, "this cell is empty: write 0, or H if it is hidden"));
        }
        if length != self.width {
            let source = if self.header.is_some() { "the header says" } else { "the first has" };
            let message = format!("this row has a width of {length}, but {source} {}", self.width);
            return Err(self.fault(row, message));
        }
        self.rows.push(row);
        Ok(())
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (Cell, Mark)> + Clone {
        let cell = |index| Cell::new(index / self.width, index % self.width);
        self.marks.iter().enumerate().map(move |(index, &mark)| (cell(index), mark))
    }

    /// An error that points at `part` of the text.
    pub(super) fn fault(&self, part: &str, message: impl Into<String>) -> Error {
        Error::at(self.text, part, message)
    }

    pub(super) fn fault_at(&self, cell: Cell, message: impl Into<String>) -> Error {
        self.fault(symbols(self.rows[cell.row]).nth(cell.col).map_or("", |it| it.0), message)
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '"' | '\u{feff}')
}

/// The characters that stand for cells, each with its slice of the row.
fn symbols(row: &str) -> impl Iterator<Item = (&str, char)> {
    row.split_inclusive(|_| true).zip(row.chars()).filter(|&(_, character)| !is_gap(character))
}

fn is_title(line: &str) -> bool {
    let foreign = line.chars().filter(|&it| !is_gap(it) && Mark::of(it).is_none());
    foreign.unique().nth(TITLE_CHARACTERS - 1).is_some()
}
