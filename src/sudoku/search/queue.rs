//! The queues, which are all that sets breadth-first, depth-first and best-first order apart.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::board::Board;
use super::tree::NodeId;

pub(super) trait Queue {
    /// Adds `node`, whose state is `board`.
    fn push(&mut self, node: NodeId, board: &Board);

    fn pop(&mut self) -> Option<NodeId>;
}

/// Oldest first.
impl Queue for VecDeque<NodeId> {
    fn push(&mut self, node: NodeId, _: &Board) {
        self.push_back(node);
    }

    fn pop(&mut self) -> Option<NodeId> {
        self.pop_front()
    }
}

/// Newest first.
impl Queue for Vec<NodeId> {
    fn push(&mut self, node: NodeId, _: &Board) {
        self.push(node);
    }

    fn pop(&mut self) -> Option<NodeId> {
        self.pop()
    }
}

/// Fewest legal choices first, then newest first.
#[derive(Default)]
pub(super) struct FewestChoices(BinaryHeap<(Reverse<u32>, NodeId)>);

impl Queue for FewestChoices {
    fn push(&mut self, node: NodeId, board: &Board) {
        self.0.push((Reverse(board.choices()), node));
    }

    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop().map(|(_, node)| node)
    }
}
