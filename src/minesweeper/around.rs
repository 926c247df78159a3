//! Sets of a spot's eight neighbours, as bit masks.

/// Bit `i` stands for entry `i` of [`Grid::neighbours`](crate::minesweeper::grid::Grid::neighbours).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Around(pub(super) u8);

/// Where each neighbour lies from a spot, in a window that is eight bits wide.
const WINDOW_STEPS: [i32; 8] = [-9, -8, -7, -1, 1, 7, 8, 9];
/// The bit of the window's centre. Two steps from it in any direction are inside.
const CENTRE: i32 = 18;

/// For each set, its size and its picture in the window.
const SETS: [(u8, u32); 256] = {
    let mut sets = [(0, 0); 256];
    let mut set: usize = 1;
    while set < 256 {
        let (size, picture) = sets[set & (set - 1)];
        let bit = CENTRE + WINDOW_STEPS[set.trailing_zeros() as usize];
        sets[set] = (size + 1, picture | 1 << bit);
        set += 1;
    }
    sets
};

impl Around {
    /// The centre of the window in which [`picture`](Self::picture) draws.
    pub(super) const CENTRE: u64 = 1 << CENTRE;

    #[inline]
    pub(super) fn len(self) -> u8 {
        SETS[usize::from(self.0)].0
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Adds the spot that has this one as its neighbour `direction`.
    #[inline]
    pub(super) fn insert_opposite(&mut self, direction: usize) {
        self.0 |= 0x80 >> direction;
    }

    /// Removes the spot that has this one as its neighbour `direction`.
    #[inline]
    pub(super) fn remove_opposite(&mut self, direction: usize) {
        self.0 &= !(0x80 >> direction);
    }

    /// The set as bits of a window around its spot.
    #[inline]
    pub(super) fn picture(self) -> u64 {
        SETS[usize::from(self.0)].1.into()
    }

    /// The set as bits of a window around the spot whose neighbour `direction` it belongs to.
    #[inline]
    pub(super) fn picture_from(self, direction: usize) -> u64 {
        self.picture() << (9 + WINDOW_STEPS[direction]) >> 9
    }
}

impl Iterator for Around {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let direction = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % 8);
        self.0 &= self.0.wrapping_sub(1);
        direction
    }
}
