//! The iterator has an `any` of its own.

struct Down(u32);
impl Iterator for Down {
    type Item = u32;
    fn next(&mut self) -> Option<u32> {
        self.0 = self.0.checked_sub(1)?;
        Some(self.0)
    }
    fn any<F: FnMut(u32) -> bool>(&mut self, mut f: F) -> bool {
        println!("own any");
        while let Some(x) = self.next() {
            if f(x) {
                return true;
            }
        }
        false
    }
}
fn walk(n: u32) -> bool {
    Down(n).any(|k| walk(k))
}
fn main() {
    println!("{:?}", walk(2));
}
