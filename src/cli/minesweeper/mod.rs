//! `deduce minesweeper`.

mod autoplay;
mod files;
mod level;
mod sim;

pub(super) use sim::respell;

use super::{Context, Exit, Failure};

/// Minesweeper: analyse a position, or let an agent play
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  deduce minesweeper sim --size 50 --games 20")]
pub(super) enum Command {
    Autoplay(autoplay::Args),
    Sim(sim::Args),
}

impl Command {
    pub(super) fn run(self, context: &Context) -> Result<Exit, Failure> {
        match self {
            Self::Autoplay(args) => args.run(context),
            Self::Sim(args) => args.run(context),
        }
    }
}
