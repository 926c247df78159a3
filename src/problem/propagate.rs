//! Forward checking: infers from one constraint at a time until the queue is empty.

use super::{Conflict, Counters, Occurrence, Problem};

/// A constraint that set its remaining variables, or was found in conflict.
#[derive(Clone, Copy)]
pub(crate) struct Firing {
    pub(crate) constraint: usize,
    /// Whether the cause was its true literals, or else its false ones.
    pub(crate) cause: bool,
    /// How many values were set before it.
    pub(crate) values: usize,
}

impl Problem {
    /// Drains the queue. After a conflict, the caller must restore a snapshot.
    pub(crate) fn propagate(&mut self) -> Result<(), Conflict> {
        self.propagate_watched(|_| {})
    }

    /// The same, telling `watch` of each firing. After a conflict, the last is the one at fault.
    #[inline]
    pub(crate) fn propagate_watched(
        &mut self,
        mut watch: impl FnMut(Firing),
    ) -> Result<(), Conflict> {
        for constraint in self.checked.constraints..self.constraints.len() {
            self.check(constraint, &mut watch)?;
        }
        let mut head = self.checked.values;
        while let Some(&lit) = self.trail.get(head) {
            head += 1;
            let mut next = self.vars[lit.var().index()].latest;
            while let Some(&Occurrence { constraint, previous, .. }) =
                self.occurrences.get(next as usize)
            {
                self.check(constraint as usize, &mut watch)?;
                next = previous;
            }
        }
        self.checked = self.mark();
        Ok(())
    }

    /// Sets what this one constraint forces.
    #[inline]
    fn check(&mut self, constraint: usize, watch: &mut impl FnMut(Firing)) -> Result<(), Conflict> {
        let Counters { start, end, spare: [falses, trues], unset } = self.constraints[constraint];
        let tightest = falses.min(trues);
        let firing = Firing { constraint, cause: trues < falses, values: self.trail.len() };
        if tightest < 0 {
            watch(firing);
            return Err(Conflict);
        }
        if tightest == 0 && unset > 0 {
            watch(firing);
            self.propagations += unset as u64;
            for at in start..end {
                let lit = self.occurrences[at as usize].lit;
                if self.value(lit.var()).is_none() {
                    self.assign(if falses == 0 { lit } else { !lit });
                }
            }
        }
        Ok(())
    }
}
