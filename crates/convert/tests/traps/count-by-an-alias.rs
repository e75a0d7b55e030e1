use std::rc::Rc;
mod u {
    pub fn shares(r: &std::rc::Rc<u32>) -> usize {
        std::rc::Rc::strong_count(r)
    }
}
use u::shares as owners;
fn f(n: u32, r: Rc<u32>) -> usize {
    if n == 0 {
        return Some(&r).map(owners).unwrap();
    }
    f(n - 1, r.clone()) + 1
}
fn main() {
    println!("{}", f(3, Rc::new(50)));
}
