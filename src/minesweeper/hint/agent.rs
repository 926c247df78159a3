//! Plays the hint game with the fewest hints possible, by proving all that can be proved.

use itertools::Itertools;

use super::HintGame;
use crate::minesweeper::field::Clue;
use crate::minesweeper::{Level, Position, Tile};
use crate::{Cell, Constraint, Error, Lit, Outcome, Result, Solver, Var};

/// A player that never guesses, and asks for a hint only when no cell can be proved safe.
#[derive(Clone, Copy, Debug)]
pub struct HintAgent {
    uses_mine_count: bool,
}

/// A moment at which a watched game is shown.
#[derive(Debug)]
#[non_exhaustive]
pub struct HintStep<'a> {
    /// What the agent sees, with the mines that it has proved flagged.
    pub position: &'a Position,
    /// The hint that it has just been given, or `None` at the end of the game.
    pub hint: Option<Cell>,
}

impl Default for HintAgent {
    fn default() -> Self {
        Self::new()
    }
}

impl HintAgent {
    /// An agent that reasons from the clues and from the total number of mines.
    pub fn new() -> Self {
        Self { uses_mine_count: true }
    }

    /// Chooses whether the agent uses the total number of mines. The course's own table does not.
    #[must_use]
    pub fn mine_count(self, used: bool) -> Self {
        Self { uses_mine_count: used }
    }

    /// Plays a new `game` to its end on `solver`, and returns the number of hints; `None` if the
    /// solver's deadline came first.
    ///
    /// # Errors
    ///
    /// If the backend fails.
    pub fn play(self, game: &mut HintGame, solver: &mut Solver) -> Result<Option<usize>> {
        self.watch(game, solver, |_| {})
    }

    /// Like [`play`](Self::play), showing `watcher` each hint and the end.
    pub fn watch(
        self,
        game: &mut HintGame,
        solver: &mut Solver,
        mut watcher: impl FnMut(HintStep<'_>),
    ) -> Result<Option<usize>> {
        self.run(game, solver, &mut watcher)
    }

    fn run(
        self,
        game: &mut HintGame,
        solver: &mut Solver,
        watcher: &mut dyn FnMut(HintStep<'_>),
    ) -> Result<Option<usize>> {
        let mut knowledge = Knowledge::new(game.level(), solver)?;
        let mut clues = Vec::new();
        while !game.is_cleared() {
            let Some(mut facts) = knowledge.prove(self.uses_mine_count)? else { return Ok(None) };
            if facts.is_empty() {
                let (spot, position) = (game.hint(), &knowledge.position);
                watcher(HintStep { position, hint: spot.map(|spot| position.grid.cell(spot)) });
                facts.extend(spot.map(|spot| Var::new(spot).negative()));
            }
            clues.clear();
            for fact in facts {
                if fact.value() {
                    knowledge.flag(fact.var())?;
                } else if !game.open(fact.var().index(), &mut clues) {
                    return Err(unsound());
                }
            }
            knowledge.learn(&clues)?;
        }
        watcher(HintStep { position: &knowledge.position, hint: None });
        Ok(Some(game.hints()))
    }
}

/// What the agent has seen and proved. A spot's variable is true if the spot holds a mine.
struct Knowledge<'a> {
    level: Level,
    position: Position,
    solver: &'a mut Solver,
    opened: usize,
    /// How many of the solver's constraints have been tried in pairs.
    paired: usize,
}

impl<'a> Knowledge<'a> {
    fn new(level: Level, solver: &'a mut Solver) -> Result<Self> {
        let position = Position::hidden(level.grid, Some(level.mines()));
        solver.reset(level.grid.len());
        for border in position.tiles.iter().positions(|&tile| tile != Tile::Hidden) {
            solver.set(Var::new(border).negative())?;
        }
        Ok(Self { level, position, solver, opened: 0, paired: 0 })
    }

    /// Some facts that are new, from the cheapest reasoning that finds any; `None` if time ran out.
    fn prove(&mut self, use_mine_count: bool) -> Result<Option<Vec<Lit>>> {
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

    fn flag(&mut self, mine: Var) -> Result<()> {
        self.position.tiles[mine.index()] = Tile::Flag;
        self.solver.set(mine.positive())
    }

    /// Tells the solver what newly opened cells show.
    fn learn(&mut self, clues: &[Clue]) -> Result<()> {
        let tiles = &mut self.position.tiles[..];
        self.opened += clues.len();
        for clue in clues {
            tiles[clue.spot as usize] = Tile::Open(clue.number);
            self.solver.set(Var::new(clue.spot as usize).negative())?;
        }
        for clue in clues.iter().filter(|clue| clue.number > 0) {
            let (mut hidden, mut count, mut flags) = ([Var::new(0).positive(); 8], 0, 0);
            for spot in self.level.grid.neighbours(clue.spot as usize) {
                hidden[count] = Var::new(spot).positive();
                count += usize::from(tiles[spot] == Tile::Hidden);
                flags += usize::from(tiles[spot] == Tile::Flag);
            }
            if count > 0 {
                let mines = usize::from(clue.number).checked_sub(flags).ok_or_else(unsound)?;
                self.solver.add(Constraint::exactly(mines, &hidden[..count]))?;
            }
        }
        Ok(())
    }
}

fn unsound() -> Error {
    Error::Backend("the backend proved something that is false of the board".into())
}
