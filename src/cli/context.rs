//! The options that every command takes, and the solvers that they configure.

use std::ops::{Deref, DerefMut};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use deduce::backend::{Backend, CrossCheck, Native, Splr, Varisat};
use deduce::{Encoding, Solver, Stats};

use super::output::note;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Options {
    /// The engine that searches
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    backend: BackendName,
    /// How cardinality constraints become clauses, for SAT backends and exports
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    encoding: EncodingName,
    /// Print one JSON document and nothing else
    #[arg(long, global = true)]
    json: bool,
    /// Give up after this long, and say "unknown"
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Report the work done, on standard error
    #[arg(long, global = true)]
    stats: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum BackendName {
    /// The built-in engine
    #[default]
    Native,
    /// The varisat SAT solver
    Varisat,
    /// The splr SAT solver
    Splr,
    /// All three, stopping with an error if they disagree
    All,
}

impl BackendName {
    pub(crate) fn build(self, encoding: Encoding) -> Box<dyn Backend> {
        match self {
            Self::Native => Box::new(Native::new()),
            Self::Varisat => Box::new(Varisat::new(encoding)),
            Self::Splr => Box::new(Splr::new(encoding)),
            Self::All => Box::new(CrossCheck::new(
                Self::Native.build(encoding),
                [Self::Varisat, Self::Splr].map(|name| name.build(encoding)),
            )),
        }
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum EncodingName {
    #[default]
    Auto,
    Direct,
    Sequential,
    Totalizer,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}

/// What all of a run's threads share.
pub(super) struct Context {
    pub(super) backend: BackendName,
    pub(super) encoding: Encoding,
    pub(super) json: bool,
    pub(super) deadline: Option<Instant>,
    /// The work of all solvers so far, if it is to be reported.
    stats: Option<Mutex<Stats>>,
}

impl Context {
    pub(super) fn new(options: Options) -> Self {
        Self {
            backend: options.backend,
            encoding: match options.encoding {
                EncodingName::Auto => Encoding::Auto,
                EncodingName::Direct => Encoding::Direct,
                EncodingName::Sequential => Encoding::Sequential,
                EncodingName::Totalizer => Encoding::Totalizer,
            },
            json: options.json,
            deadline: options.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            stats: options.stats.then(Mutex::default),
        }
    }

    /// An empty solver on the chosen backend, with the run's deadline.
    pub(super) fn solver(&self) -> Metered<'_> {
        let mut solver = Solver::with_backend(0, self.backend.build(self.encoding));
        solver.set_deadline(self.deadline);
        Metered { solver, total: self.stats.as_ref() }
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub(super) fn report_stats(&self) {
        let Some(Ok(stats)) = self.stats.as_ref().map(Mutex::lock) else { return };
        let name = self.backend.build(self.encoding).name().to_owned();
        let work = stats.backend.map_or("it does not count its steps".into(), |work| {
            format!(
                "propagations {}, decisions {}, conflicts {}",
                work.propagations, work.decisions, work.conflicts
            )
        });
        note(format_args!("forward checking: propagations {}", stats.propagations));
        note(format_args!("backend {name}: calls {}, {work}", stats.backend_calls));
    }
}

/// A solver whose work is added to the run's statistics when it is dropped.
pub(super) struct Metered<'a> {
    solver: Solver,
    total: Option<&'a Mutex<Stats>>,
}

impl Deref for Metered<'_> {
    type Target = Solver;

    fn deref(&self) -> &Solver {
        &self.solver
    }
}

impl DerefMut for Metered<'_> {
    fn deref_mut(&mut self) -> &mut Solver {
        &mut self.solver
    }
}

impl Drop for Metered<'_> {
    fn drop(&mut self) {
        if let Some(Ok(mut total)) = self.total.map(Mutex::lock) {
            *total = *total + self.solver.stats();
        }
    }
}
