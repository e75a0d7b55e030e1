//! A call in a loop, with `&mut` state and a `&mut` tree.

use crate::data::{Tree, bush, chain};
use crate::stacks::{DEPTH, on_a_small_stack};

/// Numbers the nodes, each after its children.
fn number(tree: &mut Tree, count: &mut u64) {
    for child in &mut tree.children {
        number(child, count);
    }
    *count += 1;
    tree.value = *count;
}

fn number_by_loop(tree: &mut Tree, count: &mut u64) {
    let mut waiting = Vec::new();
    let (mut value, mut children) = (&mut tree.value, tree.children.iter_mut());
    loop {
        while let Some(child) = children.next() {
            waiting.push((value, children));
            (value, children) = (&mut child.value, child.children.iter_mut());
        }
        *count += 1;
        *value = *count;
        let Some(caller) = waiting.pop() else { return };
        (value, children) = caller;
    }
}

#[test]
fn agrees_with_the_recursion() {
    for size in 0..7 {
        let [by_recursion, by_loop] = [number, number_by_loop].map(|number| {
            let (mut tree, mut count) = (bush(size), 0);
            number(&mut tree, &mut count);
            (tree, count)
        });
        assert_eq!(by_loop, by_recursion);
        assert_eq!(by_loop.1, 1 << size);
    }
}

#[test]
fn goes_deep() {
    on_a_small_stack(|| {
        let mut tree = chain((0..DEPTH).map(|_| 0));
        number_by_loop(&mut tree, &mut 0);
        assert_eq!([tree.value, tree.children[0].value], [DEPTH, DEPTH - 1]);
    });
}
