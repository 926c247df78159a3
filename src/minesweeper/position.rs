//! What a player sees of a board.

use super::Level;
use super::grid::Grid;
use crate::{Cell, Error, Result};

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
///
/// It reads from JSMinesweeper's `.mine` format and from typed grids, and displays as the former.
///
/// ```
/// use deduce::Cell;
/// use deduce::minesweeper::{Position, Tile};
///
/// let mut position: Position = ". 1 x\n. 1 x".parse()?;
/// position.set(Cell::new(0, 2), Tile::Flag)?;
/// position.set_mines(Some(1))?;
/// assert_eq!(position.to_string(), "3x2x1\n01F\n01H\n");
/// # Ok::<(), deduce::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) grid: Grid,
    /// For each spot. The border is open and shows 0.
    pub(super) tiles: Vec<Tile>,
    pub(super) mines: Option<usize>,
}

impl Position {
    /// A board with every cell hidden, and an unknown number of mines.
    ///
    /// # Errors
    ///
    /// If the size is not a valid [`Level`]'s.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Ok(Self::hidden(Level::new(width, height, 0)?.grid, None))
    }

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

    /// Every cell with what is seen there, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        self.grid.cells().map(|cell| (cell, self.tiles[self.grid.spot(cell)]))
    }

    /// Changes what is seen at `cell`. The position need not stay possible.
    ///
    /// # Errors
    ///
    /// If the cell is off the board, or the tile shows more than 8.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Result<()> {
        if let Tile::Open(number @ 9..) = tile {
            return Err(Error::Invalid(format!("a cell shows at most 8, not {number}")));
        }
        self.tiles[self.grid.checked_spot(cell)?] = tile;
        Ok(())
    }

    /// Changes the number of mines on the whole board.
    ///
    /// # Errors
    ///
    /// If there are more mines than cells.
    pub fn set_mines(&mut self, mines: Option<usize>) -> Result<()> {
        Level::new(self.width(), self.height(), mines.unwrap_or(0))?;
        self.mines = mines;
        Ok(())
    }

    /// Turns every flag back into a hidden cell.
    pub fn clear_flags(&mut self) {
        self.tiles.iter_mut().filter(|it| **it == Tile::Flag).for_each(|it| *it = Tile::Hidden);
    }
}
