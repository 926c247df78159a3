//! Judges the positions that a guess may lead to, by a weighted sum of their traits.

use super::atlas::Atlas;
use super::candidates::Candidate;
use super::knowledge::Knowledge;
use super::survey::{Odds, Survey};

pub(super) const TRAITS: usize = 28;

pub(super) struct Weights {
    /// For each trait, its weight at the end of a game and at the start.
    pub(super) table: [[f64; 2]; TRAITS],
    pub(super) hope: f64,
}

impl Default for Weights {
    fn default() -> Self {
        let mut table = [[0.0; 2]; TRAITS];
        table[0] = [-0.2; 2];
        table[1] = [-1.0; 2];
        table[2] = [-0.2; 2];
        table[7] = [-0.1; 2];
        Self { table, hope: 0.0 }
    }
}

impl Weights {
    pub(super) fn at(&self, knowledge: &Knowledge) -> [f64; TRAITS] {
        let early =
            knowledge.unknown as f64 / (knowledge.grid.width * knowledge.grid.height) as f64;
        self.table.map(|[end, start]| end + (start - end) * early)
    }
}

/// Each trait's expected value, given that the guess is safe.
#[derive(Clone, Copy)]
pub(super) struct Outlook(pub(super) [f64; TRAITS]);

impl Outlook {
    pub(super) fn of_guess(knowledge: &Knowledge, candidate: Candidate) -> Self {
        let (mut t, spot, p) = ([0.0; TRAITS], candidate.spot, knowledge.density());
        let (cell, grid) = (knowledge.grid.cell(spot), knowledge.grid);
        let walls = usize::from(cell.row == 0 || cell.row + 1 == grid.height)
            + usize::from(cell.col == 0 || cell.col + 1 == grid.width);
        t[20] = candidate.risk;
        t[21] = 1.0 - (1.0 - candidate.risk) / candidate.safety;
        t[22] = p * f64::from(walls == 1);
        t[23] = p * f64::from(walls == 2);
        t[24] = p * f64::from(knowledge.is_interior(spot));
        t[25] = p * f64::from(knowledge.interior_around(spot)) / 4.0;
        t[26] = p * f64::from(knowledge[spot].unknown.len()) / 4.0;
        t[27] = p * f64::from(knowledge[spot].clues.len()) / 4.0;
        Self(t)
    }

    pub(super) fn worth(&self, weights: &[f64; TRAITS]) -> f64 {
        self.0.iter().zip(weights).fold(1.0, |sum, (value, weight)| sum + value * weight)
    }

    pub(super) fn add(
        &mut self,
        chance: f64,
        (before, odds): (&Knowledge, &Odds),
        (after, survey): (&Knowledge, &Survey),
        atlas: &Atlas,
    ) {
        let (t, p) = (&mut self.0, before.density());
        let q = 1.0 - p;
        let promise = |spot: usize| {
            let blank = after.interior_around(spot);
            (
                (0..blank)
                    .fold(if blank == after[spot].unknown.len() { 1.0 } else { 0.8 }, |z, _| z * q),
                blank,
            )
        };
        let (mut live, mut stall, mut reach) = (0.0, 1.0, 0.0);
        for &spot in after.safe.iter().filter(|&&spot| !after.is_plainly_dead(spot as usize)) {
            let (z, blank) = promise(spot as usize);
            live += 1.0;
            stall *= 1.0 - 0.9 * z;
            reach += f64::from(blank);
        }
        let (mut r1, mut r2, mut best) =
            (survey.interior_risk.min(0.5), survey.interior_risk.min(0.5), None);
        let mut calm = 0.0;
        for &(class, risk) in &survey.risks {
            let cells = atlas.class(class);
            calm += cells.len() as f64 * risk * (1.0 - risk);
            if risk > 0.0
                && risk < r2
                && let Some(&cell) =
                    cells.iter().find(|&&cell| !after.is_plainly_dead(cell as usize))
            {
                if risk < r1 {
                    (r1, r2, best) = (risk, r1, Some(cell));
                } else {
                    r2 = risk;
                }
            }
        }
        calm += survey.interior as f64 * survey.interior_risk * (1.0 - survey.interior_risk);
        let mut add = |at: usize, value: f64| t[at] += chance * value;
        if after.unknown == 0 {
        } else if live == 0.0 {
            add(0, p);
            add(1, r1);
            add(2, r2 - r1);
            add(3, (r1 * p).sqrt());
            add(4, p * best.map_or(0.3, |cell| promise(cell as usize).0));
            add(5, p * f64::from(best.is_none()));
            add(6, p * f64::from(!after.safe.is_empty()));
        } else {
            add(7, p * stall);
            add(8, r1 * stall);
            add(9, p * f64::from(live == 1.0));
            add(10, p / live);
            add(11, p / (1.0 + reach / 2.0));
            add(12, r1 / live);
            add(13, p * f64::from(reach == 0.0));
        }
        add(14, p * ((before.mines - after.mines) as f64).sqrt());
        add(15, p * (survey.parts.len() as f64 - odds.survey.parts.len() as f64));
        add(16, p * chance.sqrt());
        add(17, p * (calm - odds.spread));
        add(18, p * (after.safe.len() as f64).sqrt());
        add(19, p * (survey.interior as f64 - odds.survey.interior as f64) / 4.0);
    }
}
