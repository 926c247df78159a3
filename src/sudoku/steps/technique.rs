//! The players' names for the shapes of reasons, and how hard each is.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::Error;

/// A kind of step. They are listed, ordered and tried easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A house has one blank.
    FullHouse,
    /// A value has one place in a house.
    HiddenSingle,
    /// A cell has one candidate.
    NakedSingle,
    /// A value's places in a box are all in one row or column.
    Pointing,
    /// A value's places in a row or column are all in one box.
    Claiming,
    /// Two cells of a house have two values between them.
    NakedPair,
    /// Two values have two places between them in a house.
    HiddenPair,
    /// Three cells of a house have three values between them.
    NakedTriple,
    /// Three values have three places between them in a house.
    HiddenTriple,
    /// A value's places in two rows are all in two columns, or the other way round.
    XWing,
    /// Likewise with three rows and columns.
    Swordfish,
    /// Four cells of a house have four values between them.
    NakedQuad,
    /// Four values have four places between them in a house.
    HiddenQuad,
    /// Like an X-wing, with four rows and columns.
    Jellyfish,
    /// A candidate would force one or two singles, and then a dead end. XY-wings, skyscrapers and
    /// two-string kites are of this kind.
    ShortChain,
    /// A candidate would force more singles than that, and then a dead end.
    Chain,
    /// A candidate contradicts some rules, in a way that takes a search to show.
    CaseAnalysis,
}

/// How hard a puzzle is, which is how hard its hardest step is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Singles are enough.
    Easy,
    /// It needs pointing, claiming or pairs.
    Medium,
    /// It needs triples, quads, fish or short chains.
    Hard,
    /// It needs longer chains.
    Expert,
    /// It needs case analysis.
    Extreme,
}

impl Technique {
    /// The grade of a puzzle whose hardest step this is.
    pub fn grade(self) -> Grade {
        match self {
            _ if self <= Self::NakedSingle => Grade::Easy,
            _ if self <= Self::HiddenPair => Grade::Medium,
            _ if self <= Self::ShortChain => Grade::Hard,
            Self::Chain => Grade::Expert,
            _ => Grade::Extreme,
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FullHouse => "full house",
            Self::HiddenSingle => "hidden single",
            Self::NakedSingle => "naked single",
            Self::Pointing => "pointing",
            Self::Claiming => "claiming",
            Self::NakedPair => "naked pair",
            Self::HiddenPair => "hidden pair",
            Self::NakedTriple => "naked triple",
            Self::HiddenTriple => "hidden triple",
            Self::XWing => "X-wing",
            Self::Swordfish => "swordfish",
            Self::NakedQuad => "naked quad",
            Self::HiddenQuad => "hidden quad",
            Self::Jellyfish => "jellyfish",
            Self::ShortChain => "short chain",
            Self::Chain => "chain",
            Self::CaseAnalysis => "case analysis",
        })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        })
    }
}

impl FromStr for Grade {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let grades = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];
        let named = grades.into_iter().find(|grade| grade.to_string().eq_ignore_ascii_case(text));
        named.ok_or_else(|| Error::Invalid(format!("the grades are {}", grades.iter().join(", "))))
    }
}
