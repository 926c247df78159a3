//! Maps, as lists of neighbours and in DIMACS form.

#![no_main]

use deduce::coloring::Map;
use deduce_fuzz::{accepted, check_place};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let map = Map::parse(text, |warning| check_place(text, &warning));
    let Some(map) = accepted(text, map) else { return };
    for [one, other] in map.borders() {
        assert_ne!(one, other);
        assert!(map.neighbors(one).contains(&other) && map.neighbors(other).contains(&one));
        assert_eq!(map.region(map.name(one)), Ok(one));
    }
});
