//! The side of a game that cannot see the mines.

use std::time::Duration;

use super::best::Best;
use super::book::{self, Book, first_cell};
use super::decision::Decision;
use super::effort::Budget;
use super::knowledge::Knowledge;
use super::network::Evaluator;
use super::part_count::Uncounted;
use super::{paper, safest};
use crate::limits::Limits;
use crate::minesweeper::field::Clue;
use crate::minesweeper::prover::unsound;
use crate::minesweeper::{Level, Rule};
use crate::{Cell, Outcome, Result, Solver};

/// The most early positions that the player remembers.
const MAX_BOOK: usize = 100_000;

/// How to choose a guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Strategy {
    /// Looks ahead, heeds dead cells and 50/50s, and plays endgames perfectly.
    #[default]
    Best,
    /// Opens the cell with the exact lowest risk. It reasons on the chosen backend.
    Safest,
    /// Subtracts subsets, and estimates each group's risks separately, as in "A Minesweeper Solver
    /// Using Logic Inference, CSP and Sampling".
    Paper,
}

/// A click.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The cell that was opened.
    pub cell: Cell,
    /// The chance of a mine there, as the player believed it. It is 0 only if that was proved.
    pub risk: f64,
}

pub(super) struct Agent {
    strategy: Strategy,
    pub(super) move_limit: Option<Duration>,
    best: Best,
    level: Option<Level>,
    untouched: Knowledge,
    knowledge: Knowledge,
    /// This level's opening book, and the player's own answers to other early positions.
    book: Book,
}

impl Agent {
    pub(super) fn new(strategy: Strategy, budget: Budget) -> Self {
        let (untouched, knowledge, book) = Default::default();
        Self {
            strategy,
            move_limit: None,
            best: Best::new(budget, Evaluator::trained()),
            level: None,
            untouched,
            knowledge,
            book,
        }
    }

    pub(super) fn first_click(level: Level, rule: Rule) -> Move {
        let cell = first_cell(level, rule);
        let density = level.mines() as f64 / level.cells() as f64;
        Move { cell, risk: if rule == Rule::Unprotected { density } else { 0.0 } }
    }

    pub(super) fn begin(&mut self, level: Level) {
        if self.level.replace(level) != Some(level) {
            self.untouched = Knowledge::new(level.grid, level.mines());
            self.book = book::for_level(level);
        }
        self.knowledge.copy(&self.untouched);
    }

    /// The next click, given what the last one uncovered; `None` if the solver's limits are
    /// reached.
    pub(super) fn next(&mut self, clues: &[Clue], solver: &mut Solver) -> Result<Option<Move>> {
        clues.iter().for_each(|clue| self.knowledge.see(clue.spot as usize, clue.number));
        let (spot, risk) = loop {
            self.knowledge.propagate().map_err(|_| unsound())?;
            if let Some(spot) = self.knowledge.pop_safe() {
                break (spot, 0.0);
            }
            match self.decide_in_time(solver)? {
                None => return Ok(None),
                Some(Decision::Proved) => {}
                Some(Decision::Guess { spot, risk }) => break (spot, risk),
            }
        };
        Ok(Some(Move { cell: self.knowledge.grid.cell(spot), risk }))
    }

    fn decide_in_time(&mut self, solver: &mut Solver) -> Result<Option<Decision>> {
        let run = solver.limits();
        solver.set_limits(self.move_limit.map_or(run, |time| run.within(time)));
        self.knowledge.drop_finished_clues();
        let outcome = self.decide(solver);
        solver.set_limits(run);
        match outcome? {
            Outcome::Unsatisfiable => Err(unsound()),
            _ if run.reached() => Ok(None),
            Outcome::Satisfiable(decision) => Ok(Some(decision)),
            Outcome::Unknown => Ok(Some(self.blind_guess())),
        }
    }

    fn decide(&mut self, solver: &mut Solver) -> Result<Outcome<Decision>> {
        match self.strategy {
            Strategy::Paper => Ok(paper::decide(&mut self.knowledge, solver.limits())),
            Strategy::Safest => safest::decide(&mut self.knowledge, solver),
            Strategy::Best => match self.decide_best(solver.limits()) {
                Ok(decision) => Ok(Outcome::Satisfiable(decision)),
                Err(Uncounted::Impossible) => Ok(Outcome::Unsatisfiable),
                Err(Uncounted::TooWide) => safest::decide(&mut self.knowledge, solver),
            },
        }
    }

    fn decide_best(&mut self, limits: Limits) -> Result<Decision, Uncounted> {
        if self.best.prove(&mut self.knowledge)? {
            return Ok(Decision::Proved);
        }
        let (knowledge, is_early) = (&self.knowledge, book::is_early(&self.knowledge));
        if let Some(&spot) = self.book.get(&knowledge.key) {
            return Ok(Decision::Guess { spot, risk: self.best.risk(knowledge, spot) });
        }
        let guess = self.best.advise(knowledge, 1, limits).guesses[0];
        let spot = knowledge.grid.spot(guess.cell);
        if is_early && self.book.len() < MAX_BOOK && !limits.reached() {
            self.book.insert(knowledge.key, spot);
        }
        Ok(Decision::Guess { spot, risk: guess.risk })
    }

    /// With no time left to count: a cell beside the fewest clues, at the board's average risk.
    fn blind_guess(&self) -> Decision {
        let knowledge = &self.knowledge;
        let spot = knowledge.unknown_spots().min_by_key(|&spot| knowledge[spot].clues.len());
        Decision::Guess { spot: spot.expect("the game is not over"), risk: knowledge.density() }
    }
}
