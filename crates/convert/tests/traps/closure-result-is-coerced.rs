//! The `Deref` runs before the closure's variables are dropped.

#[derive(Debug)]
struct G(u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
struct Name(u32);
static NAME: Name = Name(1);
impl std::ops::Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        println!("deref {}", self.0);
        "ab"
    }
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 1;
    }
    let none: Option<&str> = None;
    let r = none.unwrap_or_else(|| {
        let _g = G(n);
        walk(n - 1);
        &NAME
    });
    r.len() as u32
}
fn main() {
    println!("{:?}", walk(4));
}
