//! The nodes reached so far. Each is only its parent and one move, whatever the size of the grid.

use rustc_hash::FxHashMap;

use super::board::{Board, Move};

/// Nodes are numbered as they are added, so a parent's number is below its children's.
pub(super) type NodeId = u32;

#[derive(Clone, Copy, Default)]
struct Node {
    parent: NodeId,
    last_move: Move,
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The node being expanded.
    current: NodeId,
    /// With the repeated-state check, each node under its board's fingerprint, or under the next
    /// free number if another board has that.
    reached: Option<FxHashMap<u32, NodeId>>,
    /// Scratch space for [`travel`](Self::travel).
    descent: Vec<Move>,
}

impl Tree {
    pub(super) const ROOT: NodeId = 0;

    pub(super) fn new(repeat_check: bool) -> Self {
        Self {
            nodes: vec![Node::default()],
            current: Self::ROOT,
            reached: repeat_check.then(FxHashMap::default),
            descent: Vec::new(),
        }
    }

    /// Makes `node` the current one, and takes `board` there by way of their common ancestor.
    pub(super) fn travel(&mut self, node: NodeId, board: &mut Board) {
        let (mut from, mut to) = (self.current, node);
        while from != to {
            if from > to {
                board.undo();
                from = self.nodes[from as usize].parent;
            } else {
                self.descent.push(self.nodes[to as usize].last_move);
                to = self.nodes[to as usize].parent;
            }
        }
        self.descent.drain(..).rev().for_each(|next| board.play(next));
        self.current = node;
    }

    /// Adds the current node's child `board`, unless the check finds that it is a repeat.
    pub(super) fn add_child(&mut self, last_move: Move, board: &Board) -> Option<NodeId> {
        let child = self.nodes.len() as NodeId;
        if let Some(reached) = &mut self.reached {
            let mut key = board.fingerprint();
            while let Some(&other) = reached.get(&key) {
                if has_board(&self.nodes, other, board) {
                    return None;
                }
                key = key.wrapping_add(1);
            }
            reached.insert(key, child);
        }
        self.nodes.push(Node { parent: self.current, last_move });
        Some(child)
    }
}

/// Whether the moves that lead to `node` are those on `board`, in any order.
fn has_board(nodes: &[Node], mut node: NodeId, board: &Board) -> bool {
    let mut depth = 0;
    while node != Tree::ROOT {
        let Node { parent, last_move } = nodes[node as usize];
        if !board.holds(last_move) {
            return false;
        }
        (node, depth) = (parent, depth + 1);
    }
    depth == board.depth()
}
