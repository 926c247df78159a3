//! Minesweeper, against brute force and known games.

mod analysis;
mod boards;
#[path = "../common/mod.rs"]
mod common;
mod hint;
mod oracle;
mod play;
mod why;
