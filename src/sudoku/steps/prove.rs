//! Finds the easiest step, and has the solver cut the reason for an elimination to a minimal one.

use std::cmp::Reverse;

use itertools::Itertools;

use super::chain::Tracer;
use super::deduction::{Deduction, Effect, Reason};
use super::marks::{Mark, Marks, RuleId};
use super::{Technique, cases, pattern, single};
use crate::outcome::satisfiable;
use crate::sudoku::Grid;
use crate::{Constraint, Error, Lit, Outcome, Result, Solver, Var};

/// The most links in a short chain, counting its dead end.
const SHORT: usize = 3;
/// Chains are sought in rounds, up to each of these lengths, since short ones are far cheaper.
const CHAIN_LENGTHS: [usize; 4] = [SHORT, 6, 12, usize::MAX];
/// How many candidates to try to refute by cases.
const TARGETS: usize = 12;

type Found = Result<Outcome<Option<Deduction>>>;

pub(super) struct Prover<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) marks: &'a Marks,
}

impl Prover<'_> {
    /// The easiest step short of case analysis, if there is one.
    pub(super) fn easiest(&mut self, solution: &Grid) -> Found {
        let marks = self.marks;
        if let Some(single) = single::easiest(marks) {
            return Ok(Outcome::Satisfiable(Some(single)));
        }
        if let Some(pattern) = pattern::easiest(marks) {
            let reason = self.minimize(pattern.eliminations(marks)[0], &pattern.reason)?;
            return Ok(reason.map(|reason| Some(Deduction { reason, ..pattern })));
        }
        let suspects = marks.all_left().filter(|&mark| !marks.is_in(mark, solution));
        self.shortest_chain(&suspects.collect_vec())
    }

    /// The shortest chain whose minimal reason can still be followed by singles alone.
    fn shortest_chain(&mut self, suspects: &[Mark]) -> Found {
        let mut tracer = Tracer::new(self.marks);
        let mut tried = 0;
        for longest in CHAIN_LENGTHS {
            let mut chains = Vec::new();
            for &suspect in suspects {
                if self.solver.limits().reached() {
                    return Ok(Outcome::Unknown);
                }
                let chain = tracer.refute(&[suspect], longest, None);
                chains.extend(chain.filter(|it| it.forcings.len() > tried).map(|it| (suspect, it)));
            }
            chains.sort_by_key(|(_, chain)| chain.forcings.len());
            for (suspect, chain) in chains {
                let reason = satisfiable!(self.minimize(suspect, &chain.reason)?);
                if let Some(minimal) = tracer.refute(&[suspect], usize::MAX, Some(&reason)) {
                    let is_short = minimal.forcings.len() <= SHORT;
                    return Ok(Outcome::Satisfiable(Some(Deduction {
                        technique: if is_short { Technique::ShortChain } else { Technique::Chain },
                        reason: minimal.reason,
                        effect: Effect::Refute(suspect),
                        chain: minimal.forcings,
                    })));
                }
            }
            tried = longest;
        }
        Ok(Outcome::Satisfiable(None))
    }

    /// Refutes a candidate that is in no solution, if there is one.
    pub(super) fn case_analysis(&mut self) -> Found {
        let marks = self.marks;
        let open = (0..marks.rule_count()).filter(|&rule| marks.count(rule) > 0).collect_vec();
        let targets = satisfiable!(self.targets(&open)?);
        let Some(&first) = targets.first() else { return Ok(Outcome::Satisfiable(None)) };
        let (target, offer) = cases::smallest(marks, &targets, self.solver.limits())
            .unwrap_or_else(|| (first, Reason { bases: open.clone(), covers: open }));
        Ok(self.minimize(target, &offer)?.map(|reason| {
            let (technique, effect) = (Technique::CaseAnalysis, Effect::Refute(target));
            Some(Deduction { technique, reason, effect, chain: Vec::new() })
        }))
    }

    /// The false candidates from which singles lead furthest, and so leave the least to search.
    fn targets(&mut self, open: &[RuleId]) -> Result<Outcome<Vec<Mark>>> {
        self.solver.reset(self.marks.mark_count());
        for &rule in open {
            self.solver.add(Constraint::exactly(1, &self.lits(rule)))?;
        }
        let forced = satisfiable!(self.solver.forced()?);
        let false_ones = forced.into_iter().filter(|lit| !lit.value()).map(|lit| lit.var().index());
        let mut tracer = Tracer::new(self.marks);
        let ranked = false_ones.sorted_by_cached_key(|&mark| {
            tracer.refute(&[mark], usize::MAX, None);
            (Reverse(tracer.reach()), mark)
        });
        Ok(Outcome::Satisfiable(ranked.take(TARGETS).collect()))
    }

    /// A minimal part of `offer` that still refutes `target`.
    fn minimize(&mut self, target: Mark, offer: &Reason) -> Result<Outcome<Reason>> {
        self.solver.reset(self.marks.mark_count());
        for &base in &offer.bases {
            self.solver.add(Constraint::clause(&self.lits(base)))?;
        }
        for &cover in &offer.covers {
            self.solver.add(Constraint::at_most(1, &self.lits(cover)))?;
        }
        let Some(why) = satisfiable!(self.solver.explain(Var::new(target).lit(false))?) else {
            let target = self.marks.candidate(target);
            return Err(Error::Backend(format!(
                "the backend does not confirm that {target} is false"
            )));
        };
        let mut reason = Reason::default();
        for &number in why.constraints() {
            match number.checked_sub(offer.bases.len()) {
                None => reason.bases.push(offer.bases[number]),
                Some(position) => reason.covers.push(offer.covers[position]),
            }
        }
        Ok(Outcome::Satisfiable(reason))
    }

    fn lits(&self, rule: RuleId) -> Vec<Lit> {
        self.marks.left_in(rule).map(|mark| Var::new(mark).positive()).collect()
    }
}
