//! The opening book: guesses for the commonest early positions of the standard levels.
//!
//! A line of `book.txt` is a level, the open cells with the first click first, and the guess:
//! `9x9/10 r1c1=1 r1c9=2 r9c1`. Each guess was chosen by the deepest look-ahead and by play-outs.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::knowledge::{Knowledge, key_after};
use crate::Cell;
use crate::minesweeper::{Level, Rule};

/// A position is early while no more cells than this are settled.
const EARLY_CELLS: usize = 14;

/// The spot to open, by the [key](Knowledge::key) of a position.
pub(super) type Book = FxHashMap<u64, usize>;

/// It is empty unless `level` is a standard one.
pub(super) fn for_level(level: Level) -> Book {
    read(include_str!("book.txt"), level).expect("the book is well formed")
}

fn read(text: &str, level: Level) -> Option<Book> {
    let spot = |name: &str| level.grid.checked_spot(name.parse::<Cell>().ok()?).ok();
    let entry = |line: &str| {
        let (open, guess) = line.rsplit_once(' ')?;
        let key = open.split(' ').try_fold(0, |key, clue| {
            let (cell, number) = clue.split('=').collect_tuple()?;
            Some(key_after(key, spot(cell)?, number.parse().ok()?))
        });
        key.zip(spot(guess))
    };
    let name = format!("{level} ");
    text.lines().filter_map(|line| line.strip_prefix(&name)).map(entry).collect()
}

/// Whether the position may well come up in another game.
pub(super) fn is_early(knowledge: &Knowledge) -> bool {
    knowledge.grid.width * knowledge.grid.height - knowledge.unknown <= EARLY_CELLS
}

/// A corner is the likeliest cell to show 0. Where a 0 is promised, room to spread counts instead.
pub(super) fn first_cell(level: Level, rule: Rule) -> Cell {
    let roomy = level.mines() + 9 <= level.cells();
    let inset = match rule {
        Rule::Modern if roomy && level.cells() > 16 * 16 => 3,
        Rule::Modern if roomy => 2,
        _ => 0,
    };
    Cell::new(inset.min(level.height() / 2), inset.min(level.width() / 2))
}
