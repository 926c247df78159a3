//! The player that guesses, against exhaustive play.

use std::collections::HashMap;
use std::time::Instant;

use deduce::minesweeper::{
    Analyst, Effort, Ground, Layout, Level, Played, Player, Position, Rule, Strategy, Tile, advise,
};
use deduce::{Cancel, Cell, Error, Limits, Solver};
use itertools::Itertools;

use crate::common::solvers;

const STRATEGIES: [Strategy; 3] = [Strategy::Best, Strategy::Safest, Strategy::Paper];

/// A board of at most 32 cells, on which a layout is a word.
#[derive(Clone, Copy)]
struct Tiny(Level);

impl Tiny {
    fn new(width: usize, height: usize, mines: usize) -> Self {
        Self(Level::new(width, height, mines).unwrap())
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.0.height())
            .cartesian_product(0..self.0.width())
            .map(|(row, col)| Cell::new(row, col))
    }

    fn bit(self, cell: Cell) -> u32 {
        1 << (cell.row * self.0.width() + cell.col)
    }

    fn layouts(self) -> Vec<u32> {
        let bits = self.cells().map(|cell| self.bit(cell));
        bits.combinations(self.0.mines()).map(|bits| bits.iter().sum()).collect()
    }

    /// What opening `cell` shows in each layout: a number, or `None` for a mine.
    fn shown(self, cell: Cell) -> impl Fn(u32) -> Option<u8> {
        let near = self
            .cells()
            .filter(|it| it.row.abs_diff(cell.row) <= 1 && it.col.abs_diff(cell.col) <= 1);
        let (near, bit): (u32, _) = (near.map(|it| self.bit(it)).sum(), self.bit(cell));
        move |layout| (layout & bit == 0).then_some((layout & near).count_ones() as u8)
    }

    fn fitting(self, position: &Position) -> Vec<u32> {
        let mut layouts = self.layouts();
        for (cell, tile) in position.tiles() {
            if let Tile::Open(number) = tile {
                let shown = self.shown(cell);
                layouts.retain(|&layout| shown(layout) == Some(number));
            }
        }
        layouts
    }

    /// How many of `layouts` perfect play wins after opening `cell`, by trying everything.
    fn wins_after(
        self,
        cell: Cell,
        layouts: &[u32],
        known: &mut HashMap<Vec<u32>, usize>,
    ) -> usize {
        let shown = self.shown(cell);
        let groups = layouts.iter().filter_map(|&layout| Some((shown(layout)?, layout)));
        groups.into_group_map().into_values().map(|group| self.wins(group, known)).sum()
    }

    fn wins(self, layouts: Vec<u32>, known: &mut HashMap<Vec<u32>, usize>) -> usize {
        if let Some(&wins) = known.get(&layouts) {
            return wins;
        }
        let telling =
            self.cells().filter(|&cell| !layouts.iter().copied().map(self.shown(cell)).all_equal());
        let wins = telling.map(|cell| self.wins_after(cell, &layouts, known)).max().unwrap_or(1);
        known.insert(layouts, wins);
        wins
    }
}

fn play(player: &mut Player, level: Level, rule: Rule, seed: u64) -> Played {
    player.play_random(level, rule, seed, &mut Solver::new(0)).unwrap().unwrap()
}

/// Each move after the first, with the position in which it was made.
fn replay(game: &Played) -> Vec<(Position, Cell, f64)> {
    let (mut position, mut steps) = (game.layout.position(), Vec::new());
    for (number, click) in (1..).zip(&game.moves) {
        assert_eq!(position.tile(click.cell), Some(Tile::Hidden));
        steps.push((position.clone(), click.cell, click.risk));
        let safe = game.layout.open(&mut position, click.cell).unwrap();
        assert!(safe || (number == game.moves.len() && click.risk > 0.0));
    }
    let hidden = position.tiles().filter(|&(_, tile)| tile == Tile::Hidden).count();
    assert_eq!(game.won, hidden == game.layout.level().mines());
    steps.split_off(steps.len().min(1))
}

#[test]
fn the_best_strategy_wins_as_many_tiny_boards_as_exhaustive_play() {
    for (width, height, mines) in [(3, 3, 2), (3, 3, 4), (4, 3, 3), (6, 2, 4), (9, 1, 3), (4, 4, 2)]
    {
        let (tiny, mut player) =
            (Tiny::new(width, height, mines), Player::new(Strategy::Best, Effort::High));
        let won = tiny.layouts().into_iter().filter(|&layout| {
            let mines = tiny.cells().filter(|&cell| layout & tiny.bit(cell) != 0);
            let layout = Layout::new(width, height, mines).unwrap();
            player.play(layout, &mut Solver::new(0)).unwrap().unwrap().won
        });
        let most = tiny.wins_after(Cell::new(0, 0), &tiny.layouts(), &mut HashMap::new());
        assert_eq!(won.count(), most, "{}", tiny.0);
    }
}

#[test]
fn endgame_scores_are_the_chances_under_exhaustive_play() {
    let (tiny, mut known, mut endgames) = (Tiny::new(4, 3, 3), HashMap::new(), 0);
    let mut player = Player::new(Strategy::Best, Effort::Normal);
    for (position, ..) in
        (0..40).flat_map(|seed| replay(&play(&mut player, tiny.0, Rule::Classic, seed)))
    {
        let Some(advice) = advise(&position, Effort::Normal, None) else { continue };
        let Ground::Endgame { layouts, .. } = advice.ground else { continue };
        let fitting = tiny.fitting(&position);
        assert_eq!(layouts, fitting.len());
        assert!(advice.guesses.is_sorted_by(|a, b| a.score >= b.score));
        for guess in advice.guesses {
            let wins = tiny.wins_after(guess.cell, &fitting, &mut known);
            assert_eq!(guess.score, wins as f64 / layouts as f64, "{position}");
        }
        endgames += 1;
    }
    assert!(endgames > 10);
}

#[test]
fn stated_risks_are_exact_and_no_safe_cell_is_passed_over() {
    let tiny = Tiny::new(5, 4, 4);
    for strategy in [Strategy::Best, Strategy::Safest] {
        let mut player = Player::new(strategy, Effort::Low);
        for (position, cell, stated) in
            (0..30).flat_map(|seed| replay(&play(&mut player, tiny.0, Rule::Classic, seed)))
        {
            let fitting = tiny.fitting(&position);
            let risk = |cell| {
                fitting.iter().filter(|&&it| it & tiny.bit(cell) != 0).count() as f64
                    / fitting.len() as f64
            };
            assert!((stated - risk(cell)).abs() < 1e-9, "{cell} in {position}");
            let hidden = position.tiles().filter(|&(_, tile)| tile == Tile::Hidden);
            let lowest = hidden.map(|(cell, _)| risk(cell)).fold(1.0, f64::min);
            assert!(stated < lowest + 1e-9 || (strategy == Strategy::Best && lowest > 0.0));
        }
    }
}

#[test]
fn every_game_keeps_the_rules() {
    let shapes =
        [(30, 16, 99), (1, 1, 0), (1, 30, 6), (30, 2, 15), (5, 5, 21), (12, 12, 55), (70, 70, 800)];
    let rules = [Rule::Classic, Rule::Modern, Rule::Unprotected];
    for (strategy, (width, height, mines)) in STRATEGIES.into_iter().cartesian_product(shapes) {
        let (level, mut player) =
            (Level::new(width, height, mines).unwrap(), Player::new(strategy, Effort::Normal));
        for (rule, seed) in rules.into_iter().cartesian_product(0..if width < 70 { 10 } else { 1 })
        {
            let game = play(&mut player, level, rule, seed);
            replay(&game);
            assert_eq!(game.moves[0].risk == 0.0, rule != Rule::Unprotected || mines == 0);
        }
    }
}

#[test]
fn a_game_does_not_depend_on_those_before_it() {
    let mut veteran = Player::new(Strategy::Best, Effort::Normal);
    for (level, seed) in [Level::BEGINNER, Level::EXPERT].into_iter().cartesian_product(0..40) {
        let mut novice = Player::new(Strategy::Best, Effort::Normal);
        assert_eq!(
            play(&mut veteran, level, Rule::Classic, seed),
            play(&mut novice, level, Rule::Classic, seed)
        );
    }
}

#[test]
fn advice_is_the_guess_that_the_player_makes_outside_its_book() {
    const MAX_BOOK_CELLS: usize = 14;
    let mut player = Player::new(Strategy::Best, Effort::Normal);
    let steps =
        (0..10).flat_map(|seed| replay(&play(&mut player, Level::EXPERT, Rule::Classic, seed)));
    for (position, cell, risk) in steps {
        let advice = advise(&position, Effort::Normal, None);
        assert_eq!(advice.is_some(), risk > 0.0);
        let open = position.tiles().filter(|(_, tile)| matches!(tile, Tile::Open(_))).count();
        let Some(advice) = advice.filter(|_| open > MAX_BOOK_CELLS) else { continue };
        assert_eq!(advice.guesses[0].cell, cell, "{position}");
    }
}

#[test]
fn the_safest_strategy_plays_alike_on_every_backend() {
    let mut player = Player::new(Strategy::Safest, Effort::Normal);
    for seed in 0..10 {
        let games = solvers().map(|mut solver| {
            player.play_random(Level::EXPERT, Rule::Modern, seed, &mut solver).unwrap()
        });
        assert!(games.iter().all_equal());
    }
}

#[test]
fn a_game_past_the_deadline_has_no_result() {
    for strategy in STRATEGIES {
        let mut solver = Solver::new(0);
        solver.set_deadline(Some(Instant::now()));
        for level in [Level::EXPERT, Level::new(9, 9, 0).unwrap()] {
            let game = Player::new(strategy, Effort::Normal).play_random(
                level,
                Rule::Classic,
                0,
                &mut solver,
            );
            assert_eq!(game, Ok(None));
        }
    }
}

#[test]
fn a_seed_keeps_its_board() {
    let boards = [
        (Rule::Classic, "r1c3 r3c2 r4c3 r5c1 r5c4"),
        (Rule::Modern, "r3c5 r4c6 r5c1 r5c4 r5c6"),
        (Rule::Unprotected, "r1c2 r3c1 r4c2 r5c1 r5c4"),
    ];
    for ((rule, mines), strategy) in boards.into_iter().cartesian_product(STRATEGIES) {
        let game =
            play(&mut Player::new(strategy, Effort::Low), Level::new(6, 6, 5).unwrap(), rule, 2);
        assert_eq!(game.layout.mines().join(" "), mines);
    }
}

#[test]
fn the_players_own_counter_agrees_with_the_general_one_on_expert_positions() {
    let (mut player, mut guesses) = (Player::new(Strategy::Best, Effort::Low), 0);
    let steps =
        (0..15).flat_map(|seed| replay(&play(&mut player, Level::EXPERT, Rule::Modern, seed)));
    for (position, ..) in steps.filter(|&(.., risk)| risk > 0.0) {
        let analysis = Analyst::new().analyze(&position, &mut Solver::new(0)).unwrap();
        let odds = analysis.odds().satisfiable().unwrap();
        assert!(odds.is_exact() && analysis.safe().is_empty(), "{position}");
        for guess in advise(&position, Effort::Low, None).unwrap().guesses {
            assert!(
                (guess.risk - odds.probability(guess.cell).unwrap()).abs() < 1e-9,
                "{position}"
            );
            guesses += 1;
        }
    }
    assert!(guesses > 40);
}

#[test]
fn a_cross_check_passes_proofs_and_catches_a_guess_that_is_called_safe() {
    let (level, mut player) =
        (Level::new(7, 7, 10).unwrap(), Player::new(Strategy::Best, Effort::Low));
    let mut caught = 0;
    for mut solver in solvers() {
        for mut game in (0..10).map(|seed| play(&mut player, level, Rule::Classic, seed)) {
            assert_eq!(game.cross_check(&mut solver), Ok(true));
            let Some(guess) = game.moves.iter_mut().find(|it| it.risk > 0.0) else { continue };
            guess.risk = 0.0;
            assert!(matches!(game.cross_check(&mut solver), Err(Error::Backend(_))));
            caught += 1;
        }
    }
    assert!(caught > 10);
}

#[test]
fn cancelling_stops_a_game_in_progress() {
    static STOP: Cancel = Cancel::new();
    let mut solver = Solver::new(0);
    solver.set_limits(Limits::default().cancelled_by(&STOP));
    for strategy in STRATEGIES {
        STOP.reset();
        let (mut player, stop) = (Player::new(strategy, Effort::Normal), |_| STOP.cancel());
        assert_eq!(
            player.watch_random(Level::EXPERT, Rule::Modern, 0, &mut solver, stop),
            Ok(None)
        );
    }
}

/// Each floor is a little under the wins on these boards, which are 296, 273 and 119. On the first
/// two, always taking the lowest risk wins 265 and 259.
#[test]
fn the_best_strategy_keeps_its_strength() {
    for (side, mines, effort, games, floor) in [
        (9, 17, Effort::Low, 500, 288),
        (16, 50, Effort::Low, 500, 266),
        (16, 40, Effort::Normal, 150, 116),
    ] {
        let (level, mut player) =
            (Level::new(side, side, mines).unwrap(), Player::new(Strategy::Best, effort));
        let wins =
            (0..games).filter(|&seed| play(&mut player, level, Rule::Classic, seed).won).count();
        assert!(wins >= floor, "{wins} wins on {level}");
    }
}
