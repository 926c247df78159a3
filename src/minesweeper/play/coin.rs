//! Finds the 50/50s that are there already, and those that loom.
//!
//! A *coin* is two sets of cells, one mined and the other clear, that no number could tell apart if
//! its *flanks* were all mines. Wherever that is so, half the games are lost whatever is played.
//! Opening one of its cells or flanks therefore costs less than its risk says: with `h` the chance
//! of one way round, a cell that is safe with chance `s` is as good as one with `s / (1 - h)`.
//! A cell that is a mine only as part of a coin is as good as safe.

use super::knowledge::{Knowledge, Status};
use super::survey::{Odds, Survey, Surveyor};
use crate::count::Real;

/// A coin with more unknown flanks than this is too unlikely to matter.
const MOST_MISSING: usize = 3;
/// A coin that a rough guess makes less likely than this is not counted exactly.
const UNLIKELY: f64 = 0.004;

/// Rows and columns from a coin's top left cell.
type Offset = (isize, isize);

struct Shape {
    mined: &'static [Offset],
    clear: &'static [Offset],
    flanks: &'static [Offset],
}

const SHAPES: [Shape; 3] = [
    Shape {
        mined: &[(0, 0)],
        clear: &[(0, 1)],
        flanks: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    Shape {
        mined: &[(0, 0)],
        clear: &[(1, 0)],
        flanks: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    Shape {
        mined: &[(0, 0), (1, 1)],
        clear: &[(0, 1), (1, 0)],
        flanks: &[(-1, -1), (-1, 2), (2, -1), (2, 2)],
    },
];

#[derive(Default)]
pub(super) struct Coins {
    /// For each spot, `1 - h` multiplied over the coins that it belongs to or flanks.
    pub(super) spared: Vec<f64>,
    supposed: Knowledge,
    survey: Survey,
}

impl Coins {
    /// Fills [`spared`](Self::spared), unless it first finds a cell that is as good as safe.
    pub(super) fn find(
        &mut self,
        knowledge: &Knowledge,
        odds: &Odds,
        surveyor: &mut Surveyor,
    ) -> Option<usize> {
        self.spared.clear();
        self.spared.resize(knowledge.grid.len(), 1.0);
        for (corner, shape) in
            knowledge.unknown_spots().flat_map(|spot| SHAPES.iter().map(move |shape| (spot, shape)))
        {
            let coin = Coin { knowledge, corner, shape };
            if !coin.looms() {
                continue;
            }
            let chance = self.chance(&coin, odds, surveyor);
            if let Some(spot) = coin.cells().find(|&spot| chance >= odds.risks[spot] * (1.0 - 1e-9))
            {
                return Some(spot);
            }
            coin.cells().chain(coin.missing()).for_each(|spot| self.spared[spot] *= 1.0 - chance);
        }
        None
    }

    /// The chance that the flanks are mines and the coin lies one given way round.
    fn chance(&mut self, coin: &Coin<'_>, odds: &Odds, surveyor: &mut Surveyor) -> f64 {
        let lowest = coin.cells().map(|spot| odds.risks[spot]).fold(1.0, f64::min);
        let rough =
            coin.missing().map(|spot| odds.risks[spot]).product::<f64>() * lowest * (1.0 - lowest);
        if rough < UNLIKELY && coin.missing().next().is_some() {
            return rough;
        }
        self.supposed.copy(coin.knowledge);
        coin.missing()
            .chain(coin.spots(coin.shape.mined))
            .for_each(|spot| self.supposed.settle(spot, true));
        coin.spots(coin.shape.clear).for_each(|spot| self.supposed.settle(spot, false));
        let extent = surveyor.atlas.extent();
        let counted =
            surveyor.recount((coin.knowledge, &odds.survey), &mut self.supposed, &mut self.survey);
        surveyor.atlas.truncate(extent);
        counted.map_or(0.0, |()| (self.survey.layouts / odds.survey.layouts).to_f64())
    }
}

struct Coin<'a> {
    knowledge: &'a Knowledge,
    corner: usize,
    shape: &'static Shape,
}

impl Coin<'_> {
    /// No offset of a flank leaves the border, so long as the coin's own cells are on the board.
    fn spots(&self, offsets: &'static [Offset]) -> impl Iterator<Item = usize> {
        offsets.iter().map(|&(rows, cols)| self.knowledge.grid.shifted(self.corner, rows, cols))
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        self.spots(self.shape.mined).chain(self.spots(self.shape.clear))
    }

    /// The flanks that are not known to be mines.
    fn missing(&self) -> impl Iterator<Item = usize> {
        self.spots(self.shape.flanks).filter(|&spot| self.knowledge[spot].status == Status::Unknown)
    }

    fn looms(&self) -> bool {
        let status = |spot: usize| self.knowledge[spot].status;
        self.cells().all(|spot| status(spot) == Status::Unknown)
            && self.missing().count() <= MOST_MISSING
            && self.spots(self.shape.flanks).all(|spot| status(spot) != Status::Open)
    }
}
