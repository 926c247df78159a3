//! Where constraints live, and which literals watch them.
//!
//! "At least `k`" keeps its `k + 1` watched literals first. Unless propagation is pending, a watched
//! literal is false only if the constraint is met or all that it forces has been set.

use deduce_encodings::{Lit, Var};
use itertools::Either;

use super::arena::{Arena, Lits, plain};
use super::propagator::Propagators;
use super::trail::{Reason, Trail};

/// A clause with this glue or less is as good as any, so its glue is not measured again.
pub(crate) const CORE_GLUE: u32 = 2;

/// What to look at when a literal becomes false.
#[derive(Clone, Copy)]
pub(super) enum Watch {
    /// A clause of two literals, of which this is the other.
    Binary(Lit),
    /// A cardinality constraint, and the watched literal's place among the members.
    Cardinality { index: u32, place: u32 },
}

/// A clause of three literals or more. It need not be visited while its literal `blocker` is true.
#[derive(Clone, Copy)]
pub(super) struct ClauseWatch {
    pub(super) address: u32,
    pub(super) blocker: Lit,
}

/// At least `k` of some literals, for `k > 1`. Its members are the watched literals, the unwatched
/// ones, and a copy of the watched literal that last made it propagate.
#[derive(Clone, Copy)]
pub(super) struct Cardinality {
    pub(super) watched: u32,
    pub(super) unwatched: u32,
    pub(super) trigger: u32,
    /// Where the last search for a literal to watch ended. Resuming there keeps a branch linear.
    pub(super) resume: u32,
    /// How often conflict analysis has resolved with it, since it was added or retired.
    pub(super) uses: u32,
}

/// What is known of a clause's worth.
#[derive(Clone, Copy, Default)]
pub(crate) struct Worth {
    /// It follows from the others, so it may be forgotten.
    pub(crate) is_learned: bool,
    pub(crate) is_vivified: bool,
    /// How many decision levels it spans, less one; the fewer, the more useful.
    pub(crate) glue: u32,
    /// The number of conflicts when it last took part in one.
    pub(crate) last_used: u64,
}

/// A clause of three literals or more.
#[derive(Clone, Copy)]
pub(crate) struct ClauseRecord {
    pub(crate) address: u32,
    /// The next garbage collection is to remove it.
    pub(crate) is_dropped: bool,
    pub(crate) worth: Worth,
}

#[derive(Default)]
pub(crate) struct Store {
    /// The clauses of three literals or more, in the order of their records.
    pub(crate) arena: Arena,
    pub(crate) records: Vec<ClauseRecord>,
    /// The clauses of two literals, and whether each is learned.
    binaries: Vec<([Lit; 2], bool)>,
    pub(super) cardinalities: Vec<Cardinality>,
    pub(super) members: Vec<Lit>,
    pub(crate) propagators: Propagators,
    /// For each literal. Lists are kept from one problem to the next, for their memory.
    pub(super) watches: Vec<Vec<Watch>>,
    /// Likewise.
    pub(super) clause_watches: Vec<Vec<ClauseWatch>>,
    /// Scratch space for propagation.
    pub(super) unblocked: Vec<ClauseWatch>,
    /// About how many literals propagation has visited.
    pub(super) visits: u64,
    lit_count: usize,
}

impl Store {
    pub(super) fn reset(&mut self, var_count: usize) {
        self.watches[..self.lit_count].iter_mut().for_each(Vec::clear);
        self.unwatch_long_clauses();
        self.arena.clear();
        self.records.clear();
        self.binaries.clear();
        self.cardinalities.clear();
        self.members.clear();
        self.propagators.clear();
        self.grow(var_count);
    }

    pub(super) fn grow(&mut self, var_count: usize) {
        self.lit_count = 2 * var_count;
        self.watches.resize_with(self.watches.len().max(self.lit_count), Vec::new);
        self.clause_watches.resize_with(self.watches.len(), Vec::new);
    }

    /// Adds a clause that watches its first two literals, and returns the reason that it would be
    /// for the first.
    pub(crate) fn add_clause(&mut self, lits: &[Lit], worth: Worth) -> Reason {
        match *lits {
            [_] => Reason::None,
            [first, second] => {
                self.binaries.push(([first, second], worth.is_learned));
                self.watches[first.index()].push(Watch::Binary(second));
                self.watches[second.index()].push(Watch::Binary(first));
                Reason::Literal(second)
            }
            _ => {
                let address = self.arena.push(self.records.len(), lits);
                self.records.push(ClauseRecord { address, is_dropped: false, worth });
                for (lit, blocker) in [(lits[0], lits[1]), (lits[1], lits[0])] {
                    self.clause_watches[lit.index()].push(ClauseWatch { address, blocker });
                }
                Reason::Clause(address)
            }
        }
    }

    /// Adds "at least `count` of `lits`", where `1 < count < lits.len()` and none of them is set.
    pub(super) fn add_cardinality(&mut self, count: usize, lits: &[Lit]) {
        let (index, watched) = (self.cardinalities.len() as u32, self.members.len() as u32);
        let unwatched = watched + count as u32 + 1;
        self.cardinalities.push(Cardinality {
            watched,
            unwatched,
            trigger: watched + lits.len() as u32,
            resume: unwatched,
            uses: 0,
        });
        self.members.extend_from_slice(lits);
        self.members.push(lits[0]);
        for (place, lit) in (watched..unwatched).zip(lits) {
            self.watches[lit.index()].push(Watch::Cardinality { index, place });
        }
    }

    /// Removes the clauses of three literals or more, and returns their arena and records.
    pub(super) fn take_long_clauses(&mut self) -> (Arena, Vec<ClauseRecord>) {
        self.unwatch_long_clauses();
        let room = Vec::with_capacity(self.records.len());
        (self.arena.take(), std::mem::replace(&mut self.records, room))
    }

    /// Removes all clauses, and returns them.
    pub(crate) fn take_clauses(&mut self) -> Vec<(Vec<Lit>, Worth)> {
        let (arena, records) = self.take_long_clauses();
        let long =
            records.iter().map(|record| (arena.clause(record.address).collect(), record.worth));
        for watches in &mut self.watches[..self.lit_count] {
            watches.retain(|watch| !matches!(watch, Watch::Binary(_)));
        }
        let binary = |(lits, is_learned): ([Lit; 2], _)| {
            (lits.to_vec(), Worth { is_learned, ..Worth::default() })
        };
        long.chain(self.binaries.drain(..).map(binary)).collect()
    }

    /// Whether these two literals are one of the clauses.
    pub(crate) fn has_binary(&self, [one, other]: [Lit; 2]) -> bool {
        let is_it = |watch: &Watch| matches!(*watch, Watch::Binary(lit) if lit == other);
        self.watches[one.index()].iter().any(is_it)
    }

    pub(crate) fn clause_count(&self) -> usize {
        self.records.len() + self.binaries.len()
    }

    fn unwatch_long_clauses(&mut self) {
        self.clause_watches[..self.lit_count].iter_mut().for_each(Vec::clear);
    }

    /// The clauses that are not learned.
    pub(crate) fn given_clauses(&self) -> impl Iterator<Item = Lits<'_>> {
        let long = self.records.iter().filter(|record| !record.worth.is_learned);
        let binaries = self.binaries.iter().filter(|(_, is_learned)| !is_learned);
        let long = long.map(|record| Either::Right(self.arena.clause(record.address)));
        long.chain(binaries.map(|(lits, _)| plain(lits)))
    }

    /// Each cardinality constraint: how many must be true, and of which literals.
    pub(crate) fn at_leasts(&self) -> impl Iterator<Item = (usize, &[Lit])> {
        self.cardinalities.iter().map(|&Cardinality { watched, unwatched, trigger, .. }| {
            ((unwatched - watched - 1) as usize, &self.members[watched as usize..trigger as usize])
        })
    }

    /// For each of those, how often conflict analysis has resolved with it.
    pub(crate) fn cardinality_uses(&self) -> impl Iterator<Item = u32> {
        self.cardinalities.iter().map(|cardinality| cardinality.uses)
    }

    /// Stops propagating one of those, for which clauses now stand. It is still listed.
    pub(crate) fn retire_cardinality(&mut self, retired: usize) {
        let Cardinality { watched, unwatched, ref mut uses, .. } = self.cardinalities[retired];
        *uses = 0;
        for lit in &self.members[watched as usize..unwatched as usize] {
            self.watches[lit.index()].retain(
                |watch| !matches!(*watch, Watch::Cardinality { index, .. } if index as usize == retired),
            );
        }
    }

    /// The variables of the constraints that are no clauses, some of them more than once.
    pub(crate) fn vars_outside_clauses(&self) -> impl Iterator<Item = Var> {
        self.members.iter().map(|lit| lit.var()).chain(self.propagators.vars())
    }

    /// The false literals that make up `reason`.
    #[inline]
    pub(super) fn antecedents<'a>(&'a self, reason: &'a Reason, trail: &Trail) -> Lits<'a> {
        match reason {
            Reason::None => plain(&[]),
            Reason::Literal(lit) => plain(std::slice::from_ref(lit)),
            Reason::Clause(address) => Either::Right(self.arena.tail(*address)),
            Reason::Cardinality(index) => {
                let Cardinality { unwatched, trigger, .. } = self.cardinalities[*index as usize];
                plain(&self.members[unwatched as usize..=trigger as usize])
            }
            Reason::Propagator(index) => plain(self.propagators.explanation(*index, trail)),
        }
    }
}
