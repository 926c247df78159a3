//! Scores a guess by expectimax search: each number that it could show is tried, and the positions
//! that result are evaluated and averaged by their chances.
//!
//! Say a cell is safe with chance 0.8. If so, it shows 1 three times in four, which leaves a position
//! valued at 1, and otherwise 2, which leaves one valued at 0.6. It scores 0.8 * (0.75 + 0.15) = 0.72.

use super::board_count::{BoardCounter, CountedPosition, Odds};
use super::candidates::{Breadth, Candidate, candidates};
use super::inputs::{self, OUTCOME};
use super::knowledge::Knowledge;
use super::network::{Evaluator, GUESS_AT, OUTCOME_AT, Units};
use super::outlook::{Outlook, SUMMARY};
use super::part_count::Uncounted;
use crate::count::Real;
use crate::limits::Limits;

/// Once the numbers that are left are this unlikely, they are not tried.
const NEGLIGIBLE: f64 = 0.004;
/// A guess is given up if it would fall short with every untried number worth this much over 1.
const OPTIMISM: f64 = 0.06;
/// Scores this close differ only by rounding: the guesses mirror each other.
const TIE: f64 = 1e-6;
/// A cell is dead if one number is this close to certain.
const CERTAIN: f64 = 1.0 - 1e-9;
/// How far a deeper look's verdict on a position replaces the network's.
const TRUST: f64 = 0.8;
/// After a number that is rarer than this, the look goes only one click further.
const RARE: f64 = 0.05;
/// The guesses that are tried after the first, and their share of the slack that it has.
const FOLLOW_UPS: Breadth = Breadth { margin: 0.85, frontier: 14, interior: 6 };
const FOLLOW_UP_SLACK: f64 = 0.4;

/// A guess, and what the look-ahead made of it.
#[derive(Clone, Copy)]
pub(super) struct ScoredGuess {
    pub(super) candidate: Candidate,
    /// The chance of winning, up to a factor that all guesses in the position share.
    pub(super) score: f64,
    /// The chance that the cell is safe and proves another one safe, leaving out its rarest numbers.
    pub(super) progress: Option<f64>,
}

impl ScoredGuess {
    pub(super) fn by_safety_alone(candidate: Candidate) -> Self {
        Self { candidate, score: candidate.safety, progress: None }
    }
}

/// A number that a guess could show, as the look-ahead saw it.
pub(super) struct Seen {
    /// Its chance, if the guess is safe.
    pub(super) share: f32,
    pub(super) inputs: [f32; OUTCOME],
    pub(super) is_troubled: bool,
    /// The trouble that the next click's score stands for, if the look went on.
    pub(super) deeper: Option<f32>,
}

/// The position whose guesses are being ranked.
#[derive(Clone, Copy)]
struct Root<'a> {
    position: CountedPosition<'a>,
    outlook: &'a Outlook,
    /// The sums of the gain's units, with only the position's summary.
    sums: &'a Units,
}

pub(super) struct Lookahead {
    evaluator: &'static Evaluator,
    /// A guess gets no first look if its hunch is this far short of what it would need.
    slack: f64,
    /// If there is one, it is given each outcome.
    pub(super) record: Option<Vec<Seen>>,
    supposed: Knowledge,
    odds: Odds,
    /// What judges the click after this one: all the shorter looks, shortest first.
    shorter: Vec<Self>,
}

/// How much of a ranking is wanted.
#[derive(Clone, Copy)]
pub(super) struct Shortlist {
    pub(super) places: usize,
    /// The least score that is of interest, as a share of the best.
    pub(super) margin: f64,
}

impl Shortlist {
    pub(super) const WINNER: Self = Self { places: 1, margin: 1.0 };
}

impl Lookahead {
    /// Looks `clicks` ahead, the first included.
    pub(super) fn new(clicks: usize, evaluator: &'static Evaluator, slack: f64) -> Self {
        Self {
            evaluator,
            slack,
            record: None,
            supposed: Knowledge::default(),
            odds: Odds::default(),
            shorter: (1..clicks)
                .map(|clicks| Self::new(clicks, evaluator, slack * FOLLOW_UP_SLACK))
                .collect(),
        }
    }

    /// The best of `candidates`, best first. Dead cells and mirror images are left out.
    pub(super) fn rank(
        &mut self,
        position: CountedPosition<'_>,
        counter: &mut BoardCounter,
        candidates: &[Candidate],
        shortlist: Shortlist,
        limits: Limits,
    ) -> Vec<ScoredGuess> {
        let outlook = &Outlook::of(position, &counter.part_counter);
        let root = Root { position, outlook, sums: &self.evaluator.gain.start(&outlook.summary) };
        let mut ranked: Vec<ScoredGuess> = Vec::new();
        let least = |ranked: &[ScoredGuess]| {
            ranked.first().map_or(0.0, |best| best.score * shortlist.margin)
        };
        for (hunch, candidate) in self.by_hunch(root, candidates) {
            let floor = ranked.get(shortlist.places - 1).map_or(least(&ranked), |last| last.score);
            if hunch + self.slack < floor {
                break;
            }
            let extent = counter.part_counter.extent();
            let scored = self.judge(root, counter, candidate, floor, limits);
            counter.part_counter.truncate(extent);
            if limits.reached() || counter.part_counter.work_left == Some(0) {
                break;
            }
            let Some(scored) = scored else { continue };
            if ranked.iter().all(|other| (other.score - scored.score).abs() > TIE) {
                ranked.insert(ranked.partition_point(|other| other.score > scored.score), scored);
                let least = least(&ranked);
                ranked.truncate(
                    ranked.partition_point(|other| other.score >= least).min(shortlist.places),
                );
            }
        }
        ranked
    }

    /// The `candidates` in the order to try them, each with a rough score. Those of a deeper look
    /// have earned their places already.
    fn by_hunch(&self, root: Root<'_>, candidates: &[Candidate]) -> Vec<(f64, Candidate)> {
        if !self.shorter.is_empty() || candidates.len() == 1 {
            return candidates.iter().map(|&candidate| (f64::INFINITY, candidate)).collect();
        }
        let network = &self.evaluator.hunch;
        let sums = network.start(&root.outlook.summary);
        let hunch = |&candidate: &Candidate| {
            let sums = network.add(sums, SUMMARY, &inputs::at_a_glance(root.position, candidate));
            (
                candidate.safety * f64::from(1.0 + root.outlook.scale * network.output(&sums)),
                candidate,
            )
        };
        let mut hunches: Vec<_> = candidates.iter().map(hunch).collect();
        hunches.sort_by(|one, other| other.0.total_cmp(&one.0));
        hunches
    }

    /// Gives `None` if the cell is dead or cannot be counted, or once it seems unable to beat `floor`.
    fn judge(
        &mut self,
        Root { position, outlook, sums }: Root<'_>,
        counter: &mut BoardCounter,
        candidate: Candidate,
        floor: f64,
        limits: Limits,
    ) -> Option<ScoredGuess> {
        let (evaluator, extent) = (self.evaluator, counter.part_counter.extent());
        // A cell that is proved safe gains nothing, since it would be opened anyway.
        let sums = (candidate.risk > 0.0)
            .then(|| evaluator.gain.add(*sums, GUESS_AT, &inputs::of_guess(position, candidate)));
        let (mut value, mut untried, mut progress) = (0.0, 1.0, 0.0);
        for number in position.knowledge.numbers(candidate.spot) {
            counter.part_counter.truncate(extent);
            self.supposed.copy(position.knowledge);
            self.supposed.see(candidate.spot, number);
            let chance = match counter.recount(position, &mut self.supposed, &mut self.odds.board) {
                Ok(()) => (self.odds.board.layouts / position.odds.board.layouts).to_f64(),
                Err(Uncounted::Impossible) => continue,
                Err(Uncounted::TooWide) => return None,
            };
            let share = chance / (1.0 - candidate.risk);
            if share > CERTAIN && candidate.risk > 0.0 {
                return None;
            }
            counter.weigh(&mut self.odds.board);
            let has_settled = counter.settle(&self.odds.board, &mut self.supposed);
            progress += chance * f64::from(!self.supposed.safe.is_empty());
            self.odds.spread(&counter.part_counter, &self.supposed);
            let after = CountedPosition { knowledge: &self.supposed, odds: &self.odds, ..position };
            let next = Outlook::of(after, &counter.part_counter);
            let inputs = inputs::of_outcome((position, outlook), (after, &next), share);
            let gain = |sums| {
                next.scale
                    * outlook.scale
                    * evaluator.gain.output(&evaluator.gain.add(sums, OUTCOME_AT, &inputs))
            };
            let (is_troubled, mut trouble, mut deeper) = (next.is_troubled, 0.0, None);
            if is_troubled {
                trouble = (next.scale * evaluator.trouble(&inputs[..SUMMARY])).into();
                deeper = self.look_on(position, counter, has_settled, share, limits);
                trouble += deeper.map_or(0.0, |deeper| TRUST * (deeper - trouble));
            }
            if let Some(record) = &mut self.record {
                let deeper = deeper.map(|trouble| trouble as f32);
                record.push(Seen { share: share as f32, inputs, is_troubled, deeper });
            }
            value += share * (1.0 + f64::from(sums.map_or(0.0, gain)) + trouble);
            untried -= share;
            if untried < NEGLIGIBLE {
                break;
            } else if candidate.safety * (value + untried * (1.0 + OPTIMISM)) <= floor {
                return None;
            }
        }
        let score = candidate.safety * value / (1.0 - untried);
        (score > floor).then_some(ScoredGuess { candidate, score, progress: Some(progress) })
    }

    /// The trouble in the supposed position, by the score of its best click, if the look goes on.
    /// That position has the chance `share`.
    fn look_on(
        &mut self,
        before: CountedPosition<'_>,
        counter: &mut BoardCounter,
        has_settled: bool,
        share: f64,
        limits: Limits,
    ) -> Option<f64> {
        if self.shorter.is_empty() {
            return None;
        }
        let knowledge = &mut self.supposed;
        let mut safe: Vec<usize> = knowledge.telling_safe().collect();
        if has_settled {
            counter.recount(before, knowledge, &mut self.odds.board).ok()?;
            counter.weigh(&mut self.odds.board);
            self.odds.spread(&counter.part_counter, knowledge);
        }
        safe.sort_by_key(|&spot| knowledge.interior_around(spot));
        knowledge.safe.clear();
        knowledge.safe.extend(safe.iter().skip(1).map(|&spot| spot as u32));

        let position = CountedPosition { knowledge, odds: &self.odds, ..before };
        let clicks = match safe.first() {
            Some(&spot) => vec![Candidate { spot, risk: 0.0, safety: 1.0 }],
            None => candidates(position, |_| 1.0, FOLLOW_UPS),
        };
        let looks = if share < RARE { &mut self.shorter[..1] } else { &mut self.shorter };
        Some(best_score(looks, position, counter, clicks, limits) - 1.0)
    }
}

/// The score that the last of `looks` gives to the click that the first picks.
fn best_score(
    looks: &mut [Lookahead],
    position: CountedPosition<'_>,
    counter: &mut BoardCounter,
    mut clicks: Vec<Candidate>,
    limits: Limits,
) -> f64 {
    // If all are dead, more guesses are sure to follow.
    let mut score = 0.8 * clicks[0].safety;
    let skipped = if clicks.len() == 1 { looks.len() - 1 } else { 0 };
    for look in &mut looks[skipped..] {
        let Some(best) = look.rank(position, counter, &clicks, Shortlist::WINNER, limits).pop()
        else {
            break;
        };
        (clicks, score) = (vec![best.candidate], best.score);
    }
    score
}
