//! The closure's parameter is dropped before `?` converts the error.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
#[derive(Debug)]
struct A;
#[derive(Debug)]
struct B;
impl From<B> for A {
    fn from(_: B) -> A {
        println!("convert");
        A
    }
}
mod m {
    use super::*;
    pub(super) fn walk(n: u32) -> Result<u32, A> {
        (0..2).map(|i| D(n * 10 + i)).try_for_each(|_d| inner(n))?;
        Ok(1)
    }
    fn inner(n: u32) -> Result<(), B> {
        if n == 0 {
            return Err(B);
        }
        match walk(n - 1) {
            Ok(_) => Ok(()),
            Err(_) => Err(B),
        }
    }
}
fn main() {
    println!("{:?}", m::walk(2));
}
