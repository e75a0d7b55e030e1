//! `next_back` asks for it more often than `sum` does.

struct Two(u32, u32);
impl Iterator for Two {
    type Item = u32;
    fn next(&mut self) -> Option<u32> {
        (self.0 < self.1).then(|| {
            self.0 += 1;
            self.0
        })
    }
}
impl DoubleEndedIterator for Two {
    fn next_back(&mut self) -> Option<u32> {
        (self.0 < self.1).then(|| {
            self.1 -= 1;
            self.1
        })
    }
}
impl ExactSizeIterator for Two {
    fn len(&self) -> usize {
        println!("len");
        (self.1 - self.0) as usize
    }
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 1;
    }
    Two(0, 2).enumerate().rev().map(|(i, x)| if i == 0 { walk(n - 1) } else { x }).sum()
}
fn main() {
    println!("{:?}", walk(4));
}
