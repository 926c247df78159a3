//! The fast path for 9x9 grids: one search in each lane of the processor's widest vector.
//!
//! An answer depends only on its puzzle and the limit: not on the processor, nor on the rest of
//! the batch. `docs/sudoku-kernel.md` describes the design.

mod grid;
mod guess;
mod propagate;
mod search;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::time::Instant;

use search::{Batch, Search, search};
use vector::Portable;

/// What the search found for one puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Answer {
    /// The number of solutions, up to the limit.
    pub(super) count: u64,
    pub(super) first: Option<[u8; 81]>,
    /// The search was cut short, so there may be more solutions, and an earlier one.
    pub(super) timed_out: bool,
}

/// Replaces `answers` with one for each puzzle, counting up to `limit` solutions of each.
/// A puzzle gives its cells row by row, as 1 to 9, or 0 for a blank.
pub(super) fn solve_all(
    puzzles: &[[u8; 81]],
    limit: u64,
    deadline: Option<Instant>,
    answers: &mut Vec<Answer>,
) {
    answers.clear();
    answers.resize(puzzles.len(), Answer::default());
    fastest_search()(Batch { puzzles, answers, limit, deadline });
}

/// As [`solve_all`], for one puzzle. Easy puzzles are several times quicker in a batch.
pub(super) fn solve(puzzle: &[u8; 81], limit: u64, deadline: Option<Instant>) -> Answer {
    let mut answers = [Answer::default()];
    fastest_search()(Batch { puzzles: &[*puzzle], answers: &mut answers, limit, deadline });
    answers[0]
}

fn fastest_search() -> Search {
    #[cfg(target_arch = "x86_64")]
    if let Some(search) = x86::searches().next() {
        return search;
    }
    search::<Portable>
}
