//! The steps by which a player solves a puzzle.
