//! Minesweeper positions and analyses, for people and for programs.

pub(crate) mod analysis;
mod argument;
pub(crate) mod board;
pub(crate) mod game;
mod guess;
pub(crate) mod heat_map;
mod prose;
pub(crate) mod why;
