//! Plays with guessing.
//!
//! A [`Player`] referees each game. Its agent is handed the numbers that its clicks uncover, and
//! nothing else. The strongest strategy is built in layers:
//!
//! | Layer | Modules | Question |
//! |---|---|---|
//! | Facts | `knowledge` | What follows from one clue? |
//! | Odds | `board_count`, `part_count` | How likely is a mine in each cell? |
//! | Perfect play | `region`, `endgame` | Which guess wins the most layouts, if they are few? |
//! | Judgement | `fifty_fifty`, `pockets`, `candidates`, `lookahead` | Which guess leads to the best positions? |
//! | Learning | `outlook`, `inputs`, `network`, `book`, [`training`] | What has self-play shown a position to be worth? |

mod advice;
mod agent;
mod best;
mod board_count;
mod book;
mod candidates;
mod decision;
mod effort;
mod endgame;
mod fifty_fifty;
mod inputs;
mod knowledge;
mod lookahead;
mod network;
mod outlook;
mod paper;
mod part_count;
mod player;
mod pockets;
mod region;
mod safest;
pub mod training;

pub use advice::{Advice, Ground, Guess};
pub use agent::{Move, Strategy};
pub(super) use best::advice_for;
pub use best::advise;
pub use effort::Effort;
pub use player::{Played, Player};
