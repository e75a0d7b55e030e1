//! Core features and traps in combination. Every function but `main` and the helpers recurses.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Write;

struct Guard(u32);

impl Drop for Guard {
    fn drop(&mut self) {
        print!("~{} ", self.0);
    }
}

impl Guard {
    fn get(&self) -> u32 {
        self.0
    }
}

struct Node<T> {
    key: T,
    left: Option<Box<Node<T>>>,
    right: Option<Box<Node<T>>>,
}

fn insert<T: Ord>(tree: Option<Box<Node<T>>>, key: T) -> Option<Box<Node<T>>> {
    match tree {
        None => Some(Box::new(Node { key, left: None, right: None })),
        Some(mut node) => {
            if key < node.key {
                node.left = insert(node.left, key);
            } else {
                node.right = insert(node.right, key);
            }
            Some(node)
        }
    }
}

impl<T: Clone + Ord> Node<T> {
    fn in_order(&self, out: &mut Vec<T>) {
        if let Some(left) = &self.left {
            left.in_order(out); // smaller keys
        }
        out.push(self.key.clone());
        if let Some(ref right) = self.right {
            right.in_order(out);
        }
    }

    fn mirror(&mut self) {
        std::mem::swap(&mut self.left, &mut self.right);
        if let Some(left) = self.left.as_mut() {
            left.mirror();
        }
    }

    fn drain(self, out: &mut Vec<T>) {
        let Node { key, left, right } = self;
        if let Some(left) = left {
            left.drain(out);
        }
        out.push(key);
        if let Some(right) = right {
            right.drain(out);
        }
    }
}

struct Counter {
    count: u32,
    memo: HashMap<u32, u64>,
}

impl Counter {
    /// The receiver of `max` is copied before the call changes it.
    fn copied_first(&mut self, n: u32) -> u32 {
        self.count += 2;
        if n == 0 { 0 } else { self.count.max(self.copied_first(n - 1) / 2) }
    }

    fn fibonacci(&mut self, n: u32) -> u64 {
        if let Some(&known) = self.memo.get(&n) {
            return known;
        }
        let value = if n < 2 { 1 } else { self.fibonacci(n - 1) + self.fibonacci(n - 2) };
        self.memo.insert(n, value << 31 >> 31);
        value
    }
}

fn scrutinee(n: u32) -> u32 {
    match Guard(n).get() {
        0 => 0,
        n => scrutinee(n - 1) + 1,
    }
}

fn last_temporary(n: u32) -> u32 {
    let _first = Guard(100 + n);
    if n == 0 {
        return 0;
    }
    Guard(n).get() + last_temporary(n - 1) + Guard(50).get()
}

/// On `?`, an unused operand is dropped before a later temporary.
fn unused_operand(n: u32) -> Option<(Guard, u32)> {
    let less = n.checked_sub(1)?;
    Some((Guard(n), unused_operand(less + Guard(0).get())?.1))
}

fn if_let_temporary(n: u32) -> u32 {
    if let 1.. = Guard(n).get() + if n > 1 { if_let_temporary(n - 1) } else { 0 } {
        print!("then ");
    } else {
        print!("else ");
    }
    print!("after ");
    n
}

fn held_borrow(n: u32, cell: &RefCell<u32>) -> bool {
    if n == 0 {
        return cell.try_borrow_mut().is_ok();
    }
    *cell.borrow() > 0 && held_borrow(n - 1, cell)
}

fn queens(size: usize, placed: &mut Vec<usize>) -> u32 {
    if placed.len() == size {
        return 1;
    }
    let mut count = 0;
    'column: for column in 0..size {
        for (row, &other) in placed.iter().enumerate() {
            if other == column || other.abs_diff(column) == placed.len() - row {
                continue 'column;
            }
        }
        placed.push(column);
        count += queens(size, placed);
        placed.pop();
    }
    count
}

fn first_pair(n: u32) -> Option<u32> {
    let found = 'search: {
        for a in 0..n {
            let mut b = 0;
            while b < a && first_pair(b).is_none() {
                b += 1;
                if a + b == 3 {
                    break 'search Some(a);
                }
            }
        }
        None
    };
    let total = loop {
        if n < 5 {
            break 1;
        }
        break first_pair(n - 2)? + 1;
    };
    found.map(|found| found + total)
}

fn outline(depth: usize, out: &mut String) -> std::fmt::Result {
    for index in 0..depth {
        write!(out, "({index:depth$}")?;
        outline(depth - 1, out)?;
        out.write_str(")")?;
    }
    Ok(())
}

fn sum(text: &str) -> Result<(i64, &str), String> {
    let (mut total, mut rest) = atom(text)?;
    while let Some(after) = rest.strip_prefix('+') {
        let (value, next) = atom(after)?;
        total += value;
        rest = next;
    }
    Ok((total, rest))
}

fn atom(input: &str) -> Result<(i64, &str), String> {
    let Some(inside) = input.strip_prefix('(') else {
        let digit = input.get(..1).ok_or("no digit")?;
        return Ok((digit.parse().map_err(|_| format!("bad {digit}"))?, &input[1..]));
    };
    let (value, rest) = sum(inside)?;
    Ok((value, rest.strip_prefix(')').ok_or("no bracket")?))
}

enum Shape {
    Dot,
    Group(Group),
}

struct Group(Vec<Shape>);

impl Shape {
    fn dots(&self) -> usize {
        match self {
            Self::Dot => 1,
            Self::Group(group) => group.total(),
        }
    }
}

impl Group {
    fn total(&self) -> usize {
        let mut total = 0;
        for shape in &self.0 {
            total += shape.dots();
        }
        total
    }
}

fn permutations(items: &mut Vec<u8>, path: String, out: &mut Vec<String>) {
    if items.is_empty() {
        return out.push(path);
    }
    for index in 0..items.len() {
        let item = items.remove(index);
        permutations(items, format!("{path}{item}"), out);
        items.insert(index, item);
    }
}

fn late_start(n: u32) -> u32 {
    let result;
    let mut spare = Guard(n);
    if n > 0 {
        drop(spare);
        result = late_start(n - 1) + 1;
        spare = Guard(n + 10);
    } else {
        result = 0;
    }
    result + spare.get()
}

fn cramped(n: u8) -> u64 {
    if n == 0 { return 1; }
    let parity = match(cramped(n - 1) + 1) % 2 { 0 => 3, _ => 4 };
    let half = match(cramped(n / 2)) % 3 { 0 => 1, _ => 2 };
    parity + half + cramped(n - 1)as u8 as u64
}

fn loop_then_pair(n: u64) -> (u64, u64) {
    if n == 0 { return (0, 1); }
    let mut pair = loop_then_pair(n - 1);
    for step in 0..n { pair.0 += step; }
    (pair.1, pair.0)
}

fn main() {
    println!("{} {:?}", cramped(4), loop_then_pair(4));
    let mut tree = [4, 2, 6, 1, 3, 5].iter().copied().fold(None, insert).unwrap();
    let mut keys = Vec::new();
    tree.in_order(&mut keys);
    tree.mirror();
    tree.drain(&mut keys);
    let mut counter = Counter { count: 0, memo: HashMap::new() };
    println!("{keys:?} {} {}", counter.copied_first(4), counter.fibonacci(40));
    println!("{} {} {}", scrutinee(3), last_temporary(2), held_borrow(2, &RefCell::new(1)));
    println!("{} {:?} {}", queens(6, &mut Vec::new()), [2, 4, 7].map(first_pair), late_start(2));
    println!("{} {}", unused_operand(2).is_some(), if_let_temporary(3) + if_let_temporary(0));
    let (mut text, mut all) = (String::new(), Vec::new());
    outline(3, &mut text).unwrap();
    permutations(&mut vec![1, 2, 3], String::new(), &mut all);
    println!("{text} {all:?} {:?}", ["1+(2+3)+4", "(1+x)", "((1)"].map(sum));
    println!("{}", Shape::Group(Group(vec![Shape::Dot, Shape::Group(Group(vec![Shape::Dot]))])).dots());
}
