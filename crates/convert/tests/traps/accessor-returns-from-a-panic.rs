#[derive(Debug)]
struct N {
    c: u32,
    l: Option<Box<N>>,
}
fn t() -> N {
    N { c: 0, l: Some(Box::new(N { c: 0, l: None })) }
}
impl N {
    fn left(&mut self) -> Option<&mut N> {
        panic!("{}", {
            self.c += 1;
            if self.c < 9 {
                return self.l.as_deref_mut();
            }
            1
        })
    }
    fn s(&mut self) {
        println!("s");
    }
    fn f(&mut self) {
        if let Some(x) = self.left() {
            x.f();
        }
        self.s();
    }
}
fn main() {
    let mut n = t();
    let r = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        n.f();
    }));
    println!("{} {n:?}", r.is_ok());
}
