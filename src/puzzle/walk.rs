//! Hints and walk-throughs: the steps of a puzzle's model, read as marks on its board.

use itertools::Itertools;

use super::board::Puzzle;
use super::layer::Marks;
use super::place::{Place, Size};
use super::progress::Progress;
use super::stated::{Purpose, Stated};
use crate::model::{self, reason::Needed};
use crate::words::first_few;
use crate::{Error, Outcome, Result, Solver};

/// A hint of more parts than this is shown as its last few, unless all are asked for.
const MAX_PARTS: usize = 12;
/// How many of its last parts a hint lights on the board.
const LIT_PARTS: usize = 3;

/// Some steps from a player's position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walk {
    /// The easiest first.
    pub steps: Vec<Step>,
    /// All that is settled after them.
    pub reached: Marks,
    /// Why there are no more.
    pub end: End,
}

/// How a [`Walk`] ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// No more was asked for.
    Paused,
    /// Every place is settled.
    Solved,
    /// Nothing more follows, since there are several solutions.
    SeveralSolutions,
    /// The clues cannot be met. The last step, if there is one, shows that.
    NoSolution,
    /// These marks, by layer and place, have to go before any step can be trusted.
    Mistakes(Vec<(usize, Place)>),
    /// The solver's limits came first.
    Interrupted,
}

/// One deduction, in the puzzle's own words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The labels of all the rules that it uses.
    pub rules: Vec<String>,
    /// What it settles. It may only narrow what some place can be.
    pub sets: Marks,
    /// The clues and places that it is about, in order.
    pub places: Vec<Place>,
    /// Its argument. A hint may need a few parts to lead up to a mark.
    pub parts: Vec<model::Step>,
    /// Its words, if it takes no argument.
    remark: Option<String>,
}

impl Step {
    /// Its sentences, with `depth` levels of suppositions opened, or by default those that are short.
    pub fn text(&self, depth: Option<usize>) -> String {
        let cut = model::Step::left_out(self.parts.len(), MAX_PARTS, depth);
        let lead = (cut > 0).then(|| {
            format!("First {cut} steps rule out some values, which a depth of 1 shows. Then:")
        });
        let parts = self.parts[cut..].iter().map(|part| part.text(depth));
        self.remark.iter().cloned().chain(lead).chain(parts).join("\n")
    }

    /// The work that it takes, as for a [model's step](model::Step::cost).
    pub fn cost(&self) -> usize {
        self.parts.iter().map(|part| part.cost).sum()
    }

    /// Whether it comes with an argument. If not, a search has proved it.
    pub fn is_explained(&self) -> bool {
        self.parts.iter().all(|part| part.is_explained)
    }

    /// It lights what its last few parts cite, and each of their rules that is about no more places
    /// than a row and a column have.
    fn new(parts: Vec<model::Step>, sets: Marks, stated: &Stated, size: Size) -> Self {
        let explained = parts.iter().filter(|part| part.is_explained);
        let rules = explained.clone().flat_map(|part| &part.rules).sorted().dedup();
        let rules = rules.map(|&rule| stated.model.label(rule)).unique().collect();
        let lit = explained.rev().take(LIT_PARTS).flat_map(|part| {
            let about = part.rules.iter().map(|&rule| stated.about(rule));
            let near = about.filter(|places| places.len() <= size.width + size.height);
            near.flatten().chain(
                part.given.iter().flat_map(|(variable, _)| stated.places(*variable)).copied(),
            )
        });
        let places = lit.chain(sets.keys().map(|&(_, place)| place)).sorted().dedup().collect();
        Self { rules, sets, places, parts, remark: None }
    }
}

impl Puzzle {
    /// The easiest way from the player's marks to one more: a walk of at most one step.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn hint(&self, solver: &mut Solver) -> Result<Walk> {
        self.walk(true, solver)
    }

    /// All the steps from the player's marks, the easiest first.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn explain(&self, solver: &mut Solver) -> Result<Walk> {
        self.walk(false, solver)
    }

    fn walk(&self, is_hint: bool, solver: &mut Solver) -> Result<Walk> {
        match self.try_walk(is_hint, solver) {
            Err(Error::Interrupted) => Ok(self.ended(End::Interrupted)),
            walk => walk,
        }
    }

    fn ended(&self, end: End) -> Walk {
        Walk { steps: Vec::new(), reached: self.marks.clone(), end }
    }

    fn try_walk(&self, is_hint: bool, solver: &mut Solver) -> Result<Walk> {
        let mut stated = self.state_exactly(Purpose::Explaining, solver)?;
        let silent = self.add_marks(&mut stated)?;
        let has_solution = stated.model.solve(solver)?.settled()?.is_some();
        if !has_solution && (is_hint || !self.marks.is_empty()) {
            return Ok(self.ended(match self.check(solver)? {
                Outcome::Satisfiable(checked) => End::Mistakes(checked.mistakes),
                Outcome::Unsatisfiable => End::NoSolution,
                Outcome::Unknown => End::Interrupted,
            }));
        }
        let (mut progress, obvious) = Progress::new(self, &stated);
        let mut steps = Vec::from_iter(self.obvious_step(obvious));
        if is_hint && !steps.is_empty() {
            return Ok(Walk { steps, reached: progress.settled, end: End::Paused });
        }

        // The search follows every step, and the reader only those that are needed.
        let mut ahead = progress.clone();
        let needed = stated.model.steps_for_player(silent, solver).until(|news| {
            let domains = news.narrowed.iter().map(|&each| (each, news.domain(each).clone()));
            let settled = ahead.narrow(domains);
            let shown = settled.keys().filter(|at| is_hint && news.cost > 0 && self.is_drawn(at.0));
            match shown.flat_map(|at| stated.terms()[at].scope()).collect_vec() {
                marked if !marked.is_empty() => Some(marked),
                // Without a solution, a full board still has a clash to come.
                _ => (has_solution && ahead.is_solved()).then(|| stated.answer()),
            }
        });
        let Needed { steps: parts, is_interrupted } = needed?;
        let end = match parts.last() {
            Some(last) if last.gives.is_empty() => End::NoSolution,
            _ if is_interrupted => End::Interrupted,
            _ if ahead.is_solved() => End::Solved,
            _ => End::SeveralSolutions,
        };
        let taken = parts.into_iter().map(|part| (progress.take(&part), part));
        let taken = taken.filter(|(_, part)| !part.is_implicit);
        let step = |sets, parts| Step::new(parts, sets, &stated, self.size());
        if !is_hint {
            steps.extend(taken.map(|(sets, part)| step(sets, vec![part])));
            return Ok(Walk { steps, reached: progress.settled, end });
        }
        let (sets, parts): (Vec<_>, Vec<_>) = taken.unzip();
        let hint = step(sets.into_iter().flatten().collect(), parts);
        let is_shown = hint.sets.keys().any(|at| self.is_drawn(at.0));
        let (steps, end) = if is_shown { (vec![hint], End::Paused) } else { (steps, end) };
        Ok(Walk { steps, reached: progress.settled, end })
    }

    fn is_drawn(&self, layer: usize) -> bool {
        self.genre().answers[layer].is_drawn()
    }

    /// The step for places that the clues settle with no rule.
    fn obvious_step(&self, sets: Marks) -> Option<Step> {
        let places = sets.keys().map(|at| at.1).sorted().dedup().collect();
        let drawn =
            sets.keys().filter(|at| self.is_drawn(at.0)).map(|at| self.name(at.1)).collect_vec();
        let layer = sets.keys().map(|at| at.0).find(|&layer| self.is_drawn(layer))?;
        let (noun, names) =
            (self.genre().answers[layer].name.to_lowercase(), first_few(drawn.into_iter()));
        let remark = Some(format!("The clues alone settle the {noun} at {names}."));
        Some(Step { rules: Vec::new(), sets, places, parts: Vec::new(), remark })
    }

    /// Makes the player's marks rules. Returns the rules that need no step: the givens, and the marks
    /// that are a variable's value.
    fn add_marks(&self, stated: &mut Stated) -> Result<Vec<usize>> {
        let mut silent = stated.givens.iter().map(|given| given.0).collect_vec();
        for (&(layer, place), &value) in &self.marks {
            let rule = self.add_mark(stated, layer, place, value)?;
            silent.extend(stated.variable(layer, place).map(|_| rule));
        }
        Ok(silent)
    }
}
