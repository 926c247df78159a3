//! The strategies, and their names.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::Error;

/// Which node is expanded next, and which children it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The oldest node. Its children fill every blank, row by row, with every value, ascending.
    BreadthFirst,
    /// The newest node, with the same children.
    DepthFirst,
    /// Breadth-first, dropping each child that breaks a rule.
    BreadthFirstPruning,
    /// Depth-first, dropping each child that breaks a rule.
    DepthFirstPruning,
    /// The node with the fewest legal values summed over its blanks, and of those the newest.
    /// Its children fill only the first blank that has the fewest legal values, with those values.
    BestFirst,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[
        Self::BreadthFirst,
        Self::DepthFirst,
        Self::BreadthFirstPruning,
        Self::DepthFirstPruning,
        Self::BestFirst,
    ];

    /// Its text, such as `bfs-pruning`.
    pub fn name(self) -> &'static str {
        match self {
            Self::BreadthFirst => "bfs",
            Self::DepthFirst => "dfs",
            Self::BreadthFirstPruning => "bfs-pruning",
            Self::DepthFirstPruning => "dfs-pruning",
            Self::BestFirst => "best-first",
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::ALL.iter().find(|strategy| strategy.name().eq_ignore_ascii_case(text));
        named.copied().ok_or_else(|| {
            Error::Invalid(format!("the strategies are {}", Self::ALL.iter().join(", ")))
        })
    }
}
