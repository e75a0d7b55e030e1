//! The `hanoi` command.

use std::process::ExitCode;

use hanoi_harness::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    hanoi_harness::run_command_line(hanoi_harness::solvers())
}
