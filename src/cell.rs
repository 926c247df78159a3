//! A place on a board.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A cell of a grid, counted from 0 at the top left. As text it counts from 1: `r3c5`.
///
/// ```
/// # use deduce::Cell;
/// assert_eq!("r3c5".parse(), Ok(Cell::new(2, 4)));
/// assert_eq!(Cell::new(0, 0).to_string(), "r1c1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub col: usize,
}

impl Cell {
    /// The cell in this row and column, both from 0.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("r{}c{}", self.row + 1, self.col + 1))
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let index = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        let cell = || {
            let (row, col) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            Some(Self::new(index(row)?, index(col)?))
        };
        cell().ok_or_else(|| {
            Error::Invalid(
                "a cell is written like r3c5: its row and column, from 1 at the top left".into(),
            )
        })
    }
}
