//! Minesweeper: what is certain in a position, the odds of the rest, and players.
//!
//! | To | Start from |
//! |---|---|
//! | Find the safe cells, the mines and the odds of a [`Position`] | [`Analyst`] |
//! | Say why a cell is safe or a mine | [`Position::why`] |
//! | Read a position from a picture | [`Screenshot`] |
//! | Judge the moves of a recorded game | [`Replay::review`] |
//! | Choose a guess | [`advise`] |
//! | Make a whole board | [`Layout::random`], [`Layout::without_guesses`] |
//! | Play whole games, with guessing | [`Player`] |
//! | Measure or train that player | [`training`] |
//! | Play without guessing, and ask for hints | [`HintAgent`] |
//! | Let an agent of your own play either game | [`Game`] |
//!
//! This is one game with hints:
//!
//! ```
//! use deduce::Solver;
//! use deduce::minesweeper::{HintAgent, HintGame, Level};
//!
//! let mut game = HintGame::new(Level::new(8, 8, 13)?, 1);
//! let hints = HintAgent::new().play(&mut game, &mut Solver::new(0))?;
//! assert_eq!(hints, Some(5));
//! # Ok::<(), deduce::Error>(())
//! ```

mod analysis;
mod around;
mod bbbv;
mod condition;
mod field;
mod game;
mod grid;
mod hint;
mod layout;
mod level;
mod mbf;
mod model;
mod no_guess;
mod play;
mod position;
mod prover;
mod replay;
#[cfg(feature = "service")]
pub(crate) mod report;
mod review;
mod screenshot;
mod text;
mod why;

pub use analysis::{Analysis, Analyst, Choice, Odds, Study};
pub use condition::Condition;
pub use game::Game;
pub use hint::{HintAgent, HintGame, HintStep};
pub use layout::{Layout, Rule};
pub use level::Level;
pub use play::{Advice, Effort, Ground, Guess, Move, Played, Player, Strategy, advise, training};
pub use position::{Position, Tile};
pub use replay::{Ending, Replay};
pub use review::{Grade, Review, ReviewedMove};
pub use screenshot::Screenshot;
pub use why::{Argument, Reason, Verdict, Why};
