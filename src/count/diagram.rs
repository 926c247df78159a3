//! A component's solutions, as the paths through a layered graph.

use num_bigint::BigUint;

use super::classes::Lists;
use super::number::Number;

/// Makes `trues` of the variables of `step` true.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) step: u32,
    /// How many assignments it stands for: a binomial, or more in a thinned diagram.
    pub(super) ways: f32,
    pub(super) trues: u8,
}

/// Paths run from node 0 to the last node. Edges are in step order, and each lies on some path.
#[derive(Clone, Default)]
pub(crate) struct Diagram {
    /// For each step, the variables that it decides.
    pub(super) steps: Lists,
    pub(super) edges: Vec<Edge>,
    pub(super) node_count: usize,
    /// Whether paths were dropped at random, and the rest made heavier to stand in for them.
    pub(super) thinned: bool,
}

impl Diagram {
    pub(crate) fn has_solutions(&self) -> bool {
        !self.edges.is_empty()
    }

    pub(crate) fn size(&self) -> usize {
        self.edges.len()
    }

    /// The number of solutions. The diagram must have some, and must not be thinned.
    pub(crate) fn path_count(&self) -> BigUint {
        // Only two layers are kept at a time, since these numbers can be long.
        let (mut first, mut paths) = (0, vec![BigUint::from(1_u8)]);
        for edges in self.edges.chunk_by(|a, b| a.step == b.step) {
            let next_first = first + paths.len();
            let mut next = Vec::new();
            for edge in edges {
                let to = edge.to as usize - next_first;
                next.resize(next.len().max(to + 1), BigUint::ZERO);
                next[to].add_scaled(&paths[edge.from as usize - first], edge.ways.into());
            }
            (first, paths) = (next_first, next);
        }
        paths.swap_remove(0)
    }

    /// Drops the edges that lead to no solution, and numbers the remaining nodes densely.
    /// `numbers` is scratch space.
    pub(super) fn trim(&mut self, numbers: &mut Vec<u32>) {
        numbers.clear();
        numbers.resize(self.node_count, 0);
        numbers[self.node_count - 1] = 1;
        for edge in self.edges.iter().rev() {
            numbers[edge.from as usize] |= numbers[edge.to as usize];
        }
        self.edges.retain(|edge| numbers[edge.to as usize] == 1);
        let mut alive = 0;
        for number in numbers.iter_mut() {
            alive += std::mem::replace(number, alive);
        }
        for edge in &mut self.edges {
            (edge.from, edge.to) = (numbers[edge.from as usize], numbers[edge.to as usize]);
        }
        self.node_count = alive as usize;
    }
}
