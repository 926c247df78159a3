//! Prints answers about named variables.

use std::fmt::Write;

use deduce::{Count, Lit, Outcome, Var};
use serde_json::{Map, json};

use super::output::{print, print_json, print_line, print_raw};
use super::{Context, Exit, Failure};
use crate::report::json::status;
use crate::report::style::{HEADING, paint};

const NO_SOLUTION: &str = "unsatisfiable: there is no solution";

/// Values for some variables, and what they are.
pub(super) struct Values<'a> {
    status: &'a str,
    exit: Exit,
    headline: String,
    lits: &'a [Lit],
}

impl<'a> Values<'a> {
    pub(super) fn solution(outcome: &'a Outcome<Vec<Lit>>) -> Self {
        Self::new(outcome, &[], |_| "satisfiable: here is one solution".into())
    }

    /// `so_far` is what had been proved if time ran out.
    pub(super) fn forced(outcome: &'a Outcome<Vec<Lit>>, so_far: &'a [Lit]) -> Self {
        Self::new(outcome, so_far, |lits| match lits {
            [] => "satisfiable: no variable is forced".into(),
            _ => "satisfiable: every solution has these values".into(),
        })
    }

    /// `None` stands for a contradiction.
    pub(super) fn propagated(lits: Option<&'a [Lit]>) -> Self {
        let (status, exit, headline) = match lits {
            Some([]) => (
                "consistent",
                Exit::Answered,
                "consistent so far: no single constraint settles a variable",
            ),
            Some(_) => (
                "consistent",
                Exit::Answered,
                "consistent so far: one constraint at a time gives these values",
            ),
            None => ("unsatisfiable", Exit::NoSolution, NO_SOLUTION),
        };
        Self { status, exit, headline: headline.into(), lits: lits.unwrap_or_default() }
    }

    fn new(
        outcome: &'a Outcome<Vec<Lit>>,
        so_far: &'a [Lit],
        headline: impl FnOnce(&[Lit]) -> String,
    ) -> Self {
        let (headline, lits) = match outcome {
            Outcome::Satisfiable(lits) => (headline(lits), &lits[..]),
            Outcome::Unsatisfiable => (NO_SOLUTION.into(), &[][..]),
            Outcome::Unknown if so_far.is_empty() => ("unknown: time ran out".into(), so_far),
            Outcome::Unknown => {
                ("unknown: time ran out, but any solution has these values".into(), so_far)
            }
        };
        Self { status: status(outcome), exit: Exit::of(outcome), headline, lits }
    }

    pub(super) fn print(
        self,
        context: &Context,
        name: impl Fn(Var) -> String,
    ) -> Result<Exit, Failure> {
        if context.json {
            let values: Map<_, _> =
                self.lits.iter().map(|lit| (name(lit.var()), lit.value().into())).collect();
            print_json(&json!({ "status": self.status, "values": values }))?;
        } else {
            let mut text = paint(HEADING, self.headline) + "\n";
            for lit in self.lits {
                let _ = writeln!(text, "{} = {}", name(lit.var()), lit.value());
            }
            print(text)?;
        }
        Ok(self.exit)
    }
}

/// A count of 0 is an answer like any other.
pub(super) fn print_count(context: &Context, outcome: &Outcome<Count>) -> Result<Exit, Failure> {
    let (count, exact) = match outcome {
        Outcome::Satisfiable(count) => (Some(count.to_string()), count.is_exact()),
        Outcome::Unsatisfiable => (Some("0".into()), true),
        Outcome::Unknown => (None, false),
    };
    let exit = if count.is_some() { Exit::Answered } else { Exit::LimitReached };
    match count {
        // An estimate has its own field, so that no script takes it for a count.
        Some(estimate) if context.json && !exact => {
            print_json(
                &json!({ "status": status(outcome), "count": null, "exact": false, "estimate": estimate }),
            )?;
        }
        count if context.json => {
            print_json(&json!({ "status": status(outcome), "count": count, "exact": exact }))?
        }
        Some(count) if exact => {
            print_line(format_args!("{count} solution{}", if count == "1" { "" } else { "s" }))?
        }
        Some(estimate) => print_line(format_args!(
            "about {estimate} solutions: an estimate by sampling, as an exact count was out of reach"
        ))?,
        None => {
            print_line("unknown: the problem could not be counted in the time and memory allowed")?
        }
    }
    Ok(exit)
}

/// Prints a DIMACS file, or under `--json` a document that holds it.
pub(super) fn print_dimacs(context: &Context, dimacs: String) -> Result<Exit, Failure> {
    if context.json { print_json(&json!({ "dimacs": dimacs })) } else { print_raw(dimacs) }?;
    Ok(Exit::Answered)
}
