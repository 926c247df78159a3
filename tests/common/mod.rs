//! What the integration tests share.

#![allow(dead_code, reason = "each test program uses only some of this")]

use deduce::backend::{Backend, Native, Splr, Varisat};
use deduce::{Encoding, Solver};
use proptest::test_runner::{Config, RngSeed};

/// An empty solver on each backend.
pub(crate) fn solvers() -> [Solver; 3] {
    let backends: [Box<dyn Backend>; 3] = [
        Box::new(Native::default()),
        Box::new(Varisat::new(Encoding::Auto)),
        Box::new(Splr::new(Encoding::Auto)),
    ];
    backends.map(|backend| Solver::with_backend(0, backend))
}

/// Settings that make a property test try the same `cases` on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
