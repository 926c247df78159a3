//! *SAT sweeping* finds the literals that a few clauses make equal to each other, or true.
//!
//! At first every variable is in one class with "true", by the value that it has in some solution.
//! Two of a class are then asked to differ. A solution in which they do splits every class that it
//! can, and if there is none, they are equal.
//!
//! Say that `s` is `(a ⊕ b) ⊕ c` and `t` is `a ⊕ (b ⊕ c)`. Propagation takes neither to the other, so
//! probing misses them. Arithmetic circuits are full of such pairs, and a search has to refute each
//! conflict once for either name.

use deduce_encodings::{Lit, Var};
use itertools::Itertools;

use crate::random::{Random, seeded};
use crate::search::Engine;
use crate::{Constraint, Outcome};

/// The most conflicts for one set of clauses.
const MAX_CONFLICTS: u64 = 1000;

/// A literal, or with `None`, true.
type Member = Option<Lit>;

/// Searches a few clauses at a time, on an engine of its own.
pub(crate) struct SatSweeper {
    engine: Engine,
    random: Random,
    /// What it has learned from the current clauses, in order. A proof needs these before its finds.
    pub(crate) lemmas: Vec<Vec<Lit>>,
}

impl SatSweeper {
    pub(crate) fn new(seed: u64) -> Self {
        Self { engine: Engine::default(), random: seeded(seed), lemmas: Vec::new() }
    }

    /// How many values it has ever set.
    pub(crate) fn propagations(&self) -> u64 {
        self.engine.propagations
    }

    /// Clauses of one literal and pairs of two, which say what is true and what is equal in all
    /// solutions of `clauses`.
    pub(crate) fn sweep(&mut self, var_count: usize, clauses: &[Vec<Lit>]) -> Vec<Vec<Lit>> {
        self.engine.reset(var_count);
        self.lemmas.clear();
        clauses.iter().for_each(|lits| self.engine.add(Constraint::clause(lits), |_| {}));
        let Outcome::Satisfiable(()) = self.solve(&[]) else { return Vec::new() };
        let trues = self.engine.trail.lits().iter().copied().sorted().map(Some);
        let mut classes = vec![[None].into_iter().chain(trues).collect_vec()];
        let mut found = Vec::new();
        while let Some(class) = classes.last_mut() {
            let [first, .., Some(last)] = class[..] else {
                classes.pop();
                continue;
            };
            let claims = match first {
                None => vec![vec![last]],
                Some(first) => vec![vec![!first, last], vec![first, !last]],
            };
            let mut outcomes = claims.iter().map(|claim| self.solve(claim));
            match outcomes.find(|outcome| *outcome != Outcome::Unsatisfiable) {
                Some(Outcome::Satisfiable(())) => classes = self.split(classes),
                Some(_) => break,
                None => {
                    class.pop();
                    found.extend(claims);
                }
            }
        }
        found
    }

    /// Parts the members that the solution on the trail tells apart.
    fn split(&self, classes: Vec<Vec<Member>>) -> Vec<Vec<Member>> {
        let is_true = |member: &Member| member.is_none_or(|lit| self.engine.trail.is_true(lit));
        let halves = |class: Vec<Member>| <[Vec<_>; 2]>::from(class.into_iter().partition(is_true));
        classes.into_iter().flat_map(halves).filter(|class| class.len() > 1).collect()
    }

    /// Leaves on the trail a random solution in which all of `denied` are false.
    fn solve(&mut self, denied: &[Lit]) -> Outcome<()> {
        let (engine, mut next) = (&mut self.engine, 0);
        engine.retract(0);
        while !engine.is_refuted {
            if let Err(conflict) = engine.propagate() {
                if engine.trail.level() == 0 || engine.conflicts() >= MAX_CONFLICTS {
                    return Outcome::Unknown;
                }
                let asserting = engine.analyze(conflict, false);
                self.lemmas.push(engine.asserting_clause().to_vec());
                engine.retract(asserting.level);
                engine.learn(asserting);
                next = 0;
            } else if let Some(&lit) = denied.get(engine.trail.level() as usize) {
                if engine.trail.is_true(lit) {
                    break;
                }
                engine.trail.decide(!lit);
            } else {
                let is_open = |&index: &usize| engine.trail.value(Var::new(index)).is_none();
                let Some(open) = (next..engine.trail.var_count()).find(is_open) else {
                    return Outcome::Satisfiable(());
                };
                next = open;
                engine.trail.decide(Var::new(open).lit(self.random.coin()));
            }
        }
        Outcome::Unsatisfiable
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_two_names_for_one_sum_and_nothing_else() {
        // Each triple has an even number of true variables: 4 is (0 ⊕ 1) ⊕ 2, and 6 is 0 ⊕ (1 ⊕ 2).
        let mut clauses = Vec::new();
        for triple in [[0, 1, 3], [3, 2, 4], [1, 2, 5], [0, 5, 6]] {
            for odd in [0b001, 0b010, 0b100, 0b111] {
                let differs = |at: usize| Var::new(triple[at]).lit(odd >> at & 1 == 0);
                clauses.push((0..3).map(differs).collect());
            }
        }
        let [s, t] = [4, 6].map(|index| Var::new(index).positive());
        for seed in 0..20 {
            let found = SatSweeper::new(seed).sweep(7, &clauses).into_iter().sorted().collect_vec();
            assert_eq!(found, [[s, !t], [!s, t]].into_iter().sorted().collect_vec());
        }
    }
}
