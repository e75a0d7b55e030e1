macro_rules! small{()=>{1..=3|2..=5}}
fn f(n: u32) -> u32 {
    println!("{n}");
    match n {
        small!() if f(n - 1) > 100 => 1,
        _ => 2,
    }
}
fn main() {
    println!("{}", f(4));
}
