//! The numbers that counts are kept in.
//!
//! C(2500, 500) is about 10^541, so a float will not do in general. [`Wide`] is a float that can
//! neither overflow nor round to zero, which makes "its weight is zero" a proof of "impossible".

use std::fmt;
use std::ops::{Add, Div, Mul};

use num_bigint::BigUint;

/// What summing over the paths of a diagram needs.
pub(crate) trait Number: Clone + Default + From<u32> {
    /// Adds `other` times `factor`. Whole-number types are only given whole factors.
    fn add_scaled(&mut self, other: &Self, factor: f64);
}

/// What probabilities need. Only basic arithmetic is used, which is the same on every machine.
pub(crate) trait Real:
    Number + Copy + From<f64> + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    fn is_zero(self) -> bool;

    fn to_f64(self) -> f64;

    /// The share of `self` in `self + other`. It is 0 or 1 only if that is exactly so.
    fn share(self, other: Self) -> f64 {
        match (self.is_zero(), other.is_zero()) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => (self / (self + other)).to_f64().clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON),
        }
    }
}

impl Number for BigUint {
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        *self += other * factor as u32;
    }
}

impl Number for f64 {
    #[inline]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        *self += other * factor;
    }
}

/// Safe for problems of up to some 500 variables, whose counts and their ratios stay in range.
impl Real for f64 {
    #[inline]
    fn is_zero(self) -> bool {
        self == 0.0
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self
    }
}

/// The non-negative number `mantissa × STEP^exponent`. A non-zero mantissa is within `STEP^±½`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wide {
    mantissa: f64,
    exponent: i32,
}

const STEP_BITS: i32 = 512;
const STEP: f64 = power_of_two(STEP_BITS);
const HIGHEST: f64 = power_of_two(STEP_BITS / 2);

const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

impl Wide {
    #[inline]
    fn new(mantissa: f64, exponent: i32) -> Self {
        if mantissa > HIGHEST {
            Self { mantissa: mantissa / STEP, exponent: exponent + 1 }
        } else if mantissa < 1.0 / HIGHEST && mantissa != 0.0 {
            Self { mantissa: mantissa * STEP, exponent: exponent - 1 }
        } else {
            Self { mantissa, exponent }
        }
    }

    pub(super) fn power(self, exponent: usize) -> Self {
        let bits =
            (0..usize::BITS - exponent.leading_zeros()).rev().map(|at| exponent >> at & 1 == 1);
        bits.fold(
            Self::from(1.0),
            |power, bit| if bit { power * power * self } else { power * power },
        )
    }

    /// Exact at the powers of two, straight between them, and the same on every machine.
    pub(crate) fn rough_log2(self) -> f64 {
        let within = self.mantissa.to_bits() as f64 / power_of_two(52) - 1023.0;
        within + f64::from(self.exponent * STEP_BITS)
    }

    pub(crate) fn log10(self) -> f64 {
        self.mantissa.log10() + f64::from(self.exponent) * STEP.log10()
    }
}

impl From<f64> for Wide {
    #[inline]
    fn from(value: f64) -> Self {
        let Self { mantissa, exponent } = Self::new(value, 0);
        Self::new(mantissa, exponent)
    }
}

impl From<u32> for Wide {
    fn from(value: u32) -> Self {
        Self::new(value.into(), 0)
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        match self.exponent - other.exponent {
            0 => Self::new(self.mantissa + other.mantissa, self.exponent),
            _ if self.is_zero() => other,
            _ if other.is_zero() => self,
            1 => Self::new(self.mantissa + other.mantissa / STEP, self.exponent),
            -1 => Self::new(self.mantissa / STEP + other.mantissa, other.exponent),
            2.. => self,
            _ => other,
        }
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Div for Wide {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        Self::new(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}

impl Number for Wide {
    #[inline]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        *self = *self + Self::new(other.mantissa * factor, other.exponent);
    }
}

impl Real for Wide {
    #[inline]
    fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    fn to_f64(self) -> f64 {
        (0..self.exponent.abs().min(4)).fold(self.mantissa, |value, _| {
            if self.exponent > 0 { value * STEP } else { value / STEP }
        })
    }
}

impl From<&BigUint> for Wide {
    fn from(value: &BigUint) -> Self {
        let digit_base = Self::from(power_of_two(64));
        let digits = value.iter_u64_digits().rev();
        digits.fold(Self::default(), |high, digit| high * digit_base + Self::from(digit as f64))
    }
}

/// Rounds to 13 digits, which hides the error of the arithmetic.
impl fmt::Display for Wide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A number past the range of a float is first brought into it.
        let (mut scaled, mut shift) = (*self, 0);
        while scaled.exponent != 0 && !scaled.is_zero() {
            let (factor, digits) = if scaled.exponent > 0 { (1e-100, 100) } else { (1e100, -100) };
            (scaled, shift) = (scaled * Self::from(factor), shift + digits);
        }
        let rounded = format!("{:.12e}", scaled.mantissa);
        let (digits, exponent) = rounded.split_once('e').ok_or(fmt::Error)?;
        match shift + exponent.parse::<i64>().map_err(|_| fmt::Error)? {
            -5..13 if shift == 0 => rounded.parse::<f64>().map_err(|_| fmt::Error)?.fmt(f),
            exponent => {
                write!(f, "{}e{exponent}", digits.trim_end_matches('0').trim_end_matches('.'))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_numbers_pass_the_range_of_a_float_and_come_back() {
        let power =
            |base: f64| (0..5000).fold(Wide::from(1.0), |product, _| product * Wide::from(base));
        let (huge, tiny) = (power(10.0), power(0.1));
        assert!((huge.log10() - 5000.0).abs() < 1e-9);
        assert!(((huge * tiny).to_f64() - 1.0).abs() < 1e-9);
        assert_eq!(((huge + huge + tiny) / huge).to_f64(), 2.0);
        assert!(tiny.share(huge) > 0.0 && huge.share(tiny) < 1.0);
        assert_eq!(Wide::default() * huge + tiny, tiny);
        let shown = [huge, Wide::from(2.5e-300), Wide::from(0.1 + 0.2), Wide::default() * huge];
        assert_eq!(shown.map(|number| number.to_string()), ["1e5000", "2.5e-300", "0.3", "0"]);
    }
}
