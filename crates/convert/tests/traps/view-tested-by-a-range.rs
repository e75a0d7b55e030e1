fn f(n: u32) {
    if n == 0 {
        return;
    }
    let mut v: Vec<u32> = vec![n];
    if let Some(x @ ..=5) = v.first_mut() {
        *x += 10;
        f(n - 1);
        *x += 1;
    }
    println!("{v:?}");
}
fn main() {
    f(3)
}
