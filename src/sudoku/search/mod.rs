//! Sudoku as a search problem.
