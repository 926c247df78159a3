//! The steps that make clauses fewer and shorter.
//!
//! [Probing](probe), [sweeping](sweep) and [vivification](vivify) suppose literals on an engine, and
//! keep the solutions as they are. Subsumption and [elimination](eliminate) work on a [`ClauseSet`],
//! where a [gate] spares resolvents. The native backend and the counter each choose where to apply them.

mod clause_set;
mod eliminate;
mod gate;
mod probe;
mod sweep;
mod vivify;

pub(crate) use clause_set::ClauseSet;
pub(crate) use eliminate::Bounds;
pub(crate) use sweep::SatSweeper;
