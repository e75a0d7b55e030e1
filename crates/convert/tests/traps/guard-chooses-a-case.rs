//! Both cases of the pattern match, and the guard picks the second.

enum P {
    Two(String, String),
    Zero,
}
fn f(n: u32) {
    if n == 0 {
        return;
    }
    let p = P::Two("a".to_string(), "long".to_string());
    match &p {
        P::Two(s, _) | P::Two(_, s) if s.len() > 1 => {
            f(n - 1);
            println!("{s}");
        }
        _ => {}
    }
}
fn main() {
    f(2);
    let _ = P::Zero;
}
