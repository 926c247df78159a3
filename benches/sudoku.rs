//! Sudoku: reading, solving, counting and generating, in puzzles or solutions a second.
//!
//! The 9x9 puzzles are generated ones, which are mostly easy. To time a collection instead, name
//! its file in `SUDOKU_PUZZLES`.

use std::{env, fs};

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use deduce::Solver;
use deduce::sudoku::{Generator, Grid, Reader, Shape, Symmetry};
use itertools::Itertools;

fn generated(shape: Shape, count: u64) -> Vec<Grid> {
    let seeds = (0..count).collect_vec();
    Generator::new(shape).generate_all(&seeds, &mut Solver::new(0)).unwrap()
}

fn read(text: &[u8]) -> Vec<Grid> {
    Reader::new(text, None).try_collect().expect("the text holds puzzles")
}

fn write(grids: &[Grid]) -> Vec<u8> {
    let mut text = Vec::new();
    for grid in grids {
        grid.write_line(&mut text);
        text.push(b'\n');
    }
    text
}

fn classic(criterion: &mut Criterion) {
    let text = match env::var_os("SUDOKU_PUZZLES") {
        Some(path) => fs::read(path).expect("SUDOKU_PUZZLES names a file"),
        None => write(&generated(Shape::CLASSIC, 2000)),
    };
    let (puzzles, mut solver) = (read(&text), Solver::new(0));
    let mut group = criterion.benchmark_group("9x9");
    group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(20);
    group.bench_function("read", |bencher| bencher.iter(|| read(&text)));
    group.bench_function("write", |bencher| bencher.iter(|| write(&puzzles)));
    for (question, limit) in [("first", 1), ("unique", 2)] {
        group.bench_function(BenchmarkId::new(question, "batch"), |bencher| {
            bencher.iter(|| Grid::solutions_of_all(&puzzles, limit, &mut solver).unwrap());
        });
        group.bench_function(BenchmarkId::new(question, "alone"), |bencher| {
            let mut solve = |puzzle: &Grid| puzzle.solutions(limit, &mut solver).unwrap();
            bencher.iter(|| puzzles.iter().map(&mut solve).collect_vec());
        });
    }
}

/// The time for each puzzle should not grow with the batch.
fn scaling(criterion: &mut Criterion) {
    let (sample, mut solver) = (generated(Shape::CLASSIC, 1000), Solver::new(0));
    let mut group = criterion.benchmark_group("batch");
    for size in [10, 100, 1000, 10_000, 100_000] {
        let puzzles = sample.iter().cycle().take(size).cloned().collect_vec();
        group.throughput(Throughput::Elements(size as u64)).sample_size(20);
        group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
            bencher.iter(|| Grid::solutions_of_all(&puzzles, 1, &mut solver).unwrap());
        });
    }
}

fn counting(criterion: &mut Criterion) {
    const SOLUTIONS: u64 = 100_000;
    let (empty, mut solver) = (Grid::empty(Shape::CLASSIC), Solver::new(0));
    let mut group = criterion.benchmark_group("count");
    group.throughput(Throughput::Elements(SOLUTIONS)).sample_size(20);
    group.bench_function("empty", |bencher| {
        bencher.iter(|| empty.solutions(SOLUTIONS, &mut solver).unwrap());
    });
}

fn generating(criterion: &mut Criterion) {
    let (seeds, mut solver) = ((0..64).collect_vec(), Solver::new(0));
    let mut group = criterion.benchmark_group("generate");
    group.throughput(Throughput::Elements(seeds.len() as u64)).sample_size(20);
    for (name, symmetry) in [("minimal", Symmetry::None), ("symmetric", Symmetry::HalfTurn)] {
        let generator = Generator::new(Shape::CLASSIC).symmetry(symmetry);
        group.bench_function(BenchmarkId::new(name, "batch"), |bencher| {
            bencher.iter(|| generator.generate_all(&seeds, &mut solver).unwrap());
        });
        group.bench_function(BenchmarkId::new(name, "alone"), |bencher| {
            let mut generate = |&seed| generator.generate(seed, &mut solver).unwrap();
            bencher.iter(|| seeds.iter().map(&mut generate).collect_vec());
        });
    }
}

/// Shapes that the kernel does not cover go through the solver's backend.
fn other_shapes(criterion: &mut Criterion) {
    const PUZZLES: u64 = 10;
    let mut group = criterion.benchmark_group("boxes");
    group.throughput(Throughput::Elements(PUZZLES)).sample_size(10);
    for boxes in ["2x2", "3x2", "4x2", "4x3"] {
        let (puzzles, mut solver) = (generated(boxes.parse().unwrap(), PUZZLES), Solver::new(0));
        group.bench_function(boxes, |bencher| {
            bencher.iter(|| Grid::solutions_of_all(&puzzles, 2, &mut solver).unwrap());
        });
    }
}

criterion_group!(benches, classic, scaling, counting, generating, other_shapes);
criterion_main!(benches);
