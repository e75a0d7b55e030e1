//! `&mut u32` and `u32` each have the method.

trait Tag {
    fn tag(self, x: u32) -> u32;
}
impl Tag for &mut u32 {
    fn tag(self, x: u32) -> u32 {
        x + 100
    }
}
impl Tag for u32 {
    fn tag(self, x: u32) -> u32 {
        x + 1
    }
}
fn walk(n: u32, r: &mut u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let mut k = n;
    let p = &mut k;
    p.tag(walk(*p - 1, r))
}
fn main() {
    println!("{}", walk(3, &mut 0));
}
