//! Judges a guess by a weighted sum of its traits, and of those of the positions that it may lead to.
//!
//! A sum of 1 stands for a position with plenty of safe cells to open. The weights were fitted on
//! expert games by the method in `fit.rs`. Traits that are not risks already are scaled by the
//! density of mines, so the same weights serve other levels.

use std::ops::{Index, IndexMut};

use super::atlas::Atlas;
use super::candidates::Candidate;
use super::knowledge::Knowledge;
use super::pockets::Pockets;
use super::survey::{Scene, Survey};

#[derive(Clone, Copy)]
pub(super) enum Trait {
    /// The guess's own risk. A risky cell that proves safe tells more.
    Risk,
    /// How much of that risk it owes to 50/50s.
    Coin,
    /// How many unknown cells its number is about.
    Breadth,
    /// How many of those touch no clue yet.
    Blanks,
    /// How much the variance of all the cells changes.
    Doubt,
    /// No safe cell with something to show follows.
    Stuck,
    /// If stuck: the lowest risk.
    NextRisk,
    /// If stuck: how much higher the second lowest is.
    Gap,
    /// If stuck: how likely the safest cell is to lead on.
    Promise,
    /// If stuck: how few cells are safer than average.
    StuckScarcity,
    /// Otherwise: how likely it is that none of the safe cells leads on.
    Stall,
    /// Otherwise: how few cells are safer than average, divided by the safe cells.
    Scarcity,
    /// On a deeper look, if stuck: the next guess's score, less 1.
    NextGuess,
    /// On a deeper look, with few safe cells: the score of opening one, less 1.
    NextSafe,
}

pub(super) const TRAITS: usize = Trait::NextSafe as usize + 1;

/// A number for each [`Trait`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traits(pub(super) [f64; TRAITS]);

/// The weights for looking one click ahead.
pub(super) const FIRST_LOOK: Traits = Traits([
    0.176, -0.303, -0.027, 0.016, -0.079, -0.122, -0.736, -0.231, 0.082, -0.193, -0.140, -0.345,
    0.0, 0.0,
]);
/// The weights for looking further.
pub(super) const DEEPER_LOOK: Traits = Traits([
    0.094, -0.216, -0.036, 0.022, -0.064, 0.004, -0.162, -0.100, -0.015, -0.053, 0.007, -0.161,
    0.818, 0.798,
]);

impl Traits {
    /// The traits that do not depend on the number shown.
    pub(super) fn of_guess(
        knowledge: &Knowledge,
        Candidate { spot, risk, safety }: Candidate,
    ) -> Self {
        let (mut traits, per_cell) = (Self::default(), knowledge.density() / 4.0);
        traits[Trait::Risk] = risk;
        traits[Trait::Coin] = 1.0 - (1.0 - risk) / safety;
        traits[Trait::Breadth] = per_cell * f64::from(knowledge[spot].unknown.len());
        traits[Trait::Blanks] = per_cell * f64::from(knowledge.interior_around(spot));
        traits
    }

    /// The traits of a position in which all that `survey` is sure of has been settled.
    pub(super) fn of_outcome(
        before: Scene<'_>,
        after: &Knowledge,
        survey: &Survey,
        atlas: &Atlas,
    ) -> Self {
        let (mut traits, density) = (Self::default(), before.knowledge.density());
        traits[Trait::Doubt] = density * (survey.variance - before.odds.survey.variance);
        if after.unknown == 0 {
            return traits;
        }
        let options = Options::of(after, survey, atlas, before.pockets, density);
        let (live, stall) = after.telling_safe().fold((0.0, 1.0), |(live, stall), spot| {
            (live + 1.0, stall * (1.0 - 0.9 * promise(after, spot, density)))
        });
        if live > 0.0 {
            traits[Trait::Stall] = density * stall;
            traits[Trait::Scarcity] = density / (1.0 + options.wealth) / live;
        } else {
            traits[Trait::Stuck] = density;
            traits[Trait::NextRisk] = options.risks[0];
            traits[Trait::Gap] = options.risks[1] - options.risks[0];
            traits[Trait::Promise] =
                density * options.safest.map_or(0.3, |spot| promise(after, spot, density));
            traits[Trait::StuckScarcity] = density / (1.0 + options.wealth);
        }
        traits
    }

    pub(super) fn add(&mut self, share: f64, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, value)| *sum += share * value);
    }

    pub(super) fn worth(&self, weights: &Self) -> f64 {
        self.0.iter().zip(weights.0).fold(1.0, |sum, (value, weight)| sum + value * weight)
    }
}

/// Roughly the chance that a cell shows its lowest number, which proves other cells safe.
fn promise(knowledge: &Knowledge, spot: usize, density: f64) -> f64 {
    let blanks = knowledge.interior_around(spot);
    let others = if blanks == knowledge[spot].unknown.len() { 1.0 } else { 0.8 };
    (0..blanks).fold(others, |chance, _| chance * (1.0 - density))
}

/// The guesses that a position offers, one for each class of cells, less the dead and the pockets.
struct Options {
    /// The two lowest risks.
    risks: [f64; 2],
    /// The cell with the lowest, unless that is the interior's.
    safest: Option<usize>,
    /// A count of those that are safer than average, in which the safest count the most.
    wealth: f64,
}

impl Options {
    fn of(
        knowledge: &Knowledge,
        survey: &Survey,
        atlas: &Atlas,
        pockets: &Pockets,
        density: f64,
    ) -> Self {
        let mut options =
            Self { risks: [survey.interior_risk.min(0.5); 2], safest: None, wealth: 0.0 };
        for &(class, risk) in &survey.risks {
            let mut cells = atlas.class(class).iter().map(|&cell| cell as usize);
            if risk > 0.0
                && risk < density.max(options.risks[1])
                && let Some(cell) = cells.find(|&cell| !knowledge.is_plainly_dead(cell))
                && !pockets.contains(cell)
            {
                let edge = (1.0 - risk / density).max(0.0);
                options.wealth += edge * edge;
                if risk < options.risks[0] {
                    (options.risks, options.safest) = ([risk, options.risks[0]], Some(cell));
                } else {
                    options.risks[1] = options.risks[1].min(risk);
                }
            }
        }
        options
    }
}

impl Index<Trait> for Traits {
    type Output = f64;

    fn index(&self, index: Trait) -> &f64 {
        &self.0[index as usize]
    }
}

impl IndexMut<Trait> for Traits {
    fn index_mut(&mut self, index: Trait) -> &mut f64 {
        &mut self.0[index as usize]
    }
}
