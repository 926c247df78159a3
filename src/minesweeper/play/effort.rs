//! How much the strongest strategy may think.

/// How hard to think about a guess. It is counted in work and not in time, so that a position
/// always gets the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// The quickest, with few candidates and small endgames.
    Low,
    /// Nearly all of the strength, for little of the time.
    #[default]
    Normal,
    /// More candidates and far larger endgames.
    High,
}

#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// A candidate is at least this share as safe as the safest cell.
    pub(super) margin: f64,
    /// The most candidates that touch a clue.
    pub(super) frontier: usize,
    /// The most that do not.
    pub(super) interior: usize,
    /// The most layouts in an endgame. The search numbers them in 16 bits.
    pub(super) layouts: u16,
    /// How many layouts its search may look at.
    pub(super) work: usize,
}

impl Effort {
    pub(super) fn budget(self) -> Budget {
        match self {
            Self::Low => {
                Budget { margin: 0.95, frontier: 8, interior: 3, layouts: 200, work: 30_000 }
            }
            Self::Normal => {
                Budget { margin: 0.9, frontier: 24, interior: 10, layouts: 3000, work: 500_000 }
            }
            Self::High => Budget {
                margin: 0.85,
                frontier: 48,
                interior: 24,
                layouts: 50_000,
                work: 30_000_000,
            },
        }
    }
}
