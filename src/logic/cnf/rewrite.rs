//! The textbook's rewriting rules, each applied throughout a formula.
//!
//! Each expects a formula that the rules before it have been applied to.

use itertools::Itertools;

use super::Rule;
use crate::logic::formula::{Chain, Node};

impl Rule {
    /// The number of symbols and constants that [`apply`](Self::apply) would write, at most.
    pub(super) fn length_after(self, node: &Node) -> usize {
        if self == Self::Distribute {
            return distributed_size(node).1;
        }
        let lengths = node.operands().iter().map(|operand| self.length_after(operand));
        let copies = match (self, node) {
            (Self::EliminateXor, Node::Chain(Chain::Xor, _))
            | (Self::EliminateBiconditionals, Node::Iff(_)) => 2,
            _ => 1,
        };
        lengths.reduce(|a, b| a.saturating_add(b).saturating_mul(copies)).unwrap_or(1)
    }

    pub(super) fn apply(self, node: &Node) -> Node {
        match self {
            Self::EliminateXor => from_leaves(node, eliminate_xor),
            Self::EliminateBiconditionals => from_leaves(node, eliminate_biconditional),
            Self::EliminateImplications => from_leaves(node, eliminate_implication),
            Self::MoveNegationsInward => move_negations(node, false),
            Self::RemoveConstants => from_leaves(node, remove_constants),
            Self::Distribute => {
                let clauses = distribute(node).into_iter();
                Chain::And.of(clauses.map(|clause| Chain::Or.of(clause.into_iter().cloned())))
            }
        }
    }
}

fn from_leaves(node: &Node, rule: fn(Node) -> Node) -> Node {
    rule(node.map(|operand| from_leaves(operand, rule)))
}

fn eliminate_xor(node: Node) -> Node {
    let Node::Chain(Chain::Xor, operands) = node else { return node };
    let differ = |a: Node, b: Node| {
        Chain::And.of([Chain::Or.of([a.clone(), b.clone()]), Chain::Or.of([!a, !b])])
    };
    operands.into_iter().reduce(differ).expect("a chain has operands")
}

fn eliminate_biconditional(node: Node) -> Node {
    let Node::Iff(pair) = node else { return node };
    let [a, b] = *pair;
    Chain::And.of([a.clone().implies(b.clone()), b.implies(a)])
}

fn eliminate_implication(node: Node) -> Node {
    let Node::Implies(pair) = node else { return node };
    let [premise, conclusion] = *pair;
    Chain::Or.of([!premise, conclusion])
}

fn move_negations(node: &Node, negated: bool) -> Node {
    match node {
        Node::Not(operand) => move_negations(operand, !negated),
        Node::Constant(value) => Node::Constant(*value != negated),
        Node::Chain(kind, operands) => {
            let kind = if (*kind == Chain::And) != negated { Chain::And } else { Chain::Or };
            kind.of(operands.iter().map(|operand| move_negations(operand, negated)))
        }
        symbol if negated => !symbol.clone(),
        symbol => symbol.clone(),
    }
}

fn remove_constants(node: Node) -> Node {
    let Node::Chain(kind, operands) = node else { return node };
    let decisive = Node::Constant(kind == Chain::Or);
    if operands.contains(&decisive) {
        return decisive;
    }
    kind.of(operands.into_iter().filter(|operand| !matches!(operand, Node::Constant(_))))
}

/// The literals of each clause.
fn distribute(node: &Node) -> Vec<Vec<&Node>> {
    match node {
        Node::Chain(Chain::And, operands) => operands.iter().flat_map(distribute).collect(),
        Node::Chain(_, operands) => {
            let choices = operands.iter().map(distribute).multi_cartesian_product();
            choices.map(|clauses| clauses.concat()).collect()
        }
        literal => vec![vec![literal]],
    }
}

/// The numbers of clauses and of literals that [`distribute`] would give.
fn distributed_size(node: &Node) -> (usize, usize) {
    let Node::Chain(kind, operands) = node else { return (1, 1) };
    let sizes = operands.iter().map(distributed_size);
    let total = sizes.reduce(|(m, a), (n, b)| match kind {
        Chain::And => (m.saturating_add(n), a.saturating_add(b)),
        _ => (m.saturating_mul(n), a.saturating_mul(n).saturating_add(b.saturating_mul(m))),
    });
    total.expect("a chain has operands")
}
