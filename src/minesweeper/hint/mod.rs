//! Minesweeper4J's hint game: never guess, and ask for a safe cell when nothing can be proved.

mod agent;
mod game;
mod java_random;
mod urn;

pub use agent::{HintAgent, HintStep};
pub use game::HintGame;
