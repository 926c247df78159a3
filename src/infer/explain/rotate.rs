//! Model rotation: finds premises that cannot be dropped, without a search for each.
//!
//! Values that break only one premise of a clashing set show that it is needed. Flipping one of
//! them often mends that premise and breaks exactly one other, which is then needed too.

use deduce_encodings::Var;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::trial::Trial;

/// A value for each variable, and what those values break.
struct Rotor<'a> {
    trial: &'a Trial<'a>,
    /// For each variable, its constraints and its sign in each.
    places: FxHashMap<Var, Vec<(usize, bool)>>,
    model: Vec<bool>,
    /// For each constraint, its bounds and how many of its literals are true.
    tallies: Vec<(usize, usize, usize)>,
    broken: FxHashSet<usize>,
}

enum Step {
    Try(Var),
    Undo(Var),
}

impl Trial<'_> {
    /// Premises of `set` that are needed, given that all but `premise` were just found not to clash.
    pub(super) fn needed_with(&mut self, premise: usize, set: &[usize]) -> FxHashSet<usize> {
        self.with(set, |trial| {
            let tries = |premise| {
                trial.premises.vars(premise).filter(|&var| trial.is_open(var)).map(Step::Try)
            };
            let mut rotor = Rotor::new(trial, set);
            let mut needed = FxHashSet::from_iter([premise]);
            let mut steps = tries(premise).collect_vec();
            while let Some(step) = steps.pop() {
                let (Step::Try(var) | Step::Undo(var)) = step;
                rotor.flip(var);
                if let Step::Try(_) = step {
                    steps.push(Step::Undo(var));
                    if let Some(next) = rotor.only_broken().filter(|&next| needed.insert(next)) {
                        steps.extend(tries(next));
                    }
                }
            }
            needed
        })
    }
}

impl<'a> Rotor<'a> {
    fn new(trial: &'a Trial<'a>, set: &[usize]) -> Self {
        let (problem, model) = (&trial.problem, trial.last_solution());
        let vars = set.iter().flat_map(|&premise| trial.premises.vars(premise));
        let mut places: FxHashMap<_, _> =
            vars.filter(|&var| trial.is_open(var)).map(|var| (var, Vec::new())).collect();
        let mut tallies = Vec::new();
        for constraint in 0..problem.mark().constraints {
            let mut trues = 0;
            for lit in problem.lits(constraint) {
                trues += usize::from(model[lit.var().index()] == lit.value());
                if let Some(places) = places.get_mut(&lit.var()) {
                    places.push((constraint, lit.value()));
                }
            }
            let (min, max) = problem.bounds(constraint);
            tallies.push((min, max, trues));
        }
        let broken = tallies.iter().positions(|&(min, max, trues)| trues < min || trues > max);
        Self { trial, places, model, broken: broken.collect(), tallies }
    }

    fn flip(&mut self, var: Var) {
        let value = &mut self.model[var.index()];
        *value = !*value;
        for &(constraint, sign) in &self.places[&var] {
            let (min, max, trues) = &mut self.tallies[constraint];
            *trues = if sign == *value { *trues + 1 } else { *trues - 1 };
            if (*min..=*max).contains(trues) {
                self.broken.remove(&constraint);
            } else {
                self.broken.insert(constraint);
            }
        }
    }

    /// The one premise that is broken, if the background and all others hold.
    fn only_broken(&self) -> Option<usize> {
        self.broken.iter().map(|&constraint| self.trial.owner(constraint)).all_equal_value().ok()?
    }
}
