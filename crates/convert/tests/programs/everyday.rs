//! Recursions as people write them.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

#[derive(Debug, Clone)]
enum Term {
    Num(i64),
    Sum { left: Box<Term>, right: Box<Term> },
    List(Vec<Term>),
    Map(BTreeMap<String, Term>),
}

fn doubled(term: Term) -> Term {
    match term {
        Term::Num(n) => Term::Num(2 * n),
        Term::Sum { left, right } => {
            Term::Sum { left: Box::new(doubled(*left)), right: Box::new(doubled(*right)) }
        }
        Term::List(items) => {
            let mut all = Vec::with_capacity(items.len());
            for item in items {
                all.push(doubled(item));
            }
            Term::List(all)
        }
        other => other,
    }
}

fn zero(term: &mut Term) {
    use Term::*;
    match *term {
        Num(ref mut n) => *n = 0,
        Sum { ref mut left, ref mut right } => {
            zero(left);
            zero(right);
        }
        List(ref mut items) => {
            for item in items.iter_mut().filter(|item| !matches!(item, Num(3))) {
                zero(item)
            }
        }
        Map(ref mut map) => {
            for (_, value) in map {
                zero(value);
            }
        }
    }
}

fn show(term: &Term, indent: usize) -> String {
    let pad = " ".repeat(indent);
    match term {
        Term::Num(n) => format!("{pad}{n}"),
        Term::Sum { left, right } => pad + &show(left, 0) + "+" + &show(right, 0),
        Term::List(items) if items.is_empty() => String::new(),
        Term::List(items) => [show(&items[0], indent + 1), pad].join("|"),
        Term::Map(map) => {
            let mut text = String::new();
            for (key, value) in map.iter() {
                text.push_str(&format!("{key}={}", show(value, indent).trim()));
            }
            text
        }
    }
}

struct Parser<'a> {
    tokens: std::iter::Peekable<std::str::Chars<'a>>,
}

impl<'a> Parser<'a> {
    fn expression(&mut self) -> Result<Term, Box<dyn std::error::Error>> {
        let mut left = self.primary()?;
        while self.tokens.next_if_eq(&'+').is_some() {
            let right = self.primary()?;
            left = Term::Sum { left: Box::new(left), right: Box::new(right) };
        }
        Ok(left)
    }

    fn primary(&mut self) -> Result<Term, Box<dyn std::error::Error>> {
        match self.tokens.next().ok_or("no more")? {
            '(' => {
                let inner = self.expression()?;
                self.tokens.next();
                Ok(inner)
            }
            '[' => Ok(Term::List(self.list(']')?)),
            digit => Ok(Term::Num(digit.to_string().parse()?)),
        }
    }

    fn list(&mut self, end: char) -> Result<Vec<Term>, Box<dyn std::error::Error>> {
        let mut items = vec![];
        loop {
            if self.tokens.next_if_eq(&end).is_some() {
                break Ok(items);
            }
            items.push(self.expression()?);
        }
    }
}

fn merge_sort<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    if items.len() <= 1 {
        return items;
    }
    let right = items.split_off(items.len() / 2);
    let mut left = merge_sort(items).into_iter().peekable();
    let mut right = merge_sort(right).into_iter().peekable();
    let mut merged = Vec::new();
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        merged.extend(if a <= b { left.next() } else { right.next() });
    }
    merged.into_iter().chain(left).chain(right).collect()
}

fn reach<'a>(graph: &BTreeMap<&'a str, Vec<&'a str>>, from: &'a str, seen: &mut HashSet<&'a str>) -> usize {
    if !seen.insert(from) {
        return 0;
    }
    let mut count = 1;
    if let Some(targets) = graph.get(from) {
        for target in targets {
            count += reach(graph, target, seen);
        }
    }
    for (dx, next) in [(1, "a"), (2, "z")] {
        count += dx * reach(graph, next, seen);
    }
    count
}

struct Cell {
    next: Option<Rc<RefCell<Cell>>>,
}

fn length(cell: Option<Rc<RefCell<Cell>>>) -> usize {
    match cell {
        None => 0,
        Some(cell) => {
            let next = cell.borrow().next.clone();
            length(next) + Rc::strong_count(&cell)
        }
    }
}

struct Noisy(u32);

impl Drop for Noisy {
    fn drop(&mut self) {
        print!("~{} ", self.0);
    }
}

fn sometimes(n: u32, mut kept: Option<Noisy>) -> u32 {
    let first = Noisy(n);
    let _second = Noisy(n + 10);
    if n % 2 == 0 {
        drop(first);
    }
    if n == 0 { 0 } else { 1 + sometimes(n - 1, kept.replace(Noisy(n + 20))) }
}

fn tabulate(n: usize, table: &mut Vec<Vec<u64>>) -> u64 {
    if n > 0 {
        table[n][0] += tabulate(n - 1, table).pow(2) % 7;
        table[n][1] = table[n - 1][0].min(tabulate(n / 2, table));
    }
    table[n][0] + table[n][1]
}

#[derive(Debug)]
struct Entry {
    key: u8,
    less: Option<Box<Entry>>,
    more: Option<Box<Entry>>,
}

fn insert(tree: &mut Option<Box<Entry>>, key: u8) {
    match tree {
        None => *tree = Some(Box::new(Entry { key, less: None, more: None })),
        // Equal keys go to the right.
        Some(entry) if key < entry.key => insert(&mut entry.less, key),
        Some(entry) => insert(&mut entry.more, key),
    }
}

fn insert_once(tree: &mut Option<Box<Entry>>, key: u8) -> usize {
    match tree {
        Some(entry) if Noisy(key.into()).0 < entry.key.into() => 1 + insert_once(&mut entry.less, key),
        Some(entry) if key > entry.key => 1 + insert_once(&mut entry.more, key),
        Some(_) => 0,
        None => {
            *tree = Some(Box::new(Entry { key, less: None, more: None }));
            0
        }
    }
}

fn find(tree: &mut Option<Box<Entry>>, key: u8) -> Option<u8> {
    match tree {
        Some(entry) if key < entry.key => find(&mut entry.less, key),
        Some(entry) if key > entry.key => find(&mut entry.more, key),
        Some(entry) => Some(entry.key),
        None => None,
    }
}

fn visit_path(tree: &mut Option<Box<Entry>>, key: u8) {
    match tree {
        Some(entry) if key < entry.key => visit_path(&mut entry.less, key),
        Some(entry) if key > entry.key => visit_path(&mut entry.more, key),
        _ => print!("end of {key} "),
    }
}

fn main() {
    let mut tree = None;
    [5, 2, 8, 2].into_iter().for_each(|key| insert(&mut tree, key));
    println!("{:?}", [3, 8, 9].map(|key| insert_once(&mut tree, key)));
    [2, 7].into_iter().for_each(|key| visit_path(&mut tree, key));
    println!("{:?} {tree:?}", [3, 4].map(|key| find(&mut tree, key)));
    for text in ["1+(2+[3(4+5)[]])", "[1+x]", "(1+"] {
        match (Parser { tokens: text.chars().peekable() }).expression() {
            Ok(term) => {
                let mut map = Term::Map(BTreeMap::from([("k".to_owned(), doubled(term))]));
                print!("{} ", show(&map, 1));
                zero(&mut map);
                println!("{map:?}");
            }
            Err(error) => println!("{error}"),
        }
    }
    let graph = BTreeMap::from([("a", vec!["b", "c"]), ("b", vec!["a", "d"])]);
    println!("{:?} {}", merge_sort(vec![5, 2, 8, 1, 3]), reach(&graph, "b", &mut HashSet::new()));
    let list = (0..3).fold(None, |next, _| Some(Rc::new(RefCell::new(Cell { next }))));
    println!("{}", length(list));
    println!("{} {}", sometimes(3, None), tabulate(5, &mut vec![vec![1, 2]; 6]));
}
