//! Problems as plain data, their solutions by brute force, and ways to draw them at random.

use deduce::{Constraint, Lit, Solver, Var};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

/// Between `min` and `max` of the set `lits` are true.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) min: usize,
    pub(crate) max: usize,
    pub(crate) lits: Vec<Lit>,
}

impl Rule {
    pub(crate) fn unit(lit: Lit) -> Self {
        Self { min: 1, max: 1, lits: vec![lit] }
    }

    pub(crate) fn constraint(&self) -> Constraint<'_> {
        Constraint::between(self.min, self.max, &self.lits)
    }

    pub(crate) fn holds(&self, model: &[bool]) -> bool {
        let is_first = |at: usize| !self.lits[..at].contains(&self.lits[at]);
        let trues = (0..self.lits.len()).filter(|&at| holds(self.lits[at], model) && is_first(at));
        (self.min..=self.max).contains(&trues.count())
    }
}

pub(crate) fn holds(lit: Lit, model: &[bool]) -> bool {
    model[lit.var().index()] == lit.value()
}

/// The literal that variable `index` is true.
pub(crate) fn yes(index: usize) -> Lit {
    Var::new(index).positive()
}

pub(crate) fn all_lits(var_count: usize) -> impl Iterator<Item = Lit> {
    (0..var_count).flat_map(|index| [yes(index), !yes(index)])
}

pub(crate) fn solutions(var_count: usize, rules: &[Rule]) -> Vec<Vec<bool>> {
    (0..1_u32 << var_count)
        .map(|bits| (0..var_count).map(|index| bits >> index & 1 == 1).collect_vec())
        .filter(|model| rules.iter().all(|rule| rule.holds(model)))
        .collect()
}

pub(crate) fn load(solver: &mut Solver, var_count: usize, rules: &[Rule]) {
    solver.reset(var_count);
    for rule in rules {
        solver.add(rule.constraint()).unwrap();
    }
}

/// One more pigeon than `holes`, each in a hole of its own: impossible, and slow to refute.
pub(crate) fn pigeons(holes: usize) -> (usize, Vec<Rule>) {
    let sits = |pigeon, hole| yes(pigeon * holes + hole);
    let housed = (0..=holes).map(|pigeon| Rule {
        min: 1,
        max: holes,
        lits: (0..holes).map(|hole| sits(pigeon, hole)).collect(),
    });
    let alone = (0..holes).map(|hole| Rule {
        min: 0,
        max: 1,
        lits: (0..=holes).map(|pigeon| sits(pigeon, hole)).collect(),
    });
    (holes * (holes + 1), housed.chain(alone).collect())
}

pub(crate) fn any_lit(var_count: usize) -> impl Strategy<Value = Lit> {
    (0..var_count, any::<bool>()).prop_map(|(index, value)| Var::new(index).lit(value))
}

/// A rule as a backend receives it, and that settles nothing alone.
pub(crate) fn any_open_rule(var_count: usize) -> impl Strategy<Value = Rule> {
    let signed = proptest::sample::subsequence((0..var_count).collect_vec(), 2..=var_count.min(5))
        .prop_flat_map(|vars| (vec(any::<bool>(), vars.len()), Just(vars)))
        .prop_map(|(signs, vars)| {
            vars.into_iter().zip(signs).map(|(index, sign)| Var::new(index).lit(sign)).collect_vec()
        });
    (signed, 0..4_usize, 0..3_usize).prop_map(|(lits, low, slack)| {
        let min = 1 + low % (lits.len() - 1);
        Rule { min, max: min + slack, lits }
    })
}

/// Mostly open rules; now and then any at all, repeats and bad bounds included.
pub(crate) fn any_rule(var_count: usize) -> impl Strategy<Value = Rule> {
    let wild = (vec(any_lit(var_count), 0..6), 0..3_usize, 0..6_usize)
        .prop_map(|(lits, min, max)| Rule { min, max, lits });
    prop_oneof![12 => any_open_rule(var_count), 1 => wild]
}
