//! The exact chance of a pit, given the percepts and that the gold is still hidden.
//!
//! The gold lies on a square without a pit, so a layout of pits is as likely as its prior times the
//! *room* that it leaves: its number of squares with neither a pit nor the ooze. Hence
//!
//! P(pit | gold hidden) = P(pit) × E(room | pit) / E(room),
//!
//! where the right side ignores the gold, and comes from the solver's marginals.

use super::knowledge::Knowledge;
use super::{SQUARES_PER_PIT, Square};
use crate::outcome::satisfiable;
use crate::{Marginals, Method, Outcome, Result, Weighting};

const PRIOR: f64 = 1.0 / SQUARES_PER_PIT as f64;
/// Differences below this come from rounding.
pub(super) const NOISE: f64 = 1e-12;

/// The odds at one moment of a game.
pub(super) struct Odds {
    marginals: Marginals,
    /// The expected number of squares on which the gold could be.
    room: f64,
}

impl Odds {
    /// The answer is unknown if a limit keeps the odds from being exact.
    pub(super) fn new(knowledge: &mut Knowledge<'_>) -> Result<Outcome<Self>> {
        let marginals =
            satisfiable!(knowledge.solver.marginals(Weighting::Prior(PRIOR), Method::Exact)?);
        if !marginals.is_exact() {
            return Ok(Outcome::Unknown);
        }
        let on_frontier: f64 =
            knowledge.frontier().map(|var| 1.0 - marginals.probabilities()[var.index()]).sum();
        let room = on_frontier + knowledge.unseen() as f64 * (1.0 - PRIOR);
        Ok(Outcome::Satisfiable(Self { marginals, room }))
    }

    /// The chance of a pit on `square` from the percepts alone.
    pub(super) fn ignoring_gold(&self, knowledge: &Knowledge<'_>, square: Square) -> f64 {
        knowledge.var(square).map_or(PRIOR, |var| self.marginals.probabilities()[var.index()])
    }

    /// The chance of a pit on `square`. It is 0 or 1 only if that is certain.
    pub(super) fn risk(
        &self,
        knowledge: &mut Knowledge<'_>,
        square: Square,
    ) -> Result<Outcome<f64>> {
        if self.room == 0.0 {
            return Ok(Outcome::Unsatisfiable);
        }
        let chance = self.ignoring_gold(knowledge, square);
        if chance == 0.0 || chance == 1.0 {
            return Ok(Outcome::Satisfiable(chance));
        }
        let room_with_pit = match knowledge.var(square) {
            Some(var) if chance > PRIOR + NOISE => {
                let before = knowledge.solver.checkpoint();
                let supposed =
                    knowledge.solver.set(var.positive()).and_then(|()| Self::new(knowledge));
                knowledge.solver.rollback(before)?;
                satisfiable!(supposed?).room
            }
            // A square that no breeze makes likelier is independent of all others.
            _ => self.room - (1.0 - chance),
        };
        Ok(Outcome::Satisfiable(chance * room_with_pit / self.room))
    }
}
