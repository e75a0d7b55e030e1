//! The same three as careful loops. Each does its recursion's work in its recursion's order.

use super::inputs::{Expr, Overflow};

pub(super) fn binomial(mut n: u32, mut k: u32) -> u64 {
    enum Waiting {
        ForLeft(u32, u32),
        ForRight(u64),
    }
    let mut waiting = Vec::new();
    loop {
        while k != 0 && k != n {
            waiting.push(Waiting::ForLeft(n - 1, k));
            (n, k) = (n - 1, k - 1);
        }
        let mut sum = 1;
        (n, k) = loop {
            match waiting.pop() {
                None => return sum,
                Some(Waiting::ForRight(left)) => sum += left,
                Some(Waiting::ForLeft(n, k)) => {
                    waiting.push(Waiting::ForRight(sum));
                    break (n, k);
                }
            }
        };
    }
}

pub(super) fn search(graph: &[Vec<usize>], node: usize, seen: &mut [bool], order: &mut Vec<usize>) {
    seen[node] = true;
    order.push(node);
    let mut path = vec![graph[node].iter()];
    while let Some(neighbours) = path.last_mut() {
        if let Some(&next) = neighbours.find(|&&next| !seen[next]) {
            seen[next] = true;
            order.push(next);
            path.push(graph[next].iter());
        } else {
            path.pop();
        }
    }
}

pub(super) fn eval(mut expr: &Expr) -> Result<i64, Overflow> {
    enum Waiting<'a> {
        ForLeft(&'a Expr),
        ForRight(i64),
    }
    let mut waiting = Vec::new();
    loop {
        let mut value = loop {
            match expr {
                Expr::Number(number) => break *number,
                Expr::Add(left, right) => {
                    waiting.push(Waiting::ForLeft(right));
                    expr = left;
                }
            }
        };
        expr = loop {
            match waiting.pop() {
                None => return Ok(value),
                Some(Waiting::ForRight(left)) => value = left.checked_add(value).ok_or(Overflow)?,
                Some(Waiting::ForLeft(right)) => {
                    waiting.push(Waiting::ForRight(value));
                    break right;
                }
            }
        };
    }
}
