use itertools::Itertools;

use super::playout::Table;
use super::*;
use crate::Solver;
use crate::minesweeper::play::network::Network;
use crate::minesweeper::play::{Effort, Player, Strategy, book};
use crate::minesweeper::{Level, Rule};
use crate::random::seeded;

/// Small and dense, so that games are quick and have many guesses.
fn small() -> Contest {
    Contest::new(Level::new(7, 7, 10).unwrap(), Rule::Classic).unwrap()
}

/// It takes every position for as good as any other, and so guesses the safest cell.
fn blank() -> &'static Evaluator {
    let mut evaluator = Evaluator::trained().clone();
    for Network(rows) in [&mut evaluator.trouble, &mut evaluator.gain, &mut evaluator.hunch] {
        rows[0] = Default::default();
    }
    Box::leak(Box::new(evaluator))
}

#[test]
fn play_outs_average_to_the_win_rate() {
    let (contest, games) = (small(), 3000);
    let mut table = Table::new(contest, Effort::Low.budget(), Evaluator::trained());
    let (mut player, mut solver) = (Player::new(Strategy::Best, Effort::Low), Solver::new(0));
    let mut excess = 0.0;
    for seed in 0..games {
        let played = player.play_random(contest.level, contest.rule, seed, &mut solver);
        excess -= f64::from(played.unwrap().unwrap().won);
        excess += table.deal(seed).map_or(1.0, |knowledge| table.play_on(&knowledge));
    }
    assert!((excess / games as f64).abs() < 0.025, "{excess}");
}

#[test]
fn drawn_boards_fit_the_clues_and_the_odds() {
    let (mut table, mut random) = (Table::hasty(small(), Evaluator::trained()), seeded(0));
    for seed in 0..8 {
        let Some(mut knowledge) = table.deal(seed) else { continue };
        table.consider(&mut knowledge);
        let (real, risks) = (table.field.clone(), table.best.odds.risks.clone());
        let boards = (0..1500).map(|_| table.draw(&knowledge, &mut random)).collect_vec();
        for &clue in &knowledge.clues {
            assert!(
                boards
                    .iter()
                    .all(|board| board.number(clue as usize) == real.number(clue as usize))
            );
        }
        for spot in knowledge.unknown_spots() {
            let mined = boards.iter().filter(|board| board.number(spot).is_none()).count();
            assert!((mined as f64 / 1500.0 - risks[spot]).abs() < 0.055, "seed {seed}");
        }
    }
}

#[test]
fn a_player_equals_itself_and_beats_one_without_networks() {
    let trained = Entrant::from(Effort::Low);
    assert_eq!(small().compare([trained; 2], 0..200).mean(), 0.0);
    let gain = small().compare([Entrant { evaluator: blank(), ..trained }, trained], 0..8000);
    assert!(gain.mean() > gain.margin(), "{gain:?}");
}

#[test]
fn the_networks_do_no_harm_on_a_board_sparser_than_any_they_have_seen() {
    let sparse = Contest::new(Level::new(20, 20, 25).unwrap(), Rule::Classic).unwrap();
    let trained = Entrant::from(Effort::Low);
    let gain = sparse.compare([Entrant { evaluator: blank(), ..trained }, trained], 0..4000);
    assert!(gain.mean() > -0.001, "{gain:?}");
}

#[test]
fn fitting_lowers_the_error_of_a_hunch_and_survives_as_text() {
    let (examples, blank) = (examples(Evaluator::trained(), 0..150), blank());
    let error = |Evaluator { hunch, .. }: &Evaluator| -> f32 {
        let errors = examples.iter().flat_map(|example| {
            example.glances.iter().map(|(glance, worth)| {
                hunch.output(&hunch.start(&[&example.summary[..], glance].concat())) - worth
            })
        });
        errors.map(|error| error * error).sum()
    };
    let fitted = Evaluator::parse(&blank.fitted(&examples).to_string()).unwrap();
    assert!(error(&fitted) < error(blank));
}

#[test]
fn the_book_holds_positions_that_games_reach() {
    for level in Level::STANDARD {
        let contest = Contest::new(level, Rule::Classic).unwrap();
        let (mut table, book) =
            (Table::hasty(contest, Evaluator::trained()), book::for_level(level));
        let mut followed = 0;
        for seed in 0..100 {
            let Some(mut knowledge) = table.deal(seed) else { continue };
            while let Some(&spot) = book.get(&knowledge.key) {
                assert!(knowledge.unknown_spots().contains(&spot));
                followed += 1;
                if !table.advance(&mut knowledge, spot) {
                    break;
                }
            }
        }
        assert!(followed > 25, "{level}: {followed}");
    }
}
