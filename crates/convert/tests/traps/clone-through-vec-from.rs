//! `Vec::from` clones each child.

struct Node {
    next: Option<Box<Node>>,
    kids: Vec<Node>,
}
impl Clone for Node {
    fn clone(&self) -> Node {
        let next = match &self.next {
            Some(n) => Some(Box::new(<Node as Clone>::clone(n))),
            None => None,
        };
        Node { next, kids: Vec::from(&self.kids[..]) }
    }
}
fn main() {
    let mut n = Node { next: None, kids: vec![] };
    for _ in 0..3 {
        n = Node { next: None, kids: vec![n] };
    }
    let m = n.clone();
    println!("{}", m.kids.len());
    std::mem::forget((n, m));
}
