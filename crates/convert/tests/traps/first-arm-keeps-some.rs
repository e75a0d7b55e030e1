//! The arm for `None` also matches a value, which it leaves in place.

#[derive(Debug)]
struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
struct S {
    a: Option<D>,
    b: D,
}

fn f(n: u32) {
    if n == 0 {
        return;
    }
    let s = S { a: Some(D(n)), b: D(100 + n) };
    match s.a {
        None | Some(D(2)) => println!("kept"),
        Some(d) => println!("took {}", d.0),
    }
    f(n - 1);
    println!("end {}", s.b.0);
}
fn main() {
    f(3)
}
