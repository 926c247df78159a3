//! Ends a series of games, which the deadline may have cut short.

use super::output::{note, print_json, print_line};
use super::{Context, Exit, Failure};
use crate::report::rate::WinRate;

/// Prints `rate` as JSON or else `text`, and says so if fewer games were played than `wanted`.
pub(super) fn print_rate(
    context: &Context,
    rate: WinRate,
    wanted: u64,
    text: impl std::fmt::Display,
) -> Result<Exit, Failure> {
    let complete = rate.games == wanted;
    if context.json {
        let mut document = rate.json();
        document["complete"] = complete.into();
        print_json(&document)?;
    } else {
        print_line(text)?;
    }
    if complete {
        return Ok(Exit::Answered);
    }
    note(format_args!("unknown: time ran out after {} of {wanted} games", rate.games));
    Ok(Exit::LimitReached)
}
