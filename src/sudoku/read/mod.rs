//! One reader for puzzles as people save them, plain or variant.
//!
//! The stream is cut into `lines`, and each `line` is first taken alone: a gap, a rule, a title, some
//! cells, or a whole puzzle in a `link` or in `json`. Lines of cells are `rows`, and as many rows as
//! they have cells make a grid. The few things that a line cannot show alone are settled by looking
//! one grid `ahead`. Each line is accounted for: words that are passed over get a note, and cells
//! that make no puzzle are a fault.

mod ahead;
mod build;
mod game;
#[cfg(feature = "variants")]
mod json;
mod layout;
mod line;
mod lines;
mod link;
mod notes;
mod picture;
mod row;
mod rows;
mod saved;
mod solo;
mod symbol;
#[cfg(feature = "variants")]
mod value;
mod wiki;

/// Without a JSON parser, an object is searched like any line.
#[cfg(not(feature = "variants"))]
mod json {
    use super::{Error, Game, Noted, Result, Shape};

    pub(super) fn object(_: &str, _: Option<Shape>) -> Result<Option<Noted<Game>>> {
        Ok(None)
    }

    pub(super) fn packed(text: &str, string: &str) -> Result<Noted<Game>> {
        Err(Error::at(text, string, "f-puzzles' format needs the feature `variants`"))
    }
}

use std::io::BufRead;
use std::mem::take;

use ahead::Ahead;

use super::{Game, Grid, Shape};
use crate::{Error, Limits, Note, Noted, Result};

/// The puzzles in a UTF-8 text, in order and in constant memory. The first fault ends them.
///
/// A puzzle is one line, perhaps among other fields, or a grid that is plain, spaced, separated by
/// commas or boxed. It may also be in a link, a saved game, XML or JSON. A text with no puzzle is a fault.
///
/// [`next_game`](Self::next_game) gives all of a puzzle: its rules, entries and pencil marks. As an
/// iterator, a reader gives only the givens, and refuses a variant.
///
/// ```
/// use deduce::sudoku::Reader;
///
/// let text = "1..4.4....4.4..1\n\nSecond\n12|..\n..|12\n--+--\n2.|..\n..|.3";
/// let mut reader = Reader::new(text.as_bytes(), None);
/// let puzzles = reader.by_ref().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(puzzles[1].to_string(), "12....122......3");
/// assert_eq!(reader.take_notes()[0].to_string(), "line 3, column 1: `Second` was passed over");
/// # Ok::<(), deduce::Error>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    ahead: Ahead<R>,
    /// The shape of the last puzzle, if it was on one line.
    listed: Option<Shape>,
    /// The last puzzle, if it came whole and no picture of it has been seen.
    unpictured: Option<Game>,
    is_next_pictured: bool,
    /// Whether the last puzzle's file stated its rules, if there has been a puzzle.
    had_rules: Option<bool>,
    has_ended: bool,
}

impl<R: BufRead> Reader<R> {
    /// Reads puzzles of this `shape`. Without one, each has the shape that its lines draw, or else
    /// that of [`Shape::for_side`].
    pub fn new(source: R, shape: Option<Shape>) -> Self {
        let ahead = Ahead::new(source, shape);
        Self {
            ahead,
            listed: None,
            unpictured: None,
            is_next_pictured: false,
            had_rules: None,
            has_ended: false,
        }
    }

    /// Ends the puzzles with [`Error::Interrupted`] soon after `limits` are reached.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.ahead.lines.limits = limits;
        self
    }

    /// What has been passed over since the last call, and which way unclear lines were read. Of a
    /// long list only the first few lines are named, and a last note counts the others.
    pub fn take_notes(&mut self) -> Vec<Note> {
        take(&mut self.ahead.notes.waiting)
    }

    /// The text's only puzzle.
    ///
    /// # Errors
    ///
    /// If the text is damaged, holds no puzzle or several, or is a variant or a game in progress.
    pub fn only(mut self) -> Result<Grid> {
        let game = self.only_game()?;
        match loss(&game)? {
            Some(loss) => Err(Error::Invalid(loss.into())),
            None => Ok(game.puzzle().clone()),
        }
    }

    /// The next puzzle, with any further rules, entries and pencil marks.
    #[inline]
    pub fn next_game(&mut self) -> Option<Result<Game>> {
        let classic = (!self.has_ended).then(|| self.ahead.take_classic())?;
        self.game_after(classic)
    }

    /// The next game, once the quick way to read a 9x9 puzzle has been tried.
    #[inline]
    fn game_after(&mut self, classic: Result<Option<Grid>>) -> Option<Result<Game>> {
        let next = match classic.and_then(|classic| self.read_unless(classic)) {
            Ok(Some(game)) if self.ahead.section.is_some() || !self.ahead.rows.is_empty() => {
                Some(self.read_sections(game))
            }
            other => other.transpose(),
        };
        match &next {
            Some(Ok(game)) => self.had_rules = Some(game.stated_variant().is_some()),
            _ => {
                self.has_ended = true;
                self.ahead.notes.close();
            }
        }
        next
    }

    /// The text's only puzzle, with any further rules, entries and pencil marks.
    ///
    /// # Errors
    ///
    /// If the text is damaged, or holds no puzzle or several.
    pub fn only_game(&mut self) -> Result<Game> {
        let first = self.next_game().ok_or_else(no_puzzle)??;
        match self.next_game().transpose()? {
            Some(_) => Err(Error::Invalid("expected one puzzle, but there are several".into())),
            None => Ok(first),
        }
    }

    fn read(&mut self) -> Result<Option<Game>> {
        self.ahead.take_classic().and_then(|classic| self.read_unless(classic))
    }

    #[inline]
    fn read_unless(&mut self, classic: Option<Grid>) -> Result<Option<Game>> {
        match classic {
            Some(grid) => Ok(Some(grid.into())),
            None => self.read_any(),
        }
    }

    fn read_any(&mut self) -> Result<Option<Game>> {
        while self.ahead.get(0)?.is_some() {
            if let Some(game) = self.take_rows()? {
                return Ok(Some(game));
            }
        }
        let game = self.ahead.games.pop_front();
        let has_rules = game.as_ref().map(|game| game.stated_variant().is_some());
        self.unpictured = game.clone().filter(|_| !take(&mut self.is_next_pictured));
        match (has_rules.or(self.had_rules), self.ahead.objection.take()) {
            (Some(false) | None, Some(objection)) => Err(objection.into()),
            (None, None) => Err(no_puzzle()),
            _ => Ok(game),
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Grid>;

    #[inline]
    fn next(&mut self) -> Option<Result<Grid>> {
        let game = match (!self.has_ended).then(|| self.ahead.take_classic())? {
            // To make a game of each line would take longer than to read it.
            Ok(Some(grid)) if self.ahead.section.is_none() => {
                self.had_rules = Some(false);
                return Some(Ok(grid));
            }
            classic => self.game_after(classic)?,
        };
        let grid = game.and_then(|game| {
            loss(&game)?.into_iter().for_each(|loss| self.ahead.notes.add_once(loss.into()));
            Ok(game.into_puzzle())
        });
        self.has_ended |= grid.is_err();
        Some(grid)
    }
}

impl Game {
    /// Reads a text that holds one game or puzzle, in any form that a [`Reader`] takes.
    ///
    /// # Errors
    ///
    /// If the text is damaged, or holds no puzzle or several.
    pub fn read(text: &str, shape: Option<Shape>, limits: Limits) -> Result<Noted<Self>> {
        let mut reader = Reader::new(text.as_bytes(), shape).limits(limits);
        Ok(Noted { value: reader.only_game()?, notes: reader.take_notes() })
    }
}

/// What is lost by taking only the game's puzzle. To lose rules is an error.
#[inline]
fn loss(game: &Game) -> Result<Option<&'static str>> {
    if game.needs_fpuzzles() {
        return Err(Error::Invalid(
            "this is a variant, and only a plain Sudoku can be used here".into(),
        ));
    }
    Ok(game.lost_progress())
}

fn no_puzzle() -> Error {
    Error::Invalid("no puzzle was found: expected a line of 81 cells, or a grid".into())
}
