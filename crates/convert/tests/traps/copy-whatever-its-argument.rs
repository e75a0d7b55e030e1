//! `Id<Ty>` is `Copy`, though `Ty` is not.

use std::marker::PhantomData;
struct Id<T>(usize, PhantomData<T>);
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for Id<T> {}
struct Ty(String);
struct Env {
    expected: Option<Id<Ty>>,
    depth: u32,
}
fn check(env: Env) -> usize {
    if env.depth == 0 {
        return match env.expected {
            Some(id) => id.0,
            None => 0,
        };
    }
    let a = check(Env { expected: env.expected, depth: env.depth - 1 });
    let b = check(Env { expected: env.expected, depth: env.depth - 1 });
    a + b
}
fn main() {
    println!("{}", check(Env { expected: Some(Id(1, PhantomData)), depth: 5 }));
}
