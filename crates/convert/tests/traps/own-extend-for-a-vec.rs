//! It runs once for all the items.

struct Word(u32);
impl Extend<Word> for Vec<u8> {
    fn extend<I: IntoIterator<Item = Word>>(&mut self, it: I) {
        for w in it {
            self.push(w.0 as u8)
        }
        self.push(0)
    }
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 1;
    }
    let mut out: Vec<u8> = Vec::new();
    out.extend((0..2).map(|_| walk(n - 1)).map(Word));
    out.len() as u32
}
fn main() {
    println!("{:?}", walk(4));
}
