//! Minesweeper positions and analyses, for people and for programs.

pub(crate) mod board;
pub(crate) mod game;
