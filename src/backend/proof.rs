//! Proofs of unsatisfiability in text DRAT: the clauses that a search learns and forgets, in order.

use std::io::{self, Write};

use deduce_encodings::Lit;

use crate::Error;

/// Why a proof could not be given.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The backend with this name does not write proofs.
    #[error("the {0} backend cannot write proofs")]
    Unsupported(String),
    /// The proof's writer failed.
    #[error("cannot write the proof: {0}")]
    Write(#[from] io::Error),
    /// The problem is not made of clauses, or the backend failed.
    #[error(transparent)]
    Solver(#[from] Error),
}

/// Writes the steps of a proof, if one is wanted. After a failure it writes nothing more.
#[derive(Default)]
pub(super) struct Drat<'a> {
    out: Option<&'a mut dyn Write>,
    failure: Option<io::Error>,
}

impl<'a> Drat<'a> {
    pub(super) fn new(out: &'a mut dyn Write) -> Self {
        Self { out: Some(out), failure: None }
    }

    /// Unit propagation must refute the negation of `clause`.
    pub(super) fn add(&mut self, clause: &[Lit]) {
        self.step("", clause);
    }

    pub(super) fn delete(&mut self, clause: &[Lit]) {
        self.step("d ", clause);
    }

    fn step(&mut self, prefix: &str, clause: &[Lit]) {
        if let Some(out) = &mut self.out
            && let Err(error) = write_line(out, prefix, clause)
        {
            (self.out, self.failure) = (None, Some(error));
        }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.failure.map_or(Ok(()), Err)
    }
}

fn write_line(out: &mut impl Write, prefix: &str, clause: &[Lit]) -> io::Result<()> {
    out.write_all(prefix.as_bytes())?;
    clause.iter().try_for_each(|lit| write!(out, "{} ", lit.to_dimacs()))?;
    out.write_all(b"0\n")
}
