//! The few operations that the kernel needs of a vector, and a version for any processor.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not};

/// A set of lanes, one bit each.
pub(super) type Lanes = u32;

/// A row of 32-bit lanes. Every operation acts on each lane alone, and addition wraps.
///
/// Code that is generic over a vector must be `#[inline(always)]` and keep vector operations out
/// of closures: only then is it compiled with the processor features of its caller.
pub(super) trait Vector:
    Copy
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const LANES: usize;

    fn splat(word: u32) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, word: u32) -> Lanes;
    fn words(&self) -> &[u32];
    fn words_mut(&mut self) -> &mut [u32];
}

/// Whatever vector the target always has, such as SSE2 or NEON, or else plain integers.
pub(super) type Portable = wide::u32x4;

impl Vector for Portable {
    const LANES: usize = 4;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::splat(word)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn equals(self, word: u32) -> Lanes {
        self.simd_eq(Self::splat(word)).to_bitmask()
    }

    #[inline(always)]
    fn words(&self) -> &[u32] {
        self.as_array()
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u32] {
        self.as_mut_array()
    }
}
