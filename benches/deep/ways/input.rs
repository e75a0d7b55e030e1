//! Inputs that take each recursion to a given depth.

use std::{fmt, mem};

use clap::ValueEnum;
use hanoi_benches::data::{Expr, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Recursion {
    List,
    Search,
    Evaluator,
    Parser,
}

impl Recursion {
    pub(crate) const ALL: [Self; 4] = [Self::List, Self::Search, Self::Evaluator, Self::Parser];
}

impl fmt::Display for Recursion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("none is skipped").get_name())
    }
}

pub(crate) enum Input {
    List(Option<Box<Node>>),
    Graph(Vec<Vec<usize>>),
    Sum(Expr),
    Text(String),
}

impl Input {
    /// A level of depth is a link, a node, an addition or a pair of brackets.
    pub(crate) fn new(recursion: Recursion, depth: u64) -> Self {
        match recursion {
            Recursion::List => Self::List(list(depth)),
            Recursion::Search => Self::Graph(corridor(depth as usize)),
            Recursion::Evaluator => Self::Sum(long_sum(depth as i64)),
            Recursion::Parser => Self::Text(brackets(depth as usize)),
        }
    }
}

/// The compiler's own would recurse as deep as the data.
impl Drop for Input {
    fn drop(&mut self) {
        match self {
            Self::List(list) => {
                while let Some(node) = list.take() {
                    *list = node.next;
                }
            }
            Self::Sum(sum) => {
                while let Expr::Add(left, _) = mem::replace(sum, Expr::Number(0)) {
                    *sum = *left;
                }
            }
            Self::Graph(_) | Self::Text(_) => {}
        }
    }
}

fn list(links: u64) -> Option<Box<Node>> {
    (1..=links).fold(None, |next, value| Some(Box::new(Node { value, next })))
}

/// Each node leads on to the next, between two edges to nodes that a search has seen.
fn corridor(nodes: usize) -> Vec<Vec<usize>> {
    (0..nodes).map(|node| vec![node.saturating_sub(1), (node + 1) % nodes, node / 2]).collect()
}

/// `0 + 1 + 2 + ...`, which leans left, as a parser would build it.
fn long_sum(additions: i64) -> Expr {
    let add = |sum, number| Expr::Add(Box::new(sum), Box::new(Expr::Number(number)));
    (1..=additions).fold(Expr::Number(0), add)
}

/// `1+3*(1+3*(2))`.
fn brackets(pairs: usize) -> String {
    let mut text = "1+3*(".repeat(pairs);
    text.push('2');
    text.extend(std::iter::repeat_n(')', pairs));
    text
}
