//! Sums a position up in a few numbers, for the [networks](super::network).
//!
//! A summary lies between 0 and 1 on a board of any size, so a network that has seen only the standard
//! levels meets nothing strange on others. A board that is sparser than any of them is summed up as
//! if it were not, and what the networks then say is scaled down to match.

use super::board_count::CountedPosition;
use super::knowledge::Knowledge;
use super::part_count::PartCounter;

pub(super) const SUMMARY: usize = 30;
pub(super) const DOUBTS: usize = 12;

/// With more safe cells than this to open, there is no trouble in sight.
const FEW_SAFE: usize = 5;

/// The standard levels are never sparser than this while so many cells are unknown.
const SPARSEST: (f32, usize) = (0.11, 100);

/// The kinds of cell that [`kind_of`] does not number by their neighbours.
const BESIDE_SAFE: usize = 0;
const DEAD: usize = 1;
const INTERIOR: usize = 10;
/// Cells at even odds count here too.
const EVEN: usize = 11;

pub(super) struct Outlook {
    pub(super) summary: [f32; SUMMARY],
    /// The sum of the variances of each kind of unknown cell. Doubt that is walled in tends to end
    /// in a guess, and doubt that is open to the interior does not.
    pub(super) doubts: [f32; DOUBTS],
    /// What to multiply the networks' outputs by. It is 1 unless the board is sparse. With a safe cell
    /// to open, trouble then takes several mines, and so falls faster than the density.
    pub(super) scale: f32,
    /// Whether the game goes on, with few safe cells to open or none.
    pub(super) is_troubled: bool,
}

/// The guesses that a position offers, one for each class of cells, less the dead and the pockets.
struct Options {
    /// The two lowest risks.
    risks: [f32; 2],
    /// That of the safest.
    promise: Promise,
    /// The lowest sum of a risk and a charge for being unlikely to make progress.
    cost: f32,
    /// A count of those that are safer than average, in which the safest count the most.
    good: f32,
}

/// The safe cells that have something to show.
struct Safe {
    count: usize,
    /// Roughly the chance that none of them proves another safe.
    stall: f32,
    /// How many cells of the frontier they touch, with repeats.
    frontier: u32,
    /// The sum of their [`Promise::excess`].
    excess: f32,
    /// The fewest unknown neighbours that one has.
    fewest: u8,
}

/// What opening a cell may bring.
#[derive(Clone, Copy)]
pub(super) struct Promise {
    /// Roughly the chance that it shows its lowest number, which proves other cells safe.
    pub(super) progress: f32,
    /// How many more mines than the fewest possible its neighbours on the frontier are expected to hold.
    pub(super) excess: f32,
}

impl Outlook {
    /// All that the position's count is sure of must have been settled.
    pub(super) fn of(position: CountedPosition<'_>, part_counter: &PartCounter) -> Self {
        let (knowledge, board) = (position.knowledge, &position.odds.board);
        let (unknown, interior) = (knowledge.unknown as f32, board.interior as f32);
        let density = knowledge.mines as f32 / unknown.max(1.0);
        let interior_risk = board.interior_risk as f32;
        let (mut doubts, mut options) = ([0.0; DOUBTS], Options::new(interior_risk));
        for &(class, risk) in board.risks.iter().filter(|&&(_, risk)| 0.0 < risk && risk < 1.0) {
            let (risk, mut offered) = (risk as f32, None);
            for spot in part_counter.class(class).iter().map(|&cell| cell as usize) {
                let interior = knowledge.interior_around(spot);
                let is_dead = interior == 0 && knowledge.is_plainly_dead(spot);
                doubts[kind_of(knowledge, spot, interior, is_dead)] += risk * (1.0 - risk);
                doubts[EVEN] += if risk == 0.5 { 0.25 } else { 0.0 };
                if !is_dead && offered.is_none_or(|(_, fewest)| interior < fewest) {
                    offered = Some((spot, interior));
                }
            }
            if let Some((spot, _)) = offered.filter(|&(spot, _)| !position.pockets.contains(spot)) {
                options.offer(risk, density, || Promise::of(position, spot));
            }
        }
        doubts[INTERIOR] = interior * interior_risk * (1.0 - interior_risk);

        let safe = Safe::of(position);
        let stuck = f32::from(safe.count == 0 && knowledge.unknown > 0);
        let per_safe = if safe.count == 0 { 0.0 } else { 1.0 / safe.count as f32 };
        let is_large = knowledge.unknown > SPARSEST.1;
        let scale = if is_large { (density / SPARSEST.0).clamp(1e-6, 1.0) } else { 1.0 };
        let [risk, second_risk] = options.risks.map(|risk| (risk / scale).min(0.5));
        let cost = options.cost + (risk - options.risks[0]);
        let summary = [
            density / scale,
            if board.interior > 0 { interior_risk } else { density } / scale,
            fewness(unknown, 12.0),
            fewness(unknown, 100.0),
            f32::from(board.interior == 0),
            fewness(interior, 6.0),
            (interior / unknown.max(1.0)).min(1.0),
            fewness(board.layouts.rough_log2() as f32, 10.0),
            fewness((knowledge.grid.width * knowledge.grid.height) as f32 - unknown, 8.0),
            knowledge.untouched_corners() as f32 / 4.0,
            fewness(board.parts.len() as f32, 1.0),
            fewness(doubts[..INTERIOR].iter().sum(), 5.0),
            fewness(doubts[DEAD..=4].iter().sum(), 1.0),
            risk,
            second_risk,
            fewness(options.good, 1.0),
            stuck,
            stuck * risk,
            stuck * second_risk,
            stuck * cost,
            stuck * options.promise.progress,
            stuck * fewness(options.good, 1.0),
            per_safe,
            per_safe * fewness(options.good, 1.0),
            (1.0 - stuck) * safe.stall,
            (1.0 - stuck) * fewness(safe.frontier as f32, 2.0),
            (1.0 - stuck) * fewness(safe.fewest.into(), 2.0),
            (1.0 - stuck) * fewness(safe.excess, 0.5),
            (1.0 - stuck) * safe.stall * cost,
            stuck * fewness(options.promise.excess, 0.5),
        ];
        let scale = if safe.count == 0 { scale } else { (scale * scale) * (scale * scale) };
        Self {
            summary,
            doubts,
            scale,
            is_troubled: knowledge.unknown > 0 && safe.count <= FEW_SAFE,
        }
    }
}

/// Falls from 1 to 0 as `count` grows, and is a half at `middle`.
#[inline]
pub(super) fn fewness(count: f32, middle: f32) -> f32 {
    middle / (middle + count)
}

/// The place among the doubts of a frontier cell that has so many `interior` neighbours.
#[inline]
fn kind_of(knowledge: &Knowledge, spot: usize, interior: u8, is_dead: bool) -> usize {
    /// By the interior neighbours, and then by all the unknown ones.
    const KINDS: [[u8; 9]; 3] =
        [[2, 2, 2, 3, 4, 4, 4, 4, 4], [5, 5, 5, 5, 6, 7, 7, 7, 7], [8, 8, 8, 8, 8, 8, 9, 9, 9]];
    if knowledge.touches_safe(spot) {
        BESIDE_SAFE
    } else if is_dead {
        DEAD
    } else {
        let row = KINDS[usize::from(interior.div_ceil(2).min(2))];
        row[usize::from(knowledge[spot].unknown.len())].into()
    }
}

impl Promise {
    #[inline]
    pub(super) fn of(
        CountedPosition { knowledge, odds, .. }: CountedPosition<'_>,
        spot: usize,
    ) -> Self {
        let fewest = *knowledge.numbers(spot).start() as i8 + knowledge[spot].need;
        let (mut clear, mut excess) = (1.0, -f32::from(fewest));
        for near in knowledge.unknown_around(spot) {
            let (risk, is_interior) = (odds.risks[near] as f32, knowledge.is_interior(near));
            clear *= 1.0 - risk * f32::from(is_interior);
            excess += risk * f32::from(!is_interior);
        }
        let excess = excess.max(0.0);
        Self { progress: clear / (1.0 + 0.5 * excess * (1.0 + excess)), excess }
    }
}

impl Options {
    /// What a sure lack of progress adds to a guess's cost.
    const STALLING: f32 = 0.15;

    fn new(interior_risk: f32) -> Self {
        let risk = interior_risk.min(0.5);
        let promise = Promise { progress: 0.3, excess: 0.0 };
        Self { risks: [risk; 2], promise, cost: risk + 0.6 * Self::STALLING, good: 0.0 }
    }

    #[inline]
    fn offer(&mut self, risk: f32, density: f32, promise: impl FnOnce() -> Promise) {
        let advantage = (1.0 - risk / density).max(0.0);
        self.good += advantage * advantage;
        self.risks[1] = self.risks[1].min(risk.max(self.risks[0]));
        if risk < self.cost {
            let promise = promise();
            self.cost = self.cost.min(risk + (1.0 - promise.progress) * Self::STALLING);
            if risk < self.risks[0] {
                (self.risks[0], self.promise) = (risk, promise);
            }
        }
    }
}

impl Safe {
    fn of(position: CountedPosition<'_>) -> Self {
        let knowledge = position.knowledge;
        let mut safe = Self { count: 0, stall: 1.0, frontier: 0, excess: 0.0, fewest: 8 };
        for spot in knowledge.telling_safe() {
            let (all, interior) = (knowledge[spot].unknown.len(), knowledge.interior_around(spot));
            let Promise { progress, excess } = Promise::of(position, spot);
            safe.count += 1;
            safe.stall *= 1.0 - 0.9 * progress;
            safe.excess += excess;
            safe.frontier += u32::from(all - interior);
            safe.fewest = safe.fewest.min(all);
        }
        safe
    }
}
