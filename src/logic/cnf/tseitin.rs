//! Tseitin's transformation: a new symbol for each nested part, so that nothing multiplies out.
//!
//! Each symbol is defined by a biconditional, so a model extends to the new symbols in one way only.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::logic::formula::{Chain, Formula, Node};
use crate::logic::{KnowledgeBase, Symbols};

impl KnowledgeBase {
    /// The same sentences with their nested parts named `T1`, `T2` and so on, and then a sentence
    /// that defines each name. Its CNF grows only linearly, and it has as many models as this.
    ///
    /// ```
    /// # use deduce::logic::KnowledgeBase;
    /// let named = KnowledgeBase::parse("A | B & C")?.tseitin();
    /// assert_eq!(named.sentences(), ["A | T1".parse()?, "T1 <=> B & C".parse()?]);
    /// # Ok::<(), deduce::Error>(())
    /// ```
    #[must_use]
    pub fn tseitin(&self) -> Self {
        let mut namer = Namer::new(&self.symbols, false);
        let sentences = self.sentences.iter().map(|sentence| {
            Formula(Chain::And.of(sentence.0.conjuncts().iter().map(|part| namer.flatten(part))))
        });
        let sentences = sentences.collect_vec();
        let definitions = namer.take_definitions();

        let mut symbols = self.symbols.clone();
        definitions.iter().for_each(|definition| symbols.declare(definition));
        let mut named = Self { sentences, symbols };
        named.extend(definitions.into_iter().map(Formula));
        named
    }
}

/// Makes up symbols, and remembers what they stand for.
pub(in crate::logic) struct Namer {
    /// No symbol of the user's is this and a number.
    prefix: String,
    /// Whether a chain of nested parts is taken two at a time, as an exclusive or always is.
    pairwise: bool,
    names: FxHashMap<Node, Node>,
    definitions: Vec<Node>,
}

impl Namer {
    pub(in crate::logic) fn new(taken: &Symbols, pairwise: bool) -> Self {
        let stems = taken.names().map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit()));
        let stems = stems.filter(|stem| stem.starts_with('T')).collect_vec();
        let mut prefix = String::from("T");
        while stems.contains(&&*prefix) {
            prefix.push('_');
        }
        Self { prefix, pairwise, names: FxHashMap::default(), definitions: Vec::new() }
    }

    /// A formula with few clauses that, given the definitions, says the same as `node`.
    pub(in crate::logic) fn flatten(&mut self, node: &Node) -> Node {
        match node {
            Node::Iff(pair) if pair.iter().any(Node::is_literal) => {
                node.map(|side| self.gate(side))
            }
            other => self.gate(other),
        }
    }

    /// The definitions made since the last call, each after those that it uses.
    pub(in crate::logic) fn take_definitions(&mut self) -> Vec<Node> {
        std::mem::take(&mut self.definitions)
    }

    /// `node` as one connective between literals, perhaps negated.
    fn gate(&mut self, node: &Node) -> Node {
        match node {
            Node::Not(operand) => !self.gate(operand),
            Node::Chain(kind, operands)
                if *kind == Chain::Xor
                    || (self.pairwise && !operands.iter().all(Node::is_literal)) =>
            {
                let mut so_far = self.literal(&operands[0]);
                for operand in &operands[1..] {
                    so_far = kind.of([self.name(so_far), self.literal(operand)]);
                }
                so_far
            }
            other => other.map(|operand| self.literal(operand)),
        }
    }

    fn literal(&mut self, node: &Node) -> Node {
        let gate = self.gate(node);
        self.name(gate)
    }

    fn name(&mut self, gate: Node) -> Node {
        match gate {
            Node::Constant(_) | Node::Symbol(_) => gate,
            Node::Not(operand) => !self.name(*operand),
            _ => {
                let number = self.names.len() + 1;
                let name = self.names.entry(gate).or_insert_with_key(|gate| {
                    let name = Node::Symbol(format!("{}{number}", self.prefix).into());
                    self.definitions.push(name.clone().iff(gate.clone()));
                    name
                });
                name.clone()
            }
        }
    }
}
