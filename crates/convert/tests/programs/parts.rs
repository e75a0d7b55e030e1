//! Each function lends a part of a `&mut`, and then uses the whole.

use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Debug)]
enum Expr<'a> {
    Number(i64),
    Name(&'a str),
    Negate(Box<Expr<'a>>),
    Add(Box<Expr<'a>>, Box<Expr<'a>>),
    Multiply(Box<Expr<'a>>, Box<Expr<'a>>),
}

impl Expr<'_> {
    fn simplify(&mut self) {
        match self {
            Expr::Negate(inner) => inner.simplify(),
            Expr::Add(left, right) | Expr::Multiply(left, right) => {
                left.simplify();
                right.simplify();
            }
            Expr::Name(name) => println!("cannot fold {name}"),
            Expr::Number(_) => {}
        }
        self.fold();
    }

    fn fold(&mut self) {
        match self {
            Expr::Negate(inner) => {
                if let Expr::Number(number) = **inner {
                    assert_ne!(number, 13);
                    *self = Expr::Number(-number);
                }
            }
            Expr::Add(left, right) => {
                if let (Expr::Number(left), Expr::Number(right)) = (&**left, &**right) {
                    *self = Expr::Number(left + right);
                }
            }
            _ => {}
        }
    }
}

#[derive(Debug)]
struct Node<K> {
    key: K,
    height: u32,
    left: Link<K>,
    right: Link<K>,
}
type Link<K> = Option<Box<Node<K>>>;

fn measure<K>(link: &mut Link<K>) {
    let height = |link: &Link<K>| link.as_ref().map_or(0, |node| node.height);
    let node = link.as_mut().unwrap();
    node.height = 1 + height(&node.left).max(height(&node.right));
}

fn insert<K: Ord>(link: &mut Link<K>, key: K) -> bool {
    let is_new = match link {
        None => {
            *link = Some(Box::new(Node { key, height: 1, left: None, right: None }));
            true
        }
        Some(node) => {
            if key < node.key {
                insert(&mut node.left, key)
            } else {
                key != node.key && insert(&mut node.right, key)
            }
        }
    };
    measure(link);
    is_new
}

/// Its `Drop` must never see a stand-in.
#[derive(Debug)]
struct Folder {
    name: String,
    size: u64,
    children: Vec<Folder>,
}

impl Drop for Folder {
    fn drop(&mut self) {
        println!("drop `{}`", self.name);
    }
}

impl Folder {
    fn tidy(&mut self) {
        self.size += self.children.iter().map(|child| child.size).sum::<u64>();
        self.children.retain(|child| child.size > 1);
    }

    fn update(&mut self, depth: usize) -> Result<(), String> {
        if self.name == "bad" {
            return Err(format!("bad at {depth}"));
        }
        for child in &mut self.children {
            child.update(depth + 1)?;
        }
        self.tidy();
        Ok(())
    }

    fn visit(&mut self, index: usize) {
        if index < self.children.len() {
            self.children[index].visit(index.saturating_sub(1));
        }
        self.tidy();
    }
}

#[derive(Debug)]
enum Term {
    Variable(usize),
    Apply(Box<(Term, Term)>),
}

impl Term {
    fn sides(&mut self) -> Option<(&mut Term, &mut Term)> {
        let Term::Apply(pair) = self else { return None };
        Some((&mut pair.0, &mut pair.1))
    }

    fn left(&mut self) -> Result<&mut Term, ()> {
        if let Some((left, _)) = self.sides() { Ok(left) } else { Err(()) }
    }

    fn reduce(&mut self, count: &mut usize) {
        if let Term::Apply(_) = self {
            self.left().unwrap().reduce(count);
            if let Ok(Term::Variable(number)) = self.left() {
                *count += 1;
                *self = Term::Variable(*number + 1);
                self.reduce(count);
            }
        }
    }
}

fn main() {
    let number = |value| Box::new(Expr::Number(value));
    for last in [2, 12] {
        let negated = Expr::Negate(Expr::Add(number(1), number(last)).into());
        let sum = Expr::Add(Expr::Add(number(1), number(2)).into(), negated.into());
        let mut expr = Expr::Multiply(Expr::Name("x").into(), sum.into());
        let outcome = catch_unwind(AssertUnwindSafe(|| expr.simplify()));
        println!("{} {expr:?}", outcome.is_ok());
    }

    let mut tree = None;
    for key in [3, 1, 4, 1, 5, 9, 2, 6] {
        println!("{}", insert(&mut tree, key.to_string()));
    }
    println!("{tree:?}");

    let folder = |name: &str, size, children| Folder { name: name.into(), size, children };
    for name in ["good", "bad"] {
        let inner = folder("b", 2, vec![folder("x", 5, vec![]), folder(name, 3, vec![])]);
        let mut root = folder("root", 1, vec![folder("a", 1, vec![]), inner]);
        println!("{:?}", root.update(0));
        root.visit(1);
        println!("{root:?}");
    }

    let depth = if cfg!(deep) { 1_000_000 } else { 9 };
    let apply = |left, right| Term::Apply(Box::new((left, Term::Variable(right))));
    let mut term = (0..depth).fold(Term::Variable(0), apply);
    let mut count = 0;
    term.reduce(&mut count);
    println!("{term:?} {count}");
}
