//! Makes boards that deduction alone can clear.
//!
//! Random boards are played until one is cleared, which picks uniformly among all such boards. On
//! large or dense levels that almost never happens, so after a while the last board is mended
//! instead: some of the mines that stopped the play are moved, and it is played again from the start.

use itertools::Itertools;

use super::field::Field;
use super::prover::Prover;
use super::{Layout, Level, Rule};
use crate::random::{Random, seeded};
use crate::{Cell, Error, Result, Solver, Var};

const MAX_CELLS: usize = 250_000;
/// Boards are drawn afresh until they have had this many cells between them.
const FRESH_CELLS: usize = 100_000;
/// The most boards that are played in all.
const MAX_TRIES: usize = 5_000;
/// One in this many of the mines in the way is moved.
const MOVED_SHARE: usize = 8;

impl Layout {
    /// A board that is proved to need no guess from `start`, for a player who counts the mines left.
    ///
    /// It is `None` if 5,000 tries found none, or `solver`'s deadline came first. The same `seed`
    /// gives the same board on every backend.
    ///
    /// ```
    /// use deduce::minesweeper::{Layout, Level, Rule};
    /// use deduce::{Cell, Solver};
    ///
    /// let (start, mut solver) = (Cell::new(4, 4), Solver::new(0));
    /// let board = Layout::without_guesses(Level::BEGINNER, Rule::Modern, start, 7, &mut solver)?;
    /// assert_eq!(board.expect("most beginner boards will do").mines().len(), 10);
    /// # Ok::<(), deduce::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`random`](Self::random); if the board has over 250,000 cells; or if the backend fails.
    pub fn without_guesses(
        level: Level,
        rule: Rule,
        start: Cell,
        seed: u64,
        solver: &mut Solver,
    ) -> Result<Option<Self>> {
        if level.cells() > MAX_CELLS {
            let message = format!("{level} is past the limit of {MAX_CELLS} cells without guesses");
            return Err(Error::TooLarge(message));
        }
        let rule = if rule == Rule::Unprotected { Rule::Classic } else { rule };
        let fresh_tries = (FRESH_CELLS / level.cells()).min(MAX_TRIES / 2);
        let mut random = seeded(seed);
        let mut layout = Self::draw(level, rule, start, &mut random)?;
        for tries in 0..MAX_TRIES {
            let field = play_out(&layout, start, solver)?;
            if field.is_cleared() {
                return Ok(Some(layout));
            } else if solver.limits().reached() {
                break;
            }
            layout = if tries < fresh_tries {
                Self::draw(level, rule, start, &mut random)?
            } else {
                let blockers = blockers(&layout, &field, solver);
                mend(&layout, &field, blockers, |cell| rule.spares(start, cell), &mut random)?
            };
        }
        Ok(None)
    }
}

/// Opens all that can be proved safe. Leaves `solver` with a value for each spot that is settled.
fn play_out(layout: &Layout, start: Cell, solver: &mut Solver) -> Result<Field> {
    let (mut prover, mut field) = (Prover::new(layout.level(), solver)?, layout.field());
    let mut facts = vec![Var::new(layout.level().grid.spot(start)).negative()];
    while !facts.is_empty() && !field.is_cleared() {
        prover.apply_and_chord(facts, |spot, clues| field.open(spot, clues))?;
        facts = prover.prove(true)?.unwrap_or_default();
    }
    Ok(field)
}

/// The mines on the edge of the opened area that are unsettled, or next to a cell that is.
fn blockers(layout: &Layout, field: &Field, solver: &Solver) -> Vec<Cell> {
    let grid = layout.level().grid;
    let is_unsettled = |spot| solver.value(Var::new(spot)).is_none();
    let on_board = grid.fill(true, false);
    let blocks = |&mine: &Cell| {
        let (spot, around) = (grid.spot(mine), grid.neighbours(grid.spot(mine)));
        around.iter().any(|&it| on_board[it] && field.is_open(it))
            && (is_unsettled(spot) || around.into_iter().any(is_unsettled))
    };
    layout.mines().filter(blocks).collect()
}

/// Moves some of `blockers` to random cells that are not `spared`. While there is room, those are
/// cells that the play did not reach, so that the next one gets at least about as far.
fn mend(
    layout: &Layout,
    field: &Field,
    mut blockers: Vec<Cell>,
    spared: impl Fn(Cell) -> bool,
    random: &mut Random,
) -> Result<Layout> {
    let grid = layout.level().grid;
    let is_vacant = |&cell: &Cell| field.number(grid.spot(cell)).is_some() && !spared(cell);
    let mut vacant = grid.cells().filter(is_vacant).collect_vec();
    let count = blockers.len().div_ceil(MOVED_SHARE).min(vacant.len());
    let is_unreached = |cell: &Cell| !field.is_open(grid.spot(*cell));
    if vacant.iter().filter(|cell| is_unreached(cell)).count() > blockers.len() {
        vacant.retain(is_unreached);
    }
    let moved = random.shuffle_tail(&mut blockers, count);
    moved.sort_unstable();
    let kept = layout.mines().filter(|mine| moved.binary_search(mine).is_err());
    let mines = kept.chain(random.distinct(count, vacant.len()).into_iter().map(|at| vacant[at]));
    Ok(Layout::new(grid.width, grid.height, mines)?.starting_at(layout.start()))
}
