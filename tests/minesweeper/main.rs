//! Minesweeper.

#[path = "../common/mod.rs"]
mod common;
mod hint;
