//! The strongest strategy: perfect play wherever that is affordable, and a look-ahead elsewhere.

use super::advice::{Advice, Ground, Guess};
use super::board_count::{BoardCounter, CountedPosition, Odds};
use super::candidates::{Breadth, candidates};
use super::effort::{Budget, Effort};
use super::endgame::Endgame;
use super::fifty_fifty::FiftyFifties;
use super::knowledge::Knowledge;
use super::lookahead::{Lookahead, ScoredGuess, Shortlist};
use super::network::Evaluator;
use super::part_count::{Part, Uncounted};
use super::pockets::Pockets;
use super::region::{MAX_CELLS, Region};
use crate::count::Real;
use crate::limits::Instant;
use crate::limits::Limits;
use crate::minesweeper::Position;

/// The best guess, and three runners-up.
const PLACES: usize = 4;

/// Ranks the guesses as [`Strategy::Best`](super::Strategy::Best) does outside its opening book,
/// taking flags for mines.
///
/// On a very wide frontier it stops after a fixed amount of work, with the ranking so far.
///
/// There is no advice if a cell is safe or none is left, if the position is impossible or its
/// number of mines unknown, if its frontier is too wide to look ahead from, or if `deadline` comes
/// first.
///
/// ```
/// use deduce::Cell;
/// use deduce::minesweeper::{Effort, Ground, advise};
///
/// let advice = advise(&"2x2x1\n11\nHH".parse()?, Effort::Normal, None).unwrap();
/// assert_eq!(advice.ground, Ground::FiftyFifty);
/// assert_eq!((advice.guesses[0].cell, advice.guesses[0].risk), (Cell::new(1, 0), 0.5));
/// # Ok::<(), deduce::Error>(())
/// ```
pub fn advise(position: &Position, effort: Effort, deadline: Option<Instant>) -> Option<Advice> {
    advice_for(position, effort, Limits::until(deadline))
}

/// The best player's guesses, unless `limits` are reached first or its choice is a cell in doubt.
pub(crate) fn advice_for(position: &Position, effort: Effort, limits: Limits) -> Option<Advice> {
    let mut best = Best::new(effort.budget(), Evaluator::trained());
    best.counter.part_counter.work_left = Some(best.budget.advice_work);
    let mut knowledge = Knowledge::of(position, position.total()?);
    loop {
        knowledge.propagate().ok()?;
        if knowledge.pop_safe().is_some() || knowledge.unknown == 0 {
            return None;
        }
        knowledge.drop_finished_clues();
        if !best.prove(&mut knowledge).ok()? {
            let mut advice = best.advise(&knowledge, PLACES, limits);
            let is_usable = !limits.reached() && !position.is_in_doubt(advice.guesses[0].cell);
            advice.guesses.retain(|guess| !position.is_in_doubt(guess.cell));
            return is_usable.then_some(advice);
        }
    }
}

pub(super) struct Best {
    pub(super) budget: Budget,
    pub(super) counter: BoardCounter,
    pub(super) odds: Odds,
    pub(super) pockets: Pockets,
    pub(super) fifty_fifties: FiftyFifties,
    /// One click ahead, two, and three.
    pub(super) looks: [Lookahead; 3],
    endgame: Endgame,
}

impl Best {
    pub(super) fn new(budget: Budget, evaluator: &'static Evaluator) -> Self {
        let (counter, odds, pockets, fifty_fifties, endgame) = Default::default();
        let looks = [1, 2, 3].map(|clicks| Lookahead::new(clicks, evaluator, budget.slack));
        Self { budget, counter, odds, pockets, fifty_fifties, looks, endgame }
    }

    /// Counts the layouts, and settles every cell that they agree on. Says whether there was one.
    pub(super) fn prove(&mut self, knowledge: &mut Knowledge) -> Result<bool, Uncounted> {
        self.counter.count(knowledge, &mut self.odds.board)?;
        self.counter.weigh(&mut self.odds.board);
        Ok(self.counter.settle(&self.odds.board, knowledge))
    }

    /// Ranks up to `places` guesses. [`prove`](Self::prove) must have just found nothing.
    pub(super) fn advise(
        &mut self,
        knowledge: &Knowledge,
        places: usize,
        limits: Limits,
    ) -> Advice {
        self.survey(knowledge);
        if let Some(spot) = self.free_guess(knowledge) {
            let (cell, risk) = (knowledge.grid.cell(spot), self.odds.risks[spot]);
            let guesses = vec![Guess { cell, risk, score: 1.0 - risk, progress: None }];
            return Advice { ground: Ground::FiftyFifty, guesses };
        }
        self.play_perfectly(knowledge, places, limits)
            .unwrap_or_else(|| self.look_ahead(knowledge, places, limits))
    }

    /// The chance of a mine at `spot`, in the position that was counted last.
    pub(super) fn risk(&mut self, knowledge: &Knowledge, spot: usize) -> f64 {
        self.odds.spread(&self.counter.part_counter, knowledge);
        self.odds.risks[spot]
    }

    /// Lays out the risks and finds the pockets, as all ways to rank guesses need.
    pub(super) fn survey(&mut self, knowledge: &Knowledge) {
        self.odds.spread(&self.counter.part_counter, knowledge);
        self.pockets.find(knowledge);
    }

    /// A cell that is as good as safe. If there is none, the 50/50s have been weighed.
    pub(super) fn free_guess(&mut self, knowledge: &Knowledge) -> Option<usize> {
        let position = CountedPosition { knowledge, odds: &self.odds, pockets: &self.pockets };
        self.fifty_fifties.find(position, &mut self.counter)
    }

    /// The chance of winning by each of `spots`, if the endgame has at most so many `layouts`, and
    /// takes at most so much `work`.
    pub(super) fn exact_chances(
        &mut self,
        knowledge: &Knowledge,
        spots: &[usize],
        layouts: u16,
        work: usize,
    ) -> Option<Vec<f64>> {
        let region = self.whole_board(knowledge, layouts)?;
        self.endgame.load(&region, work, Limits::default());
        let chance = |spot: &usize| {
            let wins = self.endgame.wins_by(region.spots.iter().position(|own| own == spot)?)?;
            Some(f64::from(wins) / region.layouts.len() as f64)
        };
        spots.iter().map(chance).collect()
    }

    /// Sealed regions go first: each makes the whole endgame many times larger while it is there.
    fn play_perfectly(
        &mut self,
        knowledge: &Knowledge,
        places: usize,
        limits: Limits,
    ) -> Option<Advice> {
        for at in 0..self.odds.board.parts.len() {
            if let Some(region) = self.sealed_region(knowledge, &self.odds.board.parts[at])
                && let Some(guesses) = self.solve(knowledge, &region, places, limits)
            {
                let (cells, layouts) = (region.spots.len(), region.layouts.len());
                return Some(Advice { ground: Ground::SealedRegion { cells, layouts }, guesses });
            }
        }
        let region = self.whole_board(knowledge, self.budget.layouts)?;
        let guesses = self.solve(knowledge, &region, places, limits)?;
        Some(Advice { ground: Ground::Endgame { layouts: region.layouts.len() }, guesses })
    }

    /// The part as a region, if its number of mines is fixed and it touches no other unknown cell.
    fn sealed_region(&self, knowledge: &Knowledge, part: &Part) -> Option<Region> {
        let (part_counter, cells) =
            (&self.counter.part_counter, self.counter.part_counter.cells(part));
        let &[layouts] = part_counter.counts(part) else { return None };
        let mut around = cells.iter().flat_map(|&cell| knowledge.unknown_around(cell as usize));
        if cells.len() == knowledge.unknown
            || !is_small(cells.len(), layouts, self.budget.layouts)
            || !around.all(|spot| cells.contains(&(spot as u32)))
        {
            return None;
        }
        let spots = cells.iter().map(|&cell| cell as usize).collect();
        Region::list(knowledge, spots, part_counter.clues(part), part.fewest, layouts as usize)
    }

    fn whole_board(&self, knowledge: &Knowledge, most: u16) -> Option<Region> {
        let (part_counter, board) = (&self.counter.part_counter, &self.odds.board);
        let layouts = board.layouts.to_f64().round();
        if !is_small(knowledge.unknown, layouts, most) {
            return None;
        }
        let clues: Vec<u32> =
            board.parts.iter().flat_map(|part| part_counter.clues(part)).copied().collect();
        let spots = knowledge.unknown_spots().collect();
        Region::list(knowledge, spots, &clues, knowledge.mines, layouts as usize)
    }

    fn solve(
        &mut self,
        knowledge: &Knowledge,
        region: &Region,
        places: usize,
        limits: Limits,
    ) -> Option<Vec<Guess>> {
        let openings = self.endgame.rank(region, places, self.budget.work, limits)?;
        let guesses = openings.into_iter().map(|opening| Guess {
            cell: knowledge.grid.cell(region.spots[opening.cell]),
            risk: self.odds.risks[region.spots[opening.cell]],
            score: f64::from(opening.wins) / region.layouts.len() as f64,
            progress: None,
        });
        Some(guesses.collect())
    }

    /// Each look passes its best few guesses on to the next, which is deeper and dearer.
    fn look_ahead(&mut self, knowledge: &Knowledge, places: usize, limits: Limits) -> Advice {
        let finalists = self.budget.finalists;
        let shortlist = |round: usize| match finalists.get(round).unwrap_or(&Shortlist::WINNER) {
            &shortlist if places == 1 => shortlist,
            shortlist => Shortlist { places: shortlist.places.max(places), margin: 0.0 },
        };
        let mut ranked = self.first_look(knowledge, self.budget.breadth, shortlist(0), limits);
        let position = CountedPosition { knowledge, odds: &self.odds, pockets: &self.pockets };
        for round in 1..=finalists.len() {
            if ranked.len() > 1 {
                let candidates: Vec<_> = ranked.iter().map(|scored| scored.candidate).collect();
                let look = &mut self.looks[round];
                let deeper =
                    look.rank(position, &mut self.counter, &candidates, shortlist(round), limits);
                ranked = if deeper.is_empty() { ranked } else { deeper };
            }
        }
        let guesses = ranked.iter().take(places).map(|scored| Guess {
            cell: knowledge.grid.cell(scored.candidate.spot),
            risk: scored.candidate.risk,
            score: scored.score / ranked[0].score,
            progress: scored.progress,
        });
        Advice { ground: Ground::LookAhead, guesses: guesses.collect() }
    }

    /// If no candidate can be judged, the safest one stands alone.
    pub(super) fn first_look(
        &mut self,
        knowledge: &Knowledge,
        breadth: Breadth,
        shortlist: Shortlist,
        limits: Limits,
    ) -> Vec<ScoredGuess> {
        let position = CountedPosition { knowledge, odds: &self.odds, pockets: &self.pockets };
        let candidates = candidates(position, |spot| self.fifty_fifties.survival[spot], breadth);
        let ranked =
            self.looks[0].rank(position, &mut self.counter, &candidates, shortlist, limits);
        if ranked.is_empty() { vec![ScoredGuess::by_safety_alone(candidates[0])] } else { ranked }
    }
}

/// Whether a region of so many `cells` and `layouts` is small enough to list.
fn is_small(cells: usize, layouts: f64, most: u16) -> bool {
    cells <= MAX_CELLS && layouts <= most.into()
}
