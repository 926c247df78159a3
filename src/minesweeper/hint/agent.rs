//! Plays the hint game with the fewest hints possible, by proving all that can be proved.

use super::HintGame;
use crate::minesweeper::Position;
use crate::minesweeper::prover::Prover;
use crate::{Cell, Result, Solver, Var};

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
        let mut prover = Prover::new(game.level(), solver)?;
        while !game.is_cleared() {
            let Some(mut facts) = prover.prove(self.uses_mine_count)? else { return Ok(None) };
            if facts.is_empty() {
                let (spot, position) = (game.hint(), &prover.position);
                watcher(HintStep { position, hint: spot.map(|spot| position.grid.cell(spot)) });
                facts.extend(spot.map(|spot| Var::new(spot).negative()));
            }
            prover.apply_and_chord(facts, |spot, clues| game.open(spot, clues))?;
        }
        watcher(HintStep { position: &prover.position, hint: None });
        Ok(Some(game.hints()))
    }
}
