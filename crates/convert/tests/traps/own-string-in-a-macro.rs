//! Only the arguments of `vec!` name it.

pub struct String(u32);
impl Drop for String {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

impl String {
    fn new() -> Self {
        String(1)
    }
}
fn f(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let _s = vec![String::new()];
    let k = f(n - 1);
    println!("up {n}");
    k + 1
}
fn main() {
    f(5);
}
