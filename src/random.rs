//! The generator behind every seed. It is named, so a seed means the same in every release.

use rand::SeedableRng;

pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

pub(crate) fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}
