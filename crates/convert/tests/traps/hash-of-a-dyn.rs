//! The same for keys of a `dyn` type.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
trait Key: Sync {
    fn id(&self) -> u32;
}
impl Key for u32 {
    fn id(&self) -> u32 {
        *self
    }
}
impl Hash for dyn Key {
    fn hash<H: Hasher>(&self, h: &mut H) {
        println!("hash");
        self.id().hash(h)
    }
}
impl PartialEq for dyn Key {
    fn eq(&self, o: &Self) -> bool {
        self.id() == o.id()
    }
}
impl Eq for dyn Key {}
fn key(i: usize) -> &'static dyn Key {
    [&0u32, &1, &2, &3][i]
}
fn walk(n: u32) -> usize {
    println!("walk {n}");
    if n == 0 {
        return 0;
    }
    let set: HashSet<&'static dyn Key> = (0..2).map(|i| key(walk(n - 1) + i)).collect();
    set.len()
}
fn main() {
    println!("{:?}", walk(2));
}
