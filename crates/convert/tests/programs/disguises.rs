//! Drops that do not show where they happen, calls in guards, and closures that wait. Every
//! function but `main` and the helpers recurses.

use std::ops::Drop as Finish;

struct Guard(u32);

impl Drop for Guard {
    fn drop(&mut self) {
        print!("~{} ", self.0);
    }
}

impl Guard {
    fn get(&self) -> u32 {
        self.0
    }
}

struct Lock;
type Held = Lock;

impl Finish for Held {
    fn drop(&mut self) {
        print!("unlock ");
    }
}

struct Wrapper(Guard);

const WRAPPED: Wrapper = Wrapper(Guard(50));
const BARE: Guard = Guard(51);

impl Wrapper {
    const OWN: Guard = Guard(52);
}

fn note(n: u32) -> u32 {
    print!("{n} ");
    n
}

fn through_alias(n: u32) -> u32 {
    let _lock = Lock;
    if note(n) == 0 { 0 } else { through_alias(n - 1) }
}

fn constants(n: u32) -> u32 {
    if note(n) == 0 {
        return 0;
    }
    WRAPPED.0.get() + BARE.get() + Wrapper::OWN.get() + constants(n - 1)
}

fn weigh(guard: &Guard) -> u32 {
    guard.0
}

fn extended(n: u32) -> u32 {
    let guard = &Guard(n);
    let _part = &Wrapper(Guard(n + 10)).0;
    let ref mut changed = Guard(n + 20);
    changed.0 += 1;
    if note(n) == 0 {
        return 0;
    }
    extended(n - 1) + guard.0 + guard.get() + weigh(guard)
}

fn leftovers(n: u32, (_, kept, _): (Guard, Guard, Guard)) -> u32 {
    if note(n) == 0 {
        return kept.0;
    }
    leftovers(n - 1, (Guard(n), Guard(n + 10), Guard(n + 20))) + 1
}

fn never_returns(n: u32) -> u32 {
    let guard = Guard(n);
    if n == 0 {
        std::panic!("the bottom");
    }
    never_returns(n - 1) + guard.0
}

fn replaced(n: u32) -> Guard {
    let mut guard = Guard(n);
    if n > 0 {
        guard = replaced(n - 1);
        note(n);
    }
    guard
}

fn is_balanced(text: &[u8]) -> bool {
    note(text.len() as u32);
    match text {
        [] => true,
        [b'(', inner @ .., b')'] if is_balanced(inner) => true,
        // Neither is a bracket.
        [b'a', rest @ ..] if note(9) > 0 && is_balanced(rest) => true,
        [_] => false,
        [_, _, others @ ..] => is_balanced(others),
    }
}

fn wins(stones: u32) -> bool {
    match note(stones) {
        0 => false,
        left if !wins(left - 1) => true,
        _ => stones > 2 && !wins(stones - 3),
    }
}

fn halved(n: u32) -> Option<u32> {
    if n < 2 {
        return n.checked_sub(1);
    }
    let spare = halved(n - 1).unwrap_or(7);
    match halved(n / 2)? {
        0 => Some(spare),
        other => Some(other + 1),
    }
}

fn ways(amount: u32, coins: &[u32]) -> u32 {
    let is_spent = |coin: u32| coin == amount;
    let mut count = 0;
    for &coin in coins.iter().filter(|&&coin| note(coin) <= amount) {
        count += ways(amount - coin, coins) + u32::from(is_spent(coin));
    }
    count
}

fn marks(counts: &mut [u32], n: usize) -> Option<u32> {
    macro_rules! count {
        ($at:expr) => {
            counts[$at]
        };
    }
    macro_rules! less {
        ($value:expr) => {
            $value.checked_sub(1)?
        };
    }
    count![n] += 1;
    if n > 0 {
        count![n] += marks(counts, n - 1)?;
    }
    Some(less!(count![n]) * 2)
}

macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

fn digits(texts: &[&str]) -> Result<u32, std::num::ParseIntError> {
    let [first, rest @ ..] = texts else { return Ok(0) };
    let _guard = Guard(attempt!(first.parse()));
    Ok(digits(rest)? + 1)
}

fn main() {
    println!("{:?} {:?}", digits(&["1", "2"]), digits(&["3", "4", "x"]));
    println!("{:?} {:?}", marks(&mut [1, 2, 3], 2), marks(&mut [0, 0], 1));
    println!("{}", ways(4, &[1, 3]));
    println!("{} {} {}", through_alias(2), constants(2), extended(2));
    println!("{}", leftovers(2, (Guard(7), Guard(8), Guard(9))));
    println!("{} {}", std::panic::catch_unwind(|| never_returns(2)).is_err(), replaced(2).0);
    println!("{:?}", ["(a())", "(ab)", "a(xy)z"].map(|text| is_balanced(text.as_bytes())));
    println!("{:?} {:?}", [4, 5].map(wins), [0, 3, 9].map(halved));
}
