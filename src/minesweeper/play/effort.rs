//! How much the strongest strategy may think.

use super::candidates::Breadth;
use super::lookahead::Shortlist;

/// How hard to think about a guess. It is counted in work and not in time, so that a position
/// always gets the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Effort {
    /// Looks one click ahead, or two to break a near tie, and solves small endgames.
    Low,
    /// Looks up to three clicks ahead where the choice is close.
    #[default]
    Normal,
    /// Also solves larger and harder endgames.
    High,
}

#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// The guesses that get a first look.
    pub(super) breadth: Breadth,
    /// How far a hunch may fall short for one of them to be counted.
    pub(super) slack: f64,
    /// Those of them that get a second, and then a third.
    pub(super) finalists: &'static [Shortlist],
    /// The most layouts in an endgame. The search numbers them in 16 bits.
    pub(super) layouts: u16,
    /// How many layouts its search may look at.
    pub(super) work: usize,
    /// How many edges the counter may try for one piece of advice. Only a very wide frontier
    /// needs so many.
    pub(super) advice_work: usize,
}

const NORMAL: Budget = Budget {
    breadth: Breadth { margin: 0.75, frontier: 48, interior: 40 },
    slack: 0.035,
    finalists: &[Shortlist { places: 10, margin: 0.965 }, Shortlist { places: 4, margin: 0.992 }],
    layouts: 20_000,
    work: 2_000_000,
    advice_work: 50_000_000,
};

impl Effort {
    pub(super) fn budget(self) -> Budget {
        match self {
            Self::Low => Budget {
                breadth: Breadth { margin: 0.82, frontier: 28, interior: 14 },
                slack: 0.018,
                finalists: &[Shortlist { places: 2, margin: 0.998 }],
                layouts: 1000,
                work: 55_000,
                ..NORMAL
            },
            Self::Normal => NORMAL,
            Self::High => {
                Budget { layouts: u16::MAX, work: 100_000_000, advice_work: 500_000_000, ..NORMAL }
            }
        }
    }
}
