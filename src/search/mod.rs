//! The one core that propagates, learns and backtracks: *conflict-driven clause learning*.
//!
//! An [`Engine`] has no loop of its own. The native backend, the counter and the prover each choose
//! their decisions, and how far to go back, and leave the rest to it:
//!
//! 1. [`Trail::decide`] tries a literal, on a new *level*.
//! 2. [`Engine::propagate`] sets what single constraints then force, or meets a [`Conflict`].
//! 3. [`Engine::analyze`] turns a conflict into a clause with just one literal of the current level.
//! 4. [`Engine::backtrack`] undoes that level, and [`Engine::learn`] lets the clause set its literal.
//!
//! With `a ∨ b` and `a ∨ ¬b`, deciding `¬a` forces b by the first clause, and breaks the second.
//! Resolving them on b gives the clause `a`, which is learned at the root.
//!
//! Clauses and cardinality constraints are built in, as "at least `k` of these literals". Any other
//! kind is a [`Propagator`], as [`Sums`] is for weighted constraints and [`Globals`] for global ones.
//! All that is learned follows from the constraints alone, so it holds under any decisions.

mod analyze;
mod arena;
mod drat;
mod garbage;
mod globals;
mod propagate;
mod propagator;
mod queue;
mod simplify;
mod store;
mod sums;
#[cfg(test)]
mod tests;
mod trail;

use analyze::Analyzer;
pub(crate) use arena::Lits;
use deduce_encodings::{Lit, Var};
pub(crate) use drat::Drat;
pub(crate) use globals::Globals;
pub(crate) use propagator::{Context, Past, Propagator};
pub(crate) use queue::Queue;
pub(crate) use simplify::{Bounds, ClauseSet, SatSweeper};
pub(crate) use store::{CORE_GLUE, ClauseRecord, Store, Worth};
pub(crate) use sums::{Inequality, Sums};
pub(crate) use trail::{Conflict, Reason, Trail};

use crate::{Constraint, Weighted};

/// Constraints, and a partial assignment with the reason for each of its values.
#[derive(Default)]
pub(crate) struct Engine {
    pub(crate) trail: Trail,
    pub(crate) store: Store,
    analyzer: Analyzer,
    /// The constraints contradict each other, whatever is decided.
    pub(crate) is_refuted: bool,
    /// How many clauses have been learned since the last reset. It dates the use of a clause.
    conflicts: u64,
    /// How many values propagation has ever set.
    pub(crate) propagations: u64,
    /// How many of the root's values the proof has as unit clauses.
    proved: usize,
    /// The unset literals of the constraint that is being added.
    unset: Vec<Lit>,
    /// The literals in all constraints that were added, and in those that are no clauses.
    given_lits: usize,
    counted_lits: usize,
}

/// What analysis says of the *asserting clause* that it found.
#[derive(Clone, Copy)]
pub(crate) struct Asserting {
    /// The lowest level on which the clause forces its first literal.
    pub(crate) level: u32,
    /// See [`Worth::glue`].
    pub(crate) glue: u32,
}

impl Engine {
    /// An engine over the variables `0..var_count`, with no constraints.
    pub(crate) fn new(var_count: usize) -> Self {
        let mut engine = Self::default();
        engine.reset(var_count);
        engine
    }

    /// Starts another problem in the same memory.
    pub(crate) fn reset(&mut self, var_count: usize) {
        self.trail.reset(var_count);
        self.store.reset(var_count);
        self.analyzer.reset(var_count);
        (self.is_refuted, self.conflicts, self.proved) = (false, 0, 0);
        (self.given_lits, self.counted_lits) = (0, 0);
    }

    /// Adds variables, until there are `var_count`.
    pub(crate) fn grow(&mut self, var_count: usize) {
        self.trail.grow(var_count);
        self.store.grow(var_count);
        self.analyzer.reset(var_count);
    }

    /// Adds a constraint at the root, and shows `visit` those of its variables that are unset.
    #[inline]
    pub(crate) fn add(&mut self, constraint: Constraint<'_>, mut visit: impl FnMut(Var)) {
        self.unset.clear();
        let mut trues = 0;
        for &lit in constraint.lits() {
            trues += usize::from(self.trail.is_true(lit));
            if self.trail.is_unset(lit) {
                self.unset.push(lit);
                visit(lit.var());
            }
        }
        let size = self.unset.len();
        let min = constraint.min().saturating_sub(trues);
        match constraint.max().checked_sub(trues).map(|max| max.min(size)) {
            Some(max) if min <= max => {
                self.require(min);
                if max < size {
                    self.unset.iter_mut().for_each(|lit| *lit = !*lit);
                    self.require(size - max);
                }
            }
            _ => self.is_refuted = true,
        }
    }

    /// Requires that at least `count` of `self.unset` are true.
    fn require(&mut self, count: usize) {
        self.given_lits += self.unset.len();
        if count == self.unset.len() {
            self.unset.iter().for_each(|&lit| self.trail.assign(lit, Reason::None));
        } else if count == 1 {
            self.store.add_clause(&self.unset, Worth::default());
        } else if count > 1 {
            self.counted_lits += self.unset.len();
            self.store.add_cardinality(count, &self.unset);
        }
    }

    /// Adds a weighted constraint at the root.
    pub(crate) fn add_weighted(&mut self, constraint: Weighted<'_>) {
        self.given_lits += constraint.terms().len();
        self.counted_lits += constraint.terms().len();
        let (sums, context) = self.propagator::<Sums>();
        sums.add(constraint, context.trail());
    }

    /// The propagator of this type, which joins the engine if it is new, and its means to act.
    pub(crate) fn propagator<P: Propagator + Default>(&mut self) -> (&mut P, Context<'_>) {
        self.store.propagators.get_or_add(&mut self.trail, &mut self.store.visits)
    }

    /// Whether at least one given literal in `share` is in a constraint that is no clause.
    pub(crate) fn counts_one_lit_in(&self, share: usize) -> bool {
        self.counted_lits * share >= self.given_lits
    }

    /// Sets every literal that a single constraint forces.
    #[inline]
    pub(crate) fn propagate(&mut self) -> Result<(), Conflict> {
        let before = self.trail.lits().len();
        let result = propagate::propagate(&mut self.store, &mut self.trail);
        self.propagations += (self.trail.lits().len() - before) as u64;
        result
    }

    /// Propagates at the root, and says whether a solution is still possible.
    pub(crate) fn propagate_root(&mut self) -> bool {
        self.is_refuted = self.is_refuted || self.propagate().is_err();
        !self.is_refuted
    }

    /// Finds the clause to learn from a conflict above the root. With `looks_behind`, the reasons
    /// of its literals count as [`involved`](Self::involved) too.
    pub(crate) fn analyze(&mut self, conflict: Conflict, looks_behind: bool) -> Asserting {
        let Self { trail, store, analyzer, conflicts, .. } = self;
        let glue = analyzer.analyze(conflict, trail, store, *conflicts, looks_behind);
        let level = analyzer.clause.get(1).map_or(0, |lit| trail.level_of(lit.var()));
        Asserting { level, glue }
    }

    /// The clause of the last analysis, latest literal first. It has none that is false at the root.
    pub(crate) fn asserting_clause(&self) -> &[Lit] {
        &self.analyzer.clause
    }

    /// The variables that had a part in the last conflict. The caller may reorder them.
    pub(crate) fn involved(&mut self) -> &mut [Var] {
        &mut self.analyzer.involved
    }

    /// Adds the clause of the last analysis. If the conflict's level has been undone, and none at
    /// or below the clause's own, that sets its first literal.
    pub(crate) fn learn(&mut self, Asserting { glue, .. }: Asserting) {
        let worth = Worth { is_learned: true, glue, last_used: self.conflicts, is_vivified: false };
        let reason = self.store.add_clause(&self.analyzer.clause, worth);
        if self.trail.is_unset(self.analyzer.clause[0]) {
            self.trail.assign(self.analyzer.clause[0], reason);
        }
        self.conflicts += 1;
    }

    /// How many conflicts it has learned from since the last reset.
    #[inline]
    pub(crate) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    /// The false literals that make up `reason`.
    #[inline]
    pub(crate) fn antecedents<'a>(&'a self, reason: &'a Reason) -> Lits<'a> {
        self.store.antecedents(reason, &self.trail)
    }

    /// Undoes every level above `level`, telling `undone` each literal.
    #[inline]
    pub(crate) fn backtrack(&mut self, level: u32, undone: impl FnMut(Lit)) {
        if let Some(length) = self.trail.end_of(level) {
            self.store.propagators.backtrack(&self.trail, length);
            self.trail.backtrack(level, undone);
        }
    }

    /// Takes back a trial, of which the caller's heuristics need not hear.
    pub(crate) fn retract(&mut self, level: u32) {
        self.backtrack(level, |_| {});
    }

    /// About how many literals propagation has visited since the last call.
    #[inline]
    pub(crate) fn take_visits(&mut self) -> u64 {
        std::mem::take(&mut self.store.visits)
    }
}
