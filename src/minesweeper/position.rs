//! What a player sees of a board.

use super::grid::Grid;
use crate::Cell;

/// What a player sees of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Not opened, and not flagged.
    Hidden,
    /// Marked as a mine.
    Flag,
    /// Opened, showing how many mines are around it.
    Open(u8),
}

/// A board as a player sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) grid: Grid,
    /// For each spot. The border is open and shows 0.
    pub(super) tiles: Vec<Tile>,
    pub(super) mines: Option<usize>,
}

impl Position {
    pub(super) fn hidden(grid: Grid, mines: Option<usize>) -> Self {
        Self { grid, tiles: grid.fill(Tile::Hidden, Tile::Open(0)), mines }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.grid.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.grid.height
    }

    /// The number of mines on the whole board, flagged or not, if it is known.
    pub fn mines(&self) -> Option<usize> {
        self.mines
    }

    /// What is seen at `cell`, or `None` if it is off the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.grid.contains(cell).then(|| self.tiles[self.grid.spot(cell)])
    }
}
