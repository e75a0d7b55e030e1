//! References into what a waiting call owns. Every function but `main` and the helpers recurses.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::rc::Rc;

fn words(prefix: &str, left: u32, out: &mut Vec<String>) {
    if left == 0 {
        out.push(prefix.to_owned());
        return;
    }
    words(&format!("{prefix}a"), left - 1, out);
    out.push(format!("after {prefix}"));
    let longer = format!("{prefix}bb");
    words(&longer, left - 1, out);
    words(prefix, left - 1, out);
    words("fresh", left - 1, out);
    out.push(longer);
}

fn subsets(chosen: &[u32], from: u32) -> usize {
    let mut count = 1;
    for next in from..4 {
        let mut longer = chosen.to_vec();
        longer.push(next);
        count += subsets(&longer, next + 1);
        print!("{chosen:?}{longer:?} ");
    }
    count
}

fn nest(depth: u32, out: &mut Vec<u32>) -> Result<(), u32> {
    out.push(depth);
    if depth == 0 {
        return Ok(());
    }
    let mut body = vec![100];
    nest(depth - 1, &mut body)?;
    if body.len() > 12 {
        return Err(depth);
    }
    nest(depth - 1, out)?;
    out.append(&mut body);
    Ok(())
}

fn tally(depth: u32, total: &mut u32) {
    *total += 1;
    if depth > 0 {
        let mut own = depth;
        tally(depth - 1, &mut own);
        own *= 2;
        tally(depth - 1, &mut own);
        *total += own;
    }
}

fn lend_parameter(mut count: u32, total: &mut u32) {
    *total += count;
    if (1..9).contains(&count) {
        lend_parameter(count - 1, &mut count);
        *total += count;
    }
}

#[derive(Clone, Copy)]
struct Board {
    cells: [u8; 3],
}

impl Board {
    fn games(&self, turn: u8) -> u32 {
        let mut games = 1;
        for cell in 0..3 {
            if self.cells[cell] == 0 {
                let mut next = *self;
                next.cells[cell] = turn;
                games += next.games(3 - turn) + u32::from(self.cells[0]);
            }
        }
        games
    }
}

fn install(name: &str, needs: &HashMap<&str, Vec<String>>) {
    let own = needs.get(name).cloned().unwrap_or_default();
    for (place, need) in own.iter().enumerate().rev() {
        install(need, needs);
        print!("{name}:{place}:{need} ");
    }
}

fn divisors(of: u32) -> Vec<u32> {
    (1..of).filter(|divisor| of % divisor == 0).collect()
}

fn chains(of: u32) -> u32 {
    1 + divisors(of).iter().map(|&divisor| chains(divisor)).sum::<u32>()
}

fn relabel(of: u32) -> u32 {
    let mut parts = divisors(of);
    for part in &mut parts {
        let inner = relabel(*part);
        *part += inner;
    }
    let parts = &parts;
    let Some((first, rest)) = parts.split_first() else { return 1 };
    let parts = relabel(of / 2);
    let index = rest.len() as u32;
    first + parts + index + rest.iter().sum::<u32>()
}

fn merge_sort(items: &mut [u32]) {
    if items.len() > 1 {
        let half = items.len() / 2;
        let (front, back) = items.split_at_mut(half);
        merge_sort(front);
        merge_sort(back);
        print!("{items:?} ");
        items.sort_unstable();
    }
}

fn stooge<T: Ord>(items: &mut [T]) -> u32 {
    let last = items.len() - 1;
    if items[0] > items[last] {
        items.swap(0, last);
    }
    if last < 2 {
        return 1;
    }
    let third = items.len() / 3;
    stooge(&mut items[..=last - third]) + stooge(&mut items[third..]) + stooge(&mut items[..=last - third])
}

#[derive(Debug, Default)]
struct Folder {
    size: u32,
    inside: Vec<Folder>,
}

impl Folder {
    fn add_up(&mut self) -> u32 {
        if self.is_empty() {
            return self.size;
        }
        for folder in &mut self.inside {
            self.size += folder.add_up();
        }
        self.size
    }

    fn is_empty(&self) -> bool {
        self.inside.is_empty()
    }
}

#[derive(Debug)]
struct Pair {
    key: u32,
    left: Option<Box<Pair>>,
    right: Option<Box<Pair>>,
}

fn number(tree: &mut Option<Box<Pair>>, next: &mut u32) {
    if let Some(node) = tree {
        number(&mut node.left, next);
        node.key = *next;
        *next += 1;
        number(&mut node.right, next);
    }
}

fn double(node: &mut Pair) {
    if let Some(left) = &mut node.left {
        double(left);
    }
    if let Some(right) = node.right.as_mut() {
        double(right);
    }
    node.key = node.key.max(1) * 2;
}

type Link = Option<Rc<RefCell<Shared>>>;

struct Shared {
    value: u32,
    left: Link,
    right: Link,
    more: Vec<Rc<RefCell<Shared>>>,
}

fn height(root: Link) -> u32 {
    match root {
        None => 0,
        Some(node) => {
            let inner = node.borrow();
            1 + height(inner.left.clone()).max(height(inner.right.clone()))
        }
    }
}

fn sum(root: Link) -> u32 {
    let Some(node) = root else { return 0 };
    let left = sum(node.borrow().left.clone());
    let rest = node.borrow().value + sum(node.borrow().right.clone());
    left + rest
}

fn in_order(root: &Link, out: &mut Vec<u32>) {
    if let Some(node) = root {
        let node = node.borrow();
        in_order(&node.left, out);
        out.push(node.value);
        in_order(&node.right, out);
    }
}

fn count(node: &Rc<RefCell<Shared>>) -> u32 {
    let mut total = 1;
    for other in node.borrow().more.iter() {
        total += count(other);
    }
    total
}

fn weight(node: &Rc<RefCell<Shared>>) -> u32 {
    node.borrow().value + node.borrow().more.iter().map(weight).sum::<u32>()
}

fn quicksort(items: &mut [u32]) {
    let mut pivot = 0;
    for index in 1..items.len() {
        if items[index] < items[0] {
            pivot += 1;
            items.swap(index, pivot);
        }
    }
    if !items.is_empty() {
        items.swap(0, pivot);
        quicksort(&mut items[..pivot]);
        quicksort(&mut items[pivot + 1..]);
    }
}

fn is_same(one: Link, other: Link) -> bool {
    let (Some(one), Some(other)) = (one, other) else { return true };
    let (one, other) = (one.borrow(), other.borrow());
    one.value == other.value
        && is_same(one.left.clone(), other.left.clone())
        && is_same(one.right.clone(), other.right.clone())
}

fn anagrams(letters: &str, start: &Path) {
    print!("{} ", start.display());
    for (at, letter) in letters.char_indices() {
        let others = format!("{}{}", &letters[..at], &letters[at + 1..]);
        anagrams(&others, &start.join(letter.to_string()));
    }
}

#[derive(Debug, Default)]
struct Trie {
    words: u32,
    next: BTreeMap<u8, Trie>,
}

impl Trie {
    fn add(&mut self, word: &[u8]) {
        if let [first, rest @ ..] = word {
            self.next.entry(*first).or_default().add(rest);
        }
        self.words += 1;
    }

    fn weigh(&mut self) -> u32 {
        for trie in self.next.values_mut() {
            self.words += trie.weigh();
        }
        self.words
    }
}

fn pair(key: u32, left: Option<Box<Pair>>, right: Option<Box<Pair>>) -> Option<Box<Pair>> {
    Some(Box::new(Pair { key, left, right }))
}

fn shared(value: u32, left: Link, right: Link) -> Link {
    let more = left.iter().chain(&right).cloned().collect();
    Some(Rc::new(RefCell::new(Shared { value, left, right, more })))
}

fn main() {
    let mut out = Vec::new();
    words("", 2, &mut out);
    println!("{out:?} {}", subsets(&[], 0));
    for depth in 0..5 {
        let (mut out, mut total, mut other) = (Vec::new(), 0, 0);
        tally(depth, &mut total);
        lend_parameter(depth, &mut other);
        println!("{:?} {out:?} {total} {other}", nest(depth, &mut out));
    }
    let needs = [("app", "web db"), ("web", "tls log"), ("db", "log")];
    let needs = needs.map(|(name, list)| (name, list.split(' ').map(String::from).collect()));
    install("app", &HashMap::from(needs));
    println!("{} {} {}", Board { cells: [0; 3] }.games(1), chains(24), relabel(12));

    let (mut numbers, mut letters) = ([5, 1, 4, 2, 8, 0, 3], ['d', 'b', 'e', 'a', 'c']);
    merge_sort(&mut numbers);
    println!("{numbers:?} {} {letters:?}", stooge(&mut letters));

    let leaf = |size| Folder { size, ..Folder::default() };
    let middle = Folder { size: 1, inside: vec![leaf(2), leaf(3)] };
    let mut folder = Folder { size: 10, inside: vec![middle, leaf(4)] };
    let mut tree = pair(9, pair(9, None, pair(9, None, None)), pair(9, None, None));
    number(&mut tree, &mut 0);
    double(tree.as_mut().unwrap());
    println!("{} {folder:?} {tree:?}", folder.add_up());

    let twice = shared(2, shared(1, None, None), None);
    let root = shared(3, twice.clone(), shared(4, None, twice));
    let mut values = Vec::new();
    in_order(&root, &mut values);
    println!("{} {} {values:?}", height(root.clone()), sum(root.clone()));
    let mut numbers = [3, 9, 1, 4, 1, 0];
    quicksort(&mut numbers);
    println!("{numbers:?} {}", weight(root.as_ref().unwrap()));
    println!("{} {}", is_same(root.clone(), root.clone()), count(&root.unwrap()));

    anagrams("abc", Path::new("top"));
    let mut trie = Trie::default();
    ["to", "tea", "in"].iter().for_each(|word| trie.add(word.as_bytes()));
    println!("{} {trie:?}", trie.weigh());
}
