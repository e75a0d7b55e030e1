//! Two recursive types that can be dropped at any depth.

use std::mem;
use std::rc::Rc;

use crate::stacks::{DEPTH, on_a_small_stack};

#[derive(Debug, PartialEq)]
pub(crate) struct Tree<T = u64> {
    pub(crate) value: T,
    pub(crate) children: Vec<Tree<T>>,
}

impl Tree {
    pub(crate) fn leaf(value: u64) -> Self {
        Self { value, children: Vec::new() }
    }
}

impl<T> Drop for Tree<T> {
    fn drop(&mut self) {
        let mut pending = mem::take(&mut self.children);
        while let Some(mut tree) = pending.pop() {
            pending.append(&mut tree.children);
        }
    }
}

/// A node for each value, each the only child of the next.
pub(crate) fn chain<T>(values: impl Iterator<Item = T>) -> Tree<T> {
    let children = values.fold(Vec::new(), |children, value| vec![Tree { value, children }]);
    children.into_iter().next().unwrap()
}

/// A tree in which no two siblings have the same shape.
pub(crate) fn bush(value: u64) -> Tree {
    Tree { value, children: (0..value).map(bush).collect() }
}

pub(crate) enum Expr {
    Number(u64),
    Half(Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
}

impl Drop for Expr {
    fn drop(&mut self) {
        fn detach_children(expr: &mut Expr, pending: &mut Vec<Expr>) {
            let mut detach = |child: &mut Expr| {
                if !matches!(child, Expr::Number(_)) {
                    pending.push(mem::replace(child, Expr::Number(0)));
                }
            };
            match expr {
                Expr::Number(_) => {}
                Expr::Half(inner) => detach(inner),
                Expr::Or(first, second) => {
                    detach(second);
                    detach(first);
                }
            }
        }
        let mut pending = Vec::new();
        detach_children(self, &mut pending);
        while let Some(mut expr) = pending.pop() {
            detach_children(&mut expr, &mut pending);
        }
    }
}

#[test]
fn a_deep_tree_drops_every_value() {
    on_a_small_stack(|| {
        let shared = Rc::new(());
        let branch = || chain((0..DEPTH).map(|_| Rc::clone(&shared)));
        drop(Tree { value: Rc::clone(&shared), children: vec![branch(), branch()] });
        assert_eq!(Rc::strong_count(&shared), 1);
    });
}

/// If it fails, the stack overflows.
#[test]
fn an_expression_drops_whichever_side_is_deep() {
    on_a_small_stack(|| {
        let leaf = || Box::new(Expr::Number(1));
        drop((0..DEPTH).fold(leaf(), |inner, level| match level % 3 {
            0 => Box::new(Expr::Half(inner)),
            1 => Box::new(Expr::Or(inner, leaf())),
            _ => Box::new(Expr::Or(leaf(), inner)),
        }));
    });
}
