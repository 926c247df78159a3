//! Joins components under a fixed total of true variables, without ever merging them.
//!
//! The variables in no constraint ("free") take up whatever the components leave of the total.

use itertools::Itertools;

use super::number::Real;
use super::table::{Histogram, choose};
use crate::random::Random;

/// Counts here are of trues beyond each component's fewest.
pub(super) struct Total<'a, N> {
    histograms: &'a [Histogram<'a, N>],
    /// The components whose solutions differ in their number of trues. The others are a constant factor.
    varying: Vec<usize>,
    /// `after[i][j]` weighs the ways to finish from `varying[i]` on, with `j` used before it.
    after: Vec<Vec<N>>,
    free: usize,
    spare: usize,
}

impl<'a, N: Real> Total<'a, N> {
    /// Gives `None` if no solution has `total` trues.
    pub(super) fn new(
        histograms: &'a [Histogram<'a, N>],
        free: usize,
        total: usize,
    ) -> Option<Self> {
        let spare = total.checked_sub(histograms.iter().map(|histogram| histogram.fewest).sum())?;
        let varying =
            histograms.iter().positions(|histogram| histogram.counts.len() > 1).collect_vec();
        let range: usize = histograms.iter().map(|histogram| histogram.counts.len() - 1).sum();

        let mut after = vec![Vec::new()];
        free_weights(free, spare, range + 1, &mut after[0]);
        for &component in varying.iter().rev() {
            let counts = histograms[component].counts;
            after.push(
                after[after.len() - 1]
                    .windows(counts.len())
                    .map(|rest| dot(counts, rest))
                    .collect(),
            );
        }
        after.reverse();
        (!after[0][0].is_zero()).then_some(Self { histograms, varying, after, free, spare })
    }

    /// For each component, the weight that the others give to each entry of its histogram; and the
    /// chance that a free variable is true.
    pub(super) fn weights(&self) -> (Vec<Vec<N>>, f64) {
        let mut weights = vec![vec![N::from(1.0)]; self.histograms.len()];
        let (mut before, mut product) = (vec![N::from(1.0)], Vec::new());
        for (&component, after) in self.varying.iter().zip(&self.after[1..]) {
            weights[component] =
                after.windows(before.len()).map(|rest| dot(&before, rest)).collect();
            convolve(&before, self.histograms[component].counts, &mut product);
            std::mem::swap(&mut before, &mut product);
        }
        (weights, free_chance(&before, &self.after[self.varying.len()], self.free, self.spare))
    }

    /// Draws an entry of each histogram, and says how many free variables are then true.
    pub(super) fn sample(&self, random: &mut Random) -> (Vec<usize>, usize) {
        let mut entries = vec![0; self.histograms.len()];
        let mut used = 0;
        for (&component, after) in self.varying.iter().zip(&self.after[1..]) {
            let weights = self.histograms[component]
                .counts
                .iter()
                .zip(&after[used..])
                .map(|(&count, &rest)| count * rest);
            entries[component] = choose(weights.enumerate(), random);
            used += entries[component];
        }
        (entries, self.spare - used)
    }
}

/// Sets `weights[used]`, for `used < length`, in proportion to C(`free`, `spare - used`).
fn free_weights<N: Real>(free: usize, spare: usize, length: usize, weights: &mut Vec<N>) {
    weights.clear();
    weights.resize(length, N::default());
    let mut weight = N::from(1.0);
    for used in spare.saturating_sub(free)..length.min(spare + 1) {
        weights[used] = weight;
        let trues = spare - used;
        weight = weight * N::from(trues as f64 / (free - trues + 1) as f64);
    }
}

fn free_chance<N: Real>(counts: &[N], free_weights: &[N], free: usize, spare: usize) -> f64 {
    let (mut as_true, mut as_false) = (N::default(), N::default());
    for ((&count, &weight), trues) in counts.iter().zip(free_weights).zip((0..=spare).rev()) {
        as_true.add_scaled(&(count * weight), trues as f64);
        as_false.add_scaled(&(count * weight), free.saturating_sub(trues) as f64);
    }
    as_true.share(as_false)
}

#[inline]
fn dot<N: Real>(left: &[N], right: &[N]) -> N {
    left.iter().zip(right).fold(N::default(), |sum, (&a, &b)| sum + a * b)
}

fn convolve<N: Real>(left: &[N], right: &[N], product: &mut Vec<N>) {
    product.clear();
    product.resize(left.len() + right.len() - 1, N::default());
    for (shift, &factor) in right.iter().enumerate() {
        product[shift..]
            .iter_mut()
            .zip(left)
            .for_each(|(sum, &count)| *sum = *sum + count * factor);
    }
}
