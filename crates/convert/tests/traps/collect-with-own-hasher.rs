use std::collections::HashSet;
use std::hash::{BuildHasher, DefaultHasher};
#[derive(Default)]
struct B;
impl BuildHasher for B {
    type Hasher = DefaultHasher;
    fn build_hasher(&self) -> DefaultHasher {
        println!("hash");
        DefaultHasher::new()
    }
}
fn f(n: u32) -> u32 {
    println!("f{n}");
    if n == 0 {
        return 1;
    }
    let s: HashSet<u32, B> = (0..2u32).map(|k| k + f(n - 1)).collect();
    s.len() as u32
}
fn main() {
    println!("{}", f(3));
}
