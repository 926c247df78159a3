//! Decides whether two formulas are equivalent.

use super::formula::Chain;
use super::{Assignment, Formula, KnowledgeBase};
use crate::{Outcome, Result, Solver};

/// Whether two formulas mean the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Comparison {
    /// They have the same value whatever the symbols' values are.
    Equivalent,
    /// With these values, one is true and the other false.
    Different(Assignment),
    /// Time ran out first.
    Unknown,
}

impl Formula {
    /// Decides whether this is equivalent to `other`. Replaces `solver`'s problem.
    ///
    /// ```
    /// use deduce::Solver;
    /// use deduce::logic::{Comparison, Formula};
    ///
    /// let formula = Formula::parse("~(P & Q)")?;
    /// let comparison = formula.compare(&"~P | ~Q".parse()?, &mut Solver::new(0))?;
    /// assert_eq!(comparison, Comparison::Equivalent);
    /// # Ok::<(), deduce::Error>(())
    /// ```
    pub fn compare(&self, other: &Self, solver: &mut Solver) -> Result<Comparison> {
        let differ = Self(Chain::Xor.of([self.0.clone(), other.0.clone()]));
        Ok(match KnowledgeBase::from_iter([differ]).solve(solver)? {
            Outcome::Satisfiable(values) => Comparison::Different(values),
            Outcome::Unsatisfiable => Comparison::Equivalent,
            Outcome::Unknown => Comparison::Unknown,
        })
    }
}
