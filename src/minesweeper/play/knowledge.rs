//! What the player has seen, and all that follows from one clue at a time.
//!
//! It is small and flat, so the look-ahead copies it for every number that it supposes.

use std::ops::{Index, RangeInclusive};

use itertools::iproduct;

use crate::Cell;
use crate::minesweeper::around::Around;
use crate::minesweeper::grid::Grid;
use crate::minesweeper::{Position, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Unknown,
    Mine,
    /// Proved safe, but not opened yet.
    Safe,
    Open,
    Border,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Spot {
    pub(super) status: Status,
    pub(super) unknown: Around,
    /// The open neighbours.
    pub(super) clues: Around,
    /// The number shown, or 0 if not open, less the mines known around it.
    pub(super) need: i8,
}

/// What was seen or supposed cannot all be true.
#[derive(Debug)]
pub(super) struct Impossible;

/// After [`propagate`](Self::propagate), a clue with unknown neighbours needs some but not all of them.
#[derive(Clone, Default)]
pub(super) struct Knowledge {
    pub(super) grid: Grid,
    /// What to add to a spot to get each neighbour.
    steps: [isize; 8],
    spots: Vec<Spot>,
    /// How many cells are unknown.
    pub(super) unknown: usize,
    /// How many of them are mines. It wraps below zero, and is then more than can fit.
    pub(super) mines: usize,
    /// Every clue with an unknown neighbour, and perhaps others.
    pub(super) clues: Vec<u32>,
    /// Every cell that is proved safe and not opened yet, and perhaps some that have been since.
    pub(super) safe: Vec<u32>,
    /// A hash of the first cell, and of the open cells and their numbers in any order.
    pub(super) key: u64,
    unchecked: Vec<u32>,
}

impl Knowledge {
    /// A board on which nothing is open.
    pub(super) fn new(grid: Grid, mines: usize) -> Self {
        let inside =
            Spot { status: Status::Unknown, unknown: Around(0xff), clues: Around(0), need: 0 };
        let mut spots = grid.fill(inside, Spot { status: Status::Border, ..inside });
        for spot in grid.spots() {
            for (direction, neighbour) in grid.neighbours(spot).into_iter().enumerate() {
                if spots[neighbour].status == Status::Border {
                    spots[spot].unknown.remove_opposite(7 - direction);
                }
            }
        }
        let corner = grid.spots().next().expect("a board has cells");
        let steps = grid.neighbours(corner).map(|spot| spot as isize - corner as isize);
        Self { grid, steps, spots, unknown: grid.width * grid.height, mines, ..Self::default() }
    }

    /// Takes the flags of `position` for mines. Nothing is propagated yet.
    pub(super) fn of(position: &Position, mines: usize) -> Self {
        let mut knowledge = Self::new(position.grid, mines);
        for spot in position.grid.spots() {
            match position.tiles[spot] {
                Tile::Hidden => {}
                Tile::Flag => knowledge.settle(spot, true),
                Tile::Open(number) => knowledge.see(spot, number),
            }
        }
        knowledge
    }

    /// Becomes a copy of `other`, without allocating.
    pub(super) fn copy(&mut self, other: &Self) {
        (self.grid, self.steps) = (other.grid, other.steps);
        (self.unknown, self.mines, self.key) = (other.unknown, other.mines, other.key);
        self.spots.clone_from(&other.spots);
        self.clues.clone_from(&other.clues);
        self.safe.clone_from(&other.safe);
        self.unchecked.clone_from(&other.unchecked);
    }

    #[inline]
    pub(super) fn neighbour(&self, spot: usize, direction: usize) -> usize {
        spot.wrapping_add_signed(self.steps[direction])
    }

    #[inline]
    pub(super) fn unknown_around(&self, spot: usize) -> impl Iterator<Item = usize> {
        self[spot].unknown.map(move |direction| self.neighbour(spot, direction))
    }

    /// Row by row.
    pub(super) fn unknown_spots(&self) -> impl Iterator<Item = usize> {
        (0..self.spots.len()).filter(|&spot| self[spot].status == Status::Unknown)
    }

    /// Whether `spot` is unknown and touches no clue.
    #[inline]
    pub(super) fn is_interior(&self, spot: usize) -> bool {
        (self[spot].status == Status::Unknown) & self[spot].clues.is_empty()
    }

    /// How many of a spot's neighbours are interior.
    #[inline]
    pub(super) fn interior_around(&self, spot: usize) -> u8 {
        self.steps
            .iter()
            .map(|&step| u8::from(self.is_interior(spot.wrapping_add_signed(step))))
            .sum()
    }

    /// Whether a neighbour is proved safe and still closed.
    #[inline]
    pub(super) fn touches_safe(&self, spot: usize) -> bool {
        let is_safe = |&step: &isize| self[spot.wrapping_add_signed(step)].status == Status::Safe;
        !self.safe.is_empty() && self.steps.iter().fold(false, |any, step| any | is_safe(step))
    }

    /// How many of the board's corners are interior.
    pub(super) fn untouched_corners(&self) -> usize {
        let corners = iproduct!([0, self.grid.height - 1], [0, self.grid.width - 1]);
        corners.filter(|&(row, col)| self.is_interior(self.grid.spot(Cell::new(row, col)))).count()
    }

    /// The share of the unknown cells that are mines.
    pub(super) fn density(&self) -> f64 {
        self.mines as f64 / self.unknown as f64
    }

    /// Records that an unknown cell is a mine, or is safe.
    #[inline]
    pub(super) fn settle(&mut self, spot: usize, mine: bool) {
        self.spots[spot].status = if mine { Status::Mine } else { Status::Safe };
        self.unknown -= 1;
        self.mines = self.mines.wrapping_sub(mine.into());
        if !mine {
            self.safe.push(spot as u32);
        }
        for (direction, step) in self.steps.into_iter().enumerate() {
            let neighbour = &mut self.spots[spot.wrapping_add_signed(step)];
            neighbour.unknown.remove_opposite(direction);
            neighbour.need -= i8::from(mine);
        }
        for direction in self[spot].clues {
            self.unchecked.push(self.neighbour(spot, direction) as u32);
        }
    }

    /// Records that a cell was opened, and shows `number`.
    #[inline]
    pub(super) fn see(&mut self, spot: usize, number: u8) {
        if self[spot].status == Status::Unknown {
            self.settle(spot, false);
            self.safe.pop();
        }
        self.key = key_after(self.key, spot, number);
        self.spots[spot].status = Status::Open;
        self.spots[spot].need += number as i8;
        for (direction, step) in self.steps.into_iter().enumerate() {
            self.spots[spot.wrapping_add_signed(step)].clues.insert_opposite(direction);
        }
        self.clues.push(spot as u32);
        self.unchecked.push(spot as u32);
    }

    /// Settles the neighbours of each clue that needs all of them or none.
    pub(super) fn propagate(&mut self) -> Result<(), Impossible> {
        while let Some(clue) = self.unchecked.pop() {
            let Spot { unknown, need, .. } = self[clue as usize];
            if need as u8 > unknown.len() {
                return Err(Impossible);
            }
            if need == 0 || need as u8 == unknown.len() {
                for direction in unknown {
                    self.settle(self.neighbour(clue as usize, direction), need > 0);
                }
            }
        }
        if self.mines > self.unknown { Err(Impossible) } else { Ok(()) }
    }

    /// Takes a cell that is proved safe and still closed.
    pub(super) fn pop_safe(&mut self) -> Option<usize> {
        std::iter::from_fn(|| self.safe.pop())
            .map(|spot| spot as usize)
            .find(|&spot| self.spots[spot].status == Status::Safe)
    }

    /// The safe cells whose numbers are not plain already.
    pub(super) fn telling_safe(&self) -> impl Iterator<Item = usize> {
        let closed = self
            .safe
            .iter()
            .map(|&spot| spot as usize)
            .filter(|&spot| self[spot].status == Status::Safe);
        closed.filter(|&spot| !self.is_plainly_dead(spot))
    }

    pub(super) fn drop_finished_clues(&mut self) {
        self.clues.retain(|&clue| !self.spots[clue as usize].unknown.is_empty());
    }

    /// The numbers that a closed cell could show, judging by each adjacent clue alone.
    pub(super) fn numbers(&self, spot: usize) -> RangeInclusive<u8> {
        let Spot { unknown, clues, need, .. } = self[spot];
        let (mut fewest, mut most) = (0, unknown.len() as i8);
        for direction in clues {
            let clue = self[self.neighbour(spot, direction)];
            fewest = fewest.max(clue.need - clue.unknown.apart_from(7 - direction).len() as i8);
            most = most.min(clue.need + unknown.apart_from(direction).len() as i8);
        }
        (fewest - need) as u8..=(most - need) as u8
    }

    /// Whether the number under a closed cell is plain already, so that opening it shows nothing new.
    pub(super) fn is_plainly_dead(&self, spot: usize) -> bool {
        let numbers = self.numbers(spot);
        numbers.start() >= numbers.end()
    }
}

/// The [key](Knowledge::key) that opening a spot leads to. It starts from 0.
#[inline]
pub(super) fn key_after(key: u64, spot: usize, number: u8) -> u64 {
    let clue = 32 * spot as u64 + 16 * u64::from(key == 0) + u64::from(number);
    let scattered = clue.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key ^ (scattered ^ scattered >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

impl Index<usize> for Knowledge {
    type Output = Spot;

    #[inline]
    fn index(&self, spot: usize) -> &Spot {
        &self.spots[spot]
    }
}
