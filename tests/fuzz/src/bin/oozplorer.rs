//! Oozplorer boards.

#![no_main]

use deduce::oozplorer::Board;
use deduce_fuzz::check_round_trip;

libfuzzer_sys::fuzz_target!(|text: &str| check_round_trip(text, Board::parse));
