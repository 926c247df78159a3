//! Clues as equations: subtracting them, and grouping them.

use std::collections::BTreeMap;

use itertools::Itertools;

/// These cells hold this many mines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Equation {
    pub(super) cells: Vec<usize>,
    pub(super) mines: usize,
}

impl Equation {
    /// Each cell with its risk, 0 or 1, if the equation leaves no choice.
    pub(super) fn certainties(&self) -> impl Iterator<Item = (usize, f64)> {
        let is_certain = self.mines == 0 || self.mines == self.cells.len();
        self.cells.iter().filter(move |_| is_certain).map(|&cell| (cell, f64::from(self.mines > 0)))
    }
}

/// Where one equation's cells are among another's, subtracts it, until nothing changes.
pub(super) fn subtract_subsets(equations: &mut Vec<Equation>) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        let holders = holders(equations);
        for at in 0..equations.len() {
            let small = equations[at].clone();
            let Some(first) = small.cells.first() else { continue };
            for &other in holders[first].iter().filter(|&&other| other != at) {
                let large = &mut equations[other];
                if small.cells.iter().all(|cell| large.cells.contains(cell)) {
                    large.cells.retain(|cell| !small.cells.contains(cell));
                    large.mines -= small.mines;
                    changed = true;
                }
            }
        }
        equations.retain(|equation| !equation.cells.is_empty());
    }
}

/// Joins the equations that share cells, by union-find.
pub(super) fn groups(equations: Vec<Equation>) -> Vec<Vec<Equation>> {
    let mut parents: Vec<usize> = (0..equations.len()).collect();
    for (&one, &other) in
        holders(&equations).values().flat_map(|holders| holders.iter().tuple_windows())
    {
        let root = find(&mut parents, one);
        parents[root] = find(&mut parents, other);
    }
    let mut groups = vec![Vec::new(); equations.len()];
    for (at, equation) in equations.into_iter().enumerate() {
        groups[find(&mut parents, at)].push(equation);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

fn find(parents: &mut [usize], mut member: usize) -> usize {
    while parents[member] != member {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    member
}

/// For each cell, the positions of the equations that hold it.
pub(super) fn holders(equations: &[Equation]) -> BTreeMap<usize, Vec<usize>> {
    let mut holders = BTreeMap::<_, Vec<_>>::new();
    for (at, equation) in equations.iter().enumerate() {
        equation.cells.iter().for_each(|&cell| holders.entry(cell).or_default().push(at));
    }
    holders
}
