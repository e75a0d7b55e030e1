//! The iterator has a `Drop`, though what it came from is `Copy`.

struct G(&'static str, u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {} {}", self.0, self.1);
    }
}
impl G {
    fn id(&self) -> u32 {
        self.1
    }
}
#[derive(Clone, Copy)]
struct Table;
struct Cursor(u32, G);
impl Iterator for Cursor {
    type Item = u32;
    fn next(&mut self) -> Option<u32> {
        self.0 += 1;
        (self.0 < 3).then_some(self.0)
    }
}
impl IntoIterator for Table {
    type Item = u32;
    type IntoIter = Cursor;
    fn into_iter(self) -> Cursor {
        Cursor(0, G("cursor", 0))
    }
}
fn walk<I: IntoIterator<Item = u32> + Copy>(src: I, n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    for x in src {
        if x > 0 {
            let r = walk(src, n - 1);
            println!("after {n}");
            return r + x;
        }
    }
    0
}
fn main() {
    println!("{}", walk(Table, 3));
}
