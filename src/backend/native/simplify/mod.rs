//! Makes the clauses fewer and shorter, during a long search.
//!
//! Each method gets a share of the work that the search has done since the last time. All that they
//! add follows from the constraints, and all that they remove can be put back, so later constraints
//! and assumptions are free to be about any variable.

mod eliminate;
mod eliminated;
mod sweep;
mod vivify;

use deduce_encodings::Var;
pub(super) use eliminated::Eliminated;

use super::Native;
use crate::backend::Limits;
use crate::search::Drat;

/// The propagations that each method gets on top of its share.
const MIN_EFFORT: u64 = 500;

/// What one simplification leaves for the next.
#[derive(Default)]
pub(super) struct Progress {
    /// The variable to probe next.
    probed: usize,
    /// The variable whose neighbourhood was swept last.
    swept: usize,
    /// How many sweeps in a row have found nothing. Each halves the share of the next.
    vain_sweeps: u32,
    /// By how many clauses an elimination may grow the formula.
    growth: usize,
    /// The steps that elimination has been allowed, and has not yet taken.
    steps_left: u64,
}

impl Native {
    /// Must be called at the root. `effort` is in propagations.
    pub(super) fn shorten_clauses(&mut self, effort: u64, limits: Limits, proof: &mut Drat<'_>) {
        let share = |percent| effort * percent / 100 + MIN_EFFORT;
        self.probe(share(3), limits, proof);
        self.sweep(share(10) >> self.progress.vain_sweeps.min(5), limits, proof);
        self.vivify(true, share(15), limits, proof);
        self.vivify(false, share(3), limits, proof);
    }

    /// Probes the variables in turn, for about `effort` propagations.
    fn probe(&mut self, effort: u64, limits: Limits, proof: &mut Drat<'_>) {
        let Self { engine, progress, eliminated, .. } = self;
        let (end, var_count) = (engine.propagations + effort, engine.trail.var_count());
        for _ in 0..var_count {
            if engine.propagations >= end || !engine.propagate_root() || limits.reached() {
                return;
            }
            progress.probed = (progress.probed + 1) % var_count;
            let var = Var::new(progress.probed);
            if engine.trail.is_unset(var.positive()) && !eliminated.contains(var) {
                engine.probe(var, proof);
            }
        }
    }
}
