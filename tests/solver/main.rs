//! The inference API, on every backend, against brute force.

#[path = "../common/mod.rs"]
mod common;
mod explain;
mod oracle;
