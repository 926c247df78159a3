//! Oozplorer: the time of a game, and of a move as the board grows.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use deduce::Solver;
use deduce::oozplorer::{Board, Game, Square, Strategy, Tile};
use itertools::iproduct;

const GAMES: u64 = 200;

/// Plays `board` to the end, and returns the number of moves.
fn play(board: &Board, strategy: Strategy, solver: &mut Solver) -> u64 {
    let mut game = Game::new(board.clone(), strategy, solver).expect("the board is new");
    game.finish().expect("the backend works").satisfiable().expect("there is no deadline");
    game.board().moves() as u64
}

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("game");
    group.throughput(Throughput::Elements(GAMES)).sample_size(20);
    let strategies = [("course", Strategy::Course), ("best", Strategy::Best)];
    for ((name, strategy), size) in iproduct!(strategies, [4, 8, 16]) {
        let boards: Vec<Board> =
            (0..GAMES).map(|seed| Board::random(size, seed).unwrap()).collect();
        let mut solver = Solver::new(0);
        group.bench_function(BenchmarkId::new(name, size), |bencher| {
            bencher.iter(|| boards.iter().map(|it| play(it, strategy, &mut solver)).sum::<u64>());
        });
    }
}

/// Most random games end within a few moves. This board keeps only every third row and column of
/// a random one's pits, none near the start, and has the gold in the far corner.
fn long_game(size: usize) -> Board {
    let random = Board::random(size, 0).unwrap();
    let lines = || (4..size - 2).step_by(3);
    let squares = iproduct!(lines(), lines()).map(|(x, y)| Square::new(x, y));
    let pits = squares.filter(|&square| random.tile(square) == Some(Tile::Pit));
    Board::new(size, Square::new(size, size), pits).unwrap()
}

fn moves(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("move");
    group.sample_size(10);
    for size in [25, 50, 100, 200, 400] {
        let (board, mut solver) = (long_game(size), Solver::new(0));
        group.throughput(Throughput::Elements(play(&board, Strategy::Course, &mut solver)));
        group.bench_function(BenchmarkId::new("course", size), |bencher| {
            bencher.iter(|| play(&board, Strategy::Course, &mut solver));
        });
    }
}

criterion_group!(benches, games, moves);
criterion_main!(benches);
