//! Plays games out on a known board, with most of their luck taken out.
//!
//! A guess is charged its risk, and given back what a mine cost it. That is a *control variate*: it
//! changes no expected value. Say the prospects are 0.6 and a guess has a risk of 0.2. If it is a
//! mine, the game scores 0.48 and not 0; if it is safe, the rest of the game scores 0.12 less.

use rustc_hash::FxHashMap;

use crate::limits::Limits;
use crate::minesweeper::field::Field;
use crate::minesweeper::play::best::Best;
use crate::minesweeper::play::book::{Book, first_cell, is_early};
use crate::minesweeper::play::effort::Budget;
use crate::minesweeper::play::knowledge::{Knowledge, Status};
use crate::minesweeper::play::network::Evaluator;
use crate::minesweeper::play::{Effort, Ground, Guess};
use crate::minesweeper::{Layout, Level, Rule};
use crate::random::Random;
use crate::{Error, Result};

/// Games of one level under one rule.
#[derive(Clone, Copy, Debug)]
pub struct Contest {
    pub(super) level: Level,
    pub(super) rule: Rule,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) spot: usize,
    pub(super) risk: f64,
    /// The chance of winning, if the endgame is solved.
    pub(super) exact: Option<f64>,
}

/// A player at one board after another, all of one level. It is shown only the cells that it opens.
pub(super) struct Table {
    pub(super) best: Best,
    contest: Contest,
    untouched: Knowledge,
    pub(super) field: Field,
    /// It grows by each early choice.
    pub(super) book: Book,
    /// The choices and the results on this board, by the keys of their positions. Different guesses
    /// often meet again.
    choices: FxHashMap<u64, Choice>,
    results: FxHashMap<u64, f64>,
}

impl Contest {
    /// # Errors
    ///
    /// If the rule leaves no room for the mines, or does not protect the first click.
    pub fn new(level: Level, rule: Rule) -> Result<Self> {
        if rule == Rule::Unprotected {
            return Err(Error::Invalid("a contest needs a safe first click".into()));
        }
        Layout::random(level, rule, first_cell(level, rule), 0).map(|_| Self { level, rule })
    }

    pub(super) fn board(self, seed: u64) -> Field {
        let Self { level, rule } = self;
        Layout::random(level, rule, first_cell(level, rule), seed).expect("the mines fit").field()
    }
}

impl Table {
    pub(super) fn new(contest: Contest, budget: Budget, evaluator: &'static Evaluator) -> Self {
        let (best, field) = (Best::new(budget, evaluator), contest.board(0));
        let untouched = Knowledge::new(contest.level.grid, contest.level.mines());
        let (book, choices, results) = Default::default();
        Self { best, contest, untouched, field, book, choices, results }
    }

    /// With a player that looks only one click ahead, for play-outs by the million.
    pub(super) fn hasty(contest: Contest, evaluator: &'static Evaluator) -> Self {
        Self::new(contest, Budget { finalists: &[], ..Effort::Low.budget() }, evaluator)
    }

    pub(super) fn lay(&mut self, field: Field) {
        self.field = field;
        self.choices.clear();
        self.results.clear();
    }

    /// Lays the board of `seed`, and gives the first position that needs a guess, if one does.
    pub(super) fn deal(&mut self, seed: u64) -> Option<Knowledge> {
        let (Contest { level, rule }, mut knowledge) = (self.contest, self.untouched.clone());
        self.lay(self.contest.board(seed));
        self.advance(&mut knowledge, level.grid.spot(first_cell(level, rule))).then_some(knowledge)
    }

    /// One of the boards that fit a position, all being equally likely. Each cell of the frontier is
    /// drawn by its odds, given those before it.
    pub(super) fn draw(&mut self, position: &Knowledge, random: &mut Random) -> Field {
        let mut knowledge = position.clone();
        loop {
            knowledge.propagate().expect("a cell is drawn only as its odds allow");
            knowledge.drop_finished_clues();
            let Some(&clue) = knowledge.clues.last() else { break };
            if self.best.prove(&mut knowledge) != Ok(true) {
                let spot =
                    knowledge.unknown_around(clue as usize).next().expect("it is unfinished");
                let risk = self.best.risk(&knowledge, spot);
                knowledge.settle(spot, random.fraction() < risk);
            }
        }
        let mut interior: Vec<_> = knowledge.unknown_spots().collect();
        let known = knowledge.grid.spots().filter(|&spot| knowledge[spot].status == Status::Mine);
        let drawn = random.shuffle_tail(&mut interior, knowledge.mines);
        Field::new(self.contest.level, known.chain(drawn.iter().copied()))
    }

    /// Each guess's mean result on the same boards, of which so many are drawn.
    pub(super) fn mean_results(
        &mut self,
        position: &Knowledge,
        guesses: &[Guess],
        boards: usize,
        random: &mut Random,
    ) -> Vec<f64> {
        let mut means = vec![0.0; guesses.len()];
        for _ in 0..boards {
            let field = self.draw(position, random);
            self.lay(field);
            for (mean, guess) in means.iter_mut().zip(guesses) {
                *mean += self.play_out(position, position.grid.spot(guess.cell), guess.risk)
                    / boards as f64;
            }
        }
        means
    }

    /// Opens `spot`, and all that can then be proved safe. Says whether a guess is next.
    pub(super) fn advance(&mut self, knowledge: &mut Knowledge, spot: usize) -> bool {
        let mut next = Some(spot);
        loop {
            if let Some(spot) = next {
                let Some(number) = self.field.number(spot) else { return false };
                knowledge.see(spot, number);
            } else if knowledge.unknown == 0 {
                return false;
            } else {
                knowledge.drop_finished_clues();
                match self.best.prove(knowledge) {
                    Ok(true) => {}
                    counted => return counted.is_ok(),
                }
            }
            knowledge.propagate().expect("the board is real");
            next = knowledge.pop_safe();
        }
    }

    /// Makes this position, which needs a guess, the one that the player has just counted.
    pub(super) fn consider(&mut self, knowledge: &mut Knowledge) {
        self.best.prove(knowledge).expect("it was counted before");
        self.best.survey(knowledge);
    }

    /// The guess in the position that was counted last.
    pub(super) fn choose(&mut self, knowledge: &Knowledge) -> Choice {
        if let Some(&spot) = self.book.get(&knowledge.key) {
            return Choice { spot, risk: self.best.risk(knowledge, spot), exact: None };
        }
        *self.choices.entry(knowledge.key).or_insert_with(|| {
            let advice = self.best.advise(knowledge, 1, Limits::default());
            let Guess { cell, risk, score, .. } = advice.guesses[0];
            let spot = knowledge.grid.spot(cell);
            let exact = matches!(advice.ground, Ground::Endgame { .. }).then_some(score);
            self.book
                .extend((is_early(knowledge) && exact.is_none()).then_some((knowledge.key, spot)));
            Choice { spot, risk, exact }
        })
    }

    /// An unbiased estimate of the chance of winning by opening `spot`, and then playing on.
    pub(super) fn play_out(&mut self, before: &Knowledge, spot: usize, risk: f64) -> f64 {
        let prospects = self.prospects(before);
        let mut knowledge = before.clone();
        let result = match self.advance(&mut knowledge, spot) {
            true => self.play_on(&knowledge),
            false if knowledge.unknown == 0 => 1.0,
            // It was a mine, or once in a great many games the frontier is too wide to count.
            false => prospects,
        };
        result - risk * prospects
    }

    /// The same, from the position that was counted last.
    pub(super) fn play_on(&mut self, knowledge: &Knowledge) -> f64 {
        if let Some(&result) = self.results.get(&knowledge.key) {
            return result;
        }
        let Choice { spot, risk, exact } = self.choose(knowledge);
        let result = exact.unwrap_or_else(|| self.play_out(knowledge, spot, risk));
        self.results.insert(knowledge.key, result);
        result
    }

    /// Roughly the chance of winning a game that needs a guess, if the guess is safe.
    pub(super) fn prospects(&self, knowledge: &Knowledge) -> f64 {
        let density = |level: Level| level.mines() as f64 / level.cells() as f64;
        let hardness = (density(self.contest.level) / density(Level::EXPERT)).powi(3);
        let left = knowledge.unknown as f64 / Level::EXPERT.cells() as f64;
        (1.0 - (0.25 + 0.3 * left) * hardness).max(0.0)
    }
}
