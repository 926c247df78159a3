//! A position in the terminal.

use anstyle::Style;
use deduce::Cell;
use deduce::minesweeper::{Position, Tile};

use crate::report::style::{BAD, FAINT, MARKED};
use crate::report::table::numbered_grid;

pub(crate) const LEGEND: &str = "# hidden   F mine   . no mine around";

/// Draws `position`, but with the label that `overlay` gives wherever it gives one.
pub(crate) fn draw(
    position: &Position,
    cell_width: usize,
    overlay: impl Fn(Cell) -> Option<(String, Style)>,
) -> String {
    numbered_grid(position.width(), position.height(), cell_width, |cell| {
        overlay(cell).unwrap_or_else(|| label(position, cell))
    })
}

/// Draws `position` with one cell shown as `mark`.
pub(crate) fn draw_marked(position: &Position, marked: Option<Cell>, mark: char) -> String {
    draw(position, 2, |cell| (Some(cell) == marked).then(|| (mark.into(), MARKED)))
}

fn label(position: &Position, cell: Cell) -> (String, Style) {
    match position.tile(cell) {
        Some(Tile::Open(0)) => (".".into(), FAINT),
        Some(Tile::Open(number)) => (number.to_string(), Style::new()),
        Some(Tile::Flag) => ("F".into(), BAD),
        Some(Tile::Hidden) | None => ("#".into(), FAINT),
    }
}
