//! The short values that arguments hold.

#![no_main]

use deduce::Cell;
use deduce::oozplorer::Square;
use deduce::sudoku::Shape;
use deduce_fuzz::check_round_trip;

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_round_trip(text, str::parse::<Cell>);
    check_round_trip(text, str::parse::<Shape>);
    check_round_trip(text, str::parse::<Square>);
});
