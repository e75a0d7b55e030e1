macro_rules! small {
    () => {
        1 | 1..=2
    };
}
fn t(n: u32) -> bool {
    println!("test{n}");
    false
}
fn f(n: u32, o: &mut (u32, u32)) {
    if n == 0 {
        return;
    }
    match o {
        (small!(), x) if t(*x) => f(n - 1, &mut (1, n)),
        (small!(), x) => {
            *x += 1;
            f(n - 1, &mut (1, n))
        }
        _ => {}
    }
}
fn main() {
    f(3, &mut (1, 0));
}
