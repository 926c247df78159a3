//! The sequential counter (Sinz, 2005).
//!
//! After each literal, the register for `count` is forced true when at least `count` of the literals
//! so far are true. Only registers that could still lead past the bound exist, `k(n − k)` in all.

use crate::{ClauseSink, Lit};

/// Requires `0 < bound < lits.len()`.
pub(super) fn at_most(lits: &[Lit], bound: usize, sink: &mut impl ClauseSink) {
    // The registers after the previous literal, for the counts from `lowest` up.
    let mut previous: Vec<Lit> = Vec::new();
    let mut lowest = 1;
    for (position, &lit) in lits.iter().enumerate() {
        let before = |count: usize| previous.get(count.checked_sub(lowest)?).copied();
        if let Some(full) = before(bound) {
            sink.add_clause(&[!lit, !full]);
        }
        let remaining = lits.len() - position - 1;
        let counts = (bound + 1).saturating_sub(remaining).max(1)..=bound.min(position + 1);
        let mut registers = Vec::new();
        for count in counts.clone() {
            let register = sink.new_var().positive();
            if let Some(already) = before(count) {
                sink.add_clause(&[!already, register]);
            }
            match before(count - 1) {
                Some(one_short) => sink.add_clause(&[!lit, !one_short, register]),
                None => sink.add_clause(&[!lit, register]),
            }
            registers.push(register);
        }
        (previous, lowest) = (registers, *counts.start());
    }
}

pub(super) fn clause_count(size: usize, bound: usize) -> u64 {
    let (size, bound) = (size as u64, bound as u64);
    2 * bound * (size - bound) + size - 2 * bound
}
