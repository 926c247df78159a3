//! The generator that the documentation of `java.util.Random` specifies.

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const MASK: u64 = (1 << 48) - 1;

#[derive(Clone, Debug)]
pub(super) struct JavaRandom(u64);

impl JavaRandom {
    pub(super) fn new(seed: u64) -> Self {
        Self((seed ^ MULTIPLIER) & MASK)
    }

    fn next_31_bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(11) & MASK;
        (self.0 >> 17) as u32
    }

    /// Java's `nextInt(bound)`.
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        if bound.is_power_of_two() {
            return ((u64::from(bound) * u64::from(self.next_31_bits())) >> 31) as u32;
        }
        loop {
            let bits = self.next_31_bits();
            // The last, incomplete run of `bound` values would favour small results.
            if bits - bits % bound + (bound - 1) < 1 << 31 {
                return bits % bound;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_java() {
        let mut random = JavaRandom::new(42);
        assert_eq!([10; 5].map(|bound| random.below(bound)), [0, 3, 8, 4, 0]);
    }
}
