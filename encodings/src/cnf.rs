//! Where clauses go: the sink that encodings write to, and a formula that stores them.

use crate::{Lit, Var};

/// Anything that takes clauses: a [`Cnf`], or a SAT solver.
pub trait ClauseSink {
    /// Returns a variable that no clause has used yet.
    fn new_var(&mut self) -> Var;

    /// Requires that at least one of `lits` is true.
    fn add_clause(&mut self, lits: &[Lit]);
}

/// A conjunction of clauses, kept in the order in which they were added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    var_count: usize,
    lits: Vec<Lit>,
    /// Where each clause ends in `lits`.
    ends: Vec<usize>,
}

impl Cnf {
    /// A formula with `var_count` variables and no clauses.
    pub fn new(var_count: usize) -> Self {
        Self { var_count, ..Self::default() }
    }

    /// The number of variables. It grows to cover every clause that is added.
    pub fn var_count(&self) -> usize {
        self.var_count
    }

    /// The number of clauses.
    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    /// The clauses, oldest first.
    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.clauses_from(0)
    }

    /// The clauses that were added after the first `skipped`.
    pub fn clauses_from(&self, skipped: usize) -> impl Iterator<Item = &[Lit]> {
        (skipped..self.ends.len()).map(|at| {
            &self.lits[at.checked_sub(1).map_or(0, |last| self.ends[last])..self.ends[at]]
        })
    }
}

impl ClauseSink for Cnf {
    fn new_var(&mut self) -> Var {
        self.var_count += 1;
        Var::new(self.var_count - 1)
    }

    fn add_clause(&mut self, lits: &[Lit]) {
        self.var_count =
            lits.iter().map(|lit| lit.var().index() + 1).fold(self.var_count, usize::max);
        self.lits.extend_from_slice(lits);
        self.ends.push(self.lits.len());
    }
}
