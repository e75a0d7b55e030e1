//! Three recursions. `converted.rs` is what `hanoi convert` makes of `recursive.rs`.

use super::inputs::{Expr, Overflow};

pub(super) fn binomial(n: u32, k: u32) -> u64 {
    if k == 0 || k == n { 1 } else { binomial(n - 1, k - 1) + binomial(n - 1, k) }
}

pub(super) fn search(graph: &[Vec<usize>], node: usize, seen: &mut [bool], order: &mut Vec<usize>) {
    seen[node] = true;
    order.push(node);
    for &next in &graph[node] {
        if !seen[next] {
            search(graph, next, seen, order);
        }
    }
}

pub(super) fn eval(expr: &Expr) -> Result<i64, Overflow> {
    match expr {
        Expr::Number(number) => Ok(*number),
        Expr::Add(left, right) => eval(left)?.checked_add(eval(right)?).ok_or(Overflow),
    }
}
