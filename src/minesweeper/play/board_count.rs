//! The exact chance of a mine in every unknown cell: the frontier's parts, joined by the mine total.

use super::knowledge::{Impossible, Knowledge};
use super::part_count::{Extent, Part, PartCounter, Uncounted};
use super::pockets::Pockets;
use crate::count::{Real, Wide};

/// With no more frontier cells than this and no weight below `LIGHTEST`, no product can overflow or
/// round to zero. So a risk of 0 is a proof.
const MAX_FRONTIER: usize = 400;
const LIGHTEST: f64 = 1e-170;

impl From<Impossible> for Uncounted {
    fn from(_: Impossible) -> Self {
        Self::Impossible
    }
}

/// The count of one position. Its parts are stored in the [`PartCounter`].
#[derive(Default)]
pub(super) struct BoardCount {
    pub(super) parts: Vec<Part>,
    /// How many unknown cells touch no clue.
    pub(super) interior: usize,
    /// How many layouts fit the position.
    pub(super) layouts: Wide,
    /// Each class of the frontier, and its chance of a mine. Only [`BoardCounter::weigh`] sets it.
    pub(super) risks: Vec<(u32, f64)>,
    /// Likewise. It is 1 if there is no interior.
    pub(super) interior_risk: f64,
}

/// A count, with the risks laid out by spot.
#[derive(Default)]
pub(super) struct Odds {
    pub(super) board: BoardCount,
    /// Only the entries of unknown cells mean anything.
    pub(super) risks: Vec<f64>,
}

impl Odds {
    pub(super) fn spread(&mut self, part_counter: &PartCounter, knowledge: &Knowledge) {
        self.risks.clear();
        self.risks.resize(knowledge.grid.len(), self.board.interior_risk);
        for &(class, risk) in &self.board.risks {
            part_counter.class(class).iter().for_each(|&cell| self.risks[cell as usize] = risk);
        }
    }
}

/// A position, its odds, and the pockets of the real position that it is or comes from.
#[derive(Clone, Copy)]
pub(super) struct CountedPosition<'a> {
    pub(super) knowledge: &'a Knowledge,
    pub(super) odds: &'a Odds,
    pub(super) pockets: &'a Pockets,
}

/// Counts whole positions, by convolving the counts of their parts with those of the interior.
#[derive(Default)]
pub(super) struct BoardCounter {
    pub(super) part_counter: PartCounter,
    factorials: Vec<Wide>,
    /// The mines that the last count's parts leave, when each has its fewest.
    spare: usize,
    /// Rows, end to end. Entry `j` of row `i` weighs the ways to fill the interior and the first `i`
    /// parts, when the other parts hold `j` mines more than their fewest.
    rows: Vec<f64>,
    later: Vec<f64>,
    scratch: Vec<f64>,
}

impl BoardCounter {
    /// Counts a position from nothing, and forgets all earlier counts.
    pub(super) fn count(
        &mut self,
        knowledge: &Knowledge,
        board: &mut BoardCount,
    ) -> Result<(), Uncounted> {
        self.part_counter.truncate(Extent::default());
        self.part_counter.begin_round(knowledge);
        board.parts.clear();
        for &clue in &knowledge.clues {
            self.sweep_from(clue, knowledge, board)?;
        }
        self.join(knowledge, board)
    }

    /// Propagates and counts a position that adds to a counted one, sweeping only the parts that changed.
    pub(super) fn recount(
        &mut self,
        CountedPosition { knowledge: before, odds, .. }: CountedPosition<'_>,
        knowledge: &mut Knowledge,
        board: &mut BoardCount,
    ) -> Result<(), Uncounted> {
        knowledge.propagate()?;
        self.part_counter.begin_round(knowledge);
        board.parts.clear();
        for &clue in &knowledge.clues[before.clues.len()..] {
            self.sweep_from(clue, knowledge, board)?;
        }
        for part in &odds.board.parts {
            let clues = self.part_counter.clues(part);
            let is_same =
                |&clue: &u32| before[clue as usize].unknown == knowledge[clue as usize].unknown;
            if !self.part_counter.has_swept(clues[0]) && clues.iter().all(is_same) {
                board.parts.push(part.clone());
                continue;
            }
            for at in (0..clues.len()).rev() {
                self.sweep_from(self.part_counter.clues(part)[at], knowledge, board)?;
            }
        }
        self.join(knowledge, board)
    }

    #[inline]
    fn sweep_from(
        &mut self,
        clue: u32,
        knowledge: &Knowledge,
        board: &mut BoardCount,
    ) -> Result<(), Uncounted> {
        if !self.part_counter.has_swept(clue) && !knowledge[clue as usize].unknown.is_empty() {
            board.parts.push(self.part_counter.sweep(knowledge, clue)?);
        }
        Ok(())
    }

    fn join(&mut self, knowledge: &Knowledge, board: &mut BoardCount) -> Result<(), Uncounted> {
        let (mut frontier, mut fewest, mut row) = (0, 0, 1);
        for part in &board.parts {
            frontier += self.part_counter.cells(part).len();
            fewest += part.fewest;
            row += self.part_counter.counts(part).len() - 1;
        }
        if frontier > MAX_FRONTIER {
            return Err(Uncounted::TooWide);
        }
        board.interior = knowledge.unknown - frontier;
        self.spare = knowledge.mines.checked_sub(fewest).ok_or(Uncounted::Impossible)?;
        let scale = self.fill_interior(board.interior, row)?;

        for part in &board.parts {
            let (counts, start) = (self.part_counter.counts(part), self.rows.len() - row);
            row -= counts.len() - 1;
            for at in start..start + row {
                self.rows.push(dot(counts, &self.rows[at..]));
            }
        }
        board.layouts = scale * Wide::from(self.rows[self.rows.len() - 1]);
        if board.layouts.is_zero() { Err(Uncounted::Impossible) } else { Ok(()) }
    }

    /// Makes the first row: the ways to put what is spare in the interior, as shares of the greatest,
    /// which it returns.
    fn fill_interior(&mut self, cells: usize, row: usize) -> Result<Wide, Uncounted> {
        let (fewest, most) = (self.spare.saturating_sub(row - 1), self.spare.min(cells));
        if fewest > most {
            return Err(Uncounted::Impossible);
        }
        let (peak, spare) = ((cells / 2).clamp(fewest, most), self.spare);
        let ratio = |mines: usize| mines as f64 / (cells - mines + 1) as f64;
        self.rows.clear();
        self.rows.resize(row, 0.0);
        self.rows[spare - peak] = 1.0;
        for mines in (fewest..peak).rev() {
            self.rows[spare - mines] =
                (self.rows[spare - mines - 1] * ratio(mines + 1)).max(LIGHTEST);
        }
        for mines in peak + 1..=most {
            self.rows[spare - mines] = (self.rows[spare - mines + 1] / ratio(mines)).max(LIGHTEST);
        }

        while self.factorials.len() <= cells {
            let next = Wide::from(self.factorials.len() as f64);
            self.factorials
                .push(self.factorials.last().map_or(Wide::from(1.0), |&last| last * next));
        }
        Ok(self.factorials[cells] / (self.factorials[peak] * self.factorials[cells - peak]))
    }

    /// Works out the risks of the position that was counted last.
    pub(super) fn weigh(&mut self, board: &mut BoardCount) {
        board.risks.clear();
        // The layouts of the parts after this one, by their mines beyond the fewest.
        self.later.clear();
        self.later.push(1.0);
        let mut end = self.rows.len() - 1;
        for part in board.parts.iter().rev() {
            let entries = self.part_counter.counts(part).len();
            end -= self.later.len() + entries - 1;
            self.scratch.clear();
            self.scratch.extend((end..end + entries).map(|at| dot(&self.later, &self.rows[at..])));
            self.part_counter
                .risks(part, &self.scratch, |class, risk| board.risks.push((class, risk)));

            self.scratch.clear();
            self.scratch.resize(self.later.len() + entries - 1, 0.0);
            for (shift, count) in self.part_counter.counts(part).iter().enumerate() {
                let sums = self.scratch[shift..].iter_mut();
                sums.zip(&self.later).for_each(|(sum, later)| *sum += later * count);
            }
            std::mem::swap(&mut self.later, &mut self.scratch);
        }

        let (mut mined, mut clear) = (0.0, 0.0);
        for ((count, weight), mines) in
            self.later.iter().zip(&self.rows).zip((0..=self.spare).rev())
        {
            mined += count * weight * mines as f64;
            clear += count * weight * board.interior.saturating_sub(mines) as f64;
        }
        board.interior_risk = if board.interior == 0 { 1.0 } else { mined.share(clear) };
    }

    /// Settles every cell that has a risk of 0 or 1 after [`weigh`](Self::weigh), and says
    /// whether there was one.
    pub(super) fn settle(&self, board: &BoardCount, knowledge: &mut Knowledge) -> bool {
        let (unknown, is_sure) = (knowledge.unknown, |risk| risk == 0.0 || risk == 1.0);
        for &(class, risk) in board.risks.iter().filter(|(_, risk)| is_sure(*risk)) {
            self.part_counter
                .class(class)
                .iter()
                .for_each(|&cell| knowledge.settle(cell as usize, risk == 1.0));
        }
        if board.interior > 0 && is_sure(board.interior_risk) {
            for spot in knowledge.grid.spots() {
                if knowledge.is_interior(spot) {
                    knowledge.settle(spot, board.interior_risk == 1.0);
                }
            }
        }
        knowledge.unknown < unknown
    }
}

#[inline]
fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).fold(0.0, |sum, (a, b)| sum + a * b)
}
