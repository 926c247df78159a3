//! The engines that search for solutions, and the trait for adding your own.
//!
//! A [`Solver`](crate::Solver) propagates, splits the problem into independent parts, and hands a
//! backend one part at a time with its variables numbered from 0. A backend only has to say whether
//! that part has a solution. `examples/own_backend.rs` is a complete one. A solver that takes
//! only clauses implements [`ClauseSolver`] instead. The solver verifies every model it is given.

mod clauses;
mod cross_check;
#[cfg(feature = "external")]
mod external;
mod from_clauses;
mod native;
mod proof;
mod splr;
mod varisat;
mod verified;

use std::io::Write;

pub use cross_check::CrossCheck;
pub use deduce_encodings::{ClauseSink, Cnf};
use deduce_encodings::{Encoding, Lit, Var};
#[cfg(feature = "external")]
pub use external::External;
pub use from_clauses::{ClauseSolver, FromClauses};
pub use native::Native;
pub use proof::ProofError;
pub(crate) use verified::Verified;

pub use self::splr::Splr;
pub use self::varisat::Varisat;
pub use crate::limits::Limits;
pub use crate::problem::Global;
use crate::{Constraint, Outcome, Result, Weighted};

/// The backend called `native`, `varisat` or `splr`, in any letter case, or for `all` a
/// [`CrossCheck`] of the three.
pub fn named(name: &str, encoding: Encoding) -> Option<Box<dyn Backend>> {
    Some(match name.to_ascii_lowercase().as_str() {
        "native" => Box::new(Native::new()),
        "varisat" => Box::new(Varisat::new(encoding)),
        "splr" => Box::new(Splr::new(encoding)),
        "all" => {
            let others = [named("varisat", encoding)?, named("splr", encoding)?];
            Box::new(CrossCheck::new(Box::new(Native::new()), others))
        }
        _ => return None,
    })
}

/// Decides whether a set of constraints has a solution.
pub trait Backend {
    /// A short name for reports.
    fn name(&self) -> &str;

    /// Forgets all constraints, and starts a problem over the variables `0..var_count`.
    fn reset(&mut self, var_count: usize);

    /// Adds a constraint, before or between searches. It must name no variable twice, as none that
    /// comes from a solver does.
    fn add(&mut self, constraint: Constraint<'_>) -> Result<()>;

    /// Adds a weighted constraint, before or between searches, and says whether it did.
    ///
    /// By default it declines. The solver then resets it with more variables, and gives it clauses
    /// that mean the same.
    fn add_weighted(&mut self, _constraint: Weighted<'_>) -> Result<bool> {
        Ok(false)
    }

    /// Tells of a global constraint, which a backend may ignore.
    ///
    /// The solver checks each model against it. If one fails, the solver adds clauses that say why,
    /// and asks again.
    fn add_global(&mut self, _constraint: &Global) {}

    /// Looks for a solution in which `assumptions` hold, and returns each variable's value in it.
    ///
    /// The assumptions last for this call only. Past a limit, the answer is [`Outcome::Unknown`].
    fn solve(&mut self, assumptions: &[Lit], limits: Limits) -> Result<Outcome<&[bool]>>;

    /// Like [`solve`](Self::solve), writing text DRAT that ends in the empty clause if there is no
    /// solution. Since the last reset there has been no search, and only clauses were added; one of
    /// them may be empty.
    fn solve_with_proof(
        &mut self,
        _proof: &mut dyn Write,
        _limits: Limits,
    ) -> Result<Outcome<&[bool]>, ProofError> {
        Err(ProofError::Unsupported(self.name().into()))
    }

    /// A hint that a next solution with `lit` true would be more useful than one without.
    fn prefer(&mut self, _lit: Lit) {}

    /// The value of `var` in every solution, if the backend happens to know it without searching.
    fn fixed(&self, _var: Var) -> Option<bool> {
        None
    }

    /// Whether a puzzle may answer with a faster engine of its own, such as the 9x9 Sudoku kernel,
    /// and leave this backend out. By default every question comes to the backend.
    fn allows_shortcuts(&self) -> bool {
        false
    }

    /// The work done since the backend was made, if it keeps count.
    fn work(&self) -> Option<Work> {
        None
    }
}

/// Counts of a backend's basic steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Values set because one constraint left no choice.
    pub propagations: u64,
    /// Values tried.
    pub decisions: u64,
    /// Dead ends met.
    pub conflicts: u64,
}

impl std::ops::Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            propagations: self.propagations + other.propagations,
            decisions: self.decisions + other.decisions,
            conflicts: self.conflicts + other.conflicts,
        }
    }
}
