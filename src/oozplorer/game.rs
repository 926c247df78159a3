//! Passes moves and percepts between a board and an agent.

use super::{Agent, Board, Square, State, Strategy};
use crate::outcome::satisfiable;
use crate::{Error, Outcome, Result, Solver};

/// An agent at play on a board.
#[derive(Debug)]
pub struct Game<'a> {
    board: Board,
    agent: Agent<'a>,
}

impl<'a> Game<'a> {
    /// Starts a game, in which the agent has sensed the start.
    ///
    /// # Errors
    ///
    /// If moves have been made on the board.
    pub fn new(board: Board, strategy: Strategy, solver: &'a mut Solver) -> Result<Self> {
        if board.moves() > 0 {
            return Err(Error::Invalid("a game starts on a board with no moves made".into()));
        }
        let mut game = Self { agent: Agent::new(board.size(), strategy, solver)?, board };
        game.move_to(Square::START)?;
        Ok(game)
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The agent, to ask what it knows and what it would do.
    pub fn agent(&mut self) -> &mut Agent<'a> {
        &mut self.agent
    }

    /// Like [`Board::move_to`]. If the game goes on, the agent learns what the ooze feels.
    pub fn move_to(&mut self, square: Square) -> Result<(bool, State)> {
        let (breeze, state) = self.board.move_to(square)?;
        if state == State::Playing {
            self.agent.observe(square, breeze)?;
        }
        Ok((breeze, state))
    }

    /// Lets the agent play until the game is won or lost.
    pub fn finish(&mut self) -> Result<Outcome<State>> {
        while self.board.state() == State::Playing {
            let square = satisfiable!(self.agent.choose()?);
            self.move_to(square)?;
        }
        Ok(Outcome::Satisfiable(self.board.state()))
    }
}
