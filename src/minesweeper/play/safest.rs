//! The plain strategy, on the inference API: prove all that can be proved, then take the lowest risk.

use super::agent::Decision;
use super::knowledge::Knowledge;
use crate::outcome::satisfiable;
use crate::{Constraint, Lit, Method, Outcome, Result, Solver, Var, Weighting};

pub(super) fn decide(knowledge: &mut Knowledge, solver: &mut Solver) -> Result<Outcome<Decision>> {
    let spots: Vec<usize> = knowledge.unknown_spots().collect();
    let mine_at = |spot| Var::new(spots.partition_point(|&other| other < spot)).positive();
    solver.reset(spots.len());
    for &clue in &knowledge.clues {
        let around: Vec<Lit> = knowledge.unknown_around(clue as usize).map(mine_at).collect();
        solver.add(Constraint::exactly(knowledge[clue as usize].need as usize, &around))?;
    }

    let forced = satisfiable!(solver.forced()?);
    if !forced.is_empty() {
        forced.iter().for_each(|lit| knowledge.settle(spots[lit.var().index()], lit.value()));
        return Ok(Outcome::Satisfiable(Decision::Proved));
    }
    let marginals =
        satisfiable!(solver.marginals(Weighting::Total(knowledge.mines), Method::Exact)?);
    let risks = spots.into_iter().zip(marginals.probabilities().iter().copied());
    Ok(Outcome::Satisfiable(settle_or_guess(knowledge, risks)))
}

/// Settles the cells whose risk is 0 or 1. If there are none, guesses the first of the safest.
pub(super) fn settle_or_guess(
    knowledge: &mut Knowledge,
    risks: impl Iterator<Item = (usize, f64)>,
) -> Decision {
    /// Risks this close differ only by rounding.
    const TIE: f64 = 1e-12;
    let (unknown, mut safest) = (knowledge.unknown, (0, f64::INFINITY));
    for (spot, risk) in risks {
        if risk == 0.0 || risk == 1.0 {
            knowledge.settle(spot, risk == 1.0);
        } else if risk < safest.1 - TIE {
            safest = (spot, risk);
        }
    }
    let (spot, risk) = safest;
    if knowledge.unknown < unknown { Decision::Proved } else { Decision::Guess { spot, risk } }
}
