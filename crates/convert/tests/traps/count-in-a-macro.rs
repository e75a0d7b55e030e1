use std::rc::Rc;
macro_rules! COUNT {
    ($c:expr) => {
        Rc::strong_count(&$c)
    };
}
fn f(n: u32, r: Rc<u32>) -> usize {
    if n == 0 {
        return COUNT!(r);
    }
    f(n - 1, r.clone()) + 1
}
fn main() {
    println!("{}", f(3, Rc::new(50)));
}
