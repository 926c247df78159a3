//! Fits the networks to examples.
//!
//! *Hunch* learns what a first look finds, and *trouble* what a second click does. There is no noise
//! in either, so each look is taught what the next deeper one knows. *Gain* then learns the rest of
//! the differences between guesses on one board, in which the luck of the board cancels.

use itertools::{Itertools, chain};

use super::descent::{Pace, Spread};
use super::examples::{Example, Trial};
use crate::minesweeper::play::lookahead::Seen;
use crate::minesweeper::play::network::{
    BIAS, Evaluator, FIRST_INPUT, GUESS_AT, Network, OUTCOME_AT, Units, add_scaled,
};
use crate::minesweeper::play::outlook::SUMMARY;

/// So many examples are enough to tell the spreads of the inputs.
const SAMPLE: usize = 20_000;
const PACE: Pace = Pace { epochs: 2, batch: 256, rate: 0.003, decay: 0.005 };
/// An exact result counts as so many that were played out.
const EXACT_WEIGHT: f32 = 10.0;
/// What the old scores count for beside the results. They stand for all earlier games.
const HOLD: f32 = 1.0;
/// How firmly the level of a position's scores is held.
const ANCHOR: f32 = 0.01;

/// An example, and what does not change while the gain is fitted.
struct Lesson<'a> {
    example: &'a Example,
    /// For each trial, its score with no gain, and by the evaluator that is being replaced.
    scores: Vec<[f32; 2]>,
}

impl Trial {
    /// The mean of `value` over its outcomes, times its safety.
    fn score(&self, mut value: impl FnMut(&Seen) -> f32) -> f32 {
        self.outcomes.iter().map(|seen| seen.share * value(seen)).sum::<f32>() * self.per_share()
    }

    fn per_share(&self) -> f32 {
        self.safety / self.outcomes.iter().map(|seen| seen.share).sum::<f32>()
    }
}

impl Example {
    /// What `network` adds to each trial's score. It leaves the units' `sums` for each outcome.
    fn gains(&self, network: &Network, sums: &mut Vec<Units>) -> Vec<f32> {
        let start = network.start(&self.summary);
        let gain = |trial: &Trial| {
            let guess = network.add(start, GUESS_AT, &trial.inputs);
            trial.score(|seen| {
                network.output(sums.push_mut(network.add(guess, OUTCOME_AT, &seen.inputs)))
            })
        };
        self.trials.iter().map(gain).collect()
    }
}

impl Evaluator {
    /// An evaluator that starts from this one, and fits `examples` that this one has made.
    #[must_use]
    pub fn fitted(&self, examples: &[Example]) -> Self {
        let mut fitted = self.clone();
        fitted.fit_hunch(examples);
        fitted.fit_trouble(examples);
        let mut lessons = examples.iter().map(|example| fitted.lesson(example, self)).collect_vec();
        fitted.fit_gain(&mut lessons);
        fitted
    }

    fn lesson<'a>(&self, example: &'a Example, old: &Self) -> Lesson<'a> {
        let plain = |values: &Self, trial: &Trial| {
            let trouble = |seen: &Seen| values.trouble(&seen.inputs[..SUMMARY]);
            trial.score(|seen| 1.0 + if seen.is_troubled { trouble(seen) } else { 0.0 })
        };
        let trials = example.trials.iter().zip(example.gains(&old.gain, &mut Vec::new()));
        let scores = trials.map(|(trial, gain)| [plain(self, trial), plain(old, trial) + gain]);
        Lesson { example, scores: scores.collect() }
    }

    fn fit_trouble(&mut self, examples: &[Example]) {
        let outcomes =
            examples.iter().flat_map(|each| &each.trials).flat_map(|each| &each.outcomes);
        let rows = outcomes.filter_map(|seen| {
            Some(Row {
                inputs: [&seen.inputs[..SUMMARY], &[]],
                weight: seen.share,
                target: seen.deeper?,
            })
        });
        self.trouble.regress(&mut rows.collect_vec());
    }

    fn fit_hunch(&mut self, examples: &[Example]) {
        let rows = examples.iter().flat_map(|Example { summary, glances, .. }| {
            glances.iter().map(|(glance, target)| Row {
                inputs: [summary, glance],
                weight: 1.0,
                target: *target,
            })
        });
        self.hunch.regress(&mut rows.collect_vec());
    }

    fn fit_gain(&mut self, lessons: &mut [Lesson<'_>]) {
        let sample = lessons.iter().take(SAMPLE).map(|lesson| lesson.example);
        let trials = sample.clone().flat_map(|example| &example.trials);
        let outcomes = trials.clone().flat_map(|trial| &trial.outcomes);
        let spreads = chain!(
            Spread::of(sample.map(|example| example.summary)),
            Spread::of(trials.map(|trial| trial.inputs)),
            Spread::of(outcomes.map(|seen| seen.inputs)),
        );
        self.gain.descend(lessons, &spreads.collect_vec(), &PACE, |network, lesson, slope| {
            lesson.add_slope(network, slope);
        });
    }
}

/// What a network should give for some inputs, which come in two parts.
struct Row<'a> {
    inputs: [&'a [f32]; 2],
    weight: f32,
    target: f32,
}

impl Network {
    /// Least squares.
    fn regress(&mut self, rows: &mut [Row<'_>]) {
        let spreads = Spread::of(rows.iter().take(SAMPLE).map(|row| row.inputs.concat()));
        self.descend(rows, &spreads, &PACE, |network, row, slope| {
            let [first, second] = row.inputs;
            let sums = network.add(network.start(first), first.len(), second);
            let errors =
                network.back(&sums, row.weight * (network.output(&sums) - row.target), slope);
            slope.accumulate(BIAS, &[1.0], &errors);
            slope.accumulate(FIRST_INPUT, first, &errors);
            slope.accumulate(FIRST_INPUT + first.len(), second, &errors);
        });
    }
}

impl Lesson<'_> {
    /// The slope of the loss for each trial's score.
    fn errors(&self, gains: &[f32]) -> Vec<f32> {
        let Example { scale, is_exact, ref trials, .. } = *self.example;
        let weight = if is_exact { EXACT_WEIGHT } else { 1.0 };
        // How far each is above its result, and above its old score.
        let excesses =
            itertools::izip!(trials, gains, &self.scores).map(|(trial, gain, [plain, old])| {
                [scale * (plain + gain) - trial.result, plain + gain - old]
            });
        let mean =
            |at: usize| excesses.clone().map(|pair| pair[at]).sum::<f32>() / trials.len() as f32;
        let (luck, drift) = (mean(0), mean(1));
        // Differences say nothing of the level of all scores, so that stays where it was.
        excesses
            .map(|[over, moved]| {
                weight * scale * (over - luck)
                    + HOLD * scale * scale * (moved - drift)
                    + ANCHOR * drift
            })
            .collect()
    }

    fn add_slope(&self, network: &Network, slope: &mut Network) {
        let mut sums = Vec::with_capacity(32);
        let errors = self.errors(&self.example.gains(network, &mut sums));
        let (mut sums, mut all) = (sums.iter(), Units::default());
        for (trial, error) in self.example.trials.iter().zip(errors) {
            let (error, mut own) = (error * trial.per_share(), Units::default());
            for (seen, sums) in trial.outcomes.iter().zip(&mut sums) {
                let errors = network.back(sums, error * seen.share, slope);
                slope.accumulate(FIRST_INPUT + OUTCOME_AT, &seen.inputs, &errors);
                add_scaled(&mut own, &errors, 1.0);
            }
            slope.accumulate(FIRST_INPUT + GUESS_AT, &trial.inputs, &own);
            add_scaled(&mut all, &own, 1.0);
        }
        slope.accumulate(BIAS, &[1.0], &all);
        slope.accumulate(FIRST_INPUT, &self.example.summary, &all);
    }
}
