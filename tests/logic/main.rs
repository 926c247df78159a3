//! Propositional logic, against truth tables and a separate proof checker.

mod checker;
mod cnf;
#[path = "../common/mod.rs"]
mod common;
mod oracle;
mod proofs;
mod queries;
mod syntax;
