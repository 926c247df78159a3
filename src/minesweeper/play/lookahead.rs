//! Scores a guess by trying each number that it could show.

use super::atlas::Uncounted;
use super::candidates::Candidate;
use super::knowledge::Knowledge;
use super::outlook::{Outlook, Weights};
use super::survey::{Odds, Survey, Surveyor};
use crate::count::Real;

/// Once the numbers that are left are this unlikely, they are not tried.
const NEGLIGIBLE: f64 = 0.004;

pub(super) struct Verdict {
    /// The chance of winning, up to a factor that all guesses in the position share.
    pub(super) score: f64,
    /// The chance that the cell is safe and proves another one safe.
    pub(super) progress: f64,
    /// What the score was made from.
    pub(super) outlook: Outlook,
}

#[derive(Default)]
pub(super) struct Lookahead {
    pub(super) weights: Weights,
    supposed: Knowledge,
    survey: Survey,
}

impl Lookahead {
    /// Gives `None` if the cell is dead, or as soon as it seems unable to score above `floor`.
    pub(super) fn judge(
        &mut self,
        (knowledge, odds): (&Knowledge, &Odds),
        surveyor: &mut Surveyor,
        candidate: Candidate,
        floor: f64,
    ) -> Option<Verdict> {
        let weights = self.weights.at(knowledge);
        let mut outlook = Outlook::of_guess(knowledge, candidate);
        let (mut untried, mut progress) = (1.0, 0.0);
        for number in knowledge.numbers(candidate.spot) {
            if candidate.safety * (outlook.worth(&weights) + untried * self.weights.hope) <= floor {
                return None;
            }
            let extent = surveyor.atlas.extent();
            self.supposed.copy(knowledge);
            self.supposed.see(candidate.spot, number);
            match surveyor.recount((knowledge, &odds.survey), &mut self.supposed, &mut self.survey)
            {
                Ok(()) => {
                    let chance = (self.survey.layouts / odds.survey.layouts).to_f64()
                        / (1.0 - candidate.risk);
                    if chance > 1.0 - 1e-9 {
                        surveyor.atlas.truncate(extent);
                        return None;
                    }
                    surveyor.weigh(&mut self.survey);
                    surveyor.settle(&self.survey, &mut self.supposed);
                    outlook.add(
                        chance,
                        (knowledge, odds),
                        (&self.supposed, &self.survey),
                        &surveyor.atlas,
                    );
                    progress += chance * f64::from(!self.supposed.safe.is_empty());
                    untried -= chance;
                }
                Err(Uncounted::Impossible) => {}
                Err(Uncounted::TooWide) => untried = f64::NAN,
            }
            surveyor.atlas.truncate(extent);
            if untried.is_nan() {
                return None;
            }
            if untried < NEGLIGIBLE {
                break;
            }
        }
        let score = candidate.safety * outlook.worth(&weights);
        (score > floor).then_some(Verdict {
            score,
            progress: progress * (1.0 - candidate.risk),
            outlook,
        })
    }
}
