//! DIMACS CNF, the file format that every SAT solver reads.

mod read;
mod write;

pub use read::{Parsed, parse};
pub use write::Document;
