//! The outer closure owns it, even if it never runs.

#[derive(Debug)]
struct G(u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn run(f: impl FnOnce()) {
    f()
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 1;
    }
    let g = G(n);
    let next = if n > 1 { Some(n - 1) } else { None };
    let r = next.map_or(0, |m| {
        let d = walk(m);
        run(move || println!("job {:?}", g));
        d + 1
    });
    println!("after {n}");
    r
}
fn main() {
    println!("{}", walk(5));
}
