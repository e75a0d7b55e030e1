//! The closure has captured what `cfg` pointed at before.

struct Cfg {
    w: u32,
}
static A: Cfg = Cfg { w: 1 };
static B: Cfg = Cfg { w: 100 };
fn walk(n: u32) -> u32 {
    let mut cfg: &Cfg = &A;
    let mut t = 0;
    for x in (0..n).map(|k| walk(k) + cfg.w) {
        t += x;
        cfg = &B;
    }
    t + cfg.w
}
fn main() {
    println!("{}", walk(4));
}
