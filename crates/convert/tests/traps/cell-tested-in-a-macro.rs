use std::{cell::RefCell, rc::Rc};
struct N {
    v: u32,
    next: Option<Rc<RefCell<N>>>,
}
macro_rules! free {
    ($c:expr) => {
        $c.try_borrow_mut().is_ok()
    };
}
fn free() {}
fn f(n: Option<Rc<RefCell<N>>>, root: &Rc<RefCell<N>>) -> u32 {
    let Some(n) = n else { return if free!(root) { 100 } else { 0 } };
    let g = n.borrow();
    let r = f(g.next.clone(), root);
    r + g.v
}
fn main() {
    let a = Rc::new(RefCell::new(N {
        v: 1,
        next: Some(Rc::new(RefCell::new(N { v: 2, next: None }))),
    }));
    println!("{}", f(Some(a.clone()), &a));
}
