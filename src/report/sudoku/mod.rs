//! Sudoku grids and answers, as text and JSON.

pub(crate) mod answer;
pub(crate) mod grid;
pub(crate) mod search;
pub(crate) mod steps;
