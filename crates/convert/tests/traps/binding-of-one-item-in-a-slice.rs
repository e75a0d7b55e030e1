//! `only` is a node, and not the rest of the slice.

struct Node {
    open: bool,
    kids: Vec<Node>,
}
impl Node {
    fn size(&self) -> u32 {
        match &self.kids[..] {
            [only @ Node { open: true, .. }] => only.size() + 1,
            [first, ..] => Node::size(first) + 2,
            [] => 0,
        }
    }
}
fn main() {
    let mut n = Node { open: true, kids: vec![] };
    for _ in 0..5 {
        n = Node { open: true, kids: vec![n] };
    }
    println!("{}", n.size());
    std::mem::forget(n);
}
