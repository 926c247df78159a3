//! The questions that the page's server asks, as functions.

use super::{Grid, Solutions};
use crate::{Cell, Encoding, Outcome, Result, Solver};

/// See [`Grid::solutions`].
pub fn solutions(solver: &mut Solver, puzzle: &Grid, limit: u64) -> Result<Outcome<Solutions>> {
    puzzle.solutions(limit, solver)
}

/// See [`Grid::conflict`].
pub fn conflict(solver: &mut Solver, puzzle: &Grid) -> Result<Option<Vec<Cell>>> {
    Ok(puzzle.conflict(solver)?.explanation())
}

/// See [`Grid::to_dimacs`].
pub fn to_dimacs(puzzle: &Grid, encoding: Encoding) -> Result<String> {
    puzzle.to_dimacs(encoding)
}
