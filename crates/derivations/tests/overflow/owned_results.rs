//! A recursion that builds a tree.

use std::iter;

use crate::data::{Tree, bush, chain};
use crate::stacks::{DEPTH, on_a_small_stack};

fn copy(tree: &Tree) -> Tree {
    Tree { value: tree.value, children: tree.children.iter().map(copy).collect() }
}

fn copy_by_loop(tree: &Tree) -> Tree {
    let mut waiting = Vec::new();
    let (mut children, mut built) = (tree.children.iter(), Tree::leaf(tree.value));
    loop {
        while let Some(child) = children.next() {
            waiting.push((children, built));
            (children, built) = (child.children.iter(), Tree::leaf(child.value));
        }
        let returned = built;
        let Some(caller) = waiting.pop() else { return returned };
        (children, built) = caller;
        built.children.push(returned);
    }
}

#[test]
fn agrees_with_the_recursion() {
    for tree in (0..7).map(bush) {
        assert_eq!(copy_by_loop(&tree), copy(&tree));
    }
}

#[test]
fn goes_deep() {
    on_a_small_stack(|| {
        let copied = copy_by_loop(&chain(0..DEPTH));
        let nodes = iter::successors(Some(&copied), |tree| tree.children.first());
        assert!(nodes.map(|tree| tree.value).eq((0..DEPTH).rev()));
    });
}
