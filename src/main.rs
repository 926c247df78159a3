//! The `deduce` command.
//!
//! [`cli`] reads arguments and files, and prints. [`report`] turns the library's data into words,
//! pictures and JSON. `web` serves the same answers to a page.

mod cli;
mod report;
#[cfg(feature = "serve")]
mod web;

fn main() -> std::process::ExitCode {
    cli::main()
}
