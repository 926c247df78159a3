//! Learns a clause from a conflict: resolves back to the first unique implication point, then drops
//! the literals that the others imply.

use deduce_encodings::{Lit, Var};

use super::order::Order;
use super::propagate::Conflict;
use super::schedule::Schedule;
use super::store::Store;
use super::trail::{Reason, Trail};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flag {
    Unseen,
    /// In the clause, or implied by literals that are.
    Covered,
    NotImplied,
}

#[derive(Default)]
pub(super) struct Analyzer {
    /// The learned clause. It forces its first literal at the level of its second.
    pub(super) clause: Vec<Lit>,
    /// For each variable. All are `Unseen` between conflicts.
    flags: Vec<Flag>,
    flagged: Vec<Var>,
    /// The distinct decision levels of the clause, ascending.
    levels: Vec<u32>,
    /// A walk through reasons: each variable, and how many of its antecedents are done.
    walk: Vec<(Var, usize)>,
}

impl Analyzer {
    pub(super) fn reset(&mut self, var_count: usize) {
        self.flags.resize(var_count, Flag::Unseen);
    }

    /// How many decision levels the learned clause spans, besides the conflict's.
    pub(super) fn glue(&self) -> u32 {
        self.levels.len() as u32
    }

    /// Fills `clause`, and returns the level to go back to. The conflict must be above the root.
    pub(super) fn analyze(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        store: &mut Store,
        order: &mut Order,
        schedule: &Schedule,
    ) -> u32 {
        self.resolve(conflict, trail, store, order, schedule.conflicts);
        self.minimize(trail, store);
        if schedule.is_stable() {
            self.bump_reasons(trail, store, order);
        }
        for var in self.flagged.drain(..) {
            self.flags[var.index()] = Flag::Unseen;
        }
        let Some(latest) =
            (1..self.clause.len()).max_by_key(|&at| trail.level_of(self.clause[at].var()))
        else {
            return 0;
        };
        self.clause.swap(1, latest);
        trail.level_of(self.clause[1].var())
    }

    fn resolve(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        store: &mut Store,
        order: &mut Order,
        now: u64,
    ) {
        self.clause.clear();
        self.clause.push(conflict.lit);
        let mut unresolved = self.take(&[conflict.lit], trail, order);
        let mut reason = conflict.reason;
        let mut newest_first = trail.lits().iter().rev();
        loop {
            store.touch(reason, now);
            unresolved += self.take(store.antecedents(&reason), trail, order);
            let pivot = *newest_first
                .find(|lit| self.flags[lit.var().index()] == Flag::Covered)
                .expect("a conflict involves the current level");
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !pivot;
                return;
            }
            reason = *trail.reason(pivot.var());
        }
    }

    /// Takes false literals into the resolvent, and says how many new ones are of the current level.
    #[inline]
    fn take(&mut self, lits: &[Lit], trail: &Trail, order: &mut Order) -> usize {
        let mut current = 0;
        for &lit in lits {
            let level = trail.level_of(lit.var());
            if level > 0 && self.flags[lit.var().index()] == Flag::Unseen {
                self.flag(lit.var(), Flag::Covered);
                order.bump(lit.var());
                if level == trail.level() {
                    current += 1;
                } else {
                    self.clause.push(lit);
                }
            }
        }
        current
    }

    fn flag(&mut self, var: Var, flag: Flag) {
        self.flags[var.index()] = flag;
        self.flagged.push(var);
    }

    fn minimize(&mut self, trail: &Trail, store: &Store) {
        self.levels.clear();
        self.levels.extend(self.clause[1..].iter().map(|lit| trail.level_of(lit.var())));
        self.levels.sort_unstable();
        self.levels.dedup();
        let level_bits = self.levels.iter().fold(0, |bits, &level| bits | level_bit(level));

        let mut clause = std::mem::take(&mut self.clause);
        let forced = clause[0];
        clause
            .retain(|&lit| lit == forced || !self.is_implied(lit.var(), level_bits, trail, store));
        self.clause = clause;
    }

    /// Bumps the variables one step behind the clause. They are the ones that can make it fire.
    fn bump_reasons(&mut self, trail: &Trail, store: &Store, order: &mut Order) {
        for at in 1..self.clause.len() {
            for lit in store.antecedents(trail.reason(self.clause[at].var())) {
                if self.flags[lit.var().index()] == Flag::Unseen && trail.level_of(lit.var()) > 0 {
                    self.flag(lit.var(), Flag::NotImplied);
                    order.bump(lit.var());
                }
            }
        }
    }

    /// Whether every chain of reasons behind `start` ends in the clause or at the root.
    fn is_implied(&mut self, start: Var, level_bits: u64, trail: &Trail, store: &Store) -> bool {
        if matches!(trail.reason(start), Reason::None) {
            return false;
        }
        self.walk.clear();
        self.walk.push((start, 0));
        while let Some(&(var, done)) = self.walk.last() {
            let antecedents = store.antecedents(trail.reason(var));
            let is_open = |lit: &Lit| {
                self.flags[lit.var().index()] != Flag::Covered && trail.level_of(lit.var()) > 0
            };
            let Some(skipped) = antecedents[done..].iter().position(is_open) else {
                self.walk.pop();
                self.flag(var, Flag::Covered);
                continue;
            };
            let next = antecedents[done + skipped].var();
            // A literal of a level that the clause lacks leads back to that level's decision.
            if self.flags[next.index()] == Flag::NotImplied
                || matches!(trail.reason(next), Reason::None)
                || level_bits & level_bit(trail.level_of(next)) == 0
            {
                (1..self.walk.len()).for_each(|at| self.flag(self.walk[at].0, Flag::NotImplied));
                return false;
            }
            self.walk.pop();
            self.walk.extend([(var, done + skipped + 1), (next, 0)]);
        }
        true
    }
}

fn level_bit(level: u32) -> u64 {
    1 << (level % 64)
}
