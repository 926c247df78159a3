//! Writes the [opening book](crate::minesweeper::play::book).
//!
//! A position's share of the play-outs is its share of the games. Their mean results are weighed
//! against the look-ahead's scores by the precision of each, so a rare position keeps the
//! look-ahead's choice unless its few play-outs are far from agreeing.

use itertools::{Itertools, izip};

use super::playout::{Contest, Table};
use crate::limits::Limits;
use crate::minesweeper::field::Field;
use crate::minesweeper::play::book::{first_cell, is_early};
use crate::minesweeper::play::knowledge::{Knowledge, Status};
use crate::minesweeper::play::network::Evaluator;
use crate::minesweeper::play::{Effort, Ground, Guess};
use crate::random::{Random, seeded};

/// A position is in the book if so many of the boards lead to it.
const BOARDS: u64 = 100_000;
const MIN_BOARDS: usize = 50;
/// Far from the seeds that win rates are reported on.
const FIRST_SEED: u64 = 5_000_000_000_000;
/// The most guesses that are played out, and the least score of one.
const PLACES: usize = 5;
const MIN_SCORE: f64 = 0.99;
/// One look-ahead is as precise as about so many play-outs.
const LOOK_WORTH: f64 = 5000.0;

struct Author {
    contest: Contest,
    judge: Table,
    player: Table,
    playouts: usize,
    random: Random,
    text: String,
}

impl Contest {
    /// The book's lines. A position that came up in every game would get so many `playouts` of each guess.
    pub fn book(self, playouts: usize) -> String {
        let judge = Table::new(self, Effort::High.budget(), Evaluator::trained());
        let player = Table::hasty(self, Evaluator::trained());
        let (random, text) = (seeded(FIRST_SEED), String::new());
        let mut author = Author { contest: self, judge, player, playouts, random, text };
        let boards = (FIRST_SEED..FIRST_SEED + BOARDS).map(|seed| self.board(seed)).collect();
        let first = self.level.grid.spot(first_cell(self.level, self.rule));
        author.follow(&Knowledge::new(self.level.grid, self.level.mines()), first, boards);
        author.text
    }
}

impl Author {
    /// Opens `spot` on each of `boards`, and writes of the common positions that result.
    fn follow(&mut self, before: &Knowledge, spot: usize, boards: Vec<Field>) {
        let mut groups: Vec<(Knowledge, Vec<Field>)> = Vec::new();
        for board in boards {
            let mut after = before.clone();
            self.judge.lay(board.clone());
            if self.judge.advance(&mut after, spot) && is_early(&after) {
                match groups.iter_mut().find(|(known, _)| known.key == after.key) {
                    Some((_, boards)) => boards.push(board),
                    None => groups.push((after, vec![board])),
                }
            }
        }
        for (mut knowledge, boards) in
            groups.into_iter().filter(|group| group.1.len() >= MIN_BOARDS)
        {
            let guess = self.choose(&mut knowledge, self.playouts * boards.len() / BOARDS as usize);
            self.write(&knowledge, &boards[0], guess);
            self.follow(&knowledge, knowledge.grid.spot(guess.cell), boards);
        }
    }

    fn choose(&mut self, knowledge: &mut Knowledge, playouts: usize) -> Guess {
        self.judge.consider(knowledge);
        let advice = self.judge.best.advise(knowledge, PLACES, Limits::default());
        let close =
            advice.guesses.iter().copied().filter(|guess| guess.score >= MIN_SCORE).collect_vec();
        if advice.ground != Ground::LookAhead || close.len() < 2 || playouts == 0 {
            return advice.guesses[0];
        }
        let results = self.player.mean_results(knowledge, &close, playouts, &mut self.random);
        let scale = self.player.prospects(knowledge) * (1.0 - close[0].risk);
        let belief = |(guess, result): &(Guess, f64)| {
            LOOK_WORTH * scale * guess.score + playouts as f64 * result
        };
        izip!(close, results)
            .max_by(|one, other| belief(one).total_cmp(&belief(other)))
            .expect("there are two")
            .0
    }

    fn write(&mut self, knowledge: &Knowledge, board: &Field, guess: Guess) {
        let Contest { level, rule } = self.contest;
        let first = level.grid.spot(first_cell(level, rule));
        let open = level.grid.spots().filter(|&spot| knowledge[spot].status == Status::Open);
        let clues = open
            .sorted_by_key(|&spot| spot != first)
            .filter_map(|spot| Some(format!("{}={}", level.grid.cell(spot), board.number(spot)?)));
        self.text += &format!("{level} {} {}\n", clues.format(" "), guess.cell);
    }
}
