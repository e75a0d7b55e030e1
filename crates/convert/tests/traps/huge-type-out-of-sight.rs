//! The attribute cannot see how large it is.

struct Big([u8; 500_000]);
fn big(n: u8) -> Big {
    Big([n; 500_000])
}
fn look(b: &Big) -> u32 {
    b.0[7] as u32
}
fn f(n: u8) -> u32 {
    if n == 0 {
        return 0;
    }
    let b = big(n);
    let k = f(n - 1);
    k + look(&b)
}
fn main() {
    println!("{}", f(3));
}
