//! An analysis, with what to do next: the cell to open, or the clues to correct.

use itertools::Itertools;

use super::{Analysis, Analyst};
use crate::minesweeper::play::advice_for;
use crate::minesweeper::{Advice, Argument, Condition, Effort, Ground, Position};
use crate::{Cell, Limits, Outcome, Result, Solver};

/// How many of the safest cells are ranked.
const MAX_RANKED: usize = 4;

/// All that `deduce minesweeper analyze` says about a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub(in crate::minesweeper) position: Position,
    analysis: Analysis,
    choice: Option<Choice>,
    conflict: Option<Argument>,
}

/// The cell to open next. It is never one that is [in doubt](Position::doubts).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Choice {
    /// A cell that is proved safe.
    Safe(Cell),
    /// Where none is, a cell that is safe if the condition holds.
    SafeIf(Cell, Condition),
    /// The best player's guesses.
    Advised(Advice),
    /// Where that player has no advice, the cells with the lowest risks, and those risks.
    Safest(Vec<(Cell, f64)>),
    /// Where the odds are estimates, cells with their risks and margins. They are ranked by the sum
    /// of the two, so that a cell is not chosen because its estimate happens to be far too low.
    Estimated(Vec<(Cell, f64, f64)>),
}

impl Analyst {
    /// Like [`analyze`](Self::analyze), and also chooses the next cell, or says why the position is
    /// impossible.
    ///
    /// ```
    /// use deduce::minesweeper::Analyst;
    ///
    /// let study = Analyst::new().study(&"2H".parse()?, &mut deduce::Solver::new(0))?;
    /// assert_eq!(
    ///     study.conflict().expect("it is impossible").sentences(),
    ///     ["The 2 at r1c1 needs 2 mines, but has only 1 cell left."],
    /// );
    /// # Ok::<(), deduce::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `analyze`.
    pub fn study(self, position: &Position, solver: &mut Solver) -> Result<Study> {
        let analysis = self.analyze(position, solver)?;
        let conflict = match analysis.odds() {
            Outcome::Unsatisfiable => Argument::of_conflict(position, solver)?,
            _ => None,
        };
        let position = match analysis.condition().and_then(Condition::assumed_mines) {
            Some(_) => position.clone(),
            None => position.without_assumed_mines(),
        };
        let choice = Choice::new(&position, &analysis, solver.limits());
        Ok(Study { position, analysis, choice, conflict })
    }
}

impl Study {
    /// The position, without an assumed total that did not fit.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The proved cells and the odds.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// The cell to open next. `None` if no cell may be safe, or the odds are not known.
    pub fn choice(&self) -> Option<&Choice> {
        self.choice.as_ref()
    }

    /// Why the position is impossible, if it is and no limit was reached.
    pub fn conflict(&self) -> Option<&Argument> {
        self.conflict.as_ref()
    }
}

impl Choice {
    fn new(position: &Position, analysis: &Analysis, limits: Limits) -> Option<Self> {
        if let Some(&cell) = analysis.safe().first() {
            return Some(Self::Safe(cell));
        } else if let Some((&cell, condition)) =
            analysis.safe_if().first().zip(analysis.condition())
        {
            return Some(Self::SafeIf(cell, condition.clone()));
        }
        let odds = analysis.odds().satisfiable()?;
        let advice =
            odds.is_exact().then(|| advice_for(position, Effort::Normal, limits)).flatten();
        advice.map(Self::Advised).or_else(|| {
            let risks = position.tiles().filter_map(|(cell, _)| {
                let risk = odds.probability(cell).filter(|&risk| risk < 1.0)?;
                (!position.is_in_doubt(cell)).then(|| (cell, risk, odds.margin(cell)))
            });
            let by_worst_case = |a: &(Cell, f64, f64), b: &(Cell, f64, f64)| {
                (a.1 + a.2).total_cmp(&(b.1 + b.2)).then(a.0.cmp(&b.0))
            };
            let safest = risks.k_smallest_by(MAX_RANKED, by_worst_case).collect_vec();
            (!safest.is_empty()).then(|| match odds.is_exact() {
                true => Self::Safest(safest.iter().map(|&(cell, risk, _)| (cell, risk)).collect()),
                false => Self::Estimated(safest),
            })
        })
    }

    /// The cell.
    pub fn cell(&self) -> Cell {
        match self {
            Self::Safe(cell) | Self::SafeIf(cell, _) => *cell,
            Self::Advised(advice) => advice.guesses[0].cell,
            Self::Safest(cells) => cells[0].0,
            Self::Estimated(cells) => cells[0].0,
        }
    }

    /// The cell, unless it is safe, outright or on a condition.
    pub(in crate::minesweeper) fn guess(&self) -> Option<Cell> {
        (!matches!(self, Self::Safe(_) | Self::SafeIf(..))).then(|| self.cell())
    }

    /// Why that cell, in words.
    pub fn sentence(&self) -> String {
        let ground = match self {
            Self::Safe(_) => return "It is proved safe.".into(),
            Self::SafeIf(_, condition) => return format!("It is safe if {condition}."),
            Self::Safest(_) => return "No cell has a lower risk.".into(),
            Self::Estimated(_) => {
                return "No cell has a lower risk once its margin is added.".into();
            }
            Self::Advised(advice) => advice.ground,
        };
        match ground {
            Ground::FiftyFifty => {
                "It is a mine only as part of a 50/50 that no clue can settle, so waiting gains nothing.".into()
            }
            Ground::Endgame { layouts } => {
                format!(
                    "With perfect play, no cell wins more of the {layouts} layouts that are left."
                )
            }
            Ground::SealedRegion { cells, layouts } => {
                format!("Of {cells} walled-in cells, none clears more of their {layouts} layouts.")
            }
            Ground::LookAhead => {
                "Over the numbers that it could show, it has the best estimated chance of winning."
                    .into()
            }
        }
    }
}
