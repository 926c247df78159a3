//! A *layer* is one kind of clue or of answer: where it stands, how it looks, and what it can be.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::place::{Place, Site, Size};
use crate::words::listed;

/// The parts of a clue, such as a count and a direction. `None` is a `?`, and a symbol is its
/// position among [those of its part](Part::Symbols), from 1.
pub type Clue = Vec<Option<i64>>;

/// A value for some places of some answer layers, which are known by their positions. A solution
/// has one for each. 0 is a cross or a dot: a place that is known to be empty.
pub type Marks = BTreeMap<(usize, Place), i64>;

/// What a part of a clue can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// One of these numbers.
    Numbers(RangeInclusive<i64>),
    /// A symbol with one of these names.
    Symbols(Vec<String>),
}

/// How the clues or answers of a layer are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// The numbers and symbols themselves.
    Number,
    /// Those, in a circle.
    Circle,
    /// Those, on a black cell. A `?` is not drawn.
    Wall,
    /// Those, small, at the top left of the cell.
    Corner,
    /// Two numbers, below and above the diagonal of a black cell.
    Split,
    /// Borders around the cells that have one number.
    Regions,
    /// A thick edge.
    Border,
    /// A shaded cell.
    Shade,
    /// A line along a side, or across an edge between two cells. 2 is a double line.
    Line,
    /// A white disc for 0, and a black one for 1.
    Disc,
    /// A lamp.
    Lamp,
    /// A star.
    Star,
    /// A tent.
    Tent,
    /// Nothing: the layer is for programs.
    Hidden,
}

/// One kind of clue or answer of a genre.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// What the genre's file calls it. A clue with several parts has the name of the first.
    pub name: String,
    /// Where it stands.
    pub site: Site,
    /// How it is drawn.
    pub look: Look,
    /// Whether a clue is a list of any length, whose entries are all of its one part.
    pub is_list: bool,
    /// For *givens*, the answer layer that they are a part of.
    pub gives: Option<usize>,
}

impl Part {
    /// The numbers that stand for it in a [`Clue`].
    pub fn codes(&self) -> RangeInclusive<i64> {
        match self {
            Self::Numbers(numbers) => numbers.clone(),
            Self::Symbols(names) => 1..=names.len() as i64,
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbers(numbers) => write!(f, "from {} to {}", numbers.start(), numbers.end()),
            Self::Symbols(names) => f.write_str(&listed(names, "or")),
        }
    }
}

impl Look {
    /// Each, with what a genre's file calls it.
    pub(crate) const NAMED: [(&str, Self); 14] = [
        ("number", Self::Number),
        ("circle", Self::Circle),
        ("wall", Self::Wall),
        ("corner", Self::Corner),
        ("split", Self::Split),
        ("regions", Self::Regions),
        ("border", Self::Border),
        ("shade", Self::Shade),
        ("line", Self::Line),
        ("disc", Self::Disc),
        ("lamp", Self::Lamp),
        ("star", Self::Star),
        ("tent", Self::Tent),
        ("hidden", Self::Hidden),
    ];

    /// What a genre's file calls it.
    pub const fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

impl Layer {
    /// Whether a player sees it, and may mark it.
    pub(crate) fn is_drawn(&self) -> bool {
        self.look != Look::Hidden
    }

    /// The places of an answer layer as named grids, each a list of rows: `cells`, or for lines
    /// `horizontal` and `vertical`.
    pub fn grids(&self, size: Size) -> Vec<(&'static str, Vec<Vec<Place>>)> {
        let grid = |(name, places): (_, Vec<Place>)| {
            (name, places.chunk_by(|a, b| a.y == b.y).map(<[_]>::to_vec).collect())
        };
        let by_name =
            size.places(self.site).into_iter().into_group_map_by(|&at| self.address(at).0);
        by_name.into_iter().sorted().map(grid).collect()
    }

    /// The name of the [grid](Self::grids) that holds `place`, and its row and column, from 1.
    pub fn address(&self, place: Place) -> (&'static str, usize, usize) {
        let is_flat = place.y % 2 == 0;
        let name = match (self.site, self.look, is_flat) {
            (Site::Corners, ..) => "corners",
            (Site::Between, Look::Border, true) => "bottom_borders",
            (Site::Between, Look::Border, false) => "right_borders",
            (Site::Sides, _, true) | (Site::Between, _, false) => "horizontal",
            (Site::Sides, _, false) | (Site::Between, _, true) => "vertical",
            _ => "cells",
        };
        let first = if self.site == Site::Between { place.cells_beside()[0] } else { place };
        (name, (first.row() + 1) as usize, (first.col() + 1) as usize)
    }
}
