//! `deduce serve`.

use std::io::ErrorKind;
use std::time::Duration;

use serde::Serialize;

use super::context::Context;
use super::exit::{Exit, Failure};
use super::output::{print_json, print_line};
use crate::service::Settings;
use crate::web::Server;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
const LONGEST_TIME_LIMIT: Duration = Duration::from_hours(1);

/// Serve the page, with a tab for each kind of puzzle, to this computer only
///
/// Here --timeout is the limit for each request, and is 10 seconds unless given.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  deduce serve --port 8000")]
pub(super) struct Args {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "P", default_value_t = 7878)]
    port: u16,
}

#[derive(Serialize)]
struct Greeting {
    address: String,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Exit, Failure> {
        if context.program.is_some() {
            return Err(Failure::Usage(
                "the server runs no other program: leave out --solver".into(),
            ));
        }
        let server = Server::bind(self.port).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => {
                Failure::Usage(format!("port {} is in use: choose another with --port", self.port))
            }
            _ => Failure::File { action: format!("listen on port {}", self.port), error },
        })?;
        let time_limit =
            context.limits.time_left().unwrap_or(DEFAULT_TIME_LIMIT).min(LONGEST_TIME_LIMIT);
        let address = format!("http://{}", server.address());
        if context.json {
            print_json(&Greeting { address })?;
        } else {
            print_line(format_args!("Open {address} in a browser. Ctrl+C stops the server."))?;
        }
        server
            .run(settings(context), time_limit)
            .map_err(|error| Failure::File { action: "serve".into(), error })?;
        Ok(Exit::Answered)
    }
}

fn settings(context: &Context) -> Settings {
    let (backend, encoding) = (context.backend.as_str().into(), context.encoding);
    Settings { backend, encoding, ..Settings::default() }
}
