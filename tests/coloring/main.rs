//! Map colouring, against worked answers and an oracle that tries every colouring.

#[path = "../common/mod.rs"]
mod common;
mod files;
mod oracle;
mod solve;
mod textbook;
