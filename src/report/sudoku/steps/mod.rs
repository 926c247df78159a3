//! Solving steps, in words.
