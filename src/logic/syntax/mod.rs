//! Formulas as text: read in any usual notation, written in one.

mod parse;
mod print;
mod token;

pub(super) use parse::parse_lines;
