//! Minesweeper.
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
mod field;
mod grid;
mod hint;
mod layout;
mod level;
mod mbf;
mod model;
mod no_guess;
mod play;
mod position;
mod text;
mod why;

pub use analysis::{Analysis, Analyst, Odds};
pub use hint::{HintAgent, HintGame, HintStep};
pub use layout::{Layout, Rule};
pub use level::Level;
pub use play::{Advice, Effort, Ground, Guess, Move, Played, Player, Strategy, advise};
pub use position::{Position, Tile};
pub use why::{Reason, Verdict};
