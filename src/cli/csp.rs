//! `deduce csp`.

use deduce::csp::Csp;
use deduce::{Solver, Var};

use super::exit::warn;
use super::input::Input;
use super::values::{Values, print_count, print_dimacs};
use super::{Context, Exit, Failure};

/// Constraint problems, written like `4 vars: 1 of {0 1}, at most 2 of {~0 2 3}` or in DIMACS CNF
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  deduce csp infer examples/four.csp")]
pub(super) enum Command {
    /// Infer from one constraint at a time, without searching
    #[command(after_help = "Example:\n  deduce csp propagate examples/four.csp")]
    Propagate(File),
    /// Find one solution
    #[command(after_help = "Example:\n  deduce csp solve examples/four.csp")]
    Solve(File),
    /// Find every value that all solutions share
    #[command(after_help = "Example:\n  deduce csp infer examples/four.csp")]
    Infer(File),
    /// Count the solutions, over all declared variables
    #[command(after_help = "Example:\n  deduce csp count examples/four.csp")]
    Count(File),
    /// Write the problem as DIMACS CNF, with comments that explain each clause
    #[command(after_help = "Example:\n  deduce csp export examples/four.csp --encoding direct")]
    Export(File),
}

#[derive(clap::Args)]
pub(super) struct File {
    /// The problem, or - for standard input
    file: Input,
}

impl Command {
    pub(super) fn run(self, context: &Context) -> Result<Exit, Failure> {
        let mut solver = context.solver();
        match self {
            Self::Propagate(file) => {
                let name = file.load(&mut solver)?;
                let mut lits = solver.forward_check().ok();
                lits.iter_mut().for_each(|lits| lits.sort_unstable());
                Values::propagated(lits.as_deref()).print(context, name)
            }
            Self::Solve(file) => {
                let name = file.load(&mut solver)?;
                Values::solution(&solver.solve()?).print(context, name)
            }
            Self::Infer(file) => {
                let name = file.load(&mut solver)?;
                Values::forced(&solver.forced()?, solver.forced_so_far()).print(context, name)
            }
            Self::Count(file) => {
                file.read()?.load(&mut solver)?;
                print_count(context, &solver.count()?)
            }
            Self::Export(file) => print_dimacs(context, file.read()?.to_dimacs(context.encoding)?),
        }
    }
}

impl File {
    fn read(&self) -> Result<Csp, Failure> {
        read(&self.file, Csp::parse)
    }

    /// Loads the problem into `solver`, and returns how its variables are named.
    fn load(&self, solver: &mut Solver) -> Result<impl Fn(Var) -> String + use<>, Failure> {
        let csp = self.read()?;
        csp.load(solver)?;
        Ok(move |var| csp.name(var).to_string())
    }
}

/// Reads a problem, and prints its warnings.
pub(super) fn read(input: &Input, parser: fn(&str) -> deduce::Result<Csp>) -> Result<Csp, Failure> {
    let csp = input.parse(parser)?;
    csp.warnings().iter().for_each(|warning| warn(&input.name(), warning));
    Ok(csp)
}
