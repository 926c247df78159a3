//! Finds in which phase of a game the look-ahead loses games that could be won. The opening book
//! is left shut.
//!
//! The best few guesses of sampled positions are each played out many times. That is still too few
//! to tell the best in any one position. But two halves of the play-outs stray from the look-ahead's
//! scores together only as far as the scores are wrong, so their covariance is the variance of its
//! errors. The loss is what a player would gain who knew errors of that size, taken as normal.

use std::fmt;

use itertools::{Itertools, izip};

use super::playout::{Contest, Table};
use crate::limits::Limits;
use crate::minesweeper::play::book::is_early;
use crate::minesweeper::play::knowledge::Knowledge;
use crate::minesweeper::play::network::Evaluator;
use crate::minesweeper::play::{Effort, Ground};
use crate::random::{Random, seeded};

/// How many guesses are compared in a position.
const PLACES: usize = 5;
/// The games that tell how often each phase has a guess, and supply the positions.
const GAMES: u64 = 3000;
/// With no more unknown cells than this, the endgame is near.
const LATE_CELLS: usize = 80;

/// A part of the game in which the look-ahead chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// One cell is open.
    SecondClick,
    /// A few are.
    Opening,
    /// Many are, and many are unknown.
    Middle,
    /// Few are unknown, but there are too many layouts to solve.
    Late,
}

/// What the look-ahead's errors cost in one phase. It displays as a line of a table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Loss {
    /// The phase.
    pub phase: Phase,
    /// How many such guesses a game has.
    pub guesses: f64,
    /// The deviation of the error in a guess's chance of winning: the low end of its 95% interval,
    /// the estimate, and the high end.
    pub error: [f64; 3],
    /// The share of all games that each of those would lose.
    pub games: [f64; 3],
}

/// A position's guesses: their chances of winning by the look-ahead, and the covariance of their errors.
struct Sample {
    chances: Vec<f64>,
    covariance: f64,
}

impl Contest {
    /// From up to so many `positions` of each phase, with so many `playouts` of each guess.
    pub fn losses(self, effort: Effort, positions: usize, playouts: usize) -> Vec<Loss> {
        let mut judge = Table::new(self, effort.budget(), Evaluator::trained());
        let (mut player, mut random) = (Table::hasty(self, Evaluator::trained()), seeded(0));
        let (mut met, mut samples) = (Vec::new(), Vec::new());
        for seed in 0..GAMES {
            let Some(mut knowledge) = judge.deal(seed) else { continue };
            loop {
                let phase = Phase::of(&knowledge);
                let is_wanted = met.iter().filter(|&&other| other == phase).count() < positions;
                let places = if is_wanted { PLACES } else { 1 };
                let advice = judge.best.advise(&knowledge, places, Limits::default());
                if advice.ground == Ground::LookAhead {
                    met.push(phase);
                    if advice.guesses.len() > 1 {
                        let halves = [(); 2].map(|()| {
                            player.mean_results(
                                &knowledge,
                                &advice.guesses,
                                playouts / 2,
                                &mut random,
                            )
                        });
                        let scores = advice.guesses.iter().map(|guess| guess.score).collect_vec();
                        samples.push((phase, Sample::new(&scores, halves)));
                    }
                }
                if !judge.advance(&mut knowledge, self.level.grid.spot(advice.guesses[0].cell)) {
                    break;
                }
            }
        }
        let loss = |(count, phase): (usize, Phase)| {
            let own = samples.iter().filter(|sample| sample.0 == phase).map(|sample| &sample.1);
            Loss::new(phase, count as f64 / GAMES as f64, &own.collect_vec(), &mut random)
        };
        met.into_iter().sorted().dedup_with_count().map(loss).collect()
    }
}

impl Phase {
    fn of(knowledge: &Knowledge) -> Self {
        match knowledge.unknown {
            unknown if unknown + 1 == knowledge.grid.width * knowledge.grid.height => {
                Self::SecondClick
            }
            _ if is_early(knowledge) => Self::Opening,
            ..=LATE_CELLS => Self::Late,
            _ => Self::Middle,
        }
    }
}

impl Sample {
    fn new(scores: &[f64], halves: [Vec<f64>; 2]) -> Self {
        let scale = mean(halves.iter().flatten().copied()) / mean(scores.iter().copied());
        let chances = scores.iter().map(|score| score * scale).collect_vec();
        let [one, other] = halves.map(|results| {
            let errors =
                izip!(results, &chances).map(|(result, chance)| result - chance).collect_vec();
            let luck = mean(errors.iter().copied());
            errors.into_iter().map(move |error| error - luck)
        });
        let products: f64 = izip!(one, other).map(|(one, other)| one * other).sum();
        Self { covariance: products / (scores.len() - 1) as f64, chances }
    }

    /// How much better than the first guess the best is, after one draw of errors of this size.
    fn regret(&self, error: f64, random: &mut Random) -> f64 {
        // The sum of twelve fractions is close to normal, with a variance of 1.
        let mut normal = || (0..12).map(|_| random.fraction()).sum::<f64>() - 6.0;
        let truths = self.chances.iter().map(|chance| chance + error * normal()).collect_vec();
        truths.iter().copied().fold(truths[0], f64::max) - truths[0]
    }
}

impl Loss {
    fn new(phase: Phase, guesses: f64, samples: &[&Sample], random: &mut Random) -> Self {
        let covariances = samples.iter().map(|sample| sample.covariance);
        let variance = mean(covariances.clone());
        let spread = mean(covariances.map(|covariance| (covariance - variance).powi(2)));
        let margin = 1.96 * (spread / samples.len() as f64).sqrt();
        let error = [-margin, 0.0, margin].map(|shift| (variance + shift).max(0.0).sqrt());
        let games = error.map(|error| {
            let draws = samples.iter().cycle().take(100 * samples.len());
            guesses * mean(draws.map(|sample| sample.regret(error, random)))
        });
        Self { phase, guesses, error, games }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [error, games] = [self.error, self.games].map(|shares| {
            let [low, estimate, high] = shares.map(|share| 100.0 * share);
            format!("{estimate:.2} ({low:.2} to {high:.2})")
        });
        let Self { phase, guesses, .. } = self;
        write!(f, "{phase:?}: {guesses:.2} guesses a game, off by {error} points, lose {games}")
    }
}

fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    let (count, sum) = numbers.fold((0.0, 0.0), |(count, sum), number| (count + 1.0, sum + number));
    sum / count
}
