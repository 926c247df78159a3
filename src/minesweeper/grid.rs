//! Numbers the cells so that every one has eight neighbours at fixed offsets.
//!
//! The board is surrounded by a border, and one border column serves both sides. A *spot* is a
//! cell's or a border cell's number.

use crate::{Cell, Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Grid {
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Grid {
    fn stride(self) -> usize {
        self.width + 1
    }

    /// The number of spots, border included.
    pub(super) fn len(self) -> usize {
        self.stride() * (self.height + 2) + 1
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        cell.row < self.height && cell.col < self.width
    }

    #[inline]
    pub(super) fn spot(self, cell: Cell) -> usize {
        (cell.row + 1) * self.stride() + cell.col + 1
    }

    /// Like [`spot`](Self::spot), for a cell that a user names.
    pub(super) fn checked_spot(self, cell: Cell) -> Result<usize> {
        if !self.contains(cell) {
            let last = Cell::new(self.height - 1, self.width - 1);
            return Err(Error::Invalid(format!("{cell} is off the board, which ends at {last}")));
        }
        Ok(self.spot(cell))
    }

    /// The cells, row by row.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| Cell::new(row, col)))
    }

    #[inline]
    pub(super) fn cell(self, spot: usize) -> Cell {
        Cell::new(spot / self.stride() - 1, spot % self.stride() - 1)
    }

    /// The cells' spots, row by row.
    pub(super) fn spots(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.height).flat_map(move |row| {
            self.spot(Cell::new(row, 0))..self.spot(Cell::new(row, self.width))
        })
    }

    /// The spots around a cell's, row by row.
    #[inline]
    pub(super) fn neighbours(self, spot: usize) -> [usize; 8] {
        let (above, below) = (spot - self.stride(), spot + self.stride());
        [above - 1, above, above + 1, spot - 1, spot + 1, below - 1, below, below + 1]
    }

    /// The spot so many rows below and columns to the right.
    #[inline]
    pub(super) fn shifted(self, spot: usize, rows: isize, cols: isize) -> usize {
        spot.wrapping_add_signed(rows * self.stride() as isize + cols)
    }

    /// An entry for each spot: `inside` for the cells, and `border` for the rest.
    pub(super) fn fill<T: Clone>(self, inside: T, border: T) -> Vec<T> {
        let mut entries = vec![border; self.len()];
        (0..self.height).for_each(|row| {
            entries[self.spot(Cell::new(row, 0))..][..self.width].fill(inside.clone())
        });
        entries
    }
}
