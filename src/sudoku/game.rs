//! A game: its rules, the givens, the player's entries, and the player's pencil marks.

use std::sync::Arc;

use super::model::holds;
use super::variant::{Layout, Variant};
use super::{Grid, Shape};
use crate::words::listed;
use crate::{Cell, Error, Lit, Result};

/// A puzzle as far as a player has got with it. Nothing in it need be right.
///
/// A blank cell with no pencil marks may hold anything. A [`Grid`] is a game that has none, and
/// that does not say which of its values were given. A game may be a [variant](super::variant), and
/// a plain Sudoku is one with no further rules.
///
/// ```
/// use deduce::sudoku::Game;
/// use deduce::{Cell, Solver};
///
/// // In this form, `u` marks an entry, and a longer number is a cell's pencil marks.
/// let game: Game = "1 u2 34 34\n34 34 2 0\n0 3 0 0\n0 0 0 4".parse()?;
/// assert_eq!(game.puzzle().to_string(), "1.....2..3.....4");
/// assert!(game.pencil_marks(Cell::new(0, 2)).eq([3, 4]));
/// let check = game.check(&mut Solver::new(0))?.satisfiable().expect("the givens are sound");
/// assert!(check.mistakes().is_empty());
/// # Ok::<(), deduce::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    // Plain puzzles come by the million, so all but their cells is on the heap, and absent.
    filled: Grid,
    givens: Option<Box<Grid>>,
    /// For each cell a bit for each mark, from bit 0 for the value 1. It is empty if there are none.
    marks: Box<[u64]>,
    variant: Option<Arc<Variant>>,
}

impl Game {
    /// `filled` holds all of `givens`. The marks of filled cells are dropped.
    pub(super) fn from_parts(givens: Option<Grid>, filled: Grid, mut marks: Vec<u64>) -> Self {
        for (marks, &value) in marks.iter_mut().zip(filled.values()) {
            if value != 0 {
                *marks = 0;
            }
        }
        if marks.iter().all(|&marks| marks == 0) {
            marks.clear();
        }
        Self { filled, givens: givens.map(Box::new), marks: marks.into(), variant: None }
    }

    /// The same digits and marks in a `variant` of the same side.
    pub(super) fn with_variant(self, variant: impl Into<Arc<Variant>>) -> Self {
        Self { variant: Some(variant.into()), ..self }
    }

    /// The same rules, with other digits and marks.
    pub(super) fn with_parts(&self, givens: Option<Grid>, filled: Grid, marks: Vec<u64>) -> Self {
        Self { variant: self.variant.clone(), ..Self::from_parts(givens, filled, marks) }
    }

    /// The same puzzle in another position.
    pub(super) fn continued(&self, filled: Grid, marks: Vec<u64>) -> Self {
        self.with_parts(Some(self.puzzle().clone()), filled, marks)
    }

    /// The [`puzzle`](Self::puzzle) alone, under the same rules.
    #[must_use]
    pub fn restart(&self) -> Self {
        self.with_parts(self.givens().cloned(), self.puzzle().clone(), Vec::new())
    }

    /// Says which values were given. The other filled cells are then the player's entries.
    ///
    /// # Errors
    ///
    /// If the game is of another puzzle: it has another shape, other givens, or another value in a
    /// given cell.
    pub fn with_givens(self, givens: Grid) -> Result<Self> {
        let other =
            |why: String| Err(Error::Invalid(format!("this game is of another puzzle: {why}")));
        let (own, theirs) = (self.filled.shape(), givens.shape());
        if own != theirs {
            return other(format!("it has {own} boxes, and the givens have {theirs}"));
        }
        if self.givens().is_some_and(|known| *known != givens) {
            return other("it states other givens".into());
        }
        let mut filled = self.filled.clone();
        for (cell, given) in givens.clues() {
            if let Some(value) = self.filled.get(cell).filter(|&value| value != given) {
                return other(format!("it has {value} in {cell}, where {given} is given"));
            }
            filled.set(cell, given);
        }
        Ok(self.with_parts(Some(givens), filled, self.marks.to_vec()))
    }

    /// Like [`with_givens`](Self::with_givens), from the puzzle as it was `set`. If only that states
    /// rules, the game comes under them.
    pub(crate) fn with_puzzle(self, set: &Self) -> Result<Self> {
        let other = |why| Err(Error::Invalid(format!("this game is of another puzzle: {why}")));
        if set.is_in_progress() {
            return Err(Error::Invalid("it has a player's entries or pencil marks".into()));
        } else if self.shape().side() != set.shape().side() {
            return other("it has another size");
        }
        let variant = match (self.further_rules(), set.further_rules()) {
            (Some(own), Some(theirs))
                if own.layout != theirs.layout || own.clues != theirs.clues =>
            {
                return other("it has other rules");
            }
            _ if self.needs_fpuzzles() => self.variant.clone(),
            _ => set.variant.clone().or_else(|| self.variant.clone()),
        };
        // A variant's regions are its own, whatever boxes its grids have.
        let shape = if self.is_plain() && set.is_plain() { set.shape() } else { self.shape() };
        let givens = Grid::new(shape, set.puzzle().values())?;
        Self { variant, ..self }.with_givens(givens)
    }

    /// The same rules, with only these digits.
    ///
    /// # Errors
    ///
    /// If there is not a value or a 0 for each cell.
    pub(crate) fn with_digits(&self, digits: &[u8]) -> Result<Self> {
        let side = self.shape().side();
        let filled = Grid::new(self.shape(), digits).map_err(|_| {
            Error::Invalid(format!("each grid needs {side} rows of {side} values from 0 to {side}"))
        })?;
        Ok(self.with_parts(None, filled, Vec::new()))
    }

    /// Gives each cell, row by row, these pencil marks in place of its own.
    ///
    /// # Errors
    ///
    /// If there is not one list for each cell, or a mark is no value of the grid.
    pub fn with_pencil_marks(self, marks: &[Vec<u8>]) -> Result<Self> {
        let shape = self.filled.shape();
        let is_value = |&mark: &u8| (1..=shape.side()).contains(&mark.into());
        if marks.len() != shape.cell_count() || !marks.iter().flatten().all(is_value) {
            let side = shape.side();
            return Err(Error::Invalid(format!(
                "each cell needs a list of marks from 1 to {side}"
            )));
        }
        let bits = |marks: &Vec<u8>| marks.iter().fold(0, |bits, mark| bits | 1 << (mark - 1));
        let marks = marks.iter().map(bits).collect();
        Ok(self.with_parts(self.givens().cloned(), self.filled.clone(), marks))
    }

    /// The shape of its grids. A variant's regions need not be the boxes.
    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        self.filled.shape()
    }

    /// Whether it has the usual boxes, and no further rule that was read.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.further_rules().is_none()
    }

    /// Its variant, unless it [is plain](Self::is_plain).
    #[inline]
    pub(super) fn further_rules(&self) -> Option<&Variant> {
        self.stated_variant().filter(|variant| !variant.is_plain(self.shape()))
    }

    /// Its variant, if its file stated one. That may be plain, and still have a title or unread rules.
    #[inline]
    pub(super) fn stated_variant(&self) -> Option<&Variant> {
        self.variant.as_deref()
    }

    /// Its regions and clues. For a plain game they are made now.
    pub(super) fn variant(&self) -> Arc<Variant> {
        self.variant.clone().unwrap_or_else(|| Variant::new(Layout::boxes(self.shape())).into())
    }

    /// A phrase for each part of its file that may state a rule, and was not read. Every answer is
    /// about the puzzle without those.
    #[inline]
    pub fn unread(&self) -> &[String] {
        self.stated_variant().map_or(&[], |variant| &variant.unread)
    }

    /// What any statement about it has to be qualified by, if something is [unread](Self::unread).
    pub(crate) fn proviso(&self) -> Option<String> {
        let unread = Some(self.unread()).filter(|unread| !unread.is_empty())?;
        let unread = listed(unread, "and").replace(char::is_control, " ");
        Some(format!("by the rules that were read (not read: {unread})"))
    }

    /// Whether only f-puzzles' format can hold it, since a grid would lose rules, read or not.
    pub(crate) fn needs_fpuzzles(&self) -> bool {
        !self.is_plain() || !self.unread().is_empty()
    }

    /// Whether it was read with its rules stated, as f-puzzles' format does for a plain one too.
    #[inline]
    pub(crate) fn states_rules(&self) -> bool {
        self.variant.is_some()
    }

    /// Whether it has entries, or pencil marks that rule out more than its filled cells do.
    #[inline]
    pub fn is_in_progress(&self) -> bool {
        self.givens().is_some_and(|givens| *givens != self.filled)
            || !self.marks.is_empty() && self.struck_out().next().is_some()
    }

    /// Says what is lost by taking only its puzzle, if it [is in progress](Self::is_in_progress).
    #[inline]
    pub(crate) fn lost_progress(&self) -> Option<&'static str> {
        self.is_in_progress().then(|| if self.filled == *self.puzzle() {
            "these pencil marks rule out more than the filled cells do, but only the filled cells \
             can be used here"
        } else {
            "this is a game in progress, but only its givens can be used here"
        })
    }

    /// The givens, if the game says which they are.
    pub fn givens(&self) -> Option<&Grid> {
        self.givens.as_deref()
    }

    /// The givens if they are known, and else all filled cells.
    #[inline]
    pub fn puzzle(&self) -> &Grid {
        self.givens().unwrap_or(&self.filled)
    }

    #[inline]
    pub(super) fn into_puzzle(self) -> Grid {
        self.givens.map_or(self.filled, |givens| *givens)
    }

    /// The givens and the entries.
    #[inline]
    pub fn filled(&self) -> &Grid {
        &self.filled
    }

    /// The pencil marks of a cell, ascending. One that is filled or outside the grid has none.
    pub fn pencil_marks(&self, cell: Cell) -> impl Iterator<Item = u8> + Clone + use<> {
        let shape = self.filled.shape();
        let is_inside = cell.row.max(cell.col) < shape.side();
        let marks = is_inside.then(|| self.marks.get(shape.index(cell))).flatten();
        let marks = marks.copied().unwrap_or(0);
        shape.values().filter(move |value| marks >> (value - 1) & 1 == 1)
    }

    /// Whether the cell's entry or pencil marks leave room for this value.
    pub(super) fn allows(&self, cell: Cell, value: u8) -> bool {
        match (self.filled.get(cell), self.marks.get(self.filled.shape().index(cell))) {
            (Some(own), _) => own == value,
            (None, None | Some(0)) => true,
            (None, Some(marks)) => marks >> (value - 1) & 1 == 1,
        }
    }

    /// The candidates that the pencil marks rule out, and no filled cell of their houses does. In a
    /// variant, only rows and columns count as houses here.
    pub(super) fn struck_out(&self) -> impl Iterator<Item = (Cell, u8)> {
        let (shape, has_boxes) = (self.shape(), self.is_plain());
        let marked = shape.cells().zip(&self.marks).filter(|&(_, &marks)| marks != 0);
        marked.flat_map(move |(cell, &marks)| {
            let is_seen = |peer: &Cell| has_boxes || peer.row == cell.row || peer.col == cell.col;
            let seen = shape.peers(cell).filter(is_seen).filter_map(|peer| self.filled.get(peer));
            let known = seen.fold(marks, |known, value| known | 1 << (value - 1));
            let struck = shape.values().filter(move |value| known >> (value - 1) & 1 == 0);
            struck.map(move |value| (cell, value))
        })
    }

    /// The same, as the literals that say they are true.
    pub(super) fn struck(&self) -> impl Iterator<Item = Lit> {
        self.struck_out().map(|(cell, value)| holds(self.filled.shape(), cell, value))
    }
}

impl From<Grid> for Game {
    #[inline]
    fn from(filled: Grid) -> Self {
        Self { filled, givens: None, marks: Box::default(), variant: None }
    }
}
