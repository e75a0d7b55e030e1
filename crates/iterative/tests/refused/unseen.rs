#![allow(dead_code)]

use hanoi_iterative::iterative;

enum Tree {
    Leaf,
    Fork(Box<Tree>, Box<Tree>),
}

#[iterative]
impl Tree {
    fn size(&self) -> u32 {
        match self {
            Tree::Leaf => 1,
            Tree::Fork(left, right) => Self::size(left) + right.size(),
        }
    }
}

#[iterative]
impl std::fmt::Display for Tree {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Tree::Fork(left, right) = self else { return Ok(()) };
        <Self as std::fmt::Display>::fmt(left, f)?;
        write!(f, ", {}", right)
    }
}

#[iterative]
fn consume(tree: Tree) -> u32 {
    match tree {
        Tree::Leaf => 1,
        Tree::Fork(left, right) => consume(*left) + consume(*right),
    }
}

#[iterative]
fn by_path(n: u32) -> u32 {
    if n < 2 { n } else { by_path(n - 1) + crate::by_path(n - 2) }
}

struct Lazy(Vec<u32>);

impl std::ops::Deref for Lazy {
    type Target = Vec<u32>;

    fn deref(&self) -> &Vec<u32> {
        println!("dereferenced");
        &self.0
    }
}

#[iterative]
fn through_deref(table: &Lazy, n: u32) -> u32 {
    if n == 0 { 0 } else { u32::from(table.contains(&through_deref(table, n - 1))) }
}

macro_rules! error {
    () => {
        return 0
    };
}

#[iterative]
fn with_macro(n: u32) -> u32 {
    if n == 0 {
        error!();
    }
    1 + with_macro(n - 1)
}

fn main() {}
