//! What the loops work on.

pub(super) enum Expr {
    Number(i64),
    Add(Box<Expr>, Box<Expr>),
}

#[derive(Debug, PartialEq)]
pub(super) struct Overflow;

/// A lopsided sum of `leaves` numbers.
pub(super) fn sum(leaves: i64) -> Expr {
    if leaves == 1 {
        return Expr::Number(7);
    }
    let left = (leaves / 3).max(1);
    Expr::Add(Box::new(sum(left)), Box::new(sum(leaves - left)))
}

/// A graph with three scattered edges from each node.
pub(super) fn graph(nodes: usize) -> Vec<Vec<usize>> {
    let edges = |node: usize| [7, 31, 127].map(|step| (node * step + step / 2) % nodes).to_vec();
    (0..nodes).map(edges).collect()
}

/// A file of about `lines` lines, all in recursive functions.
pub(super) fn source(lines: usize) -> String {
    let function = |index| {
        format!(
            "pub fn walk{index}(graph: &[Vec<usize>], node: usize) -> Option<usize> {{
    let mut total = node.checked_mul({index})?;
    for next in graph.get(node)?.iter().copied() {{
        if next > node {{
            total = total.max(walk{index}(graph, next)?);
        }}
    }}
    Some(total + 1)
}}

"
        )
    };
    (0..lines / function(0).lines().count()).map(function).collect()
}
