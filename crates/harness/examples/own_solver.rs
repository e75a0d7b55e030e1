//! A solver of your own, beside the built-in ones. It needs `hanoi-core` and `hanoi-harness`.

use hanoi_core::{Disks, Flow, Peg, Sink, Solver};
use hanoi_harness::{CountingAllocator, Entry};

// Without this, reports show heap figures as unmeasured.
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Remembers each disk's peg, and sends it one step round its circle when its turn comes.
struct Circling;

impl Solver for Circling {
    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        let mut pegs = vec![0; usize::from(disks.get())];
        let mut moves = 0;
        while moves < disks.moves() {
            let disk = moves.trailing_ones() as usize;
            let from = pegs[disk];
            pegs[disk] = (from + 1 + (pegs.len() - disk) % 2) % 3;
            sink.emit(disk as u8 + 1, Peg::ALL[from], Peg::ALL[pegs[disk]])?;
            moves += 1;
        }
        Ok(moves)
    }
}

fn main() -> std::process::ExitCode {
    let mut solvers = hanoi_harness::solvers();
    solvers.push(Entry::new("circling", Circling).step("closed-form", "Each disk keeps its peg"));
    hanoi_harness::run_command_line(solvers)
}
