//! Variables and literals, packed so that they index arrays directly.

use std::fmt;
use std::ops::Not;

/// A Boolean variable, numbered from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    /// The most variables that an input file may declare.
    pub const LIMIT: usize = 10_000_000;

    /// The variable with this number.
    ///
    /// # Panics
    ///
    /// If `index` is 2³¹ − 1 or more, since its literals would not fit DIMACS's 32 bits.
    #[inline]
    pub const fn new(index: usize) -> Self {
        assert!(index < i32::MAX as usize, "variable index out of range");
        Self(index as u32)
    }

    /// This variable's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal which says that this variable has `value`.
    #[inline]
    pub const fn lit(self, value: bool) -> Lit {
        Lit(self.0 << 1 | !value as u32)
    }

    /// The literal which says that this variable is true.
    #[inline]
    pub const fn positive(self) -> Lit {
        self.lit(true)
    }

    /// The literal which says that this variable is false.
    #[inline]
    pub const fn negative(self) -> Lit {
        self.lit(false)
    }
}

/// A variable together with a value for it. `!lit` is its negation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Lit(u32);

impl Lit {
    /// The variable that this literal speaks of.
    #[inline]
    pub const fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    /// The value that this literal gives its variable.
    #[inline]
    pub const fn value(self) -> bool {
        self.0 & 1 == 0
    }

    /// An index for arrays with an entry per literal: `2v` for `v`, and `2v + 1` for its negation.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal whose [`index`](Self::index) is `index`.
    #[inline]
    pub const fn from_index(index: u32) -> Self {
        Self(index)
    }

    /// The literal that DIMACS writes as `number`. There is none for 0, which ends a clause.
    pub fn from_dimacs(number: i32) -> Option<Self> {
        let index = number.checked_abs().filter(|&magnitude| magnitude > 0)? - 1;
        Some(Var::new(index as usize).lit(number > 0))
    }

    /// This literal as DIMACS writes it: variables count from 1, and a minus sign negates.
    pub fn to_dimacs(self) -> i32 {
        let magnitude = self.var().0 as i32 + 1;
        if self.value() { magnitude } else { -magnitude }
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl From<Var> for Lit {
    #[inline]
    fn from(var: Var) -> Self {
        var.positive()
    }
}

impl fmt::Debug for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x{}", self.0)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}", if self.value() { "" } else { "~" }, self.var())
    }
}
