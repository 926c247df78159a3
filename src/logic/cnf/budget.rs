//! Bounds a conversion, which can grow exponentially, in the same way on every machine.

/// The work, in literals handled, that is allowed for each clause that is allowed.
const WORK_PER_CLAUSE: usize = 400;

#[derive(Debug)]
pub(in crate::logic) struct OverBudget;

pub(in crate::logic) struct Budget {
    most_clauses: usize,
    work_left: usize,
}

impl Budget {
    /// For a formula of `size` nodes that may grow by `growth` clauses.
    pub(in crate::logic) fn new(size: usize, growth: usize) -> Self {
        let most_clauses = size + growth;
        Self { most_clauses, work_left: most_clauses.saturating_mul(WORK_PER_CLAUSE) }
    }

    pub(in crate::logic) fn unlimited() -> Self {
        Self { most_clauses: usize::MAX, work_left: usize::MAX }
    }

    /// Checks the length of a list of clauses.
    pub(super) fn allow(&self, clauses: usize) -> Result<(), OverBudget> {
        if clauses <= self.most_clauses { Ok(()) } else { Err(OverBudget) }
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<(), OverBudget> {
        self.work_left = self.work_left.checked_sub(work).ok_or(OverBudget)?;
        Ok(())
    }
}
