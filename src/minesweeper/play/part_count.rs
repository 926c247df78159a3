//! Counts the layouts of one connected part of the frontier, by frontier-based dynamic programming.
//!
//! This is the method of [`crate::count`], cut down for the look-ahead, which counts hundreds of
//! small parts for one guess. Cells that touch the same clues form a class. Classes are decided one
//! at a time, and a state is a single word: four bits for what each half-finished clue still needs,
//! and the top byte for the mines used. A part that does not fit is left to the general counter.
//!
//! Take two 1s that share the cells `b` and `c`, with `a` and `d` their own. Deciding `a` leaves two
//! states: the first 1 needs one mine, or none. The class `{b, c}` then takes that many, in two ways
//! or one, and `d` takes what the second 1 still needs. That is 2 layouts of one mine, and 1 of two.

use std::ops::Range;

use super::knowledge::Knowledge;
use crate::count::Real;
use crate::minesweeper::around::Around;

/// How many clues may be half-finished at once.
const FIELDS: u32 = 14;
const MINES_SHIFT: u32 = 4 * FIELDS;
const MAX_CELLS: usize = 255;
const MAX_EDGES: usize = 1 << 18;
const INDEX_BITS: u32 = 15;

const BINOMIALS: [[f64; 8]; 9] = {
    let mut rows = [[1.0; 8]; 9];
    let mut cell = 0;
    while cell < 9 * 8 {
        let (n, k) = (cell / 8, cell % 8);
        if k > 0 {
            rows[n][k] = rows[n][k - 1] * (n as f64 + 1.0 - k as f64) / k as f64;
        }
        cell += 1;
    }
    rows
};

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Uncounted {
    Impossible,
    TooWide,
}

/// Cells joined by clues. The ranges point into the [`PartCounter`].
#[derive(Clone)]
pub(super) struct Part {
    span: Range<Extent>,
    /// The first node of the last layer.
    ends: usize,
    /// The fewest mines that it can hold.
    pub(super) fewest: usize,
}

/// How much an [`PartCounter`] holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    clues: usize,
    cells: usize,
    classes: usize,
    choices: usize,
    nodes: usize,
    edges: usize,
    counts: usize,
}

/// Cells that touch the same clues, and what may be chosen for them.
struct Class {
    cells: Range<u32>,
    /// One choice for each number of mines, from none.
    choices: Range<u32>,
}

/// A state, and how many partial layouts reach it.
#[derive(Clone, Copy, Default)]
struct Node {
    state: u64,
    layouts: f64,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    from: u32,
    to: u32,
    choice: u32,
}

/// A clue's place in the sweep that last met it.
#[derive(Clone, Copy, Default)]
struct Visit {
    round: u64,
    /// Where its field starts in a state.
    shift: u8,
    /// Its neighbours that are not swept yet.
    left: Around,
}

/// The clues that a sweep has begun and not finished.
#[derive(Default)]
struct Front {
    clues: [u32; FIELDS as usize],
    len: usize,
    /// The lowest bit of each field in use.
    taken: u64,
    /// In each field, how many of the clue's cells are not swept yet.
    room: u64,
    /// In each field, the need of a clue that the states do not hold yet.
    arriving: u64,
}

/// Counts parts, and keeps them on a stack, so that the look-ahead can drop those that it supposed.
#[derive(Default)]
pub(super) struct PartCounter {
    clues: Vec<u32>,
    cells: Vec<u32>,
    classes: Vec<Class>,
    /// For each choice, in how many ways it can be made.
    ways: Vec<f64>,
    /// These two only grow, and hold rubbish past their counts, so that a step need not branch.
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    node_count: usize,
    edge_count: usize,
    counts: Vec<f64>,

    /// How many more edges the look-ahead may have it try, if there is a limit.
    pub(super) work_left: Option<usize>,
    visits: Vec<Visit>,
    round: u64,
    /// Finds a state's node. A collision only leaves two nodes for one state.
    index: Vec<u32>,
    completions: Vec<f64>,
    masses: Vec<f64>,
}

impl PartCounter {
    pub(super) fn extent(&self) -> Extent {
        Extent {
            clues: self.clues.len(),
            cells: self.cells.len(),
            classes: self.classes.len(),
            choices: self.ways.len(),
            nodes: self.node_count,
            edges: self.edge_count,
            counts: self.counts.len(),
        }
    }

    /// Forgets the parts that were added since it had this extent.
    pub(super) fn truncate(&mut self, extent: Extent) {
        self.clues.truncate(extent.clues);
        self.cells.truncate(extent.cells);
        self.classes.truncate(extent.classes);
        self.ways.truncate(extent.choices);
        self.counts.truncate(extent.counts);
        (self.node_count, self.edge_count) = (extent.nodes, extent.edges);
    }

    /// Makes every clue count as not swept.
    pub(super) fn begin_round(&mut self, knowledge: &Knowledge) {
        self.visits.resize(knowledge.grid.len(), Visit::default());
        self.index.resize(1 << INDEX_BITS, 0);
        self.round += 1;
    }

    pub(super) fn has_swept(&self, clue: u32) -> bool {
        self.visits[clue as usize].round == self.round
    }

    pub(super) fn clues(&self, part: &Part) -> &[u32] {
        &self.clues[part.span.start.clues..part.span.end.clues]
    }

    pub(super) fn cells(&self, part: &Part) -> &[u32] {
        &self.cells[part.span.start.cells..part.span.end.cells]
    }

    /// The cells of a class that [`risks`](Self::risks) reported.
    pub(super) fn class(&self, class: u32) -> &[u32] {
        let cells = &self.classes[class as usize].cells;
        &self.cells[cells.start as usize..cells.end as usize]
    }

    /// How many layouts of the part have its fewest mines, one more, and so on.
    pub(super) fn counts(&self, part: &Part) -> &[f64] {
        &self.counts[part.span.start.counts..part.span.end.counts]
    }

    /// Counts the part that holds the clue `first`.
    pub(super) fn sweep(&mut self, knowledge: &Knowledge, first: u32) -> Result<Part, Uncounted> {
        let start = self.extent();
        self.make_room(1);
        self.nodes[start.nodes] = Node { state: 0, layouts: 1.0 };
        self.node_count += 1;
        let (mut front, mut layer) = (Front::default(), start.nodes);
        self.visit(knowledge, first as usize, &mut front)?;
        while let Some(clue) = self.next_clue(&mut front) {
            // A cell's signature has the lowest bit of each of its clues' fields.
            let (mut cells, mut len) = ([(0, 0); 8], 0);
            for direction in self.visits[clue].left {
                let cell = knowledge.neighbour(clue, direction);
                cells[len % 8] = (self.take(knowledge, cell, &mut front)?, cell as u32);
                len += 1;
            }
            let mut waiting = (1_u16 << len) - 1;
            while waiting != 0 {
                let (signature, first_cell) =
                    (cells[waiting.trailing_zeros() as usize % 8].0, self.cells.len());
                for member in Around(waiting as u8).filter(|&other| cells[other].0 == signature) {
                    self.cells.push(cells[member].1);
                    waiting ^= 1 << member;
                }
                let most = knowledge[clue].need as usize;
                layer = self.step(layer, first_cell, signature, most, &mut front);
                if layer == self.node_count {
                    return Err(Uncounted::Impossible);
                }
                if self.edge_count - start.edges > MAX_EDGES
                    || self.cells.len() - start.cells > MAX_CELLS
                {
                    return Err(Uncounted::TooWide);
                }
            }
        }
        Ok(self.finish(start, layer))
    }

    /// Drops the finished clues from the front, and picks the one nearest to being finished.
    #[inline]
    fn next_clue(&self, front: &mut Front) -> Option<usize> {
        let (mut kept, mut best) = (0, u64::MAX);
        for at in 0..front.len {
            let clue = front.clues[at];
            let Visit { shift, left, .. } = self.visits[clue as usize];
            front.clues[kept] = clue;
            front.taken &= !(u64::from(left.is_empty()) << shift);
            let rank = u64::from(left.len().wrapping_sub(1)) << 40 | (at as u64) << 32;
            best = best.min(rank | u64::from(clue));
            kept += usize::from(!left.is_empty());
        }
        front.len = kept;
        (kept > 0).then_some(best as u32 as usize)
    }

    /// Marks a cell as swept for all its clues, and gives its signature.
    #[inline]
    fn take(
        &mut self,
        knowledge: &Knowledge,
        cell: usize,
        front: &mut Front,
    ) -> Result<u64, Uncounted> {
        let mut signature = 0;
        for direction in knowledge[cell].clues {
            let clue = knowledge.neighbour(cell, direction);
            if self.visits[clue].round != self.round {
                self.visit(knowledge, clue, front)?;
            }
            self.visits[clue].left.remove_opposite(direction);
            signature |= 1 << self.visits[clue].shift;
        }
        Ok(signature)
    }

    #[inline]
    fn visit(
        &mut self,
        knowledge: &Knowledge,
        clue: usize,
        front: &mut Front,
    ) -> Result<(), Uncounted> {
        *front.clues.get_mut(front.len).ok_or(Uncounted::TooWide)? = clue as u32;
        front.len += 1;
        let shift = (!front.taken & 0x1111_1111_1111_1111).trailing_zeros() as u8;
        let left = knowledge[clue].unknown;
        front.taken |= 1 << shift;
        front.room += u64::from(left.len()) << shift;
        front.arriving += (knowledge[clue].need as u64) << shift;
        self.visits[clue] = Visit { round: self.round, shift, left };
        self.clues.push(clue as u32);
        Ok(())
    }

    /// Decides the class of the cells from `first_cell` on, with up to `most` mines, for the nodes
    /// from `layer` on. Gives the start of the next layer.
    #[inline]
    fn step(
        &mut self,
        layer: usize,
        first_cell: usize,
        signature: u64,
        most: usize,
        front: &mut Front,
    ) -> usize {
        let size = self.cells.len() - first_cell;
        let (most, next, first_choice) = (most.min(size), self.node_count, self.ways.len());
        front.room -= signature * size as u64;
        let arriving = std::mem::take(&mut front.arriving);
        let tries = (next - layer) * (most + 1);
        self.make_room(tries);
        self.work_left = self.work_left.map(|left| left.saturating_sub(tries));

        // Needs are below 8, so a field's top bit survives a subtraction unless it goes negative.
        let (guards, values) = (signature * 8, signature * 7);
        let room = front.room & values | guards;
        let index_shift = (4 * tries as u64).leading_zeros().clamp(64 - INDEX_BITS, 56);
        let (mut node_count, mut edge_count) = (next, self.edge_count);
        for (mines, &ways) in BINOMIALS[size].iter().enumerate().take(most + 1) {
            let choice = self.ways.len() as u32;
            self.ways.push(ways);
            let spent = signature * mines as u64;
            for from in layer..next {
                let Node { state, layouts } = self.nodes[from];
                let needs = ((state + arriving) | guards) - spent;
                let fits = needs & (room - (needs & values)) & guards == guards;
                let state = (needs ^ guards).wrapping_add((mines as u64) << MINES_SHIFT);

                let slot = (state.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> index_shift) as usize;
                self.nodes[node_count] = Node { state, layouts: 0.0 };
                let met = (self.index[slot] as usize).clamp(next, node_count);
                let to = std::hint::select_unpredictable(
                    fits & (self.nodes[met].state == state),
                    met,
                    node_count,
                );
                self.index[slot] =
                    std::hint::select_unpredictable(fits, to as u32, self.index[slot]);
                self.nodes[to].layouts += layouts * ways;
                self.edges[edge_count] = Edge { from: from as u32, to: to as u32, choice };
                node_count += usize::from(fits & (to == node_count));
                edge_count += usize::from(fits);
            }
        }
        (self.node_count, self.edge_count) = (node_count, edge_count);
        self.classes.push(Class {
            cells: first_cell as u32..self.cells.len() as u32,
            choices: first_choice as u32..self.ways.len() as u32,
        });
        next
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        let needed = self.node_count.max(self.edge_count) + more + 1;
        if needed > self.nodes.len() {
            self.nodes.resize(2 * needed, Node::default());
            self.edges.resize(2 * needed, Edge::default());
        }
    }

    fn finish(&mut self, start: Extent, ends: usize) -> Part {
        let nodes = &self.nodes[ends..self.node_count];
        let (fewest, most) = nodes
            .iter()
            .map(Node::mines)
            .fold((usize::MAX, 0), |(fewest, most), mines| (fewest.min(mines), most.max(mines)));
        self.counts.resize(start.counts + most - fewest + 1, 0.0);
        nodes
            .iter()
            .for_each(|node| self.counts[start.counts + node.mines() - fewest] += node.layouts);
        Part { span: start..self.extent(), ends, fewest }
    }

    /// Tells `report` each class's chance of a mine, when each layout in entry `i` of the part's
    /// counts weighs `weights[i]`. A chance is 0 or 1 only if that is exactly so.
    pub(super) fn risks(&mut self, part: &Part, weights: &[f64], mut report: impl FnMut(u32, f64)) {
        let Range { start, end } = part.span;
        self.completions.resize(self.completions.len().max(end.nodes), 0.0);
        self.completions[start.nodes..part.ends].fill(0.0);
        for node in part.ends..end.nodes {
            self.completions[node] = weights[self.nodes[node].mines() - part.fewest];
        }
        self.masses.resize(self.masses.len().max(end.choices), 0.0);
        self.masses[start.choices..end.choices].fill(0.0);
        for &Edge { from, to, choice } in self.edges[start.edges..end.edges].iter().rev() {
            let onward = self.completions[to as usize] * self.ways[choice as usize];
            self.completions[from as usize] += onward;
            self.masses[choice as usize] += self.nodes[from as usize].layouts * onward;
        }
        for class in start.classes..end.classes {
            let Class { cells, choices } = &self.classes[class];
            let (mut mined, mut clear, mut mines) = (0.0, 0.0, 0.0);
            for mass in &self.masses[choices.start as usize..choices.end as usize] {
                mined += mass * mines;
                clear += mass * (cells.len() as f64 - mines);
                mines += 1.0;
            }
            report(class as u32, mined.share(clear));
        }
    }
}

impl Node {
    fn mines(&self) -> usize {
        (self.state >> MINES_SHIFT) as usize
    }
}
