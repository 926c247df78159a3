//! Turns the library's data into words, pictures and JSON. Nothing here reads or writes a file.

pub(crate) mod coloring;
pub(crate) mod csp;
pub(crate) mod json;
pub(crate) mod logic;
pub(crate) mod minesweeper;
pub(crate) mod oozplorer;
pub(crate) mod rate;
pub(crate) mod style;
pub(crate) mod sudoku;
pub(crate) mod table;
pub(crate) mod values;
pub(crate) mod words;
