//! Plays the hint game with the fewest hints possible, by proving all that can be proved.

use super::HintGame;
use crate::minesweeper::field::Clue;
use crate::minesweeper::grid::Grid;
use crate::minesweeper::{Position, Tile};
use crate::{Cell, Constraint, Error, Lit, Outcome, Result, Solver, Var};

/// A player that never guesses, and asks for a hint only when no cell can be proved safe.
#[derive(Clone, Copy, Debug)]
pub struct HintAgent {
    uses_mine_count: bool,
}

/// A moment at which a watched game is shown.
#[derive(Debug)]
#[non_exhaustive]
pub struct HintStep<'a> {
    /// What the agent sees, with the mines that it has proved flagged.
    pub position: &'a Position,
    /// The hint that it has just been given, or `None` at the end of the game.
    pub hint: Option<Cell>,
}

impl Default for HintAgent {
    fn default() -> Self {
        Self::new()
    }
}

impl HintAgent {
    /// An agent that reasons from the clues and from the total number of mines.
    pub fn new() -> Self {
        Self { uses_mine_count: true }
    }

    /// Chooses whether the agent uses the total number of mines. The course's own table does not.
    #[must_use]
    pub fn mine_count(self, used: bool) -> Self {
        Self { uses_mine_count: used }
    }

    /// Plays a new `game` to its end on `solver`, and returns the number of hints; `None` if the
    /// solver's deadline came first.
    ///
    /// # Errors
    ///
    /// If the backend fails.
    pub fn play(self, game: &mut HintGame, solver: &mut Solver) -> Result<Option<usize>> {
        self.watch(game, solver, |_| {})
    }

    /// Like [`play`](Self::play), showing `watcher` each hint and the end.
    pub fn watch(
        self,
        game: &mut HintGame,
        solver: &mut Solver,
        mut watcher: impl FnMut(HintStep<'_>),
    ) -> Result<Option<usize>> {
        let level = game.level();
        let mut position = Position::hidden(level.grid, Some(level.mines()));
        solver.reset(level.grid.len());
        for spot in (0..level.grid.len()).filter(|&spot| position.tiles[spot] != Tile::Hidden) {
            solver.set(Var::new(spot).negative())?;
        }
        let mut clues = Vec::new();
        while !game.is_cleared() {
            let Some(mut facts) = self.prove(solver, level.mines())? else { return Ok(None) };
            if facts.is_empty() {
                facts.extend(game.hint().map(|spot| Var::new(spot).negative()));
                watcher(HintStep {
                    position: &position,
                    hint: facts.first().map(|lit| level.grid.cell(lit.var().index())),
                });
            }
            clues.clear();
            for fact in facts {
                solver.set(fact)?;
                if fact.value() {
                    position.tiles[fact.var().index()] = Tile::Flag;
                } else if !game.open(fact.var().index(), &mut clues) {
                    return Err(unsound());
                }
            }
            learn(&clues, level.grid, &mut position.tiles, solver)?;
        }
        watcher(HintStep { position: &position, hint: None });
        Ok(Some(game.hints()))
    }

    /// Some facts that are new, from the cheapest reasoning that finds any; `None` if time ran out.
    fn prove(self, solver: &mut Solver, mines: usize) -> Result<Option<Vec<Lit>>> {
        let facts = solver.forward_check().map_err(|_| unsound())?;
        if !facts.is_empty() {
            return Ok(Some(facts));
        }
        let mut outcome = solver.forced()?;
        if self.uses_mine_count && outcome == Outcome::Satisfiable(Vec::new()) {
            outcome = solver.forced_given_total(mines)?;
        }
        match outcome {
            Outcome::Unsatisfiable => Err(unsound()),
            _ if solver.limits().reached() => Ok(None),
            outcome => Ok(outcome.satisfiable()),
        }
    }
}

/// Tells the solver what newly opened cells show.
fn learn(clues: &[Clue], grid: Grid, tiles: &mut [Tile], solver: &mut Solver) -> Result<()> {
    for clue in clues {
        tiles[clue.spot as usize] = Tile::Open(clue.number);
        solver.set(Var::new(clue.spot as usize).negative())?;
    }
    for clue in clues.iter().filter(|clue| clue.number > 0) {
        let (mut hidden, mut count, mut flags) = ([Var::new(0).positive(); 8], 0, 0);
        for spot in grid.neighbours(clue.spot as usize) {
            hidden[count] = Var::new(spot).positive();
            count += usize::from(tiles[spot] == Tile::Hidden);
            flags += usize::from(tiles[spot] == Tile::Flag);
        }
        if count > 0 {
            solver.add(Constraint::exactly(
                usize::from(clue.number).checked_sub(flags).ok_or_else(unsound)?,
                &hidden[..count],
            ))?;
        }
    }
    Ok(())
}

fn unsound() -> Error {
    Error::Backend("the backend proved something that is false of the board".into())
}
