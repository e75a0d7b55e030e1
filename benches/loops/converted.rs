//! Three recursions. `converted.rs` is what `hanoi convert` makes of `recursive.rs`.

use super::inputs::{Expr, Overflow};

pub(super) fn binomial(n: u32, k: u32) -> u64 {
    /// A call that waits for the result of another.
    enum Waiting {
        ForFirstBinomial { n: u32, k: u32 },
        ForSecondBinomial { first_binomial: u64 },
    }
    let mut waiting = Vec::new();
    let mut arguments = (n, k);
    'call: loop {
        let mut returned: u64 = {
            let (n, k) = arguments;
            if k == 0 || k == n {
                1
            } else {
                waiting.push(Waiting::ForFirstBinomial { n, k });
                arguments = (n - 1, k - 1);
                continue 'call;
            }
        };
        while let Some(caller) = waiting.pop() {
            returned = match caller {
                Waiting::ForFirstBinomial { n, k } => {
                    let first_binomial = returned;
                    waiting.push(Waiting::ForSecondBinomial { first_binomial });
                    arguments = (n - 1, k);
                    continue 'call;
                }
                Waiting::ForSecondBinomial { first_binomial } => first_binomial + returned,
            };
        }
        return returned;
    }
}

pub(super) fn search(graph: &[Vec<usize>], node: usize, seen: &mut [bool], order: &mut Vec<usize>) {
    /// A call that waits for the result of another.
    enum Waiting<NextIter> {
        ForNext { next_iter: NextIter },
    }
    let mut waiting = Vec::new();
    let mut node = node;
    'call: loop {
        seen[node] = true;
        order.push(node);
        let mut next_iter = graph[node].iter();
        while let Some(&next) = next_iter.next() {
            if !seen[next] {
                waiting.push(Waiting::ForNext { next_iter });
                node = next;
                continue 'call;
            }
        }
        while let Some(Waiting::ForNext { mut next_iter }) = waiting.pop() {
            while let Some(&next) = next_iter.next() {
                if !seen[next] {
                    waiting.push(Waiting::ForNext { next_iter });
                    node = next;
                    continue 'call;
                }
            }
        }
        return;
    }
}

pub(super) fn eval(mut expr: &Expr) -> Result<i64, Overflow> {
    /// A call that waits for the result of another.
    enum Waiting<Right> {
        ForLeft { right: Right },
        ForRight { left_value: i64 },
    }
    let mut waiting = Vec::new();
    'call: loop {
        let mut returned: Result<i64, Overflow> = match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Add(left, right) => {
                waiting.push(Waiting::ForLeft { right });
                expr = left;
                continue 'call;
            }
        };
        while let Some(caller) = waiting.pop() {
            returned = match caller {
                Waiting::ForLeft { right } => {
                    let left_value = returned?;
                    waiting.push(Waiting::ForRight { left_value });
                    expr = right;
                    continue 'call;
                }
                Waiting::ForRight { left_value } => {
                    left_value.checked_add(returned?).ok_or(Overflow)
                }
            };
        }
        return returned;
    }
}
