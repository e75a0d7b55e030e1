//! It must not go on to the base case.

fn f(xs: &[i32]) {
    if match xs.first() {
        None => return,
        Some(x) => *x < 0,
    } {
        println!("found a negative");
    } else {
        f(&xs[1..]);
        println!("back at {}", xs[0]);
    }
}
fn main() {
    f(&[1, 2]);
    f(&[1, -2]);
}
