//! Sets of a spot's eight neighbours, as bit masks.

/// Bit `i` stands for entry `i` of [`Grid::neighbours`](crate::minesweeper::grid::Grid::neighbours).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Around(pub(super) u8);

/// For each neighbour, the others that do not touch it.
const APART: [u8; 8] = [
    0b1111_0100,
    0b1110_0000,
    0b1110_1001,
    0b1001_0100,
    0b0010_1001,
    0b1001_0111,
    0b0000_0111,
    0b0010_1111,
];

/// The size of each set. The oldest x86-64 processors, and so plain builds, cannot count bits.
const SIZES: [u8; 256] = {
    let mut sizes = [0; 256];
    let mut set: usize = 1;
    while set < 256 {
        sizes[set] = set.count_ones() as u8;
        set += 1;
    }
    sizes
};

impl Around {
    #[inline]
    pub(super) fn len(self) -> u8 {
        SIZES[usize::from(self.0)]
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

    /// Leaves out the neighbour `direction`, and those that touch it.
    #[inline]
    pub(super) fn apart_from(self, direction: usize) -> Self {
        Self(self.0 & APART[direction])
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
