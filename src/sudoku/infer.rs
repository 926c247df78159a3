//! What a puzzle's clues force, and which of them cannot all hold.

use super::model::{candidate, holds, load, load_rules};
use super::solve::uses_kernel;
use super::{Grid, solutions};
use crate::outcome::satisfiable;
use crate::{Cell, Constraint, Outcome, Result, Solver};

/// The values that all solutions share, clues included. Cells in which solutions differ are blank.
pub fn forced(solver: &mut Solver, puzzle: &Grid) -> Result<Outcome<Grid>> {
    let shape = puzzle.shape();
    if uses_kernel(solver, shape) {
        let found = satisfiable!(solutions(solver, puzzle, 2)?);
        if found.count() == 1 {
            return Ok(Outcome::Satisfiable(found.first().clone()));
        }
    }
    load(solver, puzzle)?;
    let mut grid = puzzle.clone();
    for lit in satisfiable!(solver.forced()?).into_iter().filter(|lit| lit.value()) {
        let (cell, value) = candidate(shape, lit.var());
        grid.set(cell, value);
    }
    Ok(Outcome::Satisfiable(grid))
}

/// The cells, row by row, of some clues that have no solution, though they would without any one.
///
/// It is `None` if the puzzle has a solution, or if the solver's deadline passed first.
///
/// ```
/// use deduce::{Cell, Solver, sudoku};
///
/// // Nothing is left for r1c4, whatever the 3 in the last row does.
/// let puzzle = "123. ...4 .... 3...".parse()?;
/// let cells = sudoku::conflict(&mut Solver::new(0), &puzzle)?.expect("it has no solution");
/// assert!(!cells.contains(&Cell::new(3, 0)));
/// # Ok::<(), deduce::Error>(())
/// ```
pub fn conflict(solver: &mut Solver, puzzle: &Grid) -> Result<Option<Vec<Cell>>> {
    if let Some((_, cells)) = puzzle.repeat() {
        return Ok(Some(cells.into()));
    }
    load_rules(solver, puzzle.shape())?;
    let (mut cells, mut premises) = (Vec::new(), Vec::new());
    for (cell, value) in puzzle.clues() {
        cells.push(cell);
        premises.push([solver.add(Constraint::clause(&[holds(puzzle.shape(), cell, value)]))?]);
    }
    let explanation = solver.explain_conflict_by(premises)?.explanation();
    Ok(explanation.map(|why| why.groups().iter().map(|&clue| cells[clue]).collect()))
}
