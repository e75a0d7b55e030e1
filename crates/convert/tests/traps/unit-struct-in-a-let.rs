//! The pattern looks like a variable, but moves nothing.

struct Token;
impl Drop for Token {
    fn drop(&mut self) {
        println!("drop token");
    }
}
fn acquire() -> Token {
    Token
}
fn walk(n: u32) -> u32 {
    let Token = acquire();
    if n == 0 {
        return 0;
    }
    let r = walk(n - 1);
    println!("after {n}");
    r + 1
}
fn main() {
    println!("{:?}", walk(2));
}
