//! Measures the strongest player, and trains it by self-play.
//!
//! | To | Call |
//! |---|---|
//! | Tell which of two players wins more | [`Contest::compare`] |
//! | Find in which phase a player loses games that could be won | [`Contest::losses`] |
//! | Make better networks | [`examples`], and then [`Evaluator::fitted`] |
//! | Make an opening book | [`Contest::book`] |
//!
//! All of them rest on *play-outs*: games that are finished from a position, with the luck of their
//! guesses taken out. `benches/strength.rs` runs the first two, and `src/bin/train.rs` the others.

mod compare;
mod descent;
mod examples;
mod fit;
mod losses;
mod opening;
mod playout;
#[cfg(test)]
mod tests;

pub use compare::{Difference, Entrant};
pub use examples::{Example, examples};
pub use losses::{Loss, Phase};
pub use playout::Contest;

pub use super::network::Evaluator;
