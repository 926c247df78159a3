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

/// Plain integers, which the compiler maps to whatever vectors the target always has.
#[derive(Clone, Copy)]
pub(super) struct Portable([u32; 4]);

macro_rules! operator {
    ($trait:ident, $method:ident, $on_words:path) => {
        impl $trait for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|lane| $on_words(self.0[lane], other.0[lane])))
            }
        }
    };
}

operator!(Add, add, u32::wrapping_add);
operator!(BitAnd, bitand, u32::bitand);
operator!(BitOr, bitor, u32::bitor);
operator!(BitXor, bitxor, u32::bitxor);

impl Not for Portable {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u32::MAX)
    }
}

impl Vector for Portable {
    const LANES: usize = 4;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([word; _])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].max(other.0[lane])))
    }

    #[inline(always)]
    fn equals(self, word: u32) -> Lanes {
        (0..Self::LANES).map(|lane| Lanes::from(self.0[lane] == word) << lane).sum()
    }

    #[inline(always)]
    fn words(&self) -> &[u32] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }
}
