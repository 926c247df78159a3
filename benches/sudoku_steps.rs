//! How long hints and whole explanations take on 9x9 puzzles. It fails if a target is missed.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use deduce::Solver;
use deduce::sudoku::Grid;
use deduce::sudoku::steps::{Step, Walkthrough};

const HINT_TARGET: Duration = Duration::from_millis(50);
const EXPLAIN_TARGET: Duration = Duration::from_secs(1);

const PUZZLES: [(&str, &str); 4] = [
    ("easy", "..93....54.25.8......9.....9...5.8.756......4.3.2..6.9..5..2.98......4.3.....7..."),
    ("medium", "...3...1..68..7...9.....6......92..6...5.....29..........85....8.32..1.4.4.9.1.28"),
    ("hard", "3......98...36....5....12.....8..4...82.93..7..1........9482......6....314......."),
    ("expert", "6........3...4.1.7.5.6..8..........47.4.3....12......9....61.9.8..7....19....4732"),
];

fn start(solver: &mut Solver, puzzle: &Grid) -> Walkthrough {
    Walkthrough::start(puzzle, solver).unwrap().satisfiable().expect("the puzzle has a solution")
}

fn hint(solver: &mut Solver, puzzle: &Grid) -> Option<Step> {
    start(solver, puzzle).next_step(solver).unwrap().satisfiable().flatten()
}

/// The puzzle, and the grid after each step.
fn positions(solver: &mut Solver, puzzle: &Grid) -> Vec<Grid> {
    let mut walk = start(solver, puzzle);
    let mut positions = vec![puzzle.clone()];
    while walk.next_step(solver).unwrap().satisfiable().flatten().is_some() {
        positions.push(walk.grid().clone());
    }
    positions
}

/// The position on the way to the solution whose hint is the hardest.
fn hardest_position(solver: &mut Solver, puzzle: &Grid) -> Grid {
    let positions = positions(solver, puzzle);
    let hardness = |position: &Grid| hint(solver, position).map(|step| step.technique);
    positions.into_iter().max_by_key(hardness).expect("the puzzle itself is a position")
}

fn measure<T>(criterion: &mut Criterion, name: &str, target: Duration, mut run: impl FnMut() -> T) {
    criterion.bench_function(name, |bencher| bencher.iter(&mut run));
    let mut times = [(); 9].map(|()| {
        let start = Instant::now();
        black_box(run());
        start.elapsed()
    });
    times.sort();
    let median = times[times.len() / 2];
    assert!(median < target, "{name} takes {median:?}, and the target is {target:?}");
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .configure_from_args();
    let solver = &mut Solver::new(0);
    for (name, text) in PUZZLES {
        let puzzle = text.parse().unwrap();
        let position = hardest_position(solver, &puzzle);
        measure(&mut criterion, &format!("hint/{name}"), HINT_TARGET, || hint(solver, &position));
        let whole = || positions(solver, &puzzle);
        measure(&mut criterion, &format!("explain/{name}"), EXPLAIN_TARGET, whole);
    }
    criterion.final_summary();
}
