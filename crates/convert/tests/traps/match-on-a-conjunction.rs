//! In a `while let`, the `&&` would start another test.

fn f(a: u32, b: u32) -> u32 {
    match a > 3 && b > 3 {
        false => 1 + f(a + 1, b + 2),
        true => 0,
    }
}
fn main() {
    println!("{}", f(0, 0));
}
