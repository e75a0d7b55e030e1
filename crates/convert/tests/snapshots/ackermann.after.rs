//! The Ackermann function on small arguments.

fn ackermann(m: u64, n: u64) -> u64 {
    /// A call that waits for the result of another.
    enum Waiting {
        ForAckermann { value: u64 },
    }
    let mut waiting = Vec::new();
    let mut arguments = (m, n);
    'call: loop {
        let returned: u64 = {
            let (m, n) = arguments;
            match (m, n) {
                (0, n) => n + 1,
                (m, 0) => {
                    arguments = (m - 1, 1);
                    continue 'call;
                }
                (m, n) => {
                    let value = m - 1;
                    waiting.push(Waiting::ForAckermann { value });
                    arguments = (m, n - 1);
                    continue 'call;
                }
            }
        };
        if let Some(Waiting::ForAckermann { value }) = waiting.pop() {
            arguments = (value, returned);
            continue 'call;
        }
        return returned;
    }
}

fn main() {
    if std::env::args().nth(1).as_deref() == Some("deep") {
        println!("{}", ackermann(1, 200_000));
        return;
    }
    for m in 0..=3 {
        let row: Vec<u64> = (0..=5).map(|n| ackermann(m, n)).collect();
        println!("A({m}, 0..=5) = {row:?}");
    }
}
