//! It runs before the start of the fold.

struct L(Vec<u32>);
macro_rules! listed {
    ($t:ty) => {
        impl $t {
            fn iter(&self) -> std::slice::Iter<'_, u32> {
                println!("iter");
                self.0.iter()
            }
        }
    };
}
listed!(L);
fn seed() -> u32 {
    println!("seed");
    1
}
fn walk(n: u32, l: &L) -> u32 {
    if n == 0 {
        return 0;
    }
    l.iter().fold(seed(), |a, k| a + k + walk(n - 1, l))
}
fn main() {
    println!("{}", walk(2, &L(vec![1])));
}
