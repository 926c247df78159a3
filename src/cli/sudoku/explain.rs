//! `deduce sudoku explain`.

use crate::cli::{Context, Exit, Failure};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {}

impl Args {
    pub(super) fn run(self, _context: &Context) -> Result<Exit, Failure> {
        Err(Failure::Usage("this command is not built yet".into()))
    }
}
