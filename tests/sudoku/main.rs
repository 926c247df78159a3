//! Sudoku, through the library and the command line.

#[path = "../common/mod.rs"]
mod common;
mod experiment;
mod search;
