//! The arm ends in a statement, but the `match` is no `()`.

struct G(u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn gs(n: u32) -> Vec<G> {
    vec![G(n * 10), G(n * 10 + 1), G(n * 10 + 2)]
}
fn open(n: u32) -> Result<G, String> {
    Ok(G(n))
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let guard = match open(n) {
        Err(e) => {
            eprintln!("{e}");
            std::process::exit(1);
        }
        Ok(g) => g,
    };
    println!("open {}", guard.0);
    walk(n - 1) + 1
}
fn main() {
    println!("{:?}", walk(4));
}
