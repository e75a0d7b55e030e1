//! Each item is hashed as it comes.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
#[derive(PartialEq, Eq)]
struct Key(usize);
macro_rules! hashed {
    ($t:ty) => {
        impl Hash for $t {
            fn hash<H: Hasher>(&self, h: &mut H) {
                println!("hash");
                self.0.hash(h)
            }
        }
    };
}
hashed!(Key);
fn walk(n: u32) -> usize {
    println!("walk {n}");
    if n == 0 {
        return 0;
    }
    let set: HashSet<Key> = (0..2).map(|i| Key(walk(n - 1) + i)).collect();
    set.len()
}
fn main() {
    println!("{:?}", walk(2));
}
