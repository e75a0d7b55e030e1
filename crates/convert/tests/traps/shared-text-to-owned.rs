//! `to_owned` on an `Rc<str>` gives another `Rc`.

use std::rc::Rc;
fn walk(name: &Rc<str>, n: u32) -> usize {
    if n == 0 {
        return Rc::strong_count(name);
    }
    let own = name.to_owned();
    println!("{}", own.len());
    walk(name, n - 1) + 0
}
fn main() {
    let s: Rc<str> = "ab".into();
    println!("{}", walk(&s, 6));
}
