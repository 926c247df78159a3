//! What earlier queries established, so that later ones cost only as much as has changed.

use deduce_encodings::{Lit, Var};

use crate::problem::{Mark, Problem};

/// All of it stays true while the problem only grows.
#[derive(Default)]
pub(super) struct Settled {
    /// The problem was satisfiable at this mark.
    pub(super) satisfiable: Mark,
    /// At this mark, `forced` were all the forced literals that were not set, in order.
    pub(super) complete: Mark,
    pub(super) forced: Vec<Lit>,
    /// What the last call proved, if it ran out of time.
    pub(super) partial: Vec<Lit>,
    pub(super) unset: UnsetVars,
}

impl Settled {
    pub(super) fn forget(&mut self) {
        *self = Self::default();
    }

    /// Keeps what still holds when the problem goes back to `mark`.
    pub(super) fn rewind(&mut self, mark: Mark) {
        self.partial.clear();
        self.unset = UnsetVars::default();
        if self.complete.earliest(mark) != self.complete {
            self.complete = Mark::default();
            self.forced.clear();
        }
        self.satisfiable = self.satisfiable.earliest(mark);
    }
}

/// The variables that were unset when last looked at, in order.
#[derive(Default)]
pub(super) struct UnsetVars {
    vars: Vec<Var>,
    looked_at: usize,
}

impl UnsetVars {
    /// Must not be called on tentative values.
    pub(super) fn refresh(&mut self, problem: &Problem) {
        self.vars.extend((self.looked_at..problem.var_count()).map(Var::new));
        self.looked_at = problem.var_count();
        self.vars.retain(|&var| problem.value(var).is_none());
    }

    pub(super) fn vars(&self) -> impl Iterator<Item = Var> {
        self.vars.iter().copied()
    }
}
