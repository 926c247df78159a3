//! A step as its reader sees it, and how a long one folds.

use std::fmt;

use itertools::Itertools;

use crate::model::{Domain, Value, Variable};

/// An argument of more lines than this is shown as its summary, unless it is asked for.
const MAX_OPEN: usize = 12;
/// How many steps are shown of a list that is too long.
const LAST_FEW: usize = 3;

pub(in crate::model::reason) const NO_ARGUMENT: &str = "Where there is no short argument, `export` and then `deduce sat --proof` give a proof for a checker.";

/// One deduction about a model. It displays as sentences that can be checked by hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The numbers of the rules that it uses, from 0 and in rising order.
    pub rules: Vec<usize>,
    /// All that is known of each variable that it cites.
    pub given: Vec<(Variable, Domain)>,
    /// What follows from those and the rules. Nothing at all stands for a contradiction.
    pub gives: Vec<(Variable, Domain)>,
    /// If it rules out a value by supposing it, that value.
    pub supposed: Option<(Variable, Value)>,
    /// The steps from what is supposed.
    pub steps: Vec<Step>,
    /// If it goes through all values of one variable, those.
    pub cases: Vec<Case>,
    /// Whether it only takes a given value, or passes a domain to an equal variable. A walk-through
    /// leaves such a step out.
    pub is_implicit: bool,
    /// Whether it comes with an argument. If not, a search has proved it.
    pub is_explained: bool,
    /// The work that it takes its reader: about 20 for each rule that is applied, and 60 more for a
    /// supposition.
    pub cost: usize,
    /// Its text with all its parts folded, and else the lines before and after those.
    pub(super) summary: String,
    pub(super) opening: String,
    pub(super) closing: String,
}

/// One value of the variable on which a [`Step`] splits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The variable and that value.
    pub supposed: (Variable, Value),
    /// The steps from there to the conclusion.
    pub steps: Vec<Step>,
    pub(super) heading: String,
}

impl Case {
    /// The words that open it.
    pub fn heading(&self) -> &str {
        &self.heading
    }
}

impl Step {
    /// One line that can be read alone. For a step with no parts, that is all of it.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Its text, with `depth` levels of suppositions opened, or by default those that are short.
    pub fn text(&self, depth: Option<usize>) -> String {
        if !self.is_open(depth) {
            return self.summary.clone();
        }
        let inner = |steps| indented(shown(steps).map(|step| step.text(below(depth))));
        let cases = self.cases.iter().map(|case| format!("{}{}", case.heading, inner(&case.steps)));
        format!("{}{}{}\n{}", self.opening, inner(&self.steps), indented(cases), self.closing)
    }

    /// Those of `steps` that a walk-through writes out: the implicit ones only if there are no others.
    pub(crate) fn written(steps: &[Self]) -> Vec<&Self> {
        let has_others = shown(steps).next().is_some();
        steps.iter().filter(|step| !has_others || !step.is_implicit).collect()
    }

    /// How many of so many `steps` to leave out at the start: none if there are no more than `most`,
    /// or if a `depth` is asked for.
    pub(crate) fn left_out(steps: usize, most: usize, depth: Option<usize>) -> usize {
        if depth.is_none() && steps > most { steps - LAST_FEW } else { 0 }
    }

    /// What a reader of `steps` may want to know below them. `is_cut` if there are more steps.
    pub(crate) fn footnotes(steps: &[&Self], depth: Option<usize>, is_cut: bool) -> Vec<String> {
        let is_folded = is_cut || steps.iter().any(|step| step.is_folded(depth));
        let more = is_folded.then(|| {
            format!("A depth of {} shows more (--depth).", depth.map_or(1, |depth| depth + 1))
        });
        more.into_iter()
            .chain(steps.iter().any(|step| !step.is_explained).then(|| NO_ARGUMENT.into()))
            .collect()
    }

    /// Whether its [`text`](Self::text) leaves some part folded.
    pub(crate) fn is_folded(&self, depth: Option<usize>) -> bool {
        match self.is_open(depth) {
            true => self.parts().any(|part| part.is_folded(below(depth))),
            false => !self.opening.is_empty(),
        }
    }

    fn is_open(&self, depth: Option<usize>) -> bool {
        !self.opening.is_empty() && depth.map_or(self.inner_count() <= MAX_OPEN, |depth| depth > 0)
    }

    fn parts(&self) -> impl Iterator<Item = &Self> {
        shown(&self.steps).chain(self.cases.iter().flat_map(|case| shown(&case.steps)))
    }

    /// How many steps it has inside, at any depth.
    pub(super) fn inner_count(&self) -> usize {
        self.parts().map(|part| 1 + part.inner_count()).sum()
    }
}

/// Those of `steps` that are written out.
pub(super) fn shown(steps: &[Step]) -> impl Iterator<Item = &Step> {
    steps.iter().filter(|step| !step.is_implicit)
}

fn below(depth: Option<usize>) -> Option<usize> {
    depth.map(|depth| depth - 1)
}

/// Each of `texts` on a new line, and set in.
fn indented(texts: impl Iterator<Item = String>) -> String {
    texts.map(|text| format!("\n{text}").replace('\n', "\n  ")).join("")
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(None))
    }
}
