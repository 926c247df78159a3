//! The constraint notation, and DIMACS CNF.

#![no_main]

use deduce::csp::Csp;
use deduce_fuzz::{accepted, check_place};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for csp in [Csp::parse(text), Csp::parse_dimacs(text)] {
        let Some(csp) = accepted(text, csp) else { continue };
        csp.warnings().iter().for_each(|warning| check_place(text, warning));
        for (number, constraint) in csp.constraints().enumerate() {
            assert!(constraint.lits().iter().all(|lit| lit.var().index() < csp.var_count()));
            assert!(csp.describe(number).ends_with('}'));
        }
    }
});
