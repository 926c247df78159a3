//! Makes examples by self-play. At each look-ahead, several guesses are played out on the same board.

use std::ops::Range;

use itertools::Itertools;

use super::playout::{Contest, Table};
use crate::limits::Limits;
use crate::minesweeper::play::best::Best;
use crate::minesweeper::play::board_count::CountedPosition;
use crate::minesweeper::play::candidates::{Breadth, Candidate, candidates};
use crate::minesweeper::play::inputs::{self, GLANCE, GUESS};
use crate::minesweeper::play::knowledge::Knowledge;
use crate::minesweeper::play::lookahead::{Seen, Shortlist};
use crate::minesweeper::play::network::Evaluator;
use crate::minesweeper::play::outlook::{Outlook, SUMMARY};
use crate::minesweeper::{Level, Rule};
use crate::random::{Random, seeded};

/// The games that are played, each with its share of every ten.
const CONTESTS: [(Level, Rule, usize); 4] = [
    (Level::EXPERT, Rule::Classic, 5),
    (Level::EXPERT, Rule::Modern, 3),
    (Level::INTERMEDIATE, Rule::Classic, 1),
    (Level::BEGINNER, Rule::Classic, 1),
];
/// The guesses that are compared are the best two, and up to three more out of a shortlist.
const BREADTH: Breadth = Breadth { margin: 0.8, frontier: 32, interior: 24 };
const SHORTLIST: Shortlist = Shortlist { places: 9, margin: 0.935 };
const COMPARED: usize = 5;
/// So many more, of any worth, are only scored.
const GLANCED: usize = 6;
/// An endgame of up to so many layouts is solved for each of them, within so much work.
const EXACT: (u16, usize) = (10_000, 1_500_000);

/// A position, and how some guesses in it turned out.
pub struct Example {
    pub(super) summary: [f32; SUMMARY],
    /// Roughly the chance of winning that a score of 1 stands for.
    pub(super) scale: f32,
    /// Whether the results are the very chances of winning.
    pub(super) is_exact: bool,
    pub(super) trials: Vec<Trial>,
    /// Some guesses of any worth, each with what a first look adds to 1 for it.
    pub(super) glances: Vec<([f32; GLANCE], f32)>,
}

pub(super) struct Trial {
    pub(super) inputs: [f32; GUESS],
    pub(super) safety: f32,
    pub(super) outcomes: Vec<Seen>,
    pub(super) result: f32,
}

/// What a player with `evaluator` meets on the boards of `seeds`: about 6 kB of examples a game.
pub fn examples(evaluator: &'static Evaluator, seeds: Range<u64>) -> Vec<Example> {
    let mut tables =
        CONTESTS.map(|(level, rule, _)| Table::hasty(Contest { level, rule }, evaluator));
    let turns = (0..CONTESTS.len()).flat_map(|at| std::iter::repeat_n(at, CONTESTS[at].2));
    let mut random = seeded(seeds.start);
    seeds.zip(turns.cycle()).flat_map(|(seed, at)| tables[at].examples(seed, &mut random)).collect()
}

impl Table {
    fn examples(&mut self, seed: u64, random: &mut Random) -> Vec<Example> {
        let mut examples = Vec::new();
        let Some(mut knowledge) = self.deal(seed) else { return examples };
        loop {
            let choice = self.choose(&knowledge);
            if choice.exact.is_none() {
                examples.extend(self.compare_guesses(&mut knowledge, random));
            }
            if choice.exact.is_some() || !self.advance(&mut knowledge, choice.spot) {
                return examples;
            }
        }
    }

    fn compare_guesses(
        &mut self,
        knowledge: &mut Knowledge,
        random: &mut Random,
    ) -> Option<Example> {
        self.consider(knowledge);
        let mut guesses = self.shortlist(knowledge)?;
        while guesses.len() > COMPARED {
            guesses.remove(2 + random.below(guesses.len() - 2));
        }
        let mut example = self.describe(knowledge, &guesses, random.below(guesses.len()))?;
        example.glances = self.glances(knowledge, random);
        let spots = guesses.iter().map(|guess| guess.spot).collect_vec();
        let exact = self.best.exact_chances(knowledge, &spots, EXACT.0, EXACT.1);
        example.is_exact = exact.is_some();
        let results = exact.unwrap_or_else(|| {
            guesses.iter().map(|guess| self.play_out(knowledge, guess.spot, guess.risk)).collect()
        });
        example.trials.iter_mut().zip(results).for_each(|(trial, won)| trial.result = won as f32);
        Some(example)
    }

    /// The best guesses at a first look, if there are several and none is as good as safe.
    fn shortlist(&mut self, knowledge: &Knowledge) -> Option<Vec<Candidate>> {
        let needs_look = self.best.free_guess(knowledge).is_none();
        let ranked = needs_look
            .then(|| self.best.first_look(knowledge, BREADTH, SHORTLIST, Limits::default()))?;
        (ranked.len() > 1).then(|| ranked.iter().map(|scored| scored.candidate).collect())
    }

    /// An example with no results yet. The guess at `deepened` is followed for a second click.
    fn describe(
        &mut self,
        knowledge: &Knowledge,
        guesses: &[Candidate],
        deepened: usize,
    ) -> Option<Example> {
        let (scale, best) = (self.prospects(knowledge) as f32, &mut self.best);
        let position = CountedPosition { knowledge, odds: &best.odds, pockets: &best.pockets };
        let summary = Outlook::of(position, &best.counter.part_counter).summary;
        let trials = guesses.iter().enumerate().map(|(at, &guess)| {
            let look = &mut best.looks[usize::from(at == deepened)];
            look.record = Some(Vec::new());
            let ranked = look.rank(
                position,
                &mut best.counter,
                &[guess],
                Shortlist::WINNER,
                Limits::default(),
            );
            let outcomes = look.record.take().filter(|_| !ranked.is_empty())?;
            let inputs = inputs::of_guess(position, guess);
            Some(Trial { inputs, safety: guess.safety as f32, outcomes, result: 0.0 })
        });
        Some(Example {
            summary,
            scale,
            is_exact: false,
            trials: trials.collect::<Option<_>>()?,
            glances: Vec::new(),
        })
    }

    fn glances(&mut self, knowledge: &Knowledge, random: &mut Random) -> Vec<([f32; GLANCE], f32)> {
        let Best { odds, pockets, fifty_fifties, counter, looks, .. } = &mut self.best;
        let position = CountedPosition { knowledge, odds, pockets };
        let mut guesses = candidates(position, |spot| fifty_fifties.survival[spot], BREADTH);
        let glance = |&guess: &Candidate| {
            let scored =
                looks[0].rank(position, counter, &[guess], Shortlist::WINNER, Limits::default());
            let worth = scored.first()?.score / guess.safety;
            Some((inputs::at_a_glance(position, guess), worth as f32 - 1.0))
        };
        random.shuffle_tail(&mut guesses, GLANCED).iter().filter_map(glance).collect()
    }
}
