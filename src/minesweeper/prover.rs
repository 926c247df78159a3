//! Proves cells safe or mined as a game goes on, trying the cheapest reasoning first.
//!
//! The steps are: one clue at a time, two overlapping clues, all clues together, and all clues with
//! the mine total. The last two find everything that can be proved, and opening a cell never loses a
//! proof. So the position in which a game gets stuck does not depend on the order of the proofs.

use itertools::Itertools;

use super::around::Around;
use super::field::Clue;
use super::model::ClueRule;
use super::{Level, Position, Tile};
use crate::{Error, Lit, Outcome, Result, Solver, Var};

/// How often a clue is tried for a chord, before it is left to the solver.
const LOOKS: usize = 3;

/// What has been seen and proved. A spot's variable is true if the spot holds a mine.
pub(super) struct Prover<'a> {
    level: Level,
    /// What has been seen, with the proved mines flagged.
    pub(super) position: Position,
    solver: &'a mut Solver,
    opened: usize,
    /// How many of the solver's constraints have been tried in pairs.
    paired: usize,
    /// The clues that the solver has not been told.
    untold: Vec<Clue>,
}

impl<'a> Prover<'a> {
    /// Starts with every cell hidden, and replaces `solver`'s problem.
    pub(super) fn new(level: Level, solver: &'a mut Solver) -> Result<Self> {
        let position = Position::hidden(level.grid, Some(level.mines()));
        solver.reset(level.grid.len());
        for border in position.tiles.iter().positions(|&tile| tile != Tile::Hidden) {
            solver.set(Var::new(border).negative())?;
        }
        Ok(Self { level, position, solver, opened: 0, paired: 0, untold: Vec::new() })
    }

    /// Some facts that are new, from the cheapest reasoning that finds any; `None` if time ran out.
    pub(super) fn prove(&mut self, use_mine_count: bool) -> Result<Option<Vec<Lit>>> {
        self.tell()?;
        let mut facts = self.solver.forward_check().map_err(|_| unsound())?;
        if facts.is_empty() {
            facts = self.solver.forced_by_pairs(&mut self.paired);
        }
        if !facts.is_empty() {
            return Ok(Some(facts));
        }
        let mut outcome = self.solver.forced()?;
        if use_mine_count && outcome == Outcome::Satisfiable(Vec::new()) && self.count_can_tell() {
            outcome = self.solver.forced_given_total(self.level.mines())?;
        }
        match outcome {
            Outcome::Unsatisfiable => Err(unsound()),
            _ if self.solver.limits().reached() => Ok(None),
            outcome => Ok(outcome.satisfiable()),
        }
    }

    /// The total tells nothing while the cells far from all clues must include both kinds.
    fn count_can_tell(&self) -> bool {
        let (mines, near_clues) = (self.level.mines(), 9 * self.opened);
        mines.min(self.level.cells() - mines) <= near_clues
    }

    /// Whether a mine at `spot` contradicts the clues, or failing that, the clues and the total.
    /// It is `None` if time ran out.
    pub(super) fn refutes_mine(&mut self, spot: usize) -> Result<Option<bool>> {
        self.tell()?;
        let mine = Var::new(spot).positive();
        Ok(match self.solver.model(&[mine])? {
            Outcome::Unsatisfiable => Some(true),
            Outcome::Unknown => None,
            Outcome::Satisfiable(_) => match self.solver.forced_given_total(self.level.mines())? {
                Outcome::Unsatisfiable => return Err(unsound()),
                outcome => outcome.satisfiable().map(|facts| facts.contains(&!mine)),
            },
        })
    }

    /// Flags the mines among `facts`, and opens the safe spots by calling `open`, which works like
    /// [`Field::open`](super::field::Field::open).
    pub(super) fn apply(
        &mut self,
        facts: impl IntoIterator<Item = Lit>,
        mut open: impl FnMut(usize, &mut Vec<Clue>) -> bool,
    ) -> Result<()> {
        facts.into_iter().try_for_each(|fact| self.apply_one(fact, &mut open))
    }

    /// Like [`apply`](Self::apply), and then flags or opens all around each new clue that needs all
    /// its hidden neighbours or none. That finishes most clues for less than it takes to state them.
    pub(super) fn apply_and_chord(
        &mut self,
        facts: impl IntoIterator<Item = Lit>,
        mut open: impl FnMut(usize, &mut Vec<Clue>) -> bool,
    ) -> Result<()> {
        self.apply(facts, &mut open)?;
        for _ in 0..LOOKS {
            let (mut next, mut kept) = (0, 0);
            while let Some(&clue) = self.untold.get(next) {
                next += 1;
                let (hidden, mines) = self.hidden_around(clue).ok_or_else(unsound)?;
                if 0 < mines && mines < hidden.len() {
                    self.untold[kept] = clue;
                    kept += 1;
                    continue;
                }
                let around = self.level.grid.neighbours(clue.spot as usize);
                for direction in hidden {
                    self.apply_one(Var::new(around[direction]).lit(mines > 0), &mut open)?;
                }
            }
            self.untold.truncate(kept);
        }
        Ok(())
    }

    #[inline]
    fn apply_one(
        &mut self,
        fact: Lit,
        open: &mut impl FnMut(usize, &mut Vec<Clue>) -> bool,
    ) -> Result<()> {
        let (spot, known) = (fact.var().index(), self.untold.len());
        if fact.value() {
            self.position.tiles[spot] = Tile::Flag;
            return self.solver.set(fact);
        } else if !open(spot, &mut self.untold) {
            return Err(unsound());
        }
        for clue in &self.untold[known..] {
            self.position.tiles[clue.spot as usize] = Tile::Open(clue.number);
            self.solver.set(Var::new(clue.spot as usize).negative())?;
            self.opened += 1;
        }
        Ok(())
    }

    /// A clue's hidden neighbours, and how many of them are mines, unless that cannot be.
    #[inline(always)]
    fn hidden_around(&self, Clue { spot, number }: Clue) -> Option<(Around, u8)> {
        let (mut hidden, mut flags) = (0, 0);
        for (direction, near) in self.level.grid.neighbours(spot as usize).into_iter().enumerate() {
            let tile = self.position.tiles[near];
            hidden |= u8::from(matches!(tile, Tile::Hidden)) << direction;
            flags += u8::from(matches!(tile, Tile::Flag));
        }
        let (hidden, mines) = (Around(hidden), number.wrapping_sub(flags));
        (mines <= hidden.len()).then_some((hidden, mines))
    }

    /// Tells the solver what the clues that it lacks say of the hidden cells.
    fn tell(&mut self) -> Result<()> {
        let Position { grid, ref tiles, .. } = self.position;
        for &clue in &self.untold {
            let (hidden, mines) = self.hidden_around(clue).ok_or_else(unsound)?;
            if !hidden.is_empty() {
                let var_at = |near: usize| (tiles[near] == Tile::Hidden).then_some(Var::new(near));
                let rule = ClueRule::new(grid, clue.spot as usize, mines.into(), var_at);
                self.solver.add(rule.constraint())?;
            }
        }
        self.untold.clear();
        Ok(())
    }
}

pub(super) fn unsound() -> Error {
    Error::Backend("something was proved that is false of the board".into())
}
