//! A program built on `run_command_line`, whose solvers take their process down in every way.
//!
//! Runners are copies of the program that starts them, so this one is its own test: it runs itself.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicU32, Ordering};

use hanoi_closed_form::Moves;
use hanoi_core::{Disks, Flow, Sink, Solver};
use hanoi_harness::Entry;
use tempfile::TempDir;

const IS_PROGRAM: &str = "HANOI_TEST_IS_PROGRAM";

/// Makes the right moves, after some mischief that depends on the disks and on whether it is timed.
struct After(fn(u8, bool));

impl Solver for After {
    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        // Only the sink of the `visit` workload is empty.
        self.0(disks.get(), size_of::<S>() == 0);
        Moves::new(disks).try_for_each(|next| sink.accept(next))?;
        Ok(disks.moves())
    }
}

fn overflow(disks: u8, _: bool) {
    if black_box(disks) >= 3 {
        overflow(disks, false);
        black_box([0u8; 100]);
    }
}

fn abort_when_long_timed(_: u8, is_timed: bool) {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    if is_timed && CALLS.fetch_add(1, Ordering::Relaxed) == 1000 {
        std::process::abort();
    }
}

fn hang_when_timed(_: u8, is_timed: bool) {
    if is_timed {
        std::thread::sleep(std::time::Duration::MAX);
    }
}

fn program() -> ExitCode {
    print!("A banner, and no line end");
    let mut solvers = hanoi_harness::solvers();
    solvers.extend([
        Entry::new("overflows", After(overflow)),
        Entry::new("exits", After(|_, _| std::process::exit(0))),
        Entry::new("aborts late", After(abort_when_long_timed)),
        Entry::new("hangs", After(hang_when_timed)),
        Entry::new("chatty", After(|disks, _| println!("solving {disks}"))),
    ]);
    hanoi_harness::run_command_line(solvers)
}

fn run(folder: &Path, arguments: &str, status: i32) -> String {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(shell_words::split(arguments).unwrap()).env(IS_PROGRAM, "1").current_dir(folder);
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments}\n{text}");
    text
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in\n{text}"));
}

fn verify_names_a_solver_that_crashes(folder: &Path) {
    let said = run(folder, "verify --disks 0-6 --solver overflows,exits,chatty,counting", 1);
    assert_has(&said, &["overflows failed at 3 disks (right for 0-2)", "overflowed its stack"]);
    assert_has(&said, &["exits failed at 0 disks", "chatty is right", "counting is right"]);
}

fn a_crash_costs_one_solver_and_not_the_report(folder: &Path) {
    let solvers = "'overflows,aborts late,hangs,chatty'";
    let said = run(
        folder,
        &format!("report --quick --disks 2-3 --solver {solvers} --timeout 5 --out ."),
        1,
    );
    assert_has(
        &said,
        &[
            "overflows is left out",
            "aborts late is left out",
            "hangs is left out",
            "did not answer",
        ],
    );
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    assert_has(&read("report.md"), &["aborts late is left out"]);
    assert!(!read("samples.csv").contains("aborts"));
    // It has no hooks, and this program has no counting allocator.
    assert_has(&read("operations.csv"), &["\nchatty,3,7,,,,\n", "\nfrom-to-other,3,7,7,0,3,0\n"]);
    assert_has(&read("memory.csv"), &[",,,7\n"]);
    run(folder, "plot .", 0);
}

fn main() -> ExitCode {
    if std::env::var_os(IS_PROGRAM).is_some() {
        return program();
    }
    if std::env::args().all(|argument| argument != "--list") {
        verify_names_a_solver_that_crashes(TempDir::new().unwrap().path());
        a_crash_costs_one_solver_and_not_the_report(TempDir::new().unwrap().path());
    }
    ExitCode::SUCCESS
}
