//! The JSON forms that all commands share.

use deduce::{Cell, Outcome};
use serde_json::{Value, json};

pub(crate) fn status<T>(outcome: &Outcome<T>) -> &'static str {
    match outcome {
        Outcome::Satisfiable(_) => "satisfiable",
        Outcome::Unsatisfiable => "unsatisfiable",
        Outcome::Unknown => "unknown",
    }
}

/// Rows and columns count from 1.
pub(crate) fn cell(cell: Cell) -> Value {
    json!({ "row": cell.row + 1, "col": cell.col + 1 })
}

pub(crate) fn cells(cells: impl IntoIterator<Item = Cell>) -> Value {
    cells.into_iter().map(cell).collect()
}
