//! The macro calls a field, and a method has its name.

struct Ops {
    step: fn(u32) -> u32,
}
impl Ops {
    fn step(&self, x: u32) -> u32 {
        x + 1000
    }
}
macro_rules! make {
    ($o:ident, $op:expr) => {
        fn f($o: &Ops, n: u32) -> u32 {
            if n == 0 {
                return 0;
            }
            let k = f($o, n - 1);
            $op(k)
        }
    };
}
make!(o, o.step);
fn main() {
    let o = Ops { step: |x| x + 1 };
    println!("{} {}", f(&o, 4), o.step(0));
}
