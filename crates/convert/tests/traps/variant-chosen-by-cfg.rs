//! Two variants have one name, and only one has a `Drop`.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
enum E {
    #[cfg(feature = "quiet")]
    V(u32),
    #[cfg(not(feature = "quiet"))]
    V(D),
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    match E::V(D(n)) {
        E::V(_) => {
            let r = walk(n - 1);
            println!("after {n}");
            r + 1
        }
    }
}
fn main() {
    println!("{:?}", walk(2));
}
