//! It is not the function's result, which is a boxed slice.

trait Kind {
    fn kind(&self) -> &'static str;
}
impl Kind for Box<[u8]> {
    fn kind(&self) -> &'static str {
        "slice"
    }
}
impl Kind for Box<[u8; 3]> {
    fn kind(&self) -> &'static str {
        "array"
    }
}
fn show<T: Kind>(t: T, rest: Box<[u8]>) -> Box<[u8]> {
    println!("{}", t.kind());
    rest
}
fn three() -> Box<[u8; 3]> {
    Box::new([1, 2, 3])
}
fn f(n: u32) -> Box<[u8]> {
    if n == 0 {
        return Box::new([]);
    }
    if n % 2 == 0 {
        let r = f(n - 1);
        println!("{n}");
        return r;
    }
    show(three(), f(n - 1))
}
fn main() {
    f(5);
}
