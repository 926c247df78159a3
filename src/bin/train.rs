//! Trains the Minesweeper player by self-play, and rewrites its weights or its opening book.

use std::ops::Range;
use std::path::Path;
use std::{fs, io, thread};

use clap::Parser;
use deduce::minesweeper::training::{Contest, Evaluator, examples};
use deduce::minesweeper::{Level, Rule};
use itertools::iproduct;

/// Trains the Minesweeper player by self-play. Build again to play with the result
#[derive(Parser)]
enum Command {
    /// Fit the networks to the present player's games, and rewrite weights.txt
    Weights {
        /// Each takes about 6 kB of memory
        #[arg(long, default_value_t = 2_000_000, value_parser = clap::value_parser!(u64).range(1000..))]
        games: u64,
        /// The first game's seed. Take new ones for each round, far from any that are reported on
        #[arg(long)]
        seed: u64,
    },
    /// Play out the commonest early positions, and rewrite book.txt
    Book {
        /// For each guess, in a position that came up in every game
        #[arg(long, default_value_t = 500_000)]
        playouts: usize,
    },
}

/// The games are played in a fixed number of shares, so every machine gets the same weights.
const SHARES: u64 = 8;

fn main() -> io::Result<()> {
    let (name, text) = match Command::parse() {
        Command::Weights { games, seed } => ("weights.txt", weights(games, seed)),
        Command::Book { playouts } => ("book.txt", book(playouts)),
    };
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/minesweeper/play").join(name);
    fs::write(&path, text)?;
    println!("wrote {}", path.display());
    Ok(())
}

fn weights(games: u64, first: u64) -> String {
    let start = |share: u64| first + games * share / SHARES;
    let shares = (0..SHARES).map(|share| start(share)..start(share + 1));
    let made = side_by_side(shares, |seeds: Range<u64>| examples(Evaluator::trained(), seeds));
    let all: Vec<_> = made.into_iter().flatten().collect();
    println!("fitting {} positions", all.len());
    Evaluator::trained().fitted(&all).to_string()
}

fn book(playouts: usize) -> String {
    let levels = [Level::BEGINNER, Level::INTERMEDIATE, Level::EXPERT];
    let contests = iproduct!(levels, [Rule::Classic, Rule::Modern]).map(|(level, rule)| {
        Contest::new(level, rule).expect("the standard levels fit either rule")
    });
    side_by_side(contests, |contest| contest.book(playouts)).concat()
}

/// Gives each job a thread.
fn side_by_side<Job: Send, Done: Send>(
    jobs: impl Iterator<Item = Job>,
    work: impl Fn(Job) -> Done + Sync,
) -> Vec<Done> {
    thread::scope(|scope| {
        let threads: Vec<_> = jobs.map(|job| scope.spawn(|| work(job))).collect();
        threads.into_iter().map(|thread| thread.join().expect("the job ends")).collect()
    })
}
