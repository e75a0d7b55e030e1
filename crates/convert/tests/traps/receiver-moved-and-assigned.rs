//! A method takes its receiver, which an argument then assigns.

use std::ops::Add;
fn walk(n: u32) -> String {
    if n == 0 {
        return String::new();
    }
    let mut s = format!("a{n}");
    s.add(
        {
            s = format!("b{n}");
            println!("{s}");
            walk(n - 1)
        }
        .as_str(),
    )
}
fn main() {
    println!("= {:?}", walk(3));
}
