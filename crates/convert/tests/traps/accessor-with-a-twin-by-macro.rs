//! A macro writes a method of the same name, which prints.

struct W<T> {
    x: T,
}
impl W<u8> {
    fn inner(&mut self) -> &mut u8 {
        &mut self.x
    }
}
macro_rules! counted {
    ($t:ty) => {
        impl W<$t> {
            fn inner(&mut self) -> &mut $t {
                println!("touch");
                &mut self.x
            }
        }
    };
}
counted!(u32);

fn f(n: u32) {
    if n == 0 {
        return;
    }
    let mut w: W<u32> = W { x: n };
    let r = w.inner();
    f(n - 1);
    *r += 1;
    println!("{}", w.x);
}
fn main() {
    f(2);
    W { x: 1u8 }.inner();
}
