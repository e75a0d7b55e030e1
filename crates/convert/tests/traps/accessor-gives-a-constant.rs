//! A method whose result does not borrow `self`, which changes before the call.

enum Op {
    Add,
    Sub,
}
impl Op {
    fn sign(&mut self) -> &'static str {
        match self {
            Op::Add => "+",
            Op::Sub => "-",
        }
    }
}

fn f(n: u32) {
    if n == 0 {
        return;
    }
    let mut op = Op::Add;
    let s = op.sign();
    op = Op::Sub;
    f(n - 1);
    println!("{s} {}", op.sign());
}
fn main() {
    f(3)
}
