//! Formulas, alone and one a line.

#![no_main]

use deduce::logic::{Formula, KnowledgeBase};
use deduce_fuzz::{accepted, check_round_trip};

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_round_trip(text, str::parse::<Formula>);
    accepted(text, KnowledgeBase::parse(text));
});
