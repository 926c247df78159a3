//! A position as a constraint problem.
//!
//! Each covered cell, hidden or flagged, is a variable that is true for a mine. Each clue is a
//! constraint, and each flag a value. The mine total is kept apart, since as a constraint it would
//! join all components into one.

use itertools::Itertools;

use super::grid::Grid;
use super::{Position, Tile};
use crate::export::Export;
use crate::{Cell, Constraint, Encoding, Error, Limits, Lit, Marginals, Result, Solver, Var};

/// Past this, joining the components under the mine total takes too much memory.
const MAX_CELLS: usize = 250_000;

/// What a clue says: exactly so many of the covered cells around it are mines.
///
/// Every clue reaches a solver or an export in this form, however its caller numbers the cells.
pub(super) struct ClueRule {
    lits: [Lit; 8],
    len: usize,
    mines: usize,
}

impl ClueRule {
    /// The rule of the clue at `spot`: `mines` lie among the neighbours that `var_at` gives a variable.
    #[inline]
    pub(super) fn new(
        grid: Grid,
        spot: usize,
        mines: usize,
        var_at: impl Fn(usize) -> Option<Var>,
    ) -> Self {
        let mut rule = Self { lits: [Var::new(0).positive(); 8], len: 0, mines };
        // No branch, since whether a neighbour is covered is hard to predict.
        for near in grid.neighbours(spot) {
            let var = var_at(near);
            rule.lits[rule.len] = var.unwrap_or(Var::new(0)).positive();
            rule.len += usize::from(var.is_some());
        }
        rule
    }

    pub(super) fn constraint(&self) -> Constraint<'_> {
        Constraint::exactly(self.mines, &self.lits[..self.len])
    }
}

pub(super) struct Model<'a> {
    pub(super) position: &'a Position,
    /// Each variable's spot, ascending.
    covered: Vec<usize>,
    /// Each covered spot's variable.
    vars: Vec<Var>,
    /// The clues that the flags alone do not satisfy: their spots, ascending, and their numbers.
    clues: Vec<(usize, u8)>,
}

impl<'a> Model<'a> {
    pub(super) fn new(position: &'a Position) -> Result<Self> {
        let (width, height) = (position.width(), position.height());
        if width * height > MAX_CELLS {
            return Err(Error::TooLarge(format!(
                "a position of {width} x {height} is past the limit of {MAX_CELLS} cells"
            )));
        }
        let (mut covered, mut clues) = (Vec::new(), Vec::new());
        let mut vars = vec![Var::new(0); position.grid.len()];
        for spot in position.grid.spots() {
            let Tile::Open(number) = position.tiles[spot] else {
                vars[spot] = Var::new(covered.len());
                covered.push(spot);
                continue;
            };
            let around = position.grid.neighbours(spot).map(|near| position.tiles[near]);
            let count = |tile| around.iter().filter(|&&near| near == tile).count();
            if count(Tile::Hidden) > 0 || count(Tile::Flag) != usize::from(number) {
                clues.push((spot, number));
            }
        }
        Ok(Self { position, covered, vars, clues })
    }

    /// The variable of a covered cell.
    pub(super) fn var(&self, cell: Cell) -> Var {
        self.vars[self.position.grid.spot(cell)]
    }

    pub(super) fn cell(&self, var: Var) -> Cell {
        self.position.grid.cell(self.covered[var.index()])
    }

    /// The variables whose cells show `tile`, row by row.
    pub(super) fn vars_showing(&self, tile: Tile) -> impl Iterator<Item = Var> {
        let shows = move |var: &Var| self.position.tiles[self.covered[var.index()]] == tile;
        (0..self.covered.len()).map(Var::new).filter(shows)
    }

    /// The cells of `lits`, row by row, and whether each is a mine.
    pub(super) fn values(&self, lits: &[Lit]) -> Vec<(Cell, bool)> {
        lits.iter().map(|lit| (self.cell(lit.var()), lit.value())).sorted().collect()
    }

    /// The values of the hidden cells whose odds leave no doubt.
    pub(super) fn certainties(&self, marginals: &Marginals) -> Vec<Lit> {
        let certain = |var: Var| match marginals.probabilities()[var.index()] {
            0.0 => Some(var.negative()),
            1.0 => Some(var.positive()),
            _ => None,
        };
        self.vars_showing(Tile::Hidden).filter_map(certain).collect()
    }

    /// Clues are known by their numbers, which count from 0, row by row.
    pub(super) fn clues(&self) -> std::ops::Range<usize> {
        0..self.clues.len()
    }

    pub(super) fn clue_cell(&self, clue: usize) -> Cell {
        self.position.grid.cell(self.clues[clue].0)
    }

    pub(super) fn rule(&self, clue: usize) -> ClueRule {
        let (spot, number) = self.clues[clue];
        let Position { grid, tiles, .. } = self.position;
        let var_at = |spot: usize| (!matches!(tiles[spot], Tile::Open(_))).then(|| self.vars[spot]);
        ClueRule::new(*grid, spot, number.into(), var_at)
    }

    /// Makes the position `solver`'s problem. A constraint's number is then its clue's.
    pub(super) fn load(&self, solver: &mut Solver) -> Result<()> {
        self.load_part(self.clues(), self.vars_showing(Tile::Flag).map(Var::positive), solver)
    }

    /// Makes `solver`'s problem only these clues and values.
    pub(super) fn load_part(
        &self,
        clues: impl IntoIterator<Item = usize>,
        values: impl IntoIterator<Item = Lit>,
        solver: &mut Solver,
    ) -> Result<()> {
        solver.reset(self.covered.len());
        values.into_iter().try_for_each(|lit| solver.set(lit))?;
        clues.into_iter().try_for_each(|clue| solver.add(self.rule(clue).constraint()).map(drop))
    }
}

impl Position {
    /// The position as DIMACS CNF, with comments that say where each clause comes from.
    ///
    /// The hidden and flagged cells are the first variables, row by row, and true means a mine.
    /// The flags are included, and so is the mine total if it was stated.
    ///
    /// # Errors
    ///
    /// If the position has over 250,000 cells, or would take too many clauses.
    pub fn to_dimacs(&self, encoding: Encoding) -> Result<String> {
        self.export(encoding, Limits::default())
    }

    /// The same text, or [`Interrupted`](Error::Interrupted) at `limits`.
    pub(crate) fn export(&self, encoding: Encoding, limits: Limits) -> Result<String> {
        let model = Model::new(self)?;
        let vars = (0..model.covered.len()).map(Var::new);
        let title = format!("Minesweeper, {}x{}: true means a mine", self.width(), self.height());
        let mut export =
            Export::new(&title, vars.clone().map(|var| model.cell(var)), encoding, limits);
        for flag in model.vars_showing(Tile::Flag) {
            export.comment(format_args!("the flag at {}, taken to be right", model.cell(flag)));
            export.add(Constraint::clause(&[flag.positive()]))?;
        }
        for (clue, (_, number)) in model.clues.iter().enumerate() {
            export.comment(format_args!("the {number} at {}", model.clue_cell(clue)));
            export.add(model.rule(clue).constraint())?;
        }
        if let Some(mines) = self.mines {
            export.comment(format_args!("the mine total of {mines}"));
            let all = Vec::from_iter(vars.map(Var::positive));
            export.add(Constraint::exactly(mines, &all)).map_err(|error| match error {
                Error::TooLarge(limit) => {
                    Error::TooLarge(format!("cannot include the mine total: {limit}"))
                }
                other => other,
            })?;
        }
        Ok(export.finish())
    }
}
