//! Sudoku of any box shape.

mod grid;
mod kernel;
mod model;
mod random;
pub mod search;
mod shape;
pub mod steps;

pub use grid::Grid;
pub use model::{solve, to_dimacs};
pub use random::random_puzzle;
pub use shape::{House, Shape};
