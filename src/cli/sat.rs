//! `deduce sat`.

use deduce::csp::Csp;
use deduce::{Outcome, Var};
use itertools::Itertools;

use super::input::Input;
use super::output::print_raw;
use super::{Context, Exit, Failure, csp};

const LITS_PER_LINE: usize = 12;

/// Solve a DIMACS CNF file, with the SAT competition's output and exit codes (10, 20, 0)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  deduce sat examples/pigeons.cnf")]
pub(super) struct Args {
    /// The formula, or - for standard input
    file: Input,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Exit, Failure> {
        if context.json {
            return Err(Failure::Usage(
                "`sat` prints the SAT competition's format; for JSON, use `csp solve`".into(),
            ));
        }
        let mut solver = context.solver();
        csp::read(&self.file, Csp::parse_dimacs)?.load(&mut solver)?;
        let (text, exit) = match solver.model(&[])? {
            Outcome::Satisfiable(model) => {
                (format!("s SATISFIABLE\n{}", value_lines(&model)), Exit::Satisfiable)
            }
            Outcome::Unsatisfiable => ("s UNSATISFIABLE\n".into(), Exit::Unsatisfiable),
            Outcome::Unknown => ("s UNKNOWN\n".into(), Exit::Answered),
        };
        print_raw(text)?;
        Ok(exit)
    }
}

fn value_lines(model: &[bool]) -> String {
    let numbers = model
        .iter()
        .enumerate()
        .map(|(index, &value)| Var::new(index).lit(value).to_dimacs())
        .chain([0]);
    numbers
        .chunks(LITS_PER_LINE)
        .into_iter()
        .map(|mut line| format!("v {}\n", line.join(" ")))
        .collect()
}
