struct L;
impl L {
    fn die(&self) -> ! {
        std::process::exit(3)
    }
}
fn f(n: u32) -> u32 {
    if n < 4 {
        return 0;
    }
    let mut v = vec![n];
    let first = &v[0];
    v.clear();
    let r = f(n - 1);
    if r == 0 {
        return 9;
    }
    L.die();
    *first
}
fn main() {
    println!("{:?}", f(7));
}
