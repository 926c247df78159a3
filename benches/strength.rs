//! How strong the Minesweeper player is, in points of win rate on expert boards.
//!
//! ```text
//! cargo bench --bench strength -- compare low normal --games 100000
//! cargo bench --bench strength -- compare low low --weights old-weights.txt
//! cargo bench --bench strength -- losses
//! ```

use std::error::Error;
use std::path::PathBuf;
use std::{fs, thread};

use clap::{Args, Parser, Subcommand};
use deduce::minesweeper::training::{Contest, Difference, Entrant, Evaluator};
use deduce::minesweeper::{Effort, Level, Rule};

#[derive(Parser)]
struct Options {
    /// Without one, low is compared with normal
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(long, global = true, default_value = "classic")]
    rule: Rule,
    /// Cargo adds it
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Command {
    /// How much more often the second player wins than the first
    Compare(Pair),
    /// What the look-ahead's errors cost in each phase of a game
    Losses {
        #[arg(long, default_value = "normal")]
        effort: Effort,
        /// From each phase
        #[arg(long, default_value_t = 150)]
        positions: usize,
        /// Of each guess
        #[arg(long, default_value_t = 600)]
        playouts: usize,
    },
}

#[derive(Args)]
struct Pair {
    first: Effort,
    second: Effort,
    #[arg(long, default_value_t = GAMES)]
    games: u64,
    /// Give the first player the networks in this file
    #[arg(long)]
    weights: Option<PathBuf>,
    /// Take the first player's opening book away
    #[arg(long)]
    no_book: bool,
}

const GAMES: u64 = 50_000;

fn main() -> Result<(), Box<dyn Error>> {
    let Options { command, rule, .. } = Options::parse();
    let contest = Contest::new(Level::EXPERT, rule)?;
    match command {
        None => compare(contest, [Effort::Low, Effort::Normal].map(Entrant::from), GAMES),
        Some(Command::Compare(Pair { first, second, games, weights, no_book })) => {
            let mut first = Entrant::from(first);
            first.has_book = !no_book;
            if let Some(path) = weights {
                let evaluator = Evaluator::parse(&fs::read_to_string(path)?);
                first.evaluator =
                    Box::leak(evaluator.ok_or("those are no weights of today's networks")?.into());
            }
            compare(contest, [first, second.into()], games);
        }
        Some(Command::Losses { effort, positions, playouts }) => {
            contest.losses(effort, positions, playouts).iter().for_each(|loss| println!("{loss}"));
        }
    }
    Ok(())
}

fn compare(contest: Contest, players: [Entrant; 2], games: u64) {
    let threads = thread::available_parallelism().map_or(1, |count| count.get() as u64);
    let gain = thread::scope(|scope| {
        let seeds = |share| games * share / threads..games * (share + 1) / threads;
        let start = |seeds| scope.spawn(move || contest.compare(players, seeds));
        let running: Vec<_> = (0..threads).map(seeds).map(start).collect();
        running.into_iter().fold(Difference::default(), |sum, thread| sum + thread.join().unwrap())
    });
    let [mean, margin] = [gain.mean(), gain.margin()].map(|share| 100.0 * share);
    println!(
        "the second wins {mean:+.3} ± {margin:.3} points more than the first, over {games} games"
    );
}
