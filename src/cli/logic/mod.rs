//! `deduce logic`.

use super::{Context, Exit, Failure};

/// Propositional logic
#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, _context: &Context) -> Result<Exit, Failure> {
        Err(Failure::Usage("this command is not built yet".into()))
    }
}
