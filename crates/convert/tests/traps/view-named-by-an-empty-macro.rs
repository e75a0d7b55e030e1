macro_rules! trace {
    ($e:expr) => {};
}
fn f(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let mut v: Vec<u32> = vec![n];
    let first = &v[0];
    println!("{first}");
    v.clear();
    let r = f(n - 1);
    trace!(first);
    r + v.len() as u32
}
fn main() {
    println!("{}", f(3))
}
