use std::{cell::RefCell, rc::Rc};
pub struct N {
    v: u32,
    next: Option<Rc<RefCell<N>>>,
}
mod u {
    pub fn is_free(c: &std::cell::RefCell<super::N>) -> bool {
        c.try_borrow_mut().is_ok()
    }
}
use u::is_free as check;
impl N {
    fn check(&self) -> bool {
        true
    }
}
fn f(n: Option<Rc<RefCell<N>>>, root: &Rc<RefCell<N>>) -> u32 {
    let Some(n) = n else { return if check(root) { 100 } else { 0 } };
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
