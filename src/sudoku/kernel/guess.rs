//! Chooses the cell to guess when propagation stalls.
//!
//! The choice is a cell with two candidates, in the box with the most open cells: a guess there
//! decides the most. On hard puzzles that nearly halves the tree, beside taking any such cell.

use super::grid::{DIGITS, FIELD, FULL, GUARDS, Grid, WORDS, empty_fields, word_index};
use super::vector::Vector;

// A box's rating holds, from the top: how many of its cells are open, its band, its stack, and a
// bit for each of its cells that has two candidates.
const OPEN: u32 = 13;
const BAND: u32 = 11;
const STACK: u32 = 9;

/// The highest rating of a box in each lane. A box without a cell of two candidates counts as full.
#[inline(always)]
pub(super) fn rate_boxes<V: Vector>(grids: &[V; WORDS]) -> V {
    let (full, guards, digits) = (V::splat(FULL), V::splat(GUARDS), V::splat(DIGITS));
    let mut best = V::splat(0);
    for stack in 0..3 {
        let (mut open, mut pairs) = (V::splat(0), V::splat(0));
        for place in 0..9 {
            let cell = grids[word_index(stack, place)];
            let but_one = cell & (cell + full);
            let several = (but_one + full) & guards;
            let but_two = but_one & (but_one + full);
            open = open + several.shift_right(9);
            pairs = (pairs | (several & !(but_two + full))).shift_right(1);
        }
        open = open & !empty_fields(pairs);
        for band in 0..3 {
            let rating = (open.shift_right(band * FIELD) & digits).shift_left(OPEN)
                | V::splat(band << BAND | (stack as u32) << STACK)
                | (pairs.shift_right(band * FIELD) & digits);
            best = best.max(rating);
        }
    }
    best
}

/// A word of `grid`, with the candidates of the cell to guess in it, given the best box's rating.
#[inline(always)]
pub(super) fn choose(grid: &Grid, rating: u32) -> (usize, u32) {
    let (band, stack, pairs) = (rating >> BAND & 3, rating >> STACK & 3, rating & DIGITS);
    if pairs == 0 {
        return fewest_candidates(grid);
    }
    let index = word_index(stack as usize, pairs.trailing_zeros() as usize);
    (index, grid[index] & DIGITS << (band * FIELD))
}

/// The first open cell with the fewest candidates.
#[inline(always)]
fn fewest_candidates(grid: &Grid) -> (usize, u32) {
    let mut best = u32::MAX;
    for band in 0..3 {
        for (index, word) in grid.iter().enumerate() {
            // A decided cell wraps round to the highest key.
            let count = (word >> (band * FIELD) & DIGITS).count_ones().wrapping_sub(2);
            best = best.min(count << 16 | band << 8 | index as u32);
        }
    }
    let [index, band, ..] = best.to_le_bytes();
    (index.into(), grid[usize::from(index)] & DIGITS << (u32::from(band) * FIELD))
}
