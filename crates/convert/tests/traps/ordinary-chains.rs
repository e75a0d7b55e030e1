//! Chains that only borrow, which the checks on `zip`, `flatten` and `rev` must let through.

struct Tree {
    kids: Vec<Tree>,
}

fn f(tree: &Tree, width: u32) -> u32 {
    let counted: u32 = (0..width).zip(&tree.kids).map(|(at, kid)| at + f(kid, width)).sum();
    let numbered: u32 = (1..).zip(&tree.kids).map(|(at, kid)| at * f(kid, width)).sum();
    let later: u32 = tree.kids.iter().rev().skip(1).map(|kid| f(kid, width)).sum();
    let is_deep = tree.kids.iter().flat_map(|kid| kid.kids.iter()).any(|kid| f(kid, width) > 1);
    1 + counted + numbered + later + u32::from(is_deep)
}

fn main() {
    let leaf = || Tree { kids: Vec::new() };
    let tree = (0..4).fold(leaf(), |below, _| Tree { kids: vec![below, leaf()] });
    println!("{}", f(&tree, 2));
}
