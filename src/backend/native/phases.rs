//! Chooses the value, or *phase*, that a decision tries.
//!
//! It is the one that the variable had last, so that a jump back does not undo work on other parts
//! of the problem. The stable mode steers toward its *target* instead: the longest assignment
//! without a conflict. Now and then the search *rephases*, which gives it a new place to start
//! from. The first time, each variable takes the value that its clauses favour, whichever way round
//! it was named.

use deduce_encodings::{Lit, Var};

use super::Native;
use super::walk::walk;
use crate::backend::Limits;
use crate::search::Store;

#[derive(Default)]
pub(super) struct Phases {
    /// For each variable, the value that it had last or that was asked for.
    saved: Vec<bool>,
    /// The longest assignment since the last rephasing.
    target: Longest,
    /// The longest since it was last returned to.
    best: Longest,
}

#[derive(Default)]
struct Longest {
    /// Empty if there is none.
    values: Vec<bool>,
    length: usize,
}

impl Longest {
    fn offer(&mut self, lits: &[Lit], others: &[bool]) {
        if lits.len() > self.length {
            if self.values.is_empty() {
                self.values.extend_from_slice(others);
            }
            lits.iter().for_each(|lit| self.values[lit.var().index()] = lit.value());
            self.length = lits.len();
        }
    }

    fn forget(&mut self) {
        self.values.clear();
        self.length = 0;
    }
}

impl Phases {
    pub(super) fn reset(&mut self, var_count: usize) {
        self.saved.clear();
        self.saved.resize(var_count, false);
    }

    pub(super) fn grow(&mut self, var_count: usize) {
        self.saved.resize(var_count, false);
        self.prepare();
    }

    /// Must come before a search, which may be of another problem than the last.
    pub(super) fn prepare(&mut self) {
        self.target.forget();
        self.best.forget();
    }

    #[inline]
    pub(super) fn prefer(&mut self, lit: Lit) {
        self.saved[lit.var().index()] = lit.value();
    }

    /// Takes note that `lits` hold together without a conflict.
    pub(super) fn aim_at(&mut self, lits: &[Lit]) {
        self.target.offer(lits, &self.saved);
        self.best.offer(lits, &self.saved);
    }

    pub(super) fn forget_target(&mut self) {
        self.target.forget();
    }

    #[inline]
    pub(super) fn choose(&self, var: Var) -> Lit {
        var.lit(*self.target.values.get(var.index()).unwrap_or(&self.saved[var.index()]))
    }
}

impl Native {
    /// The turns go round: local search, the favoured values, the best assignment, local search,
    /// all false, and the best again. Turn 0 takes the favoured values too. Must be called at the
    /// root.
    pub(super) fn rephase(&mut self, turn: u64, effort: u64, limits: Limits) {
        let Phases { saved, target, best } = &mut self.phases;
        let has_only_clauses = self.engine.store.vars_outside_clauses().next().is_none();
        match turn % 6 {
            step if turn == 0 || step == 2 => favour(&self.engine.store, saved),
            5 => saved.fill(false),
            1 | 4 if has_only_clauses => {
                walk(&self.engine.store, &self.engine.trail, saved, effort, limits, turn)
            }
            _ if best.length > 0 => {
                saved.copy_from_slice(&best.values);
                best.forget();
            }
            _ => {}
        }
        target.forget();
    }
}

/// Gives each variable the value that meets more of its clauses, where each further literal halves
/// a clause's weight (Jeroslow and Wang).
fn favour(store: &Store, values: &mut [bool]) {
    let mut weights = vec![0_u64; 2 * values.len()];
    for clause in store.given_clauses() {
        let weight = 1 << 32_usize.saturating_sub(clause.len());
        clause.for_each(|lit| weights[lit.index()] += weight);
    }
    for (var, value) in (0..).map(Var::new).zip(values) {
        *value = weights[var.positive().index()] > weights[var.negative().index()];
    }
}
