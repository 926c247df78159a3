//! When to restart, and when to forget learned clauses.
//!
//! The search alternates between two modes, for ever longer spells. The focused mode restarts as
//! soon as its clauses get worse than usual, which suits refutation. The stable mode restarts
//! rarely and steers toward its best assignment, which suits finding solutions.

const FIRST_SPELL: u64 = 1000;
const STABLE_RESTART_UNIT: u64 = 512;
const REDUCTION_UNIT: f64 = 600.0;

#[derive(Default)]
pub(super) struct Schedule {
    pub(super) conflicts: u64,
    /// How many spells have ended. The odd ones are stable.
    spells: u64,
    spell_start: u64,
    last_restart: u64,
    stable_restarts: u64,
    recent_glue: f64,
    usual_glue: f64,
    reductions: u64,
    last_reduction: u64,
}

impl Schedule {
    pub(super) fn is_stable(&self) -> bool {
        self.spells % 2 == 1
    }

    /// The factor by which variable activity fades at each conflict.
    pub(super) fn decay(&self) -> f64 {
        if self.is_stable() { 0.95 } else { 0.92 }
    }

    pub(super) fn record_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        let glue = f64::from(glue);
        self.recent_glue += (glue - self.recent_glue) / self.conflicts.min(32) as f64;
        self.usual_glue += (glue - self.usual_glue) / self.conflicts.min(8192) as f64;
    }

    pub(super) fn restart_is_due(&mut self) -> bool {
        let since = self.conflicts - self.last_restart;
        let due = if self.is_stable() {
            since >= STABLE_RESTART_UNIT * luby(self.stable_restarts + 1)
        } else {
            since >= 8 && self.recent_glue > 1.1 * self.usual_glue
        };
        if due {
            self.last_restart = self.conflicts;
            self.stable_restarts += u64::from(self.is_stable());
        }
        due
    }

    pub(super) fn switch_is_due(&mut self) -> bool {
        let due = self.conflicts - self.spell_start >= FIRST_SPELL * (self.spells / 2 + 1).pow(2);
        if due {
            self.spells += 1;
            self.spell_start = self.conflicts;
        }
        due
    }

    pub(super) fn reduction_is_due(&mut self) -> bool {
        let due = (self.conflicts - self.last_reduction) as f64
            >= REDUCTION_UNIT * (self.reductions as f64 + 4.0).sqrt();
        if due {
            self.reductions += 1;
            self.last_reduction = self.conflicts;
        }
        due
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
