//! Each key is hashed as it comes.

use std::collections::HashSet;
#[derive(PartialEq, Eq)]
struct Key(u32);
impl std::hash::Hash for Key {
    fn hash<H: std::hash::Hasher>(&self, h: &mut H) {
        println!("hash");
        self.0.hash(h)
    }
}
fn walk(keys: &[Key], n: u32) -> usize {
    if n == 0 {
        return 0;
    }
    let set = (0..2)
        .map(|i| {
            println!("item {n} {i}");
            if i == 0 {
                walk(keys, n - 1);
            }
            &keys[0]
        })
        .collect::<HashSet<&Key>>();
    set.len()
}
fn main() {
    println!("{}", walk(&[Key(1)], 4));
}
