//! Forgets the less useful half of the learned clauses, and closes the gaps that they leave.

use std::cmp::Reverse;

use deduce_encodings::Lit;

use super::store::{HEADER, Store};
use crate::backend::proof::Drat;

/// A clause with this glue or less is kept for good.
const CORE_GLUE: u32 = 2;
/// A clause with this glue or less is kept while it has been used within `RECENT` conflicts.
const GOOD_GLUE: u32 = 5;
const RECENT: u64 = 3000;

/// Must be called at the root, where no reason is needed any more.
pub(super) fn reduce(store: &mut Store, now: u64, proof: &mut Drat<'_>) {
    let mut learned = std::mem::take(&mut store.learned);
    let mut doubtful: Vec<_> = learned
        .extract_if(.., |clause| {
            clause.glue > CORE_GLUE && (clause.glue > GOOD_GLUE || clause.last_used + RECENT < now)
        })
        .collect();
    doubtful.sort_unstable_by_key(|clause| (Reverse(clause.last_used), clause.address));
    for clause in doubtful.split_off(doubtful.len() / 2) {
        proof.delete(store.clause(clause.address));
        for at in 0..store.clause(clause.address).len() {
            let lit = store.clause(clause.address)[at];
            store.occurrences[lit.index()] -= 1;
        }
    }
    learned.append(&mut doubtful);
    learned.sort_unstable_by_key(|clause| clause.address);
    store.learned = learned;
    compact(store);
}

/// Moves the learned clauses down toward the last given constraint, and renews all clauses' watches.
/// Gaps below that constraint stay, so that no given constraint ever moves.
fn compact(store: &mut Store) {
    store.clause_watches[..store.occurrences.len()].iter_mut().for_each(Vec::clear);
    for index in 0..store.given.len() {
        store.watch_clause(store.given[index]);
    }
    let mut end = store.given_end;
    for index in 0..store.learned.len() {
        let mut address = store.learned[index].address as usize;
        if address >= store.given_end {
            let size = HEADER + store.clause(address as u32).len();
            store.arena.copy_within(address..address + size, end);
            (address, end) = (end, end + size);
        }
        store.arena[address + 1] = Lit::from_index(index as u32);
        store.learned[index].address = address as u32;
        store.watch_clause(address as u32);
    }
    store.arena.truncate(end);
}
