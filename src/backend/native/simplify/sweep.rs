//! Chooses the clauses to [sweep](SatSweeper): for each variable in turn, those that are nearest to
//! it.

use deduce_encodings::{Lit, Var};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::backend::Limits;
use crate::backend::native::Native;
use crate::search::{Drat, Engine, Lits, SatSweeper, Worth};

/// About the most variables and clauses in one neighbourhood.
const MAX_VARS: usize = 200;
const MAX_CLAUSES: usize = 16 * MAX_VARS;
/// So many of a neighbourhood's first variables lie deep enough in it to need none of their own.
const CORE: usize = MAX_VARS / 8;
/// A longer clause is left out, and so are a variable's clauses after so many.
const MAX_LENGTH: usize = 10;
const MAX_OCCURRENCES: usize = 100;

/// The short given clauses that the root leaves whole.
struct Graph<'a> {
    clauses: Vec<Lits<'a>>,
    /// For each variable, the clauses that it is in.
    occurrences: Vec<Vec<u32>>,
}

impl Native {
    /// Sweeps for about `effort` propagations. Must be called at the root.
    pub(super) fn sweep(&mut self, effort: u64, limits: Limits, proof: &mut Drat<'_>) {
        let Self { engine, progress, .. } = self;
        if effort < engine.store.clause_count() as u64 || !engine.propagate_root() {
            return;
        }
        let (graph, var_count) = (Graph::new(engine), engine.trail.var_count());
        let (mut sweeper, mut found, mut loaded) = (SatSweeper::new(self.conflicts), Vec::new(), 0);
        let mut is_done = graph.occurrences.iter().map(Vec::is_empty).collect_vec();
        for _ in 0..var_count {
            progress.swept = (progress.swept + 1) % var_count;
            if is_done[progress.swept] {
                continue;
            }
            let (vars, clauses) = graph.neighbourhood(Var::new(progress.swept));
            vars.iter().take(CORE).for_each(|var| is_done[var.index()] = true);
            let outer = |lits: &Vec<Lit>| {
                lits.iter().map(|lit| vars[lit.var().index()].lit(lit.value())).collect_vec()
            };
            let is_new =
                |lits: &Vec<Lit>| !matches!(lits[..], [a, b] if engine.store.has_binary([a, b]));
            let finds = sweeper.sweep(vars.len(), &clauses);
            let finds = finds.iter().map(outer).filter(is_new).collect_vec();
            if !finds.is_empty() {
                sweeper.lemmas.iter().for_each(|lemma| proof.add(&outer(lemma)));
            }
            found.extend(finds.into_iter().update(|lits| lits.sort_unstable()));
            loaded += clauses.len() as u64;
            if sweeper.propagations() + loaded >= effort || limits.reached() {
                break;
            }
        }
        progress.vain_sweeps = if found.is_empty() { progress.vain_sweeps + 1 } else { 0 };
        for clause in found.iter().unique() {
            proof.add(clause);
            engine.install(clause, Worth::default(), proof);
        }
    }
}

impl<'a> Graph<'a> {
    fn new(Engine { store, trail, .. }: &'a Engine) -> Self {
        let is_fit = |clause: &Lits<'_>| {
            clause.len() <= MAX_LENGTH && clause.clone().all(|lit| trail.is_unset(lit))
        };
        let clauses = store.given_clauses().filter(is_fit).collect_vec();
        let mut occurrences = vec![Vec::new(); trail.var_count()];
        for (index, clause) in (0..).zip(&clauses) {
            clause.clone().for_each(|lit| occurrences[lit.var().index()].push(index));
        }
        Self { clauses, occurrences }
    }

    /// The variables nearest to `centre`, and clauses among them, which number them in that order.
    fn neighbourhood(&self, centre: Var) -> (Vec<Var>, Vec<Vec<Lit>>) {
        let (mut vars, mut clauses, mut seen) = (vec![centre], Vec::new(), FxHashSet::default());
        let mut inner = FxHashMap::from_iter([(centre, Var::new(0))]);
        let mut next = 0;
        while next < vars.len() && clauses.len() < MAX_CLAUSES {
            for &index in self.occurrences[vars[next].index()].iter().take(MAX_OCCURRENCES) {
                let clause = &self.clauses[index as usize];
                let is_inside = || clause.clone().all(|lit| inner.contains_key(&lit.var()));
                if !seen.insert(index) || vars.len() >= MAX_VARS && !is_inside() {
                    continue;
                }
                let renumber = |lit: Lit| {
                    let var = inner.entry(lit.var()).or_insert_with(|| {
                        vars.push(lit.var());
                        Var::new(vars.len() - 1)
                    });
                    var.lit(lit.value())
                };
                clauses.push(clause.clone().map(renumber).collect());
            }
            next += 1;
        }
        (vars, clauses)
    }
}
