//! That `Self` is another type.

struct A;
struct B;
impl A {
    const K: u32 = 1;
    fn f(n: u32) -> u32 {
        struct Local;
        impl Local {
            const K: u32 = 100;
            fn k() -> u32 {
                Self::K
            }
        }
        if n == 0 {
            Self::K
        } else {
            B::g(n - 1) + Local::k()
        }
    }
}
impl B {
    fn g(n: u32) -> u32 {
        A::f(n) + 1
    }
}
fn main() {
    println!("{}", A::f(4));
}
