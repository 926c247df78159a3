//! `deduce minesweeper autoplay`: whole games with guessing, and their win rate.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::files::read_layout;
use super::level::LevelArgs;
use crate::Solver;
use crate::cli::backend::BackendName;
use crate::cli::batch::{Jobs, at_least_one, progress};
use crate::cli::context::Context;
use crate::cli::exit::{Exit, Failure};
use crate::cli::input::Input;
use crate::cli::output::{OutputFile, note, print};
use crate::cli::series::print_rate;
use crate::minesweeper::report::game;
use crate::minesweeper::{Effort, Layout, Level, Player, Rule, Strategy};
use crate::report::rate::WinRate;

/// A thread takes about this many cells' worth of games at a time.
const CELLS_AT_A_TIME: usize = 8000;
/// A move may take 5 seconds. This leaves time to wind up.
const MOVE_LIMIT: Duration = Duration::from_millis(4500);

/// Let a player that guesses play whole games, and report its win rate
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deduce minesweeper autoplay --level expert --games 1000
  deduce minesweeper autoplay --level beginner --seed 7 --show")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// Play one saved whole board, a .mine or MBF file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["LevelArgs", "games", "seed", "rule"])]
    board: Option<Input>,
    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = at_least_one)]
    games: u64,
    /// The first game's seed; each later game takes the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// What the first click is promised
    #[arg(long, value_enum, ignore_case = true, default_value = "classic")]
    rule: Rule,
    /// How to choose a guess
    #[arg(long, value_enum, ignore_case = true, default_value = "best")]
    strategy: Strategy,
    /// How hard the best strategy thinks [default: normal]
    #[arg(long, value_enum, ignore_case = true)]
    effort: Option<Effort>,
    /// Write each game to this file, as a line of JSON
    #[arg(long, value_name = "OUT")]
    log: Option<PathBuf>,
    /// Draw the board at each guess and at the end
    #[arg(long, conflicts_with = "json")]
    show: bool,
    #[command(flatten)]
    jobs: Jobs,
}

/// Where the boards come from.
enum Boards {
    Saved(Layout),
    Random(Level, Rule),
}

/// A game, with its text already made by the thread that played it.
struct Finished {
    won: bool,
    clock: Clock,
    log: Option<String>,
    pictures: Option<String>,
}

/// The time that the player took, in one game or in many.
#[derive(Clone, Copy, Default)]
struct Clock {
    total: Duration,
    slowest_move: Duration,
}

impl Clock {
    fn add(&mut self, other: Self) {
        self.total += other.total;
        self.slowest_move = self.slowest_move.max(other.slowest_move);
    }
}

/// Both are `null` if no game was finished.
#[derive(Serialize)]
struct Times {
    ms_per_game: Option<f64>,
    slowest_move_ms: Option<f64>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Exit, Failure> {
        if self.effort.is_some() && self.strategy != Strategy::Best {
            note("--effort has no effect: only --strategy best heeds it.");
        }
        let (boards, effort) = (self.boards(context)?, self.effort.unwrap_or_default());
        let mut log = self.log.as_deref().map(OutputFile::create).transpose()?;
        let (bar, mut rate) = (progress(Some(self.games), "games"), WinRate::default());
        let mut clock = Clock::default();
        let level = match &boards {
            Boards::Saved(layout) => layout.level(),
            Boards::Random(level, _) => *level,
        };
        let group = (CELLS_AT_A_TIME / (level.width() * level.height()))
            .clamp(1, 1 + self.games as usize / 64);
        self.jobs.run(
            (0..self.games).step_by(group),
            || (Player::new(self.strategy, effort).move_limit(MOVE_LIMIT), context.solver()),
            |(player, solver), first| {
                let seeds =
                    (first..self.games).take(group).map(|game| self.seed.wrapping_add(game));
                seeds
                    .map(|seed| self.play(context, &boards, seed, player, solver))
                    .collect::<Vec<_>>()
            },
            |games| {
                for game in games {
                    let Some(game) = game? else { return Ok(ControlFlow::Break(())) };
                    rate.record(game.won);
                    clock.add(game.clock);
                    log.as_mut().zip(game.log).map(|(log, line)| log.append(line)).transpose()?;
                    game.pictures.map(|pictures| bar.suspend(|| print(pictures))).transpose()?;
                }
                bar.set_position(rate.games);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        drop(bar);
        log.map(OutputFile::commit).transpose()?;
        self.report(context, level, rate, clock)
    }

    fn boards(&self, context: &Context) -> Result<Boards, Failure> {
        Ok(match &self.board {
            Some(file) => Boards::Saved(read_layout(file, context.limits)?),
            None => Boards::Random(self.level.level()?, self.rule),
        })
    }

    fn play(
        &self,
        context: &Context,
        boards: &Boards,
        seed: u64,
        player: &mut Player,
        solver: &mut Solver,
    ) -> crate::Result<Option<Finished>> {
        let (mut clock, mut last_move) = (Clock::default(), Instant::now());
        let time_move = |_| {
            let before = std::mem::replace(&mut last_move, Instant::now());
            clock.add(Clock { total: last_move - before, slowest_move: last_move - before });
        };
        let (played, seed) = match boards {
            Boards::Saved(layout) => (player.watch(layout.clone(), solver, time_move)?, None),
            &Boards::Random(level, rule) => {
                (player.watch_random(level, rule, seed, solver, time_move)?, Some(seed))
            }
        };
        let Some(played) = played else { return Ok(None) };
        if self.checks_safe_cells(context) && !played.cross_check(solver)? {
            return Ok(None);
        }
        let log = self.log.as_ref().map(|_| game::log_line(&played, seed));
        let pictures = self.show.then(|| game::pictures(&played, seed)).transpose()?;
        Ok(Some(Finished { won: played.won, clock, log, pictures }))
    }

    /// A strategy that reasons without the chosen backend has its safe cells proved again on it.
    fn checks_safe_cells(&self, context: &Context) -> bool {
        let uses_backend = self.strategy == Strategy::Safest;
        context.cross_checks() || context.backend != BackendName::Native && !uses_backend
    }

    fn report(
        &self,
        context: &Context,
        level: Level,
        rate: WinRate,
        clock: Clock,
    ) -> Result<Exit, Failure> {
        let mut text = match (self.games, rate.games, rate.wins) {
            (1, 1, 1) => format!("{level}: won"),
            (1, 1, _) => format!("{level}: lost"),
            _ => format!("{level}: {rate}"),
        };
        let ms = |time: Duration| (rate.games > 0).then_some(time.as_nanos() as f64 / 1e6);
        let ms_per_game = ms(clock.total).map(|total| total / rate.games as f64);
        let slowest_move_ms = ms(clock.slowest_move);
        if let Some((game, slowest)) = ms_per_game.zip(slowest_move_ms) {
            text += &format!("\n{game:.3} ms a game; the slowest move took {slowest:.3} ms");
            if self.checks_safe_cells(context) {
                let backend = context.backend.as_str();
                text +=
                    &format!("\neach cell called safe was proved again, with --backend {backend}");
            }
        }
        print_rate(context, rate, self.games, text, Times { ms_per_game, slowest_move_ms })
    }
}
