//! The `deduce` command.
//!
//! [`cli`] reads arguments and files, and prints. [`report`] turns the library's data into words,
//! pictures and JSON.

mod cli;
mod report;

fn main() -> std::process::ExitCode {
    cli::main()
}
