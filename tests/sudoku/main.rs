//! Sudoku, through the library and the command line.

mod batch;
#[path = "../common/mod.rs"]
mod common;
mod experiment;
mod generate;
mod read;
mod search;
mod solve;
mod steps;
