//! Two aliases have one name.

type Out = Box<[u8; 2]>;
fn f(n: u32, b: Out) -> usize {
    type Out = Box<[u8]>;
    let other: Out = Box::new([1]);
    if n == 0 {
        return other.len();
    }
    if n == 2 {
        return f(n - 1, Box::new([0, 0])) * 2;
    }
    let k = f(n - 1, Box::new([3, 4]));
    k + std::mem::size_of_val(&b)
}
fn main() {
    println!("{}", f(4, Box::new([1, 2])));
}
