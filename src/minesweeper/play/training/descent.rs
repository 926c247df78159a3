//! Gradient descent for one network, by Kingma and Ba's *Adam*.
//!
//! It steps as if each input had a mean of 0 and a deviation of 1, so inputs need no scaling.

use itertools::izip;
use wide::f32x8;

use crate::minesweeper::play::network::{BIAS, FIRST_INPUT, Network, OUTPUT, Units, add_scaled};
use crate::random::seeded;

/// An output is a few hundredths, so its weights move that much more slowly.
const OUTPUT_SCALE: f32 = 0.01;
/// How much of its memory of the gradient, and of its square, each step keeps.
const MEMORY: [f32; 2] = [0.9, 0.999];

pub(super) struct Pace {
    pub(super) epochs: usize,
    pub(super) batch: usize,
    /// The first step's size. It falls evenly to 0.
    pub(super) rate: f32,
    /// How hard each step pulls the weights toward 0, for its size.
    pub(super) decay: f32,
}

/// The mean of an input, and its deviation.
#[derive(Clone, Copy)]
pub(super) struct Spread(pub(super) f32, pub(super) f32);

impl Spread {
    /// One for each input.
    pub(super) fn of(rows: impl Iterator<Item = impl AsRef<[f32]>>) -> Vec<Self> {
        let (mut count, mut sums) = (0.0, Vec::new());
        for row in rows {
            count += 1.0;
            sums.resize(row.as_ref().len(), (0.0, 0.0));
            for ((sum, squares), &input) in sums.iter_mut().zip(row.as_ref()) {
                (*sum, *squares) = (*sum + f64::from(input), *squares + f64::from(input * input));
            }
        }
        let spread = |(sum, squares): (f64, f64)| {
            let variance = squares / count - (sum / count).powi(2);
            Self((sum / count) as f32, variance.max(1e-6).sqrt() as f32)
        };
        sums.into_iter().map(spread).collect()
    }
}

impl Network {
    /// Adds to `slope` for the output's weights, and gives the slope of each unit's sum, when the
    /// output's own is `error`.
    #[inline]
    pub(super) fn back(&self, sums: &Units, error: f32, slope: &mut Self) -> Units {
        let mut errors = Units::default();
        for (unit, &sum, weight, slope) in
            izip!(&mut errors, sums, self.0[OUTPUT], &mut slope.0[OUTPUT])
        {
            *slope += error * sum.fast_max(f32x8::ZERO);
            *unit = sum.simd_gt(f32x8::ZERO) & (error * weight);
        }
        errors
    }

    /// Adds the slopes of the rows from `first` on, which have these `inputs`.
    #[inline]
    pub(super) fn accumulate(&mut self, first: usize, inputs: &[f32], errors: &Units) {
        izip!(&mut self.0[first..], inputs)
            .for_each(|(row, &input)| add_scaled(row, errors, input));
    }

    /// Lowers the sum of the `examples`' losses, whose slopes `add_slope` adds up.
    pub(super) fn descend<T>(
        &mut self,
        examples: &mut [T],
        spreads: &[Spread],
        pace: &Pace,
        add_slope: impl Fn(&Self, &T, &mut Self),
    ) {
        let zero = Self(vec![Units::default(); self.0.len()]);
        let (mut moments, mut random) = ([zero.clone(), zero.clone()], seeded(0));
        let (steps, mut step) = (pace.epochs * examples.len().div_ceil(pace.batch), 0);
        for _ in 0..pace.epochs {
            random.shuffle(examples);
            for batch in examples.chunks(pace.batch) {
                let mut slope = zero.clone();
                batch.iter().for_each(|example| add_slope(self, example, &mut slope));
                step += 1;
                // The first steps are short, while the moments rest on few slopes.
                let rate = pace.rate
                    * (1.0 - step as f32 / steps as f32)
                    * (step as f32 / 1000.0).min(1.0);
                self.step(&slope, &mut moments, spreads, rate, pace.decay);
            }
        }
    }

    fn step(
        &mut self,
        slope: &Self,
        moments: &mut [Self; 2],
        spreads: &[Spread],
        rate: f32,
        decay: f32,
    ) {
        for row in 0..self.0.len() {
            let Spread(mean, deviation) = match row {
                OUTPUT => Spread(0.0, 1.0 / OUTPUT_SCALE),
                BIAS => Spread(0.0, 1.0),
                _ => spreads[row - FIRST_INPUT],
            };
            for units in 0..self.0[row].len() {
                let slope = (slope.0[row][units] - mean * slope.0[BIAS][units]) / deviation;
                let [first, second] = moments.each_mut().map(|moment| &mut moment.0[row][units]);
                *first += (1.0 - MEMORY[0]) * (slope - *first);
                *second += (1.0 - MEMORY[1]) * (slope * slope - *second);
                let pull = if row == BIAS { 0.0 } else { decay } * self.0[row][units];
                let change = rate * (*first / (second.sqrt() + 1e-12) / deviation + pull);
                self.0[row][units] -= change;
                self.0[BIAS][units] += mean * change;
            }
        }
    }
}
