//! A macro prints the word.

struct A;
struct B;
macro_rules! name {
    ($t:ty) => {
        stringify!($t)
    };
}
impl A {
    fn f(n: u32) -> u32 {
        println!("{}", stringify!(Self));
        println!("{}", name!(Self));
        if n == 0 {
            0
        } else {
            B::g(n - 1) + 1
        }
    }
}
impl B {
    fn g(n: u32) -> u32 {
        A::f(n) + 1
    }
}
fn main() {
    println!("{}", A::f(3));
}
