//! Draws a board, for a terminal and as a picture.

pub(crate) mod drawing;
mod glyph;
mod terminal;

use std::collections::BTreeSet;

pub(crate) use terminal::board;

use super::{Layer, Look, Marks, Place, Puzzle, Site};

/// `puzzle` as SVG, with `marks` in place of its own, and with some places `lit`.
pub(crate) fn picture(puzzle: &Puzzle, marks: &Marks, lit: &[Place]) -> String {
    drawing::Drawing { puzzle, marks, lit, fresh: &Marks::new() }.to_svg()
}

/// Those of `marks` that are drawn. A layer that is complete needs no crosses.
fn visible<'a>(puzzle: &'a Puzzle, marks: &Marks) -> Vec<(&'a Layer, Place, i64)> {
    let genre = puzzle.genre();
    let mut visible = Vec::new();
    for (at, layer) in genre.answers.iter().enumerate().filter(|(_, own)| own.is_drawn()) {
        let places = puzzle.size().places(layer.site);
        let is_complete = places.iter().all(|&place| marks.contains_key(&(at, place)));
        for place in places {
            let Some(&value) = marks.get(&(at, place)) else { continue };
            let mut clues = genre.clues.iter().enumerate();
            let is_taken = clues.any(|(clues, own)| {
                let covers = own.gives == Some(at)
                    || value == 0 && matches!(own.look, Look::Wall | Look::Split);
                covers && puzzle.clues(clues).contains_key(&place)
            });
            let is_cross = value == 0 && !matches!(layer.look, Look::Disc | Look::Number);
            if !(is_taken || is_cross && is_complete) {
                visible.push((layer, place, value));
            }
        }
    }
    visible
}

/// The edges that the clues make borders, between regions or on their own.
fn borders(puzzle: &Puzzle) -> BTreeSet<Place> {
    let (layers, edges) = (&puzzle.genre().clues, puzzle.size().places(Site::Between));
    let is_border = |&edge: &Place| {
        layers.iter().enumerate().any(|(at, layer)| match layer.look {
            Look::Regions => puzzle.is_border(at, edge),
            Look::Border => puzzle.clues(at).contains_key(&edge),
            _ => false,
        })
    };
    edges.into_iter().filter(is_border).collect()
}

/// Where borders are to be drawn but the answer has only numbers, the edges between different ones.
fn implied_borders(puzzle: &Puzzle, marks: &Marks) -> Vec<Place> {
    let is_parted = |edge: &Place| {
        let values = edge.cells_beside().map(|cell| marks.get(&(0, cell)));
        matches!(values, [Some(first), Some(second)] if first != second)
    };
    match (Ruling::of(puzzle), &puzzle.genre().answers[..]) {
        (Ruling::Dashed, [Layer { look: Look::Number, .. }]) => {
            puzzle.size().places(Site::Between).into_iter().filter(is_parted).collect()
        }
        _ => Vec::new(),
    }
}

/// How the empty board is ruled, which follows from the layers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ruling {
    /// The player draws the sides.
    Dots,
    /// The player joins circles.
    Faint,
    /// The player draws borders.
    Dashed,
    /// Signs stand between the cells.
    Boxes,
    Grid,
}

impl Ruling {
    fn of(puzzle: &Puzzle) -> Self {
        let layers = || puzzle.genre().clues.iter().chain(&puzzle.genre().answers);
        let has = |site, look| layers().any(|layer| (layer.site, layer.look) == (site, look));
        if has(Site::Sides, Look::Line) {
            Self::Dots
        } else if has(Site::Cells, Look::Circle) && has(Site::Between, Look::Line) {
            Self::Faint
        } else if has(Site::Between, Look::Border) {
            Self::Dashed
        } else if has(Site::Between, Look::Number) {
            Self::Boxes
        } else {
            Self::Grid
        }
    }
}
