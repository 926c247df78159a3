//! The arguments that name a position, and the files of whole boards.

use crate::cli::context::Context;
use crate::cli::exit::Failure;
use crate::cli::input::Input;
use crate::cli::output::note;
use crate::minesweeper::{Argument, Condition, Layout};
use crate::service::Question;
use crate::service::minesweeper::{Dot, File, Given};
use crate::{Error, Limits};

#[derive(clap::Args)]
pub(in crate::cli) struct PositionArgs {
    /// The position, or - for standard input: a screenshot (PNG, JPEG or WebP), or rows of 0 to 8,
    /// H for hidden and F for a flag, perhaps under a line like 30x16x99
    file: Input,
    /// The number of mines on the whole board, flagged ones included [default: the file's]
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// Reason as if the number of mines were not known
    #[arg(long, conflicts_with = "mines")]
    no_mine_count: bool,
    /// Treat flags as hidden cells, in case some are wrong
    #[arg(long)]
    ignore_flags: bool,
    /// What a dot means, where the file does not show it
    #[arg(long, value_enum, ignore_case = true)]
    dot: Option<Dot>,
}

/// For the commands that call cells safe.
#[derive(clap::Args)]
pub(super) struct Trust {
    /// Count every flag as a proved mine. If one is wrong, a mine may be called safe
    #[arg(long, conflicts_with = "ignore_flags")]
    pub(super) trust_flags: bool,
}

/// Words of each refusal that an option would mend, and the advice to add.
const WAYS_OUT: [(&str, &str); 3] = [
    ("'.' means", "add --dot zero or --dot hidden"),
    ("the board has a mine total", "--no-mine-count does that"),
    ("the board does not show which mine", "--hit r3c5 names one"),
];

impl PositionArgs {
    /// Puts the question that `about` makes of the position.
    pub(super) fn ask<Q: Question>(
        &self,
        context: &Context,
        about: impl FnOnce(Given) -> Q,
    ) -> Result<Q::Answer, Failure> {
        let Self { mines, no_mine_count, ignore_flags, dot, .. } = *self;
        let file = Some(read_file(&self.file, context.limits)?);
        let given = Given {
            file,
            dot,
            mines,
            no_mine_count,
            ignore_flags,
            any_size: true,
            ..Given::default()
        };
        context.ask(about(given)).map_err(|failure| {
            let Failure::Library(Error::Parse(_) | Error::Invalid(_)) = failure else {
                return failure;
            };
            let message = failure.to_string();
            match WAYS_OUT.iter().find(|(words, _)| message.contains(words)) {
                Some((_, advice)) => Failure::Usage(format!("{message}; {advice}")),
                None => failure,
            }
        })
    }
}

fn read_file(input: &Input, limits: Limits) -> Result<File, Failure> {
    let bytes = input.bytes(limits)?;
    Ok(File { source: input.decoded(&bytes[..], limits)?, bytes })
}

/// Names the options that lead out of a conflict, or that lift a condition.
pub(super) fn suggest_options(conflict: Option<&Argument>, condition: Option<&Condition>) {
    if conflict.is_some_and(|conflict| !conflict.reason().flags().is_empty()) {
        note("A flag may be wrong: --ignore-flags leaves them all out.");
    }
    if conflict.is_some_and(|conflict| conflict.reason().uses_mine_count()) {
        note("The total may be wrong: it counts the flagged mines too.");
    }
    if condition.is_some_and(|condition| !condition.flags().is_empty()) {
        note("--trust-flags counts the flags as proved, and --ignore-flags leaves them out.");
    }
    if condition.is_some_and(|condition| condition.assumed_mines().is_some()) {
        note("--mines N states the total.");
    }
}

/// Reads a whole board, from a `.mine` or an MBF file.
pub(super) fn read_layout(input: &Input, limits: Limits) -> Result<Layout, Failure> {
    let file = read_file(input, limits)?;
    file.mbf()?.map_or_else(|| input.told(Layout::read(&file.source.text)), Ok)
}
