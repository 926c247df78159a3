//! Analysis, explanation and generation of Minesweeper boards.
//!
//! `analyze` and `why` should take well under 50 ms on an expert position, so that they feel instant.

#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use deduce::minesweeper::{Analysis, Analyst, Effort, Layout, Level, Position, Rule, Tile, advise};
use deduce::{Cell, Solver};
use itertools::Itertools;

const START: Cell = Cell::new(3, 3);

fn analysis(position: &Position) -> Analysis {
    Analyst::new().analyze(position, &mut Solver::new(0)).unwrap()
}

/// The positions of some games, one after each round of opening all that is safe.
fn positions(level: Level, games: u64) -> Vec<Position> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let layout = Layout::random(level, Rule::Modern, START, seed).unwrap();
        let (mut position, mut safe) = (layout.position(), vec![START]);
        while !safe.is_empty() {
            safe.iter().for_each(|&cell| assert!(layout.open(&mut position, cell).unwrap()));
            safe = analysis(&position).safe().to_vec();
            positions.push(position.clone());
        }
    }
    positions
}

/// Times `work` on each of `cases` in turn, which gives the mean for one.
fn bench<Case, Out>(
    criterion: &mut Criterion,
    name: &str,
    cases: &[Case],
    work: impl Fn(&Case) -> Out,
) {
    let mut cases = cases.iter().cycle();
    criterion.bench_function(name, |bencher| bencher.iter(|| cases.next().map(&work)));
}

fn analyze(criterion: &mut Criterion) {
    let expert = positions(Level::EXPERT, 40);
    bench(criterion, "analyze/expert", &expert, analysis);
    bench(criterion, "analyze/50x50", &positions(Level::new(50, 50, 500).unwrap(), 5), analysis);

    let stuck = expert.into_iter().filter(|it| analysis(it).safe().is_empty()).collect_vec();
    bench(criterion, "analyze/expert with the best guess", &stuck, |position| {
        (analysis(position), advise(position, Effort::Normal, None))
    });
}

fn why(criterion: &mut Criterion) {
    let (mut proved, mut unsettled) = (Vec::new(), Vec::new());
    for position in positions(Level::EXPERT, 40) {
        let analysis = analysis(&position);
        let odds = analysis.odds().satisfiable().unwrap();
        let is_toss_up = |cell| odds.probability(cell).is_some_and(|it| (0.3..0.7).contains(&it));
        let toss_up =
            position.tiles().find(|&(cell, tile)| tile == Tile::Hidden && is_toss_up(cell));
        proved.extend(analysis.safe().last().map(|&cell| (position.clone(), cell)));
        unsettled.extend(toss_up.map(|(cell, _)| (position, cell)));
    }
    let why =
        |(position, cell): &(Position, Cell)| position.why(*cell, &mut Solver::new(0)).unwrap();
    bench(criterion, "why/expert, a proved cell", &proved, why);
    bench(criterion, "why/expert, an unsettled cell", &unsettled, why);
}

fn generate(criterion: &mut Criterion) {
    bench(criterion, "generate/expert without guesses", &Vec::from_iter(0..100), |&seed| {
        Layout::without_guesses(Level::EXPERT, Rule::Modern, START, seed, &mut Solver::new(0))
    });
}

criterion_group!(benches, analyze, why, generate);
criterion_main!(benches);
