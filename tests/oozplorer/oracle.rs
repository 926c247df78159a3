//! Every board of a size, with its probability.

use deduce::oozplorer::{Board, Percept, Square, Tile};
use itertools::{Itertools, iproduct};

pub(crate) fn squares(size: usize) -> impl Iterator<Item = Square> {
    iproduct!(1..=size, 1..=size).map(|(x, y)| Square::new(x, y))
}

pub(crate) fn all_boards(size: usize) -> Vec<(Board, f64)> {
    let places = squares(size).filter(|&square| square != Square::START).collect_vec();
    let mut boards = Vec::new();
    for &gold in &places {
        for pits in places.iter().copied().filter(|&square| square != gold).powerset() {
            let clear = places.len() - 1 - pits.len();
            let chance = 0.2_f64.powi(pits.len() as i32) * 0.8_f64.powi(clear as i32);
            boards.push((Board::new(size, gold, pits).unwrap(), chance / places.len() as f64));
        }
    }
    boards
}

/// Whether `percept` is what the ooze would feel among the squares where `has_pit` holds.
pub(crate) fn is_felt(percept: &Percept, size: usize, has_pit: impl Fn(Square) -> bool) -> bool {
    let Square { x, y } = percept.square;
    let mut beside = squares(size).filter(|it| it.x.abs_diff(x) + it.y.abs_diff(y) == 1);
    beside.any(has_pit) == percept.breeze
}

/// The share of the boards that give `percepts` on which `square` has a pit.
pub(crate) fn risk(boards: &[(Board, f64)], percepts: &[Percept], square: Square) -> f64 {
    let (mut with_pit, mut total) = (0.0, 0.0);
    for (board, chance) in boards {
        let has_pit = |square| board.tile(square) == Some(Tile::Pit);
        let fits = |it: &Percept| {
            board.tile(it.square) == Some(Tile::Empty) && is_felt(it, board.size(), has_pit)
        };
        if percepts.iter().all(fits) {
            total += chance;
            with_pit += chance * f64::from(has_pit(square));
        }
    }
    with_pit / total
}
