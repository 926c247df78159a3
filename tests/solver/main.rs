//! The inference API, on every backend, against brute force.

mod argument;
#[path = "../common/mod.rs"]
mod common;
mod conformance;
mod counting;
mod explain;
mod faults;
mod notation;
mod oracle;
mod sequences;
