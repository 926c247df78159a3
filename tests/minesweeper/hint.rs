//! The hint game: Minesweeper4J's results, and the agent against brute force.

use std::time::Instant;

use deduce::minesweeper::{HintAgent, HintGame, Level, Position, Tile};
use deduce::{Cell, Solver};
use itertools::Itertools;
use proptest::prelude::*;

use crate::common::{seeded, solvers};

fn hints(level: Level, seed: u64, mine_count: bool, solver: &mut Solver) -> usize {
    let agent = HintAgent::new().mine_count(mine_count);
    agent.play(&mut HintGame::new(level, seed), solver).unwrap().unwrap()
}

fn touch(a: Cell, b: Cell) -> bool {
    a != b && a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1
}

/// The cells that are not open, and every set of them that the clues allow as mines, as bits.
fn layouts(position: &Position, mine_count: bool) -> (Vec<(Cell, Tile)>, Vec<u32>) {
    let closed = position.tiles().filter(|(_, tile)| !matches!(tile, Tile::Open(_))).collect_vec();
    let around =
        |clue| closed.iter().positions(|&(cell, _)| touch(cell, clue)).map(|at| 1 << at).sum();
    let mut sums: Vec<(u32, u32)> = position
        .tiles()
        .filter_map(|(cell, tile)| match tile {
            Tile::Open(number) => Some((around(cell), number.into())),
            _ => None,
        })
        .collect();
    sums.extend(position.mines().filter(|_| mine_count).map(|mines| (u32::MAX, mines as u32)));
    let fits = |bits: &u32| sums.iter().all(|(cells, sum)| (bits & cells).count_ones() == *sum);
    let layouts = (0..1 << closed.len()).filter(fits).collect();
    (closed, layouts)
}

fn any_small_level() -> impl Strategy<Value = Level> {
    (1..=5_usize, 1..=3_usize, 0.0..0.7)
        .prop_map(|(width, height, density)| Level::with_density(width, height, density).unwrap())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_hint_is_asked_for_only_when_all_is_proved(
        level in any_small_level(), seed: u64, mine_count: bool,
    ) {
        let mut game = HintGame::new(level, seed);
        let mut stuck = Vec::new();
        let agent = HintAgent::new().mine_count(mine_count);
        let hints = agent.watch(&mut game, &mut Solver::new(0), |step| {
            stuck.extend(step.hint.map(|_| step.position.clone()));
        });
        prop_assert_eq!(hints, Ok(Some(stuck.len())));
        prop_assert!(game.is_cleared());
        for position in stuck {
            let (closed, layouts) = layouts(&position, mine_count);
            for (at, &(cell, tile)) in closed.iter().enumerate() {
                let mined = layouts.iter().filter(|&bits| bits >> at & 1 == 1).count();
                prop_assert!(mined > 0, "{cell} is safe in\n{position}");
                prop_assert_eq!(tile == Tile::Flag, mined == layouts.len(), "{} in\n{}", cell, position);
            }
        }
    }
}

#[test]
fn the_course_table_is_reproduced_on_every_backend() {
    for (size, mines, without_count, with_count) in [
        (3, 2, [1, 1, 4, 3, 1, 2, 2, 1, 2, 1], [1, 1, 2, 1, 1, 2, 2, 1, 2, 1]),
        (5, 5, [1, 1, 2, 1, 3, 1, 1, 1, 3, 3], [1, 1, 2, 1, 2, 1, 1, 1, 3, 3]),
        (8, 13, [2, 5, 3, 2, 2, 2, 4, 4, 2, 3], [2, 5, 1, 2, 2, 2, 4, 2, 2, 3]),
    ] {
        let level = Level::with_density(size, size, 0.2).unwrap();
        assert_eq!(level.mines(), mines);
        for mut solver in solvers() {
            for (mine_count, expected) in [(false, without_count), (true, with_count)] {
                let found = (0..10).map(|seed| hints(level, seed, mine_count, &mut solver));
                assert_eq!(found.collect_vec(), expected, "{level} on {solver:?}");
            }
        }
    }
}

#[test]
fn the_course_board_takes_86_hints_in_20_games() {
    let (level, mut solver) = (Level::new(50, 50, 500).unwrap(), Solver::new(0));
    assert_eq!((0..20).map(|seed| hints(level, seed, true, &mut solver)).sum::<usize>(), 86);
}

#[test]
fn backends_agree_on_dense_boards() {
    let level = Level::with_density(12, 9, 0.35).unwrap();
    let [native, varisat, splr] = solvers()
        .map(|mut solver| (0..5).map(|seed| hints(level, seed, true, &mut solver)).collect_vec());
    assert_eq!((&native, &native), (&varisat, &splr));
}

#[test]
fn empty_and_full_boards_end_at_once() {
    let hints = |mines, mine_count| {
        hints(Level::new(4, 3, mines).unwrap(), 0, mine_count, &mut Solver::new(0))
    };
    assert_eq!([hints(0, true), hints(0, false), hints(12, true), hints(11, true)], [0, 1, 0, 1]);
}

#[test]
fn a_deadline_gives_no_result() {
    for mut solver in solvers() {
        solver.set_deadline(Some(Instant::now()));
        let mut game = HintGame::new(Level::EXPERT, 0);
        assert_eq!(HintAgent::new().play(&mut game, &mut solver), Ok(None));
        assert!(!game.is_cleared());
    }
}
