//! Finds the guess that wins the most layouts of a region, with perfect play after it.
//!
//! A node of the search is the set of layouts that fit what has been seen. Opening a cell drops the
//! layouts with a mine there and splits the rest by its number. A cell that is safe in all of them
//! is opened without a choice, and one that can show only one number is never worth a guess.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::region::{MAX_CELLS, Region};
use crate::limits::Limits;
use crate::random::seeded;

/// How many cells are tallied together, which the compiler does with vectors.
const LANES: usize = 16;

/// For each cell, bit `n` if it shows `n` unknown mines, or nothing if it is a mine.
type Shown = [u16; LANES];

/// How many sets are solved between looks at the clock.
const CLOCK_INTERVAL: usize = 4096;

/// The search used up its work, or its time.
struct Exhausted;

/// A cell of the region, and how many of its layouts are won by opening it first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    pub(super) cell: usize,
    pub(super) wins: u32,
}

#[derive(Default)]
pub(super) struct Endgame {
    /// For each layout, `blocks` entries.
    shown: Vec<Shown>,
    blocks: usize,
    /// A set's key is the sum of its layouts' random keys.
    keys: Vec<u64>,
    /// The sets of the nodes on the current path, end to end.
    sets: Vec<u16>,
    /// Likewise their guesses: the layouts in which a cell is safe, and the cell.
    guesses: Vec<(u16, u8)>,
    /// For a set, a bound on its wins and whether it is exact.
    known: FxHashMap<u64, (u32, bool)>,
    work: usize,
    limits: Limits,
}

impl Endgame {
    /// The best opening, or `None` if finding it takes more `work`, which counts layouts looked at.
    /// Runners-up follow, as far as the work lasts. No cell may be safe in every layout.
    pub(super) fn rank(
        &mut self,
        region: &Region,
        places: usize,
        work: usize,
        limits: Limits,
    ) -> Option<Vec<Opening>> {
        self.load(region, work, limits);
        let all = 0..region.layouts.len();
        self.tally(all.clone());
        if self.guesses.is_empty() {
            // Every cell is dead, so one layout must be picked blindly. The safest cell fits the
            // most.
            let safety = |&cell: &usize| {
                region.layouts.iter().filter(|&layout| layout >> cell & 1 == 0).count()
            };
            return Some(vec![Opening {
                cell: (0..region.spots.len()).rev().max_by_key(safety)?,
                wins: 1,
            }]);
        }
        let mut openings = Vec::new();
        while openings.len() < places
            && let Ok((wins, Some(at))) = self.best_guess(all.clone(), 0, 0)
        {
            openings.push(Opening { cell: self.guesses.remove(at).1.into(), wins });
        }
        (!openings.is_empty()).then_some(openings)
    }

    /// How many layouts of the loaded region are won by opening `cell` first, if the work lasts.
    pub(super) fn wins_by(&mut self, cell: usize) -> Option<u32> {
        self.open(0..self.shown.len() / self.blocks, cell, 0).ok()
    }

    pub(super) fn load(&mut self, region: &Region, work: usize, limits: Limits) {
        (self.blocks, self.work, self.limits) = (region.spots.len().div_ceil(LANES), work, limits);
        self.shown.clear();
        self.shown.resize(region.layouts.len() * self.blocks, [0; LANES]);
        for (row, layout) in self.shown.chunks_mut(self.blocks).zip(&region.layouts) {
            for (cell, (shown, around)) in
                row.as_flattened_mut().iter_mut().zip(&region.neighbours).enumerate()
            {
                *shown = u16::from(layout >> cell & 1 == 0) << (layout & around).count_ones();
            }
        }
        if self.keys.len() < region.layouts.len() {
            let mut random = seeded(0);
            self.keys = (0..2 * region.layouts.len()).map(|_| random.word()).collect();
        }
        self.sets.clear();
        self.sets.extend((0..region.layouts.len()).map(|layout| layout as u16));
        self.guesses.clear();
        self.known.clear();
    }

    /// The wins of a set if they are above `floor`, and otherwise a bound that is no higher than
    /// it.
    fn wins(&mut self, set: Range<usize>, floor: u32) -> Result<u32, Exhausted> {
        let key = self.sets[set.clone()]
            .iter()
            .fold(0_u64, |key, &layout| key.wrapping_add(self.keys[usize::from(layout)]));
        match self.known.get(&key) {
            Some(&(wins, exact)) if exact || wins <= floor => return Ok(wins),
            _ => self.work = self.work.checked_sub(set.len() + 16).ok_or(Exhausted)?,
        }
        let first = self.guesses.len();
        let wins = match self.tally(set.clone()) {
            Some(safe) => self.open(set, safe, floor)?,
            None => self.best_guess(set, first, floor.max(1))?.0,
        };
        self.guesses.truncate(first);
        self.known.insert(key, (wins, wins > floor));
        if self.known.len().is_multiple_of(CLOCK_INTERVAL) && self.limits.reached() {
            return Err(Exhausted);
        }
        Ok(wins)
    }

    /// Gives a safe cell that is not dead. If there is none, pushes the guesses, safest first.
    fn tally(&mut self, set: Range<usize>) -> Option<usize> {
        let (mut guesses, mut len) = ([(0, 0); MAX_CELLS], 0);
        for block in 0..self.blocks {
            let (mut numbers, mut mines): (Shown, Shown) = Default::default();
            for &layout in &self.sets[set.clone()] {
                let shown = &self.shown[usize::from(layout) * self.blocks + block];
                for lane in 0..LANES {
                    numbers[lane] |= shown[lane];
                    mines[lane] += u16::from(shown[lane] == 0);
                }
            }
            let live = (0..LANES).fold(0_u32, |live, lane| {
                live | u32::from(numbers[lane] & numbers[lane].wrapping_sub(1) != 0) << lane
            });
            for lane in bits(live) {
                if mines[lane] == 0 {
                    return Some(block * LANES + lane);
                }
                guesses[len] = (set.len() as u16 - mines[lane], (block * LANES + lane) as u8);
                len += 1;
            }
        }
        guesses[..len]
            .sort_unstable_by_key(|&(safe, cell)| u32::from(!safe) << 8 | u32::from(cell));
        self.guesses.extend_from_slice(&guesses[..len]);
        None
    }

    /// Tries the guesses from `first` on, for the one that wins most, if that is above `floor`.
    fn best_guess(
        &mut self,
        set: Range<usize>,
        first: usize,
        floor: u32,
    ) -> Result<(u32, Option<usize>), Exhausted> {
        let (mut best, mut bound) = ((floor, None), 1);
        for at in first..self.guesses.len() {
            let (safe, cell) = self.guesses[at];
            if u32::from(safe) <= best.0 {
                bound = bound.max(safe.into());
                break;
            }
            let wins = self.open(set.clone(), cell.into(), best.0)?;
            bound = bound.max(wins);
            if wins > best.0 {
                best = (wins, Some(at));
            }
        }
        Ok((bound, best.1))
    }

    /// The wins after opening `cell`, or a bound as for [`wins`](Self::wins).
    fn open(&mut self, set: Range<usize>, cell: usize, floor: u32) -> Result<u32, Exhausted> {
        self.work = self.work.checked_sub(set.len()).ok_or(Exhausted)?;
        let (shown, row) = (self.shown.as_flattened(), self.blocks * LANES);
        // A mine sorts last, as the number 9.
        let number = |layout: u16| {
            (shown[usize::from(layout) * row + cell] | 1 << 9).trailing_zeros() as usize
        };
        let mut sizes = [0; 10];
        self.sets[set.clone()].iter().for_each(|&layout| sizes[number(layout)] += 1);
        let (base, mut ends) = (self.sets.len(), [0; 10]);
        ends.iter_mut().zip(sizes).fold(base, |start, (end, size)| {
            *end = start;
            start + size
        });
        self.sets.resize(base + set.len(), 0);
        for at in set.clone() {
            let (layout, end) = (self.sets[at], &mut ends[number(self.sets[at])]);
            self.sets[*end] = layout;
            *end += 1;
        }

        let mut bound = (set.len() - sizes[9]) as u32;
        let mut waiting =
            (0..9).fold(0, |waiting, number| waiting | u32::from(sizes[number] > 1) << number);
        // Small groups are cheap to solve, and what they lose makes the large ones easier to
        // refute.
        while let Some(number) =
            bits(waiting).min_by_key(|&number| sizes[number]).filter(|_| bound > floor)
        {
            waiting ^= 1 << number;
            bound -= sizes[number] as u32;
            bound +=
                self.wins(ends[number] - sizes[number]..ends[number], floor.saturating_sub(bound))?;
        }
        self.sets.truncate(base);
        Ok(bound)
    }
}

fn bits(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Instant;
    use crate::minesweeper::Level;
    use crate::minesweeper::play::knowledge::Knowledge;

    #[test]
    fn a_search_with_work_to_spare_stops_at_the_deadline() {
        let untouched = Knowledge::new(Level::new(4, 4, 4).unwrap().grid, 4);
        let region = Region::list(&untouched, untouched.unknown_spots().collect(), &[], 4, 1820);
        let rank = |limits| Endgame::default().rank(region.as_ref()?, 1, usize::MAX, limits);
        assert!(rank(Limits::default()).is_some());
        assert!(rank(Limits::until(Some(Instant::now()))).is_none());
    }
}
