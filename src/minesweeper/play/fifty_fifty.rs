//! Finds the 50/50s that are there already, and those that loom.
//!
//! A 50/50 is two sets of cells, one mined and the other clear, that no number could tell apart.
//! Its *flanks* are the cells whose numbers could: it arises when they are all mines. Two cells side
//! by side along the top edge, say, have the two cells to their left and the two to their right.
//!
//! Wherever one arises, half the games are lost whatever is played. Opening one of its cells or
//! flanks therefore costs less than its risk says: with `h` the chance of one way round, a cell that
//! is safe with chance `s` is as good as one with `s / (1 - h)`. A cell that is a mine only as part
//! of a 50/50 is as good as safe.

use itertools::Itertools;

use super::board_count::{BoardCount, BoardCounter, CountedPosition};
use super::knowledge::{Knowledge, Spot, Status};
use crate::count::Real;
use crate::minesweeper::around::Around;

/// A 50/50 with more unknown flanks than this is too unlikely to matter.
const MAX_MISSING: usize = 3;
/// A 50/50 that a rough guess makes less likely than this is not counted exactly.
const UNLIKELY: f64 = 0.004;

/// A cell of a shape: its rows and columns from the top left one, and the flanks around it.
type Corner = (isize, isize, Around);

/// A pair across, a pair down, and a square. None leaves the border around the board.
const SHAPES: [&[Corner]; 3] = [
    &[(0, 0, Around(0b0010_1001)), (0, 1, Around(0b1001_0100))],
    &[(0, 0, Around(0b0000_0111)), (1, 0, Around(0b1110_0000))],
    &[(0, 0, Around(1)), (0, 1, Around(1 << 2)), (1, 1, Around(1 << 7)), (1, 0, Around(1 << 5))],
];

#[derive(Default)]
struct FiftyFifty {
    /// Those of one set and of the other, by turns.
    cells: Vec<usize>,
    /// The flanks that are not known to be mines.
    missing: Vec<usize>,
}

#[derive(Default)]
pub(super) struct FiftyFifties {
    /// For each spot, `1 - h` multiplied over the 50/50s that it belongs to or flanks.
    pub(super) survival: Vec<f64>,
    supposed: Knowledge,
    board: BoardCount,
    /// The chances of those that lie wholly in the interior, which differ only by their numbers of
    /// cells and of missing flanks.
    interior_chances: Vec<([usize; 2], f64)>,
}

impl FiftyFifties {
    /// Fills [`survival`](Self::survival), unless it first finds a cell that is as good as safe.
    pub(super) fn find(
        &mut self,
        position: CountedPosition<'_>,
        counter: &mut BoardCounter,
    ) -> Option<usize> {
        let knowledge = position.knowledge;
        self.survival.clear();
        self.survival.resize(knowledge.grid.len(), 1.0);
        self.interior_chances.clear();
        let (mut pattern, mut chains) = (FiftyFifty::default(), chains(knowledge));
        for corner in knowledge.unknown_spots() {
            for shape in SHAPES {
                if pattern.take_shape(knowledge, corner, shape) {
                    chains.retain(|chain| chain.cells.iter().any(|at| !pattern.cells.contains(at)));
                    if let Some(spot) = self.weigh(&pattern, position, counter) {
                        return Some(spot);
                    }
                }
            }
        }
        chains.iter().find_map(|chain| self.weigh(chain, position, counter))
    }

    /// Takes one 50/50 into the survivals, unless it has a cell that is as good as safe.
    fn weigh(
        &mut self,
        pattern: &FiftyFifty,
        position: CountedPosition<'_>,
        counter: &mut BoardCounter,
    ) -> Option<usize> {
        let spots = pattern.cells.iter().chain(&pattern.missing);
        let is_interior = spots.clone().all(|&spot| position.knowledge.is_interior(spot));
        let sizes = [pattern.cells.len(), pattern.missing.len()];
        let known = self.interior_chances.iter().find(|known| is_interior && known.0 == sizes);
        let chance = known.map(|known| known.1).unwrap_or_else(|| {
            let chance = self.chance(pattern, position, counter);
            self.interior_chances.extend(is_interior.then_some((sizes, chance)));
            chance
        });
        spots.for_each(|&spot| self.survival[spot] *= 1.0 - chance);
        let is_free = |&spot: &usize| chance >= position.odds.risks[spot] * (1.0 - 1e-9);
        pattern.cells.iter().copied().find(is_free)
    }

    /// The chance that the flanks are mines and the 50/50 lies one given way round.
    fn chance(
        &mut self,
        pattern: &FiftyFifty,
        position: CountedPosition<'_>,
        counter: &mut BoardCounter,
    ) -> f64 {
        let CountedPosition { knowledge, odds, .. } = position;
        let risk = |&spot: &usize| odds.risks[spot];
        let lowest = pattern.cells.iter().map(risk).fold(1.0, f64::min);
        let rough = pattern.missing.iter().map(risk).product::<f64>() * lowest * (1.0 - lowest);
        if rough < UNLIKELY && !pattern.missing.is_empty() {
            return rough;
        }
        self.supposed.copy(knowledge);
        pattern.missing.iter().for_each(|&spot| self.supposed.settle(spot, true));
        pattern
            .cells
            .iter()
            .enumerate()
            .for_each(|(turn, &spot)| self.supposed.settle(spot, turn % 2 == 0));
        let extent = counter.part_counter.extent();
        let counted = counter.recount(position, &mut self.supposed, &mut self.board);
        counter.part_counter.truncate(extent);
        counted.map_or(0.0, |()| (self.board.layouts / odds.board.layouts).to_f64())
    }
}

impl FiftyFifty {
    /// Becomes `shape` with its top left cell at `first`, if its flanks may well all be mines there.
    #[inline]
    fn take_shape(&mut self, knowledge: &Knowledge, first: usize, shape: &[Corner]) -> bool {
        let corners = shape
            .iter()
            .map(|&(rows, cols, flanks)| (knowledge.grid.shifted(first, rows, cols), flanks.0));
        let (mut missing, mut is_ruled_out) = (0, false);
        for (spot, flanks) in corners.clone() {
            let Spot { status, unknown, clues, .. } = knowledge[spot];
            missing += usize::from(Around(unknown.0 & flanks).len());
            is_ruled_out |= (status != Status::Unknown) | (clues.0 & flanks != 0);
        }
        if is_ruled_out | (missing > MAX_MISSING) {
            return false;
        }
        self.cells.clear();
        self.missing.clear();
        for (spot, flanks) in corners {
            let unknown = Around(knowledge[spot].unknown.0 & flanks);
            self.cells.push(spot);
            self.missing.extend(unknown.map(|direction| knowledge.neighbour(spot, direction)));
        }
        true
    }
}

/// The 50/50s of any shape whose cells are linked by clues that need one mine of two.
fn chains(knowledge: &Knowledge) -> Vec<FiftyFifty> {
    let link = |&clue: &u32| knowledge.unknown_around(clue as usize).collect_array();
    let mut links: Vec<[usize; 2]> = knowledge.clues.iter().filter_map(link).collect();
    let mut fifty_fifties = Vec::new();
    while let Some(link) = links.pop() {
        let [one, other] = grow(link, &mut links);
        if one.len() != other.len() {
            continue;
        }
        let mut missing = flanks(knowledge, &one, &other);
        let is_seen = missing.iter().any(|&spot| knowledge[spot].status == Status::Open);
        missing.retain(|&spot| knowledge[spot].status == Status::Unknown);
        if !is_seen && missing.len() <= MAX_MISSING {
            let cells = one.into_iter().interleave(other).collect();
            fifty_fifties.push(FiftyFifty { cells, missing });
        }
    }
    fifty_fifties
}

/// The two sets of the chain that holds `first`. Its links are taken out of `links`.
fn grow(first: [usize; 2], links: &mut Vec<[usize; 2]>) -> [Vec<usize>; 2] {
    let (mut sets, mut waiting) = ([Vec::new(), Vec::new()], vec![(first[0], 0), (first[1], 1)]);
    while let Some((cell, set)) = waiting.pop() {
        if !sets[set].contains(&cell) {
            sets[set].push(cell);
            let linked = links.extract_if(.., |link| link.contains(&cell)).flatten();
            waiting.extend(linked.filter(|&next| next != cell).map(|next| (next, 1 - set)));
        }
    }
    sets
}

/// The other spots that touch more cells of one set than of the other.
fn flanks(knowledge: &Knowledge, one: &[usize], other: &[usize]) -> Vec<usize> {
    let around = |set: &[usize]| {
        set.iter().flat_map(|&cell| knowledge.grid.neighbours(cell)).sorted_unstable()
    };
    let unmatched =
        around(one).merge_join_by(around(other), Ord::cmp).filter(|pair| !pair.is_both());
    let spots = unmatched.map(|single| single.into_left()).dedup();
    spots.filter(|spot| !one.contains(spot) && !other.contains(spot)).collect()
}
