//! Calls in the closures of standard methods. Every function but `main` and the helpers recurses.

use std::collections::{BTreeMap, HashMap};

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

#[derive(Clone, Debug)]
struct Tree {
    label: u32,
    kids: Vec<Tree>,
}

fn seen(tree: &Tree) -> u32 {
    print!("{} ", tree.label);
    tree.label
}

impl Tree {
    fn size(&self) -> usize {
        1 + self.kids.iter().map(Tree::size).sum::<usize>()
    }

    fn depth(&self) -> u32 {
        self.kids.iter().map(|kid| kid.depth()).max().unwrap_or(0) + 1
    }

    fn has(&self, wanted: u32) -> bool {
        seen(self) == wanted || self.kids.iter().any(|kid| kid.has(wanted))
    }

    fn is_below(&self, limit: u32) -> bool {
        if seen(self) >= limit {
            return false;
        }
        self.kids.iter().all(|kid| kid.is_below(limit))
    }

    fn find(&self, wanted: u32) -> Option<&Tree> {
        if seen(self) == wanted {
            return Some(self);
        }
        self.kids.iter().find_map(|kid| kid.find(wanted))
    }

    fn labels(&self) -> Vec<u32> {
        let mut all = vec![self.label];
        all.extend(self.kids.iter().flat_map(|kid| kid.labels()));
        all
    }

    fn show(&self) -> String {
        let kids = self.kids.iter().map(|kid| kid.show()).collect::<Vec<_>>().join(" ");
        format!("({} {kids})", self.label)
    }

    fn weight(&self) -> f64 {
        self.kids.iter().enumerate().map(|(at, kid)| at as f64 * kid.weight() + 0.5).sum()
    }
}

fn pruned(tree: &Tree) -> Option<Tree> {
    (tree.label != 3).then(|| Tree {
        label: tree.label,
        kids: tree.kids.iter().filter_map(pruned).collect(),
    })
}

fn checked(tree: &Tree, bad: u32) -> Result<u32, String> {
    if seen(tree) == bad {
        return Err(format!("bad {bad}"));
    }
    let below: u32 = tree.kids.iter().map(|kid| checked(kid, bad)).sum::<Result<u32, _>>()?;
    Ok(below + 1)
}

fn doubled(tree: &Tree, bad: u32) -> Result<Tree, String> {
    let kids = tree
        .kids
        .iter()
        .map(|kid| -> Result<Tree, String> {
            let _held = Guard(kid.label);
            if seen(kid) == bad {
                return Err("stop".to_owned());
            }
            let mut kid = doubled(kid, bad)?;
            kid.label *= 2;
            Ok(kid)
        })
        .collect::<Result<Vec<_>, _>>();
    Ok(Tree { label: tree.label, kids: kids? })
}

fn validate(tree: &Tree, bad: u32) -> Result<(), u32> {
    if seen(tree) == bad {
        return Err(bad);
    }
    tree.kids.iter().try_for_each(|kid| validate(kid, bad))
}

fn bounded(tree: &Tree) -> Option<u8> {
    tree.kids.iter().try_fold(60_u8, |sum, kid| sum.checked_add(bounded(kid)?))
}

/// Each item goes through every stage before the next is taken.
fn lazily(tree: &Tree, n: u32) -> usize {
    tree.kids
        .iter()
        .filter(|kid| seen(kid) != 4)
        .map(|n| (lazily(n, 1), Guard(n.label)))
        .filter(|(_, guard)| guard.get() != n)
        .map(|(count, guard)| count + guard.get() as usize)
        .count()
}

fn first_leafy(tree: &Tree) -> bool {
    let at = tree.kids.iter().position(|kid| seen(kid) > 4 || first_leafy(kid));
    at.is_some_and(|at| at > 0)
}

fn visit(tree: &Tree, out: &mut Vec<u32>) {
    tree.kids.iter().rev().for_each(|kid| visit(kid, out));
    out.push(tree.label);
}

fn sizes(tree: &Tree) -> usize {
    let mut total = 0;
    for size in tree.kids.iter().map(sizes) {
        if size == 2 {
            continue;
        }
        total += size;
    }
    total + 1
}

fn by_label(tree: &Tree) -> usize {
    let sorted: BTreeMap<u32, usize> = tree.kids.iter().map(|kid| (kid.label, by_label(kid))).collect();
    let hashed = tree.kids.iter().map(|kid| (kid.label % 2, by_label(kid))).collect::<HashMap<_, _>>();
    sorted.len() + hashed.len()
}

fn smallest(tree: &Tree) -> (u32, String) {
    let best = tree.kids.iter().map(smallest).min_by(|a, b| (a.0 % 2).cmp(&(b.0 % 2)));
    best.unwrap_or_else(|| (tree.label, format!("leaf {}", tree.label)))
}

fn guards(n: u32) -> Vec<Guard> {
    (0..n).map(Guard).fold(Vec::new(), |mut all, guard| {
        all.extend(guards(guard.get()).into_iter().take(1));
        all.push(guard);
        all
    })
}

struct Link {
    value: i64,
    next: Option<Box<Link>>,
}

fn length(link: Option<&Link>) -> usize {
    link.map_or(0, |link| 1 + length(link.next.as_deref()))
}

fn last_even(link: &Link) -> Option<i64> {
    link.next.as_ref().and_then(|next| last_even(next)).or_else(|| (link.value % 2 == 0).then_some(link.value))
}

fn negated(link: Option<Box<Link>>) -> Option<Box<Link>> {
    link.map(|link| Box::new(Link { value: -link.value, next: negated(link.next) }))
}

fn retried(n: u32) -> Result<u32, Guard> {
    let attempt = if n > 2 { Err(Guard(n)) } else { Ok(n) };
    attempt.or_else(|failure| retried(failure.get() - 1)).map(|n| n + 1)
}

fn memoised(n: u64, memo: &mut HashMap<u64, u64>) -> u64 {
    if n < 2 {
        return n;
    }
    let value = memo.get(&n).copied().unwrap_or_else(|| memoised(n - 1, memo) + memoised(n - 2, memo));
    memo.insert(n, value);
    value
}

/// Panics at 7, and fails at 8.
fn respawn(guards: Vec<Guard>) -> Result<Vec<Guard>, u32> {
    guards
        .into_iter()
        .map(|old| match old.0 {
            7 => std::panic::resume_unwind(Box::new(())),
            8 => Err(8),
            id => respawn(Vec::new()).map(|_| Guard(id + 10)),
        })
        .collect()
}

fn distinct(n: u32) -> usize {
    (0..n)
        .map(|k| distinct(k % 2)) // collect the distinct ones
        .collect :: <std::collections::BTreeSet<_>> ()
        .len()
}

fn has_grandchild(tree: &Tree) -> bool {
    let found = tree.kids.iter().any(|kid| kid.kids.iter().any(has_grandchild));
    found || seen(tree) == 6
}

fn ping(n: u32, unread: &Tree) -> u32 {
    if n == 0 { 0 } else { 1 + pong(n - 1, unread) }
}

fn pong(n: u32, unread: &Tree) -> u32 {
    2 * ping(n, unread)
}

fn all_small(tree: &Tree) -> Result<(), u32> {
    if tree.label > 5 {
        return Err(tree.label);
    }
    tree.kids.iter().map(all_small).collect()
}

fn sample(label: u32) -> Tree {
    let leaf = |label| Tree { label, kids: Vec::new() };
    let two = Tree { label: 2, kids: vec![leaf(4), leaf(5)] };
    Tree { label, kids: vec![two, Tree { label: 3, kids: vec![leaf(6)] }, leaf(7)] }
}

fn main() {
    let tree = &sample(1);
    println!("{} {} {} {}", tree.size(), tree.depth(), tree.has(5), tree.has(9));
    println!("{} {} {:?}", tree.is_below(6), tree.is_below(9), tree.find(3));
    println!("{:?} {} {:?} {:?}", tree.labels(), tree.show(), tree.weight(), tree.kids[2].weight());
    println!("{:?} {:?} {:?}", pruned(tree), checked(tree, 6), checked(tree, 0));
    println!("{:?} {:?}", doubled(tree, 6), doubled(tree, 0));
    println!("{:?} {:?} {:?}", validate(tree, 5), bounded(tree), bounded(&tree.kids[0]));
    println!("{} {} {} {}", lazily(tree, 3), first_leafy(tree), sizes(tree), by_label(tree));
    println!("{} {} {}", distinct(5), has_grandchild(tree), ping(3, tree));
    for id in 6..9 {
        let run = || respawn(vec![Guard(1), Guard(id), Guard(2)]).is_ok();
        println!("{:?} {:?}", std::panic::catch_unwind(run).ok(), all_small(tree));
    }
    let mut out = Vec::new();
    visit(tree, &mut out);
    println!("{out:?} {:?} {}", smallest(tree), guards(3).len());
    let list = (1..5).fold(None, |next, value| Some(Box::new(Link { value, next })));
    let list = negated(list);
    println!("{} {:?}", length(list.as_deref()), list.as_deref().and_then(last_even));
    println!("{:?} {}", retried(5).ok(), memoised(40, &mut HashMap::new()));
}
