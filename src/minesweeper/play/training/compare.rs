//! Tells which of two players wins more, from far fewer games than their win rates would take.
//!
//! The first player's games are followed. Wherever the second would guess otherwise, it plays out
//! both guesses on the same board. Those differences add up to the difference in win rate, by the
//! *performance difference lemma*, and where the two agree there is no noise at all.

use std::ops::Range;

use super::playout::{Choice, Contest, Table};
use crate::minesweeper::play::Effort;
use crate::minesweeper::play::book;
use crate::minesweeper::play::knowledge::Knowledge;
use crate::minesweeper::play::network::Evaluator;

/// One way to set up the strongest player.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Entrant {
    /// How hard it thinks.
    pub effort: Effort,
    /// Its networks.
    pub evaluator: &'static Evaluator,
    /// Whether it uses the opening book.
    pub has_book: bool,
}

/// How much more often one player wins than another. Those of separate games add up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Difference {
    games: f64,
    sum: f64,
    squares: f64,
}

impl From<Effort> for Entrant {
    fn from(effort: Effort) -> Self {
        Self { effort, evaluator: Evaluator::trained(), has_book: true }
    }
}

impl Difference {
    /// As a share of all games.
    pub fn mean(self) -> f64 {
        self.sum / self.games
    }

    /// Half the width of the mean's 95% interval.
    pub fn margin(self) -> f64 {
        1.96 * ((self.squares / self.games - self.mean().powi(2)) / (self.games - 1.0)).sqrt()
    }
}

impl std::ops::Add for Difference {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }
}

impl Contest {
    /// How much more often the second of two `players` wins than the first, on the boards of `seeds`.
    pub fn compare(self, players: [Entrant; 2], seeds: Range<u64>) -> Difference {
        let [mut first, mut second] = players.map(|Entrant { effort, evaluator, has_book }| {
            let mut table = Table::new(self, effort.budget(), evaluator);
            table.book.extend(book::for_level(self.level).into_iter().filter(|_| has_book));
            table
        });
        let games = seeds.map(|seed| second.gain_over(&mut first, seed));
        let each = games.map(|gain| Difference { games: 1.0, sum: gain, squares: gain * gain });
        each.fold(Difference::default(), |total, one| total + one)
    }
}

impl Table {
    fn gain_over(&mut self, rival: &mut Self, seed: u64) -> f64 {
        let (Some(mut knowledge), mut gain) = (rival.deal(seed), 0.0) else { return 0.0 };
        self.lay(rival.field.clone());
        loop {
            let theirs = rival.choose(&knowledge);
            self.consider(&mut knowledge);
            let ours = self.choose(&knowledge);
            if let (Some(ours), Some(theirs)) = (ours.exact, theirs.exact) {
                return gain + ours - theirs;
            } else if ours.spot != theirs.spot {
                gain += self.gain_at(&knowledge, ours, theirs);
            }
            if !rival.advance(&mut knowledge, theirs.spot) {
                return gain;
            }
        }
    }

    /// How much better our guess is than theirs, if we play on after either.
    fn gain_at(&mut self, knowledge: &Knowledge, ours: Choice, theirs: Choice) -> f64 {
        let solved = |_| self.best.exact_chances(knowledge, &[theirs.spot], u16::MAX, usize::MAX);
        let other = match ours.exact.and_then(solved) {
            Some(chances) => chances[0],
            None => self.play_out(knowledge, theirs.spot, theirs.risk),
        };
        ours.exact.unwrap_or_else(|| self.play_out(knowledge, ours.spot, ours.risk)) - other
    }
}
