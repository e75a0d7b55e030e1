//! Its own `fold` is in no `impl` that can be read.

struct Down(u32);
macro_rules! counts {
    ($t:ty) => {
        impl Iterator for $t {
            type Item = u32;
            fn next(&mut self) -> Option<u32> {
                self.0 = self.0.checked_sub(1)?;
                Some(self.0)
            }
            fn fold<B, F: FnMut(B, u32) -> B>(self, b: B, f: F) -> B {
                println!("own fold");
                (0..self.0).rev().fold(b, f)
            }
        }
    };
}
counts!(Down);
fn walk(n: u32) -> u32 {
    let t: u32 = Down(n).map(|k| walk(k)).sum();
    t + 1
}
fn main() {
    println!("{:?}", walk(2));
}
