//! A format string outside its block names the outer one.

const N0: u32 = 1;
const WIDTH: usize = 2;
fn f(n: u32) -> u32 {
    println!("{n:>0WIDTH$}");
    if n > 0 {
        const WIDTH: usize = 6;
        let r = f(n - 1);
        println!("{r:WIDTH$}");
        return r + 1;
    }
    N0
}
fn main() {
    println!("{:?}", f(4));
}
