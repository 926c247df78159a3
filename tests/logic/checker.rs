//! Checks a proof line by line, with none of the code that made it.

use std::collections::BTreeSet;

use deduce::Lit;
use deduce::logic::{Formula, KnowledgeBase, Proof, Reason};

/// Panics unless `proof` refutes `known` with the negation of `query`, and has no idle step.
pub(crate) fn check(known: &KnowledgeBase, query: &Formula, proof: &Proof) {
    let steps = proof.steps();
    let lits = |at: usize| BTreeSet::from_iter(steps[at].clause().iter().copied());
    let mut used = BTreeSet::new();
    for (at, step) in steps.iter().enumerate() {
        let source = match step.reason() {
            Reason::Sentence(position) => known.sentences()[position].clone(),
            Reason::NegatedQuery => !query.clone(),
            Reason::Definition(position) => proof.definitions()[position].clone(),
            Reason::Resolvent { from: [a, b], on } => {
                assert!(a < b && b < at, "step {at} looks ahead");
                assert_eq!(Some(lits(at)), resolvent(lits(a), lits(b), on.positive()), "step {at}");
                used.extend([a, b]);
                continue;
            }
        };
        assert!(follows(proof, &source, step.clause()), "step {at} is not a premise");
    }
    assert_eq!(steps.last().unwrap().clause(), []);
    assert!(used.into_iter().eq(0..steps.len() - 1), "a step is not used");
}

fn resolvent(mut a: BTreeSet<Lit>, mut b: BTreeSet<Lit>, pivot: Lit) -> Option<BTreeSet<Lit>> {
    let pivot = if a.contains(&pivot) { pivot } else { !pivot };
    (a.remove(&pivot) && b.remove(&!pivot)).then(|| &a | &b)
}

/// Whether `clause` holds in every model of `source`, each new symbol having its defined value.
fn follows(proof: &Proof, source: &Formula, clause: &[Lit]) -> bool {
    let symbols = proof.symbols();
    let first_new = symbols.names().len() - proof.definitions().len();
    let index = |name: &str| symbols.var(name).unwrap().index();
    let free: Vec<usize> = if proof.definitions().is_empty() {
        KnowledgeBase::from_iter([source.clone()]).symbols().names().map(index).collect()
    } else {
        (0..first_new).collect()
    };
    // Every row is tried if there are at most 2^12, and otherwise that many, well spread.
    (0..1_u64 << free.len().min(12)).all(|row| {
        let row = row.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut values = vec![false; symbols.names().len()];
        free.iter().enumerate().for_each(|(bit, &var)| values[var] = row >> bit & 1 == 1);
        for (var, definition) in (first_new..).zip(proof.definitions()) {
            values[var] = !definition.holds(|name| values[index(name)]);
            assert!(definition.holds(|name| values[index(name)]), "{definition} defines nothing");
        }
        !source.holds(|name| values[index(name)])
            || clause.iter().any(|lit| values[lit.var().index()] == lit.value())
    })
}
