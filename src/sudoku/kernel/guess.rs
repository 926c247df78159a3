//! Chooses the candidate to try when propagation stalls.

use super::grid::{DIGITS, FIELD, Grid};

/// A word of `grid`, with the bits of the cell to guess in it.
#[inline(always)]
pub(super) fn choose(grid: &Grid) -> (usize, u32) {
    let cells = (0..3).flat_map(|band| {
        grid.iter().enumerate().map(move |(index, word)| (index, word & DIGITS << (band * FIELD)))
    });
    cells.min_by_key(|(_, cell)| cell.count_ones().wrapping_sub(2)).expect("a grid has cells")
}
