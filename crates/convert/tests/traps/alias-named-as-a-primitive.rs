//! Its type has a `Drop`.

#[allow(non_camel_case_types)]
type u128 = G;
fn wide(n: u32) -> u128 {
    G(n)
}
fn f(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let _s: u128 = wide(n);
    let k = f(n - 1);
    println!("up {n}");
    k + 1
}
fn main() {
    f(5);
}
struct G(u32);
impl G {
    fn v(&self) -> u32 {
        self.0
    }
}
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
