//! What the [networks](super::network) are told of a guess, and of each number that it could show.

use super::board_count::CountedPosition;
use super::candidates::Candidate;
use super::knowledge::Knowledge;
use super::outlook::{DOUBTS, Outlook, Promise, SUMMARY, fewness};

pub(super) const GUESS: usize = 21;
/// Those of the guess, and what it promises.
pub(super) const GLANCE: usize = GUESS + 6;
/// The summary of the position that results, the change in its doubts, and these many more.
pub(super) const OUTCOME: usize = SUMMARY + DOUBTS + CHANGES;
const CHANGES: usize = 5;

/// The cell, its neighbours, and its place on the board.
pub(super) fn of_guess(
    CountedPosition { knowledge, odds, .. }: CountedPosition<'_>,
    Candidate { spot, risk, safety }: Candidate,
) -> [f32; GUESS] {
    // For the neighbours in the interior and on the frontier: how many, and how walled in.
    let (mut counts, mut walls) = ([0.0; 2], [0.0; 2]);
    let (mut mines, mut variance, mut lowest, mut highest, mut flanks) = (0.0, 0.0, 1.0, 0.0, 0.0);
    for near in knowledge.unknown_around(spot) {
        let (risk, kind) = (odds.risks[near] as f32, usize::from(!knowledge.is_interior(near)));
        counts[kind] += 1.0;
        walls[kind] += risk * (1.0 - risk) * f32::from(8 - knowledge[near].unknown.len());
        (mines, variance) = (mines + risk, variance + risk * (1.0 - risk));
        (lowest, highest) = (risk.min(lowest), risk.max(highest));
        flanks -= f32::from(knowledge[near].need);
    }
    let (cell, grid) = (knowledge.grid.cell(spot), knowledge.grid);
    let rows = cell.row.min(grid.height - 1 - cell.row);
    let cols = cell.col.min(grid.width - 1 - cell.col);
    let (nearer, further) = (rows.min(cols), rows.max(cols));
    [
        risk as f32,
        // How much of its risk it owes to 50/50s.
        (1.0 - (1.0 - risk) / safety) as f32,
        f32::from(knowledge.is_interior(spot)),
        knowledge[spot].clues.len().into(),
        // Known mines, beside it and beside its neighbours.
        -f32::from(knowledge[spot].need),
        flanks,
        counts[0],
        counts[1],
        walls[0],
        walls[1],
        mines,
        variance,
        lowest.min(highest),
        highest,
        f32::from(nearer == 0),
        f32::from(nearer == 1),
        f32::from(nearer == 2),
        f32::from(further == 0),
        fewness(further as f32, 2.0),
        fewness(nearer as f32, 2.0),
        fewness(steps_to_a_clue(knowledge, spot) as f32, 4.0),
    ]
}

/// All that can be told of a guess without trying its numbers.
pub(super) fn at_a_glance(position: CountedPosition<'_>, candidate: Candidate) -> [f32; GLANCE] {
    let (knowledge, spot) = (position.knowledge, candidate.spot);
    let Promise { progress, excess } = Promise::of(position, spot);
    // A clue that has one safe cell to spare is finished by it, and one with two may be.
    let clues =
        knowledge[spot].clues.map(|direction| knowledge[knowledge.neighbour(spot, direction)]);
    let spare = clues.map(|clue| clue.unknown.len() as i8 - clue.need).min().unwrap_or(8);
    let mut inputs = [0.0; GLANCE];
    inputs[..GUESS].copy_from_slice(&of_guess(position, candidate));
    inputs[GUESS..].copy_from_slice(&[
        progress,
        fewness(excess, 0.5),
        f32::from(excess < 1e-4),
        fewness(knowledge.numbers(spot).len() as f32, 2.0),
        f32::from(spare == 1),
        f32::from(spare == 2),
    ]);
    inputs
}

fn steps_to_a_clue(knowledge: &Knowledge, spot: usize) -> usize {
    if !knowledge[spot].clues.is_empty() {
        return 1;
    }
    let cell = knowledge.grid.cell(spot);
    let clues = knowledge.clues.iter().map(|&clue| knowledge.grid.cell(clue as usize));
    let steps = clues.map(|clue| clue.row.abs_diff(cell.row).max(clue.col.abs_diff(cell.col)));
    steps.min().unwrap_or(usize::MAX)
}

/// The outcome that a safe guess has with the chance `share`.
pub(super) fn of_outcome(
    (before, old): (CountedPosition<'_>, &Outlook),
    (after, new): (CountedPosition<'_>, &Outlook),
    share: f64,
) -> [f32; OUTCOME] {
    let mut inputs = [0.0; OUTCOME];
    let (summary, rest) = inputs.split_at_mut(SUMMARY);
    let (doubts, changes) = rest.split_at_mut(DOUBTS);
    summary.copy_from_slice(&new.summary);
    for (kind, doubt) in doubts.iter_mut().enumerate() {
        *doubt = (new.doubts[kind] - old.doubts[kind]).clamp(-3.0, 3.0);
    }
    let mines = (before.knowledge.mines - after.knowledge.mines) as f32;
    let settled = before.knowledge.unknown.abs_diff(after.knowledge.unknown) as f32;
    let (before, after) = (&before.odds.board, &after.odds.board);
    let crowding = (after.interior_risk - before.interior_risk) * after.interior as f64;
    changes.copy_from_slice(&[
        share as f32,
        fewness(mines, 2.0),
        fewness(settled - mines, 4.0),
        before.interior.abs_diff(after.interior) as f32,
        // How many more mines the interior is expected to hold.
        (crowding as f32).clamp(-3.0, 3.0),
    ]);
    inputs
}
