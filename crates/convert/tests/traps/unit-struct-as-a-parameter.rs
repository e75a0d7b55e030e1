//! The same for a parameter.

struct Token;
impl Drop for Token {
    fn drop(&mut self) {
        println!("drop token");
    }
}
fn acquire() -> Token {
    Token
}
fn walk(n: u32, Token: Token) -> u32 {
    println!("walk {n}");
    if n == 0 {
        return 0;
    }
    walk(n - 1, Token)
}
fn main() {
    println!("{}", walk(3, acquire()));
}
