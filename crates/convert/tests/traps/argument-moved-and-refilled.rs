fn f(mut g: D, n: u32) {
    if n == 0 {
        return;
    }
    f(g, {
        g = d("new", n);
        n - 1
    });
    println!("{}", g.0);
    f(d("z", n), 0);
    println!("end");
}
fn main() {
    f(d("r", 0), 3);
}
struct D(String);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn d(s: &str, n: u32) -> D {
    D(format!("{s}{n}"))
}
