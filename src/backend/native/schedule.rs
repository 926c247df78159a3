//! When to restart, to forget learned clauses, to rephase and to simplify.
//!
//! The search alternates between two modes, for ever longer spells. The focused mode restarts as
//! soon as its clauses get worse than usual, which suits refutation. The stable mode restarts
//! rarely and steers toward its best assignment, which suits finding solutions.
//!
//! Everything is timed in conflicts, so a query that meets few of them pays for none of it.

use std::mem::replace;

/// The settings that suit a kind of problem. Each interval is the first of a growing series.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// `None` keeps to the stable mode, with a new target after each restart and no rephasing.
    spell: Option<u64>,
    stable_restart: u64,
    reduction: u64,
    simplification: Option<u64>,
    /// Variables are eliminated only while a conflict takes this many propagations. Elimination
    /// saves propagations but lengthens learned clauses, so it does not pay where conflicts are
    /// cheap.
    costly_conflict: u64,
    /// A clause with this glue or less is kept while it is in use.
    pub(super) good_glue: u32,
    /// What a conflict counts for in a variable's activity, beside the next conflict.
    pub(super) decay: f64,
}

impl Pace {
    /// For problems that are mostly clauses.
    pub(super) const CLAUSES: Self = Self {
        spell: Some(1000),
        stable_restart: 512,
        reduction: 600,
        simplification: Some(1000),
        costly_conflict: 100,
        good_glue: 5,
        decay: 0.95,
    };

    /// For problems that are mostly counting. Their learned clauses are long, and soon of no use.
    pub(super) const COUNTING: Self = Self {
        spell: None,
        stable_restart: 50,
        reduction: 200,
        simplification: None,
        costly_conflict: 0,
        good_glue: 3,
        decay: 0.98,
    };

    /// For tests: a problem small enough for brute force meets every chore.
    #[cfg(test)]
    pub(super) const RESTLESS: Self = Self {
        spell: Some(1),
        stable_restart: 1,
        reduction: 1,
        simplification: Some(0),
        costly_conflict: 0,
        ..Self::CLAUSES
    };

    pub(super) fn alternates(self) -> bool {
        self.spell.is_some()
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::CLAUSES
    }
}

/// The fewest conflicts between restarts of the focused mode.
const FOCUSED_RESTART: u64 = 8;
/// The conflicts before the first rephasing.
const FIRST_REPHASING: u64 = 20;

/// Something to do between decisions. An `effort` is the search's propagations since the last time.
#[derive(Clone, Copy)]
pub(super) enum Chore {
    Restart,
    Switch,
    Reduce,
    Rephase { turn: u64, effort: u64 },
    Simplify { effort: u64, eliminates: bool },
}

/// How often a chore has been done, and when last.
#[derive(Default)]
struct Timer {
    turns: u64,
    conflicts: u64,
    propagations: u64,
}

impl Timer {
    /// If `interval` conflicts have passed, starts again and returns the propagations meanwhile.
    fn ring(&mut self, interval: u64, conflicts: u64, propagations: u64) -> Option<u64> {
        (conflicts - self.conflicts >= interval.max(1)).then(|| {
            (self.turns, self.conflicts) = (self.turns + 1, conflicts);
            propagations - replace(&mut self.propagations, propagations)
        })
    }
}

#[derive(Default)]
pub(super) struct Schedule {
    pub(super) pace: Pace,
    pub(super) conflicts: u64,
    /// The number of conflicts when nothing was last found to be due.
    idle_at: u64,
    has_rephased: bool,
    recent_glue: f64,
    usual_glue: f64,
    /// The odd spells are stable.
    spells: Timer,
    restarts: Timer,
    stable_restarts: Timer,
    reductions: Timer,
    rephasings: Timer,
    simplifications: Timer,
}

impl Schedule {
    pub(super) fn is_stable(&self) -> bool {
        !self.pace.alternates() || self.spells.turns % 2 == 1
    }

    pub(super) fn record_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        let glue = f64::from(glue);
        self.recent_glue += (glue - self.recent_glue) / self.conflicts.min(32) as f64;
        self.usual_glue += (glue - self.usual_glue) / self.conflicts.min(8192) as f64;
    }

    #[inline]
    pub(super) fn next_chore(&mut self, propagations: u64) -> Option<Chore> {
        if self.idle_at == self.conflicts {
            return None;
        }
        let (now, is_stable, pace) = (self.conflicts, self.is_stable(), self.pace);
        let ring = |timer: &mut Timer, unit: Option<u64>, growth: fn(u64) -> u64| {
            timer.ring(unit? * growth(timer.turns + 1), now, propagations)
        };
        if pace.alternates() && now >= FIRST_REPHASING && !replace(&mut self.has_rephased, true) {
            return Some(Chore::Rephase { turn: 0, effort: 0 });
        }
        if ring(&mut self.spells, pace.spell, |turn| turn.div_ceil(2).pow(2)).is_some() {
            return Some(Chore::Switch);
        }
        if ring(&mut self.reductions, Some(pace.reduction), |turn| (turn + 5).isqrt()).is_some() {
            return Some(Chore::Reduce);
        }
        let conflicts = now - self.simplifications.conflicts;
        if let Some(effort) = ring(&mut self.simplifications, pace.simplification, |turn| turn) {
            let eliminates = effort >= conflicts * pace.costly_conflict;
            return Some(Chore::Simplify { effort, eliminates });
        }
        if is_stable && let Some(effort) = ring(&mut self.rephasings, pace.spell, |turn| turn) {
            return Some(Chore::Rephase { turn: self.rephasings.turns, effort });
        }
        let restart = if is_stable {
            ring(&mut self.stable_restarts, Some(pace.stable_restart), luby)
        } else if self.recent_glue > 1.1 * self.usual_glue {
            ring(&mut self.restarts, Some(FOCUSED_RESTART), |_| 1)
        } else {
            None
        };
        self.idle_at = now;
        restart.map(|_| Chore::Restart)
    }
}

/// The sequence 1 1 2 1 1 2 4 1 ..., indexed from 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn luby_doubles_after_repeating_itself() {
        assert_eq!(
            (1..=15).map(super::luby).collect::<Vec<_>>(),
            [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]
        );
    }
}
