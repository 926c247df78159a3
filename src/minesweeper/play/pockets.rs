//! Finds the unknown cells that are cut off from the main body of them.
//!
//! A guess in such a *pocket* can wait. It tells next to nothing about the rest of the board, and
//! once the rest is cleared, the number of mines left may settle the pocket for free.

use std::cmp::Reverse;

use super::knowledge::{Knowledge, Spot, Status};
use crate::minesweeper::around::Around;

#[derive(Default)]
pub(super) struct Pockets {
    /// For each unknown spot, the first spot of its body: the cells that are linked by touching
    /// each other or the same clue.
    bodies: Vec<Option<u32>>,
    main: Option<u32>,
    waiting: Vec<usize>,
}

impl Pockets {
    /// The main body is the largest, and of equals the first row by row.
    pub(super) fn find(&mut self, knowledge: &Knowledge) {
        self.bodies.clear();
        self.bodies.resize(knowledge.grid.len(), None);
        let firsts = knowledge.unknown_spots();
        let main = firsts.min_by_key(|&first| Reverse(self.flood(knowledge, first)));
        self.main = main.map(|first| first as u32);
    }

    pub(super) fn contains(&self, spot: usize) -> bool {
        self.bodies[spot] != self.main
    }

    /// Marks the body of `first` and gives its number of cells, or 0 if it was marked before.
    fn flood(&mut self, knowledge: &Knowledge, first: usize) -> usize {
        if self.bodies[first].is_some() {
            return 0;
        }
        self.bodies[first] = Some(first as u32);
        let mut cells = 0;
        self.waiting.push(first);
        while let Some(spot) = self.waiting.pop() {
            let Spot { status, unknown, clues, .. } = knowledge[spot];
            cells += usize::from(status == Status::Unknown);
            let linked =
                if status == Status::Unknown { Around(unknown.0 | clues.0) } else { unknown };
            for next in linked.map(|direction| knowledge.neighbour(spot, direction)) {
                if self.bodies[next].is_none() {
                    self.bodies[next] = Some(first as u32);
                    self.waiting.push(next);
                }
            }
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minesweeper::Position;

    /// The columns, from 1, of the cells in pockets on a board of one row.
    fn pocketed(row: &str) -> Vec<usize> {
        let position: Position = format!("{}x1x3\n{row}", row.len()).parse().unwrap();
        let (knowledge, mut pockets) = (Knowledge::of(&position, 3), Pockets::default());
        pockets.find(&knowledge);
        let spots = knowledge.unknown_spots().filter(|&spot| pockets.contains(spot));
        spots.map(|spot| knowledge.grid.cell(spot).col + 1).collect()
    }

    #[test]
    fn all_but_the_largest_body_are_pockets() {
        assert_eq!(pocketed("HHFHHHFH"), [1, 2, 8]);
        assert_eq!(pocketed("HHFHH"), [4, 5]);
    }

    #[test]
    fn a_clue_links_the_cells_around_it_but_not_other_clues() {
        assert_eq!(pocketed("HH1HHH"), [0; 0]);
        assert_eq!(pocketed("HH11HHH"), [1, 2]);
    }
}
