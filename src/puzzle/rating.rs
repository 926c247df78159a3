//! How hard a puzzle is.

use std::fmt;

use super::board::Puzzle;
use super::stated::{Purpose, Stated};
use super::walk::{End, Step};
use crate::model::Variable;
use crate::model::reason::Reach;
use crate::outcome::interruptible;
use crate::{Error, Limits, Outcome, Result, Solver};

/// The hardest kind of step that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "service",
    derive(serde::Deserialize, serde::Serialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Difficulty {
    /// One rule at a time is enough
    Easy,
    /// It needs short suppositions
    Medium,
    /// It needs long ones
    Hard,
    /// It needs suppositions inside suppositions
    Extreme,
}

/// What it takes to solve a puzzle that has one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The hardest kind of step that it cannot do without.
    pub difficulty: Difficulty,
    /// The [cost](Step::cost) of its hardest step, with the easiest taken each time.
    pub hardest: usize,
    /// The cost of all its steps.
    pub work: usize,
    /// How many steps that is.
    pub step_count: usize,
}

impl Stated {
    /// The answer's variables that the steps of a `difficulty` leave open, each with its number of
    /// values, or `None` if they find that there is no solution. Suppositions are never nested, so this is quick.
    pub(crate) fn left_open(
        &self,
        difficulty: Difficulty,
        limits: Limits,
    ) -> Result<Option<Vec<(Variable, usize)>>> {
        let reach = match difficulty {
            Difficulty::Easy => None,
            Difficulty::Medium => Some(Reach::Short),
            Difficulty::Hard | Difficulty::Extreme => Some(Reach::Thorough),
        };
        let domains = self.model.settle(reach, limits)?;
        Ok(domains.map(|domains| {
            let left = self.answer().into_iter().map(|each| (each, domains[each.index()].size()));
            left.filter(|&(_, values)| values > 1).collect()
        }))
    }
}

impl Puzzle {
    /// The difficulty of its clues, which have one solution.
    pub(crate) fn difficulty(&self, solver: &mut Solver) -> Result<Difficulty> {
        let stated = self.state_exactly(Purpose::Rating, solver)?;
        for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            if stated.left_open(difficulty, solver.limits())?.is_some_and(|open| open.is_empty()) {
                return Ok(difficulty);
            }
        }
        Ok(Difficulty::Extreme)
    }

    /// Rates its clues. `None` if they have several solutions.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn rate(&self, solver: &mut Solver) -> Result<Outcome<Option<Rating>>> {
        interruptible(|| {
            let mut blank = self.clone();
            blank.marks.clear();
            let walk = blank.explain(solver)?;
            let costs = walk.steps.iter().map(Step::cost);
            Ok(match walk.end {
                End::Solved => Outcome::Satisfiable(Some(Rating {
                    difficulty: blank.difficulty(solver)?,
                    hardest: costs.clone().max().unwrap_or(0),
                    work: costs.sum(),
                    step_count: walk.steps.len(),
                })),
                End::SeveralSolutions => Outcome::Satisfiable(None),
                End::NoSolution => Outcome::Unsatisfiable,
                _ => return Err(Error::Interrupted),
            })
        })
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["easy", "medium", "hard", "extreme"][*self as usize])
    }
}
