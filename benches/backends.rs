//! Compares the backends, and the encodings on each SAT backend: `cargo bench --bench backends`.

#![allow(missing_docs, reason = "criterion's macros define undocumented functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use deduce::backend::{Backend, Native, Splr, Varisat};
use deduce::minesweeper::{HintAgent, HintGame, Level};
use deduce::{Constraint, Encoding, Lit, Solver, Var};
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};

/// Between a least and a most of some literals are true.
type Rule = (usize, usize, Vec<Lit>);

/// The native backend, and both SAT backends with each of `encodings`.
fn solvers(encodings: &[Encoding]) -> Vec<(String, Solver)> {
    let mut solvers = vec![("native".into(), Solver::with_backend(0, Box::new(Native::new())))];
    for &encoding in encodings {
        let backends: [Box<dyn Backend>; 2] =
            [Box::new(Varisat::new(encoding)), Box::new(Splr::new(encoding))];
        solvers.extend(backends.map(|backend| {
            (format!("{}, {encoding}", backend.name()), Solver::with_backend(0, backend))
        }));
    }
    solvers
}

/// A Minesweeper board on which two in five of the safe cells, chosen at random, are open.
fn scattered_clues(side: usize, random: &mut impl RngExt) -> Vec<Rule> {
    let mines = (0..side * side).map(|_| random.random_bool(0.3)).collect_vec();
    let open = mines.iter().map(|&mine| !mine && random.random_bool(0.4)).collect_vec();
    let near = |at: usize| at.saturating_sub(1)..side.min(at + 2);
    let clue = |cell: usize| {
        let block = near(cell / side).cartesian_product(near(cell % side));
        let hidden = block.map(|(row, col)| row * side + col).filter(|&at| !open[at]).collect_vec();
        let count = hidden.iter().filter(|&&at| mines[at]).count();
        (count, count, hidden.into_iter().map(|at| Var::new(at).positive()).collect())
    };
    open.iter().positions(|&open| open).map(clue).collect()
}

/// Random 3-SAT at the ratio where it is hardest.
fn random_clauses(var_count: usize, random: &mut impl RngExt) -> Vec<Rule> {
    let clause = |_| {
        let vars = sample(random, var_count, 3);
        (1, 3, vars.into_iter().map(|index| Var::new(index).lit(random.random())).collect())
    };
    (0..var_count * 426 / 100).map(clause).collect()
}

fn forced_literals(criterion: &mut Criterion) {
    use Encoding::{Auto, Direct, Sequential, Totalizer};
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let boards = (0..10).map(|_| scattered_clues(20, random)).collect_vec();
    let formulas = (0..10).map(|_| random_clauses(100, random)).collect_vec();
    for (title, var_count, problems, encodings) in [
        ("forced literals, cardinality", 400, boards, &[Auto, Direct, Sequential, Totalizer][..]),
        ("forced literals, 3-SAT", 100, formulas, &[Auto]),
    ] {
        let mut group = criterion.benchmark_group(title);
        for (name, mut solver) in solvers(encodings) {
            let mut forced = |rules: &Vec<Rule>| {
                solver.reset(var_count);
                for (min, max, lits) in rules {
                    solver.add(Constraint::between(*min, *max, lits)).unwrap();
                }
                solver.forced().unwrap()
            };
            group.bench_function(name, |bencher| {
                bencher.iter(|| problems.iter().map(&mut forced).collect_vec());
            });
        }
    }
}

fn play(size: usize, seed: u64, solver: &mut Solver) -> Option<usize> {
    let level = Level::with_density(size, size, 0.2).unwrap();
    HintAgent::new().play(&mut HintGame::new(level, seed), solver).unwrap()
}

fn hint_game(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("hint game, 20 boards of 50x50");
    for (name, mut solver) in solvers(&[Encoding::Auto]) {
        group.bench_function(name, |bencher| {
            bencher.iter(|| (0..20).map(|seed| play(50, seed, &mut solver)).collect_vec());
        });
    }
    group.finish();

    let mut group = criterion.benchmark_group("hint game, one large board");
    for size in [200, 500, 1000] {
        group.throughput(criterion::Throughput::Elements((size * size) as u64));
        group.bench_function(format!("{size}x{size}"), |bencher| {
            bencher.iter(|| play(size, 0, &mut Solver::new(0)));
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = forced_literals, hint_game
}
criterion_main!(benches);
