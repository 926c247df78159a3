//! Sets every literal that a single constraint forces.

use deduce_encodings::Lit;

use super::store::{Cardinality, Store, Watch};
use super::trail::{Reason, Trail};

/// `reason` forces `lit`, which is false.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    pub(super) lit: Lit,
    pub(super) reason: Reason,
}

/// What becomes of a watch after its visit.
enum Visit {
    Stays,
    Moved,
}

pub(super) fn propagate(store: &mut Store, trail: &mut Trail) -> Result<(), Conflict> {
    while let Some(lit) = trail.next_to_propagate() {
        let falsified = !lit;
        let mut watches = std::mem::take(&mut store.watches[falsified.index()]);
        let result = visit_all(&mut watches, falsified, store, trail);
        store.watches[falsified.index()] = watches;
        result?;
    }
    Ok(())
}

#[inline]
fn visit_all(
    watches: &mut Vec<Watch>,
    falsified: Lit,
    store: &mut Store,
    trail: &mut Trail,
) -> Result<(), Conflict> {
    let mut kept = 0;
    for at in 0..watches.len() {
        let mut watch = watches[at];
        let visit = match &mut watch {
            Watch::Clause { blocker, .. } if trail.is_true(*blocker) => Ok(Visit::Stays),
            Watch::Clause { address, blocker } => {
                visit_clause(*address, blocker, falsified, store, trail)
            }
            Watch::Binary(other) => force(*other, Reason::Literal(falsified), trail),
            Watch::Cardinality { index, address } => {
                visit_cardinality(*index, *address, store, trail)
            }
        };
        match visit {
            Ok(Visit::Moved) => {}
            Ok(Visit::Stays) => {
                watches[kept] = watch;
                kept += 1;
            }
            Err(conflict) => {
                watches.drain(kept..at);
                return Err(conflict);
            }
        }
    }
    watches.truncate(kept);
    Ok(())
}

#[inline]
fn force(lit: Lit, reason: Reason, trail: &mut Trail) -> Result<Visit, Conflict> {
    if trail.is_false(lit) {
        return Err(Conflict { lit, reason });
    }
    if trail.is_unset(lit) {
        trail.assign(lit, reason);
    }
    Ok(Visit::Stays)
}

/// Leaves the literal that the clause may force in first place, where a reason expects it.
#[inline]
fn visit_clause(
    address: u32,
    blocker: &mut Lit,
    falsified: Lit,
    store: &mut Store,
    trail: &mut Trail,
) -> Result<Visit, Conflict> {
    let [first, second, unwatched @ ..] = store.clause_mut(address) else {
        unreachable!("stored clauses are long")
    };
    let other = if *first == falsified { *second } else { *first };
    *blocker = other;
    if trail.is_true(other) {
        return Ok(Visit::Stays);
    }
    (*first, *second) = (other, falsified);
    let Some(replacement) = unwatched.iter_mut().find(|lit| !trail.is_false(**lit)) else {
        return force(other, Reason::Clause(address), trail);
    };
    std::mem::swap(second, replacement);
    let watcher = *second;
    store.watches[watcher.index()].push(Watch::Clause { address, blocker: other });
    Ok(Visit::Moved)
}

#[inline]
fn visit_cardinality(
    index: u32,
    address: u32,
    store: &mut Store,
    trail: &mut Trail,
) -> Result<Visit, Conflict> {
    let Cardinality { watched, unwatched, trigger, resume } = store.cardinalities[index as usize];
    let arena = &mut store.arena;
    let replacement =
        (resume..trigger).chain(unwatched..resume).find(|&at| !trail.is_false(arena[at as usize]));
    if let Some(at) = replacement {
        store.cardinalities[index as usize].resume = at;
        arena.swap(address as usize, at as usize);
        store.watches[arena[address as usize].index()].push(Watch::Cardinality { index, address });
        return Ok(Visit::Moved);
    }
    let falsified = arena[address as usize];
    arena[trigger as usize] = falsified;
    let reason =
        if unwatched == trigger { Reason::Literal(falsified) } else { Reason::Cardinality(index) };
    for &lit in &arena[watched as usize..unwatched as usize] {
        if lit != falsified {
            force(lit, reason, trail)?;
        }
    }
    Ok(Visit::Stays)
}
