//! The agent's knowledge base: no pit where the ooze is, and a breeze exactly beside a pit.
//!
//! A square gets its variable, "there is a pit here", when it joins the frontier. So the cost of a
//! question never follows the board's area, and the oldest square has the lowest variable.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Square;
use super::square::Grid;
use crate::outcome::satisfiable;
use crate::{Constraint, Error, Outcome, Result, Solver, Var};

/// What the ooze felt on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Percept {
    /// Where it was.
    pub square: Square,
    /// Whether there is a breeze there.
    pub breeze: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    Unproved,
    Safe,
    Held,
}

#[derive(Debug)]
pub(super) struct Knowledge<'a> {
    pub(super) grid: Grid,
    pub(super) solver: &'a mut Solver,
    /// Each made two constraints: no pit on its square, and what its breeze says.
    pub(super) percepts: Vec<Percept>,
    /// By square.
    vars: Vec<Option<Var>>,
    /// By variable.
    seen: Vec<(Square, Standing)>,
    /// The squares beside the percepts that have come since the last round of refutations.
    to_refute: Vec<Var>,
    /// The squares proved safe, of which some may since be held.
    safe: BinaryHeap<Reverse<Var>>,
}

impl<'a> Knowledge<'a> {
    pub(super) fn new(grid: Grid, solver: &'a mut Solver) -> Self {
        solver.reset(0);
        Self {
            grid,
            solver,
            percepts: Vec::new(),
            vars: vec![None; grid.area()],
            seen: Vec::new(),
            to_refute: Vec::new(),
            safe: BinaryHeap::new(),
        }
    }

    /// The variable of a square that is held or on the frontier.
    pub(super) fn var(&self, square: Square) -> Option<Var> {
        self.vars[self.grid.index(square)]
    }

    pub(super) fn square(&self, var: Var) -> Square {
        self.seen[var.index()].0
    }

    pub(super) fn holds(&self, square: Square) -> bool {
        self.var(square).is_some_and(|var| self.seen[var.index()].1 == Standing::Held)
    }

    /// The squares next to the ooze, oldest first.
    pub(super) fn frontier(&self) -> impl Iterator<Item = Var> {
        (0..self.seen.len()).filter(|&at| self.seen[at].1 != Standing::Held).map(Var::new)
    }

    /// How many squares are beyond the frontier.
    pub(super) fn unseen(&self) -> usize {
        self.grid.area() - self.seen.len()
    }

    pub(super) fn tell(&mut self, percept: Percept) -> Result<()> {
        let Percept { square, breeze } = percept;
        self.grid.check_move(square, |square| self.holds(square))?;
        if self.holds(square) {
            return Ok(());
        }
        let here = self.see(square);
        if self.solver.value(here) == Some(true) {
            return Err(Error::Invalid(format!("the ooze cannot be on {square}, a proven pit")));
        }
        // Stated even if it was inferred, so that no later proof has to derive it again.
        self.solver.add(Constraint::clause(&[here.negative()]))?;
        self.seen[here.index()].1 = Standing::Held;

        let (mut pits, mut count) = ([here.positive(); 4], 0);
        for next in self.grid.neighbours(square) {
            let var = self.see(next);
            self.to_refute.push(var);
            pits[count] = var.positive();
            count += 1;
        }
        let pits = &pits[..count];
        self.solver.add(if breeze {
            Constraint::clause(pits)
        } else {
            Constraint::exactly(0, pits)
        })?;
        self.percepts.push(percept);
        Ok(())
    }

    fn see(&mut self, square: Square) -> Var {
        *self.vars[self.grid.index(square)].get_or_insert_with(|| {
            self.seen.push((square, Standing::Unproved));
            self.solver.new_var()
        })
    }

    /// The oldest square on the frontier whose pit can be refuted.
    ///
    /// One more pit never makes a breeze false. So a pit that could not be refuted stays possible
    /// until there is a percept right beside it, and only then is it tried again.
    pub(super) fn oldest_safe(&mut self) -> Result<Outcome<Option<Var>>> {
        if self.solver.limits().reached() {
            return Ok(Outcome::Unknown);
        }
        // Keeping what propagation finds spares each refutation from finding it all again.
        if self.solver.forward_check().is_err() {
            return Ok(Outcome::Unsatisfiable);
        }
        while let Some(&var) = self.to_refute.last() {
            let standing = &mut self.seen[var.index()].1;
            if *standing == Standing::Unproved && satisfiable!(self.solver.refutes(var.positive())?)
            {
                *standing = Standing::Safe;
                self.safe.push(Reverse(var));
            }
            self.to_refute.pop();
        }
        while self.safe.peek().is_some_and(|var| self.seen[var.0.index()].1 == Standing::Held) {
            self.safe.pop();
        }
        Ok(Outcome::Satisfiable(self.safe.peek().map(|var| var.0)))
    }

    /// A minimal set of percepts that proves a `pit` on `square`, or else that there is none.
    pub(super) fn proof(
        &mut self,
        square: Square,
        pit: bool,
    ) -> Result<Outcome<Option<Vec<Percept>>>> {
        let Some(var) = self.var(square) else { return Ok(Outcome::Satisfiable(None)) };
        let breezes = (0..self.percepts.len()).map(|at| [2 * at + 1]);
        let proof = satisfiable!(self.solver.explain_by(var.lit(pit), breezes)?);
        let percepts = |groups: &[usize]| groups.iter().map(|&at| self.percepts[at]).collect();
        Ok(Outcome::Satisfiable(proof.map(|proof| percepts(proof.groups()))))
    }
}
