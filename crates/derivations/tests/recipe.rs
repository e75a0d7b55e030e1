//! The recipe of docs/transformations.md, on a recursion that has nothing to do with Hanoi.

/// The number of ways to choose `k` things from `n`.
fn choose(n: u64, k: u64) -> u64 {
    if k == 0 || k == n {
        return 1;
    }
    let with = choose(n - 1, k - 1);
    let without = choose(n - 1, k);
    with + without
}

enum Resume {
    Start { n: u64, k: u64 },
    AfterFirst { n: u64, k: u64 },
    AfterSecond { with: u64 },
}

fn choose_by_loop(n: u64, k: u64) -> u64 {
    let mut returned = 0;
    let mut stack = vec![Resume::Start { n, k }];
    while let Some(frame) = stack.pop() {
        match frame {
            Resume::Start { n, k } if k == 0 || k == n => returned = 1,
            Resume::Start { n, k } => {
                stack.push(Resume::AfterFirst { n, k });
                stack.push(Resume::Start { n: n - 1, k: k - 1 });
            }
            Resume::AfterFirst { n, k } => {
                stack.push(Resume::AfterSecond { with: returned });
                stack.push(Resume::Start { n: n - 1, k });
            }
            Resume::AfterSecond { with } => returned += with,
        }
    }
    returned
}

#[test]
fn the_loop_agrees_with_the_recursion() {
    assert_eq!(choose(10, 3), 120);
    for n in 0..12 {
        (0..=n).for_each(|k| assert_eq!(choose_by_loop(n, k), choose(n, k)));
    }
}

#[test]
fn the_loop_goes_deeper_than_a_call_stack_could() {
    assert_eq!(choose_by_loop(1_000_000, 1), 1_000_000);
}
