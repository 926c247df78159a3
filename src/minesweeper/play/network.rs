//! The three small neural networks that value what a click leads to, and the text that holds them.
//!
//! Each has one hidden layer of rectified linear units. A unit's sum can be built up in parts, so
//! what many clicks share is added only once. There is only adding and multiplying, in a fixed
//! order, so every machine gets the same values.

use std::fmt;
use std::sync::LazyLock;

use itertools::{Itertools, izip};
use wide::f32x8;

use super::inputs::{GLANCE, GUESS, OUTCOME};
use super::outlook::SUMMARY;

/// A number for each hidden unit, in vectors of eight.
pub(super) type Units = [f32x8; 4];

/// The weights of the output, the biases, and then the weights of each input.
#[derive(Clone)]
pub(super) struct Network(pub(super) Vec<Units>);

/// The rows that come before those of the inputs.
pub(super) const OUTPUT: usize = 0;
pub(super) const BIAS: usize = 1;
pub(super) const FIRST_INPUT: usize = 2;

/// Where each part of the inputs of [`Evaluator::gain`] starts. The position's summary is first.
pub(super) const GUESS_AT: usize = SUMMARY;
pub(super) const OUTCOME_AT: usize = GUESS_AT + GUESS;

/// A safe guess's outcome is worth `1 + gain + trouble`. It displays as the text of `weights.txt`.
#[derive(Clone)]
pub struct Evaluator {
    /// From a position's summary alone: what the next few clicks will cost, as a negative share of
    /// the chance of winning. It is 0 with plenty of safe cells to open.
    pub(super) trouble: Network,
    /// From the position, the guess and its outcome: what the guess does for the rest of the game.
    pub(super) gain: Network,
    /// From the position and the guess alone: roughly the mean of those two over its outcomes. It
    /// takes no counting, and says which guesses are worth some.
    pub(super) hunch: Network,
}

impl Evaluator {
    /// The one that the player uses.
    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Evaluator> = LazyLock::new(|| {
            Evaluator::parse(include_str!("weights.txt")).expect("the weights fit the inputs")
        });
        &TRAINED
    }

    /// Reads what it displays as, if that has a weight for each of today's inputs.
    pub fn parse(text: &str) -> Option<Self> {
        let row = |line: &str| {
            let numbers: [f32; 32] =
                line.split(' ').map_while(|word| word.parse().ok()).collect_array()?;
            numbers.as_chunks().0.iter().copied().map(f32x8::from).collect_array()
        };
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let mut rows = lines.map(row);
        let [trouble, gain, hunch] =
            [SUMMARY, OUTCOME_AT + OUTCOME, SUMMARY + GLANCE].map(|inputs| {
                (0..FIRST_INPUT + inputs).map(|_| rows.next()?).collect::<Option<_>>().map(Network)
            });
        rows.next().is_none().then_some(Self { trouble: trouble?, gain: gain?, hunch: hunch? })
    }

    #[inline]
    pub(super) fn trouble(&self, summary: &[f32]) -> f32 {
        self.trouble.output(&self.trouble.start(summary))
    }
}

impl Network {
    /// The units' sums with only the first inputs.
    #[inline]
    pub(super) fn start(&self, inputs: &[f32]) -> Units {
        self.add(self.0[BIAS], 0, inputs)
    }

    /// The `sums` with more inputs, which start at this place among all.
    #[inline]
    pub(super) fn add(&self, mut sums: Units, place: usize, inputs: &[f32]) -> Units {
        for (weights, &input) in self.0[FIRST_INPUT + place..].iter().zip(inputs) {
            add_scaled(&mut sums, weights, input);
        }
        sums
    }

    #[inline]
    pub(super) fn output(&self, sums: &Units) -> f32 {
        let terms =
            izip!(sums, self.0[OUTPUT]).map(|(sum, weight)| sum.fast_max(f32x8::ZERO) * weight);
        // The vector's own sum would take its lanes in an order that depends on the machine.
        terms.fold(f32x8::ZERO, |total, term| total + term).to_array().iter().sum()
    }
}

#[inline]
pub(super) fn add_scaled(sums: &mut Units, terms: &Units, factor: f32) {
    izip!(sums, terms).for_each(|(sum, &term)| *sum += term * factor);
}

impl fmt::Display for Evaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, network) in
            [("Trouble", &self.trouble), ("Gain", &self.gain), ("Hunch", &self.hunch)]
        {
            writeln!(f, "# {name}: the output's weights, the biases, and a row for each input.")?;
            for row in &network.0 {
                writeln!(f, "{:.5}", row.iter().flat_map(|units| units.to_array()).format(" "))?;
            }
        }
        Ok(())
    }
}
