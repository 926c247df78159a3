//! A bit-parallel solver for 9x9 puzzles.
