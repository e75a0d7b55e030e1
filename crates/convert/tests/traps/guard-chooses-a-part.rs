//! The same for a part that is taken out.

#[derive(Debug)]
enum E {
    N(i32),
    Add(Box<E>, Box<E>),
}
fn f(e: &mut E) {
    match e {
        E::Add(x, _) | E::Add(_, x) if matches!(**x, E::Add(..)) => f(x),
        _ => {}
    }
    fold(e);
}
fn fold(e: &mut E) {
    if let E::Add(a, b) = e {
        if let (E::N(a), E::N(b)) = (&**a, &**b) {
            *e = E::N(a + b);
        }
    }
}
fn main() {
    let n = |x| Box::new(E::N(x));
    let mut e = E::Add(n(1), Box::new(E::Add(n(2), n(3))));
    f(&mut e);
    println!("{e:?}");
}
