//! Its `std` is no word of the converter.

fn f(n: u32) -> std::collections::BTreeSet<u32> {
    if n == 0 {
        return Default::default();
    }
    let mut s: std::collections::BTreeSet<u32> = f(n - 1);
    s.insert(n);
    s
}
fn main() {
    println!("{:?}", f(4));
}
