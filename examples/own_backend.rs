//! A backend of your own: plain backtracking. Every question that a `Solver` answers then runs on it.
//!
//! Run it with `cargo run --example own_backend`.

use deduce::backend::{Backend, CrossCheck, Limits, Native};
use deduce::csp::Csp;
use deduce::{Constraint, Lit, Outcome, Solver};

#[derive(Default)]
struct Backtracker {
    var_count: usize,
    /// Each is `(min, max, literals)`.
    constraints: Vec<(usize, usize, Vec<Lit>)>,
    /// The values tried for the first variables.
    values: Vec<bool>,
}

impl Backtracker {
    /// Whether the values so far leave each assumption and each constraint a chance.
    fn is_viable(&self, assumptions: &[Lit]) -> bool {
        let truth = |lit: &Lit| self.values.get(lit.var().index()).map(|&it| it == lit.value());
        let count = |lits: &[Lit], it| lits.iter().filter(|lit| truth(lit) == Some(it)).count();
        count(assumptions, false) == 0
            && self.constraints.iter().all(|(min, max, lits)| {
                count(lits, true) <= *max && lits.len() - count(lits, false) >= *min
            })
    }
}

impl Backend for Backtracker {
    fn name(&self) -> &str {
        "backtracker"
    }

    fn reset(&mut self, var_count: usize) {
        *self = Self { var_count, ..Self::default() };
    }

    fn add(&mut self, constraint: Constraint<'_>) -> deduce::Result<()> {
        self.constraints.push((constraint.min(), constraint.max(), constraint.lits().to_vec()));
        Ok(())
    }

    fn solve(&mut self, assumptions: &[Lit], limits: Limits) -> deduce::Result<Outcome<&[bool]>> {
        self.values.clear();
        while !limits.reached() {
            if !self.is_viable(assumptions) {
                // False is tried first, so the last false value is the last with a choice left.
                let Some(last) = self.values.iter().rposition(|&value| !value) else {
                    return Ok(Outcome::Unsatisfiable);
                };
                self.values.truncate(last);
                self.values.push(true);
            } else if self.values.len() < self.var_count {
                self.values.push(false);
            } else {
                return Ok(Outcome::Satisfiable(&self.values));
            }
        }
        Ok(Outcome::Unknown)
    }
}

fn main() -> deduce::Result<()> {
    // While a backend is new, have each of its answers compared with the built-in one's.
    let reference: Box<dyn Backend> = Box::new(Native::new());
    let checked = CrossCheck::new(Box::new(Backtracker::default()), [reference]);
    let mut solver = Solver::with_backend(0, Box::new(checked));
    Csp::parse(include_str!("four.csp"))?.load(&mut solver)?;

    for lit in solver.forced()?.satisfiable().unwrap_or_default() {
        if let Outcome::Satisfiable(Some(why)) = solver.explain(lit)? {
            println!("{lit:?}, because of the constraints {:?}", why.constraints());
        }
    }
    Ok(())
}
