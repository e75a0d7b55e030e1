use hanoi_iterative::iterative;

#[iterative]
fn is_even(n: u32) -> bool {
    n == 0 || is_odd(n - 1)
}

fn is_odd(n: u32) -> bool {
    n != 0 && is_even(n - 1)
}

#[iterative]
mod flat {
    pub fn double(n: u32) -> u32 {
        2 * n
    }
}

fn main() {
    is_even(flat::double(1));
}
