//! Referees whole games: it holds the board, and tells the agent only what each click uncovers.

use super::agent::{Agent, Strategy};
use super::effort::Effort;
use crate::minesweeper::{Layout, Level, Rule};
use crate::{Cell, Result, Solver};

/// Plays games to their end, guessing when nothing can be proved.
///
/// A game depends only on its board, and never on the games before it. Still, keep one player for
/// many games: it remembers its answers to the positions that often begin them.
///
/// ```
/// use deduce::Solver;
/// use deduce::minesweeper::{Effort, Level, Player, Rule, Strategy};
///
/// let mut player = Player::new(Strategy::Best, Effort::Normal);
/// let game = player.play_random(Level::BEGINNER, Rule::Modern, 0, &mut Solver::new(0))?.unwrap();
/// assert!(game.won);
/// # Ok::<(), deduce::Error>(())
/// ```
pub struct Player {
    agent: Agent,
}

/// A click.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The cell that was opened.
    pub cell: Cell,
    /// The chance of a mine there, as the player believed it. It is 0 only if that was proved.
    pub risk: f64,
}

/// A finished game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// The board.
    pub layout: Layout,
    /// The clicks, in order. If the game was lost, the last one hit a mine.
    pub moves: Vec<Move>,
    /// Whether every safe cell was opened.
    pub won: bool,
}

impl Player {
    /// A player. Only [`Strategy::Best`] heeds the effort.
    pub fn new(strategy: Strategy, effort: Effort) -> Self {
        Self { agent: Agent::new(strategy, effort.budget()) }
    }

    /// Plays the board that `seed` gives, as for [`play`](Self::play).
    ///
    /// # Errors
    ///
    /// If the rule leaves no room for the mines, or the backend fails.
    pub fn play_random(
        &mut self,
        level: Level,
        rule: Rule,
        seed: u64,
        solver: &mut Solver,
    ) -> Result<Option<Played>> {
        let first = Agent::first_click(level, rule);
        let layout = Layout::random(level, rule, first.cell, seed)?;
        self.referee(layout, first, solver)
    }

    /// Plays a board from its start cell. If it has none, the first click is a gamble.
    /// The result is `None` if the solver's deadline came first.
    ///
    /// # Errors
    ///
    /// If the backend fails.
    pub fn play(&mut self, layout: Layout, solver: &mut Solver) -> Result<Option<Played>> {
        let first = match layout.start() {
            Some(cell) => Move { cell, risk: 0.0 },
            None => Agent::first_click(layout.level(), Rule::Unprotected),
        };
        self.referee(layout, first, solver)
    }

    fn referee(
        &mut self,
        layout: Layout,
        first: Move,
        solver: &mut Solver,
    ) -> Result<Option<Played>> {
        if solver.limits().reached() {
            return Ok(None);
        }
        let (grid, mut field) = (layout.level().grid, layout.field());
        let (mut moves, mut clues, mut click) = (Vec::new(), Vec::new(), first);
        self.agent.begin(layout.level());
        while !field.is_cleared() {
            if !moves.is_empty() {
                let Some(next) = self.agent.next(&clues, solver)? else { return Ok(None) };
                click = next;
            }
            moves.push(click);
            clues.clear();
            if !field.open(grid.spot(click.cell), &mut clues) {
                break;
            }
        }
        Ok(Some(Played { layout, moves, won: field.is_cleared() }))
    }
}
