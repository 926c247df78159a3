//! The direct encoding: at most `k` are true when no `k + 1` of them are all true.

use itertools::Itertools;

use crate::{ClauseSink, Lit};

pub(super) fn at_most(lits: &[Lit], bound: usize, sink: &mut impl ClauseSink) {
    for clause in lits.iter().map(|&lit| !lit).combinations(bound + 1) {
        sink.add_clause(&clause);
    }
}

/// The number of clauses, or `u64::MAX` where they would be too many or too long to store.
pub(super) fn clause_count(size: usize, bound: usize) -> u64 {
    const LITERAL_LIMIT: u64 = 50_000_000;
    if bound >= size {
        return 0;
    }
    let (size, length) = (size as u64, bound as u64 + 1);
    (0..length.min(size - length))
        .try_fold(1_u64, |count, taken| Some(count.checked_mul(size - taken)? / (taken + 1)))
        .filter(|count| count.saturating_mul(length) <= LITERAL_LIMIT)
        .unwrap_or(u64::MAX)
}
