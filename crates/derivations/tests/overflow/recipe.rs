//! The recipe, on a function of plain values.

use crate::stacks::{DEPTH, on_a_small_stack};

/// The number of ways to choose `k` things from `n`.
fn choose(n: u64, k: u64) -> u64 {
    if k == 0 || k == n { 1 } else { choose(n - 1, k - 1) + choose(n - 1, k) }
}

fn choose_by_loop(mut n: u64, mut k: u64) -> u64 {
    enum Waiting {
        ForFirst { next: (u64, u64) },
        ForSecond { first: u64 },
    }
    let mut waiting = Vec::new();
    'call: loop {
        let mut returned = if k == 0 || k == n {
            1
        } else {
            waiting.push(Waiting::ForFirst { next: (n - 1, k) });
            (n, k) = (n - 1, k - 1);
            continue 'call;
        };
        while let Some(caller) = waiting.pop() {
            returned = match caller {
                Waiting::ForFirst { next } => {
                    waiting.push(Waiting::ForSecond { first: returned });
                    (n, k) = next;
                    continue 'call;
                }
                Waiting::ForSecond { first } => first + returned,
            };
        }
        return returned;
    }
}

#[test]
fn agrees_with_the_recursion() {
    assert_eq!(choose(10, 3), 120);
    for n in 0..12 {
        (0..=n).for_each(|k| assert_eq!(choose_by_loop(n, k), choose(n, k)));
    }
}

#[test]
fn goes_deep() {
    on_a_small_stack(|| assert_eq!(choose_by_loop(DEPTH, 1), DEPTH));
}
