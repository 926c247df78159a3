//! Why a value is forced, a formula holds, no solution is better, or there is none.
//!
//! The solver finds a minimal set of rules that clashes with the opposite. The steps of the argument
//! then use those rules alone.

use std::fmt;
use std::sync::OnceLock;

use itertools::Itertools;

use super::reasoner::Terms;
use super::walk::{Needed, Steps};
use super::words::{NO_ARGUMENT, SMALLEST_FAMILY, Step, Voice};
use crate::model::lower::Lowering;
use crate::model::{Expr, Kind, Model, Solution, Value, Variable};
use crate::outcome::{interruptible, satisfiable};
use crate::steps::Cost;
use crate::words::{NO_SOLUTION, counted};
use crate::{Diagnosis, Error, Outcome, Result, Solver};

/// An argument is given up once its steps cost this much.
const MAX_COST: Cost = 50_000;
/// One of more steps than this is shown as its last few, unless it is asked for.
const MAX_OPEN: usize = 40;

/// Rules that are enough for a conclusion, and of which none can be dropped. It displays as the
/// conclusion, the rules, and the argument from them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The value that is forced, which for a formula is true and for an objective its best. `None`
    /// if the rules clash.
    pub value: Option<Value>,
    /// The rules' numbers, from 0 and in rising order.
    pub rules: Vec<usize>,
    /// The argument, unless there is no short one, or the solver's limits ended it.
    /// An argument that starts from the opposite of a formula is only displayed.
    pub steps: Option<Vec<Step>>,
    /// The conclusion, and a line that leads in the rules.
    headline: String,
    /// The rules, one a line; and the same with those of one loop together.
    listings: [Vec<String>; 2],
    /// A line that leads the argument in, or that says why there is none.
    preface: String,
    /// The argument, if it starts from the opposite of a formula.
    refutation: Vec<Step>,
}

/// What holds in every solution.
struct Claim {
    formula: Expr,
    value: Value,
    /// What comes before "in every solution".
    words: String,
    /// Its opposite, as the label of a rule.
    denial: String,
    /// The variable whose domain will show that the formula holds, if one will.
    witness: Option<Variable>,
}

impl Model {
    /// Why `variable` has the same value in every solution. `None` if it does not.
    ///
    /// # Errors
    ///
    /// If the variable is not this model's.
    pub fn why(&self, variable: Variable, solver: &mut Solver) -> Result<Outcome<Option<Reason>>> {
        self.check(&variable.into())?;
        self.why_claimed(solver, |value_of| {
            let value = value_of(variable);
            let words = format!("{} = {value}", self.name(variable));
            Claim {
                formula: variable.is(value.clone()),
                value,
                words,
                denial: String::new(),
                witness: Some(variable),
            }
        })
    }

    /// Why `formula` holds in every solution. `None` if it does not.
    ///
    /// # Errors
    ///
    /// As for [`rule`](Self::rule).
    pub fn why_holds(
        &self,
        formula: impl Into<Expr>,
        solver: &mut Solver,
    ) -> Result<Outcome<Option<Reason>>> {
        let formula = formula.into();
        self.expect(&formula, Kind::Boolean)?;
        self.check(&!formula.clone())?;
        let witness = formula.scope().into_iter().exactly_one().ok();
        let witness = witness.filter(|&only| self.declared(only).listed().is_some());
        let [words, denial] =
            ["holds", "is false"].map(|verb| format!("{} {verb}", self.print(&formula)));
        self.why_claimed(solver, |_| Claim { formula, value: true.into(), words, denial, witness })
    }

    /// Why no solution is better than the best. As in [`solve`](Self::solve), wishes are not rules
    /// here, but part of the objective.
    ///
    /// # Errors
    ///
    /// If there is neither an objective nor a wish.
    pub fn why_optimal(&self, solver: &mut Solver) -> Result<Outcome<Reason>> {
        let Some(aim) = self.aim_with_wishes()? else {
            return Err(Error::Invalid(
                "there is no cost to explain: no objective, and no wish".into(),
            ));
        };
        let best = satisfiable!(self.solve(solver)?);
        let Some(worth) = best.objective().filter(|_| best.is_optimal()) else {
            return Ok(Outcome::Unknown);
        };
        let (is_better, side, beyond) = match aim.is_maximized {
            true => (aim.term.above(worth), "most", "above"),
            false => (aim.term.below(worth), "least", "below"),
        };
        let (formula, words) = (!is_better, format!("the objective is at {side} {worth}"));
        self.check(&!formula.clone())?;
        // The wishes keep their places, so that the rules keep their numbers.
        let mut lenient = Self { compiled: OnceLock::new(), ..self.clone() };
        for wish in lenient.rules.iter_mut().filter(|rule| rule.weight.is_some()) {
            wish.formula = true.into();
        }
        let denial = format!("the objective is {beyond} {worth}");
        let claim = Claim { formula, value: worth.into(), words, denial, witness: None };
        let reason = satisfiable!(lenient.why_claimed(solver, |_| claim)?);
        let fault = || Error::Backend("the backend contradicts itself".into());
        reason.map(Outcome::Satisfiable).ok_or_else(fault)
    }

    /// The values of the variables of a checked `formula`, in a solution where it is false.
    pub(crate) fn counterexample(
        &self,
        formula: &Expr,
        solver: &mut Solver,
    ) -> Result<Outcome<Solution>> {
        interruptible(|| {
            let mut lowering = Lowering::whole(self, solver.limits())?;
            lowering.deny(formula)?;
            lowering.load(solver)?;
            let (booleans, scope) = (satisfiable!(solver.model(&[])?), formula.scope());
            let codes = scope.iter().map(|&each| lowering.encoded(each).read_model(&booleans));
            Ok(Outcome::Satisfiable(self.solution(scope.iter().copied(), &codes.collect_vec())))
        })
    }

    /// The reason for what `claim` makes of some solution's values, if that holds in all.
    fn why_claimed(
        &self,
        solver: &mut Solver,
        claim: impl FnOnce(&dyn Fn(Variable) -> Value) -> Claim,
    ) -> Result<Outcome<Option<Reason>>> {
        interruptible(|| {
            let mut lowering = Lowering::whole(self, solver.limits())?;
            lowering.load(solver)?;
            let booleans = satisfiable!(solver.model(&[])?);
            let claim =
                claim(&|each| self.value(each, lowering.encoded(each).read_model(&booleans)));
            lowering.deny(&claim.formula)?;
            Ok(match lowering.clash_among(&self.all_rules(), solver)? {
                Diagnosis::Satisfiable => Outcome::Satisfiable(None),
                Diagnosis::Unknown => Outcome::Unknown,
                Diagnosis::Unsatisfiable(rules) => {
                    Outcome::Satisfiable(Some(self.reason(Some(claim), rules, solver)?))
                }
            })
        })
    }

    /// Why there is no solution: rules that cannot all hold.
    pub fn conflict(&self, solver: &mut Solver) -> Result<Diagnosis<Reason>> {
        Ok(match self.clash_among(&self.all_rules(), solver)? {
            Diagnosis::Satisfiable => Diagnosis::Satisfiable,
            Diagnosis::Unknown => Diagnosis::Unknown,
            Diagnosis::Unsatisfiable(rules) => {
                Diagnosis::Unsatisfiable(self.reason(None, rules, solver)?)
            }
        })
    }

    /// A minimal set of `suspects`, in rising order, that clashes while all other rules hold.
    pub(crate) fn clash_among(
        &self,
        suspects: &[usize],
        solver: &mut Solver,
    ) -> Result<Diagnosis<Vec<usize>>> {
        let lowering = Lowering::whole(self, solver.limits());
        match lowering.and_then(|lowering| lowering.clash_among(suspects, solver)) {
            Err(Error::Interrupted) => Ok(Diagnosis::Unknown),
            diagnosis => diagnosis,
        }
    }

    fn all_rules(&self) -> Vec<usize> {
        (0..self.rule_count()).collect()
    }

    /// The reason for `claim`, or without one for there being no solution.
    fn reason(
        &self,
        claim: Option<Claim>,
        rules: Vec<usize>,
        solver: &mut Solver,
    ) -> Result<Reason> {
        let is_supposed = matches!(claim, Some(Claim { witness: None, .. }));
        let argued = match &claim {
            Some(claim @ Claim { witness: None, .. }) => self.argue_against(claim, &rules, solver),
            Some(Claim { formula, witness: Some(witness), .. }) => {
                self.argue(Some((*witness, formula)), &rules, solver)
            }
            None => self.argue(None, &rules, solver),
        }?;
        let conclusion = claim.as_ref().map(|claim| format!("{} in every solution", claim.words));
        let lead = match (rules.len(), &claim) {
            (0, _) if is_supposed => "That takes no rule, only the domains.".into(),
            (0, _) => "It was declared with no other value.".into(),
            (1, Some(_)) => "One rule forces it:".into(),
            (1, None) => "One rule cannot be met:".into(),
            (count, Some(_)) => format!("These {count} rules force it, and each is needed:"),
            (count, None) => format!("These {count} rules clash, and each is needed for that:"),
        };
        let (preface, mut steps) = match argued {
            Some(Needed { is_interrupted: true, .. }) => {
                ("Time ran out before an argument was found.", None)
            }
            Some(Needed { steps, .. }) => {
                (if is_supposed { "Suppose otherwise." } else { "" }, Some(steps))
            }
            None => (NO_ARGUMENT, None),
        };
        Ok(Reason {
            value: claim.map(|claim| claim.value),
            headline: format!("{}\n{lead}", conclusion.unwrap_or(NO_SOLUTION.into())),
            listings: [usize::MAX, SMALLEST_FAMILY].map(|smallest| self.listing(&rules, smallest)),
            preface: preface.into(),
            refutation: steps.take_if(|_| is_supposed).unwrap_or_default(),
            steps,
            rules,
        })
    }

    /// A line for each of `rules`, or one for a family that has at least `smallest` of them.
    fn listing(&self, rules: &[usize], smallest: usize) -> Vec<String> {
        let lines =
            self.families(rules).into_iter().flat_map(|(family, members)| match members[..] {
                [first, .., last] if members.len() >= smallest => {
                    let some = if last - first < members.len() {
                        String::new()
                    } else {
                        format!("{} of ", members.len())
                    };
                    vec![(first, format!("  {some}rules {} to {}: {family}", first + 1, last + 1))]
                }
                _ => members
                    .iter()
                    .map(|&rule| (rule, format!("  rule {}: {}", rule + 1, self.label(rule))))
                    .collect(),
            });
        lines.sorted().map(|(_, line)| line).collect()
    }

    /// The steps to a contradiction from `rules`, and from one more that denies `claim`.
    fn argue_against(
        &self,
        claim: &Claim,
        rules: &[usize],
        solver: &mut Solver,
    ) -> Result<Option<Needed>> {
        let mut supposing = self.clone();
        let denial = supposing.rule(&claim.denial, !claim.formula.clone())?;
        supposing.argue(None, &[rules, &[denial]].concat(), solver)
    }

    /// The steps from `rules` until all values left to a variable meet a formula that is about it
    /// alone, or without such a `goal` to a contradiction. `None` if they are too long.
    fn argue(
        &self,
        goal: Option<(Variable, &Expr)>,
        rules: &[usize],
        solver: &mut Solver,
    ) -> Result<Option<Needed>> {
        if rules.is_empty() {
            return Ok(Some(Needed { steps: Vec::new(), is_interrupted: false }));
        }
        let (mut terms, mut cost) = (Terms::new(self, rules.iter().copied()), 0);
        goal.iter().for_each(|(variable, _)| terms.is_spoken[variable.0] = true);
        let needed =
            Steps::new(self, terms.for_reader(self), Voice::Author, solver).until(|news| {
                cost += news.cost;
                let reached = goal.filter(|&(variable, formula)| {
                    let meets = |&code: &i64| self.evaluate(formula, &|_| code) == 1;
                    news.domain(variable).listed().is_some_and(|codes| codes.iter().all(meets))
                });
                reached.map(|(variable, _)| vec![variable]).or((cost > MAX_COST).then(Vec::new))
            })?;
        Ok((cost <= MAX_COST).then_some(needed))
    }
}

impl Reason {
    /// The conclusion, the rules and the argument. With a `depth`, every rule and step is there, with
    /// so many levels of suppositions opened; by default, only what is short.
    pub fn text(&self, depth: Option<usize>) -> String {
        let rules = self.listings[usize::from(depth.is_none())]
            .iter()
            .map(|line| format!("\n{line}"))
            .join("");
        let mut steps = Step::written(self.steps.as_ref().unwrap_or(&self.refutation));
        let mut lines = Vec::from_iter((!self.preface.is_empty()).then(|| self.preface.clone()));
        let cut = Step::left_out(steps.len(), MAX_OPEN, depth);
        if cut > 0 {
            let length = counted(steps.len(), "step");
            lines.push(format!("The argument takes {length}, and ends like this:"));
            steps.drain(..cut);
        }
        lines.extend(steps.iter().map(|step| step.text(depth)));
        lines.extend(Step::footnotes(&steps, depth, cut > 0));
        let argument =
            if lines.is_empty() { String::new() } else { format!("\n\n{}", lines.join("\n")) };
        format!("{}{rules}{argument}", self.headline)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(None))
    }
}
