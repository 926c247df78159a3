//! The search exercises, against a literal reading of their rules that copies whole boards.

use std::collections::{HashSet, VecDeque};
use std::time::Instant;

use deduce::Outcome;
use deduce::sudoku::search::{Search, Strategy};
use deduce::sudoku::{Grid, Shape};
use itertools::iproduct;
use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};

use crate::common::seeded;

const BLIND: [Strategy; 4] = [
    Strategy::BreadthFirst,
    Strategy::DepthFirst,
    Strategy::BreadthFirstPruning,
    Strategy::DepthFirstPruning,
];

/// The goal, and the numbers generated and expanded.
fn by_the_book(puzzle: &Grid, strategy: Strategy, repeat_check: bool) -> (Option<Grid>, u64, u64) {
    let prunes = matches!(strategy, Strategy::BreadthFirstPruning | Strategy::DepthFirstPruning);
    let take = match strategy {
        Strategy::BreadthFirst | Strategy::BreadthFirstPruning => VecDeque::pop_front,
        _ => VecDeque::pop_back,
    };
    let (shape, mut generated, mut expanded) = (puzzle.shape(), 0, 0);
    if puzzle.is_solved() {
        return (Some(puzzle.clone()), 0, 0);
    }
    let (mut queue, mut reached) = (VecDeque::from([puzzle.clone()]), HashSet::new());
    while let Some(board) = take(&mut queue) {
        expanded += 1;
        let blanks = shape.cells().filter(|&cell| board.get(cell).is_none());
        for (cell, value) in iproduct!(blanks, 1..=shape.side() as u8) {
            let mut child = board.clone();
            child.set(cell, value);
            generated += 1;
            if prunes && child.repeat().is_some() || repeat_check && !reached.insert(child.clone())
            {
                continue;
            }
            if child.is_solved() {
                return (Some(child), generated, expanded);
            }
            queue.push_back(child);
        }
    }
    (None, generated, expanded)
}

fn small() -> Shape {
    Shape::new(2, 2).unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn blind_searches_count_as_the_book_does(
        seed: u64,
        blanks in 0..=4u8,
        spoiled in proptest::option::of((0..16usize, 1..=4u8)),
    ) {
        let mut puzzle = Grid::random(small(), f64::from(blanks) / 16.0, seed)?;
        if let Some((index, value)) = spoiled {
            puzzle.set(small().cells().nth(index).unwrap(), value);
        }
        for (strategy, repeat_check) in iproduct!(BLIND, [true, false]) {
            let run = Search::new(strategy).repeat_check(repeat_check).run(&puzzle);
            prop_assert!(run.outcome != Outcome::Unknown);
            let found = (run.outcome.satisfiable(), run.generated, run.expanded);
            prop_assert_eq!(found, by_the_book(&puzzle, strategy, repeat_check));
        }
    }

    #[test]
    fn best_first_solves_sparse_puzzles(seed in any::<u64>(), width in 2..=3usize, height in 2..=3usize) {
        let puzzle = Grid::random(Shape::new(width, height)?, 0.65, seed)?;
        let goal = Search::new(Strategy::BestFirst).run(&puzzle).outcome.satisfiable().unwrap();
        prop_assert!(goal.is_solved());
        prop_assert!(puzzle.clues().all(|(cell, value)| goal.get(cell) == Some(value)));
    }
}

#[test]
fn best_first_fails_where_there_is_no_solution() {
    let puzzle: Grid = "12.....3...4....".parse().unwrap();
    assert_eq!(Search::new(Strategy::BestFirst).run(&puzzle).outcome, Outcome::Unsatisfiable);
}

#[test]
fn the_root_has_a_child_for_each_blank_and_value() {
    let puzzle = Grid::random(Shape::CLASSIC, 0.2, 0).unwrap();
    assert_eq!(Search::new(Strategy::DepthFirstPruning).run(&puzzle).branching_factor, 16 * 9);
}

#[test]
fn a_limit_gives_unknown_and_not_failure() {
    let puzzle = Grid::random(small(), 0.25, 3).unwrap();
    for &strategy in Strategy::ALL {
        let search = Search::new(strategy);
        let needed = u32::try_from(search.run(&puzzle).generated).unwrap();
        assert_eq!(search.max_nodes(needed).run(&puzzle), search.run(&puzzle));
        let cut = search.max_nodes(needed - 1).run(&puzzle);
        assert_eq!((cut.outcome, cut.generated), (Outcome::Unknown, u64::from(needed - 1)));
        assert_eq!(search.deadline(Some(Instant::now())).run(&puzzle).outcome, Outcome::Unknown);
    }
}

#[test]
fn the_largest_grid_fits_the_compact_nodes() {
    let puzzle = Grid::random(Shape::new(8, 8).unwrap(), 0.02, 0).unwrap();
    let goal = Search::new(Strategy::BestFirst).run(&puzzle).outcome.satisfiable();
    assert!(goal.is_some_and(|goal| goal.is_solved()));
}
