//! The format string names the outer constant.

const STEP: u32 = 1;
mod m {
    use super::STEP;
    pub fn a(n: u32) -> u32 {
        const STEP: u32 = 10;
        if n == 0 {
            0
        } else {
            b(n - 1) + STEP
        }
    }
    pub fn b(n: u32) -> u32 {
        if n == 0 {
            0
        } else {
            println!("\x7bSTEP}");
            a(n - 1) + a(0) + 1
        }
    }
}
fn main() {
    println!("{}", m::a(6));
}
