//! The varisat SAT solver as a backend.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use deduce_encodings::{Cnf, Encoding, Lit};
use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat};

use super::{Backend, Limits};
use crate::{Constraint, Error, Outcome, Result};

/// Encodes constraints as clauses, and solves them with [varisat](https://docs.rs/varisat).
#[derive(Default)]
pub struct Varisat {
    encoding: Encoding,
    /// Kept whole, because a solver that was stopped has to be rebuilt.
    cnf: Cnf,
    session: Option<Session>,
    model: Vec<bool>,
}

struct Session {
    solver: varisat::Solver<'static>,
    loaded_clauses: usize,
    /// Present only once a deadline was asked for, since it slows the search a little.
    alarm: Option<Alarm>,
}

/// varisat cannot be interrupted, but it stops when writing its proof fails. This writer fails on time.
#[derive(Clone, Default)]
struct Alarm(Rc<Cell<Limits>>);

impl io::Write for Alarm {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.get().reached() { Err(io::ErrorKind::TimedOut.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Session {
    fn new(stoppable: bool) -> Self {
        let mut solver = varisat::Solver::new();
        let alarm = stoppable.then(Alarm::default);
        if let Some(alarm) = &alarm {
            solver.write_proof(alarm.clone(), ProofFormat::Varisat);
        }
        Self { solver, loaded_clauses: 0, alarm }
    }
}

impl Varisat {
    /// A backend that turns cardinality constraints into clauses by `encoding`.
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, ..Self::default() }
    }
}

impl Backend for Varisat {
    fn name(&self) -> &str {
        "varisat"
    }

    fn reset(&mut self, var_count: usize) {
        self.cnf = Cnf::new(var_count);
        self.session = None;
        self.model = vec![false; var_count];
    }

    fn add(&mut self, constraint: Constraint<'_>) -> Result<()> {
        self.encoding.encode(
            constraint.lits(),
            constraint.min(),
            constraint.max(),
            &mut self.cnf,
        )?;
        Ok(())
    }

    fn solve(&mut self, assumptions: &[Lit], limits: Limits) -> Result<Outcome<&[bool]>> {
        let stoppable = limits.deadline.is_some();
        self.session.take_if(|session| stoppable && session.alarm.is_none());
        let session = self.session.get_or_insert_with(|| Session::new(stoppable));
        if let Some(alarm) = &session.alarm {
            alarm.0.set(limits);
        }
        for clause in self.cnf.clauses_from(session.loaded_clauses) {
            session.solver.add_clause(&translate(clause));
        }
        session.loaded_clauses = self.cnf.clause_count();

        // Even an empty list must be given: assumptions persist, and giving them clears a stale model.
        session.solver.assume(&translate(assumptions));
        match session.solver.solve() {
            Ok(false) => Ok(Outcome::Unsatisfiable),
            Ok(true) => {
                for lit in session.solver.model().unwrap_or_default() {
                    if let Some(value) = self.model.get_mut(lit.index()) {
                        *value = lit.is_positive();
                    }
                }
                Ok(Outcome::Satisfiable(&self.model))
            }
            Err(error) => {
                self.session = None;
                match error {
                    SolverError::ProofIoError { .. } => Ok(Outcome::Unknown),
                    _ => Err(Error::Backend(format!("varisat failed: {error}"))),
                }
            }
        }
    }
}

fn translate(lits: &[Lit]) -> Vec<varisat::Lit> {
    lits.iter().map(|lit| varisat::Lit::from_index(lit.var().index(), lit.value())).collect()
}
