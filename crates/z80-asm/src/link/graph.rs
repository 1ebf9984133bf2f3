//! The expressions of all the objects as one graph, with imports tied to their definitions.

use rustc_hash::FxHashMap;

use crate::expression::{Base, Node, Value};
use crate::object::{Object, Opening, Section};

/// Where one object's numbering starts among all.
#[derive(Clone, Copy, Default)]
struct Start {
    sections: u32,
    nodes: u32,
    symbols: u32,
}

/// A symbol: the index of its object, and its index there.
pub(super) type SymbolIndex = (usize, usize);

pub(super) struct Graph {
    pub nodes: Vec<Node>,
    starts: Vec<Start>,
    /// Pairs of definitions with one name, the earlier first.
    pub duplicates: Vec<[SymbolIndex; 2]>,
}

impl Graph {
    pub fn merge(objects: &[Object]) -> Self {
        let mut graph = Self {
            nodes: Vec::new(),
            starts: Vec::new(),
            duplicates: Vec::new(),
        };
        let mut next = Start::default();
        let mut exports: FxHashMap<&str, SymbolIndex> = FxHashMap::default();
        for (object, Object(unit)) in objects.iter().enumerate() {
            graph.starts.push(next);
            next.sections += unit.sections.len() as u32;
            next.nodes += unit.nodes.len() as u32;
            next.symbols += unit.symbols.len() as u32;
            // A lone object has bound all that it can.
            let symbols = if objects.len() > 1 {
                &unit.symbols[..]
            } else {
                &[]
            };
            for (index, symbol) in symbols
                .iter()
                .enumerate()
                .filter(|(_, symbol)| symbol.is_exported())
            {
                let first = *exports.entry(unit.name(symbol)).or_insert((object, index));
                if first != (object, index) {
                    graph.duplicates.push([first, (object, index)]);
                }
            }
        }
        for (object, Object(unit)) in objects.iter().enumerate() {
            for &node in &unit.nodes {
                let node = match node {
                    Node::Import(symbol) => {
                        match exports.get(unit.name(&unit.symbols[symbol as usize])) {
                            Some(&(owner, index)) => Node::Alias(
                                graph.global(owner, objects[owner].0.symbols[index].value),
                            ),
                            None => Node::Import(graph.starts[object].symbols + symbol),
                        }
                    }
                    Node::Alias(value) => Node::Alias(graph.global(object, value)),
                    Node::Apply(operator, arithmetic, left, right) => Node::Apply(
                        operator,
                        arithmetic,
                        graph.global(object, left),
                        graph.global(object, right),
                    ),
                    Node::Bank(value) => Node::Bank(graph.global(object, value)),
                    Node::Failed => Node::Failed,
                };
                graph.nodes.push(node);
            }
        }
        graph
    }

    /// An object's value in the numbering of the whole.
    pub fn global(&self, object: usize, value: Value) -> Value {
        let start = self.starts[object];
        let base = match value.base {
            Base::Absolute => Base::Absolute,
            Base::Section(section) => Base::Section(start.sections + section),
            Base::Node(node) => Base::Node(start.nodes + node),
        };
        Value { base, ..value }
    }

    /// The section of a value that is a label, or a label plus a number.
    pub fn section_of(&self, value: Value) -> Option<usize> {
        match self.origin(value)? {
            Base::Section(index) => Some(index as usize),
            _ => None,
        }
    }

    /// What a value counts from, once names are followed to their definitions.
    pub fn origin(&self, value: Value) -> Option<Base> {
        let steps = std::iter::successors(Some(value.base), |base| match *base {
            Base::Node(node) => match self.nodes[node as usize] {
                Node::Alias(value) => Some(value.base),
                _ => None,
            },
            _ => None,
        });
        steps.take(self.nodes.len() + 1).last()
    }

    /// Whose symbol an unbound import is.
    pub fn symbol(&self, import: u32) -> SymbolIndex {
        let object = self.starts.partition_point(|start| start.symbols <= import) - 1;
        (object, (import - self.starts[object].symbols) as usize)
    }

    /// Which sections can be reached from the roots and from those that have to stay. A program
    /// that names no way in at all keeps everything.
    pub fn live_sections(&self, sections: &[(usize, &Section)], roots: &[Value]) -> Vec<bool> {
        let stays = |section: &Section| section.attributes.keep || section.attributes.at.is_some();
        let is_root = |section: &Section| {
            stays(section) && (section.opening == Opening::Named || section.size() > 0)
        };
        if roots.is_empty() && !sections.iter().any(|(_, section)| is_root(section)) {
            return vec![true; sections.len()];
        }
        let kept = sections
            .iter()
            .zip(0..)
            .filter(|((_, section), _)| stays(section));
        let mut waiting: Vec<Base> = kept.map(|(_, index)| Base::Section(index)).collect();
        waiting.extend(roots.iter().map(|root| root.base));
        let (mut live, mut seen) = (vec![false; sections.len()], vec![false; self.nodes.len()]);
        let all_stay = sections.iter().all(|(_, section)| stays(section));
        while let Some(base) = waiting.pop() {
            match base {
                Base::Section(index)
                    if !std::mem::replace(&mut live[index as usize], true) && !all_stay =>
                {
                    let (object, section) = sections[index as usize];
                    waiting.extend(section.holds_packed.then(|| Base::Section(index - 1)));
                    waiting.extend(
                        section
                            .patches
                            .iter()
                            .map(|patch| self.global(object, patch.value).base),
                    );
                }
                Base::Node(index) if !std::mem::replace(&mut seen[index as usize], true) => {
                    match self.nodes[index as usize] {
                        Node::Alias(value) | Node::Bank(value) => waiting.push(value.base),
                        Node::Apply(_, _, left, right) => waiting.extend([left.base, right.base]),
                        Node::Import(_) | Node::Failed => {}
                    }
                }
                _ => {}
            }
        }
        live
    }
}
