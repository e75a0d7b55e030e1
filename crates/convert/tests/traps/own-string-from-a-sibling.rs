//! Only the signature of another method names it.

pub struct String(u32);
impl Drop for String {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

struct W;
impl W {
    fn make(n: u32) -> String {
        String(n)
    }
    fn f(n: u32) -> u32 {
        if n == 0 {
            return 0;
        }
        let _s = Self::make(n);
        let k = Self::f(n - 1);
        println!("up {n}");
        k + 1
    }
}
fn main() {
    W::f(5);
}
