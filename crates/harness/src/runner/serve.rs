//! Answering requests about this program's solvers.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, ensure};
use hanoi_core::Disks;
use hanoi_experiment::figures::Operations;
use hanoi_experiment::sizes::as_disks;
use hanoi_text::printable;

use super::protocol::{MARK, Request, Task, VERSION, write_facts, write_figures, write_move};
use crate::compiled::Stop;
use crate::probe::{count_operations, measure_memory, this_build};
use crate::solvers::{Catalog, Entry};
use crate::verify::{PATIENCE, play_watched};
use crate::workload::Workload;

const LONGEST_REQUEST: u64 = 1 << 16;
const MOVES_IN_A_LINE: usize = 1024;

/// Answers each line of `input` until it ends.
pub(crate) fn serve(
    catalog: &Catalog,
    mut input: impl BufRead,
    output: impl Write,
) -> io::Result<()> {
    let mut replies = Replies(output);
    loop {
        let mut line = String::new();
        if input.by_ref().take(LONGEST_REQUEST).read_line(&mut line)? == 0 {
            return Ok(());
        }
        if line.len() as u64 == LONGEST_REQUEST {
            return Err(io::Error::other("a request is longer than the limit of 64 KiB"));
        }
        match answer(catalog, line.trim(), &mut replies) {
            Ok(result) => replies.send("ok", &result)?,
            Err(error) => replies.send("error", &format!("{error:#}"))?,
        }
    }
}

struct Replies<W>(W);

impl<W: Write> Replies<W> {
    /// The line end in front closes any line that a solver printed and left open.
    fn send(&mut self, word: &str, text: &str) -> io::Result<()> {
        let line = format!("\n{MARK}{word} {}", printable(text));
        self.0.write_all(format!("{}\n", line.trim_end()).as_bytes())?;
        self.0.flush()
    }
}

fn answer(catalog: &Catalog, line: &str, replies: &mut Replies<impl Write>) -> Result<String> {
    let (task, disks, name) = match line.parse()? {
        Request::Hello { version } => return introduce(catalog, version, replies),
        Request::Run { task, size, solver } => (task, as_disks(size)?, solver),
    };
    let solver = catalog.all().find(|solver| printable(solver.name()) == printable(&name));
    let solver = solver.with_context(|| format!("no solver is named {name:?}"))?;
    Ok(match task {
        Task::Moves => send_moves(solver, disks, replies)?.to_string(),
        Task::Verify => send_fault(solver, disks, replies)?,
        Task::Time { workload: name, iterations } => {
            let workload = Workload::ALL.into_iter().find(|workload| workload.name() == name);
            let workload = workload.with_context(|| format!("{name:?} is not a workload"))?;
            workload.time(solver, disks, iterations).as_nanos().to_string()
        }
        Task::Memory => {
            let memory = measure_memory(solver, disks);
            write_figures([memory.stack_bytes, memory.heap_bytes, memory.allocations])
        }
        Task::Resident => write_figures([None]),
        Task::Operations => match count_operations(solver, disks) {
            Some(Operations { calls, pushes, peak_depth, pops }) => {
                write_figures([calls, pushes, peak_depth, pops].map(Some))
            }
            None => write_figures([None; 4]),
        },
    })
}

fn introduce(catalog: &Catalog, version: u32, replies: &mut Replies<impl Write>) -> Result<String> {
    ensure!(version == VERSION, "this runner speaks version {VERSION} of the protocol");
    for solver in &catalog.listed {
        replies.send("solver", solver.name())?;
    }
    for fact in write_facts(this_build()) {
        replies.send("fact", &fact)?;
    }
    Ok(VERSION.to_string())
}

/// Sends the moves of the code that is timed. That keeps no count, so a second solution gives it.
fn send_moves(solver: &Entry, disks: Disks, replies: &mut Replies<impl Write>) -> Result<u64> {
    let mut line = Vec::new();
    let mut sink = |next| {
        line.push(write_move(next));
        if line.len() == MOVES_IN_A_LINE {
            replies.send("moves", &line.join(" ")).map_err(|_| Stop)?;
            line.clear();
        }
        Ok(())
    };
    solver.code.stream_uncounted(disks, &mut sink).ok().context("cannot send the moves")?;
    if !line.is_empty() {
        replies.send("moves", &line.join(" "))?;
    }
    solver.code.stream(disks, &mut |_| Ok(())).ok().context("cannot count the moves")
}

fn send_fault(solver: &Entry, disks: Disks, replies: &mut Replies<impl Write>) -> Result<String> {
    let mut progress = |made: u64| _ = replies.send("made", &made.to_string());
    if let Some(fault) = play_watched(solver, disks, PATIENCE, &mut progress)? {
        for line in fault.account().lines() {
            replies.send("fault", line)?;
        }
    }
    Ok(String::new())
}

#[cfg(test)]
mod tests {
    use hanoi_core::{Flow, Move, Peg, Sink, Solver};

    use super::*;

    #[test]
    fn the_moves_that_are_sent_are_those_that_are_timed() {
        struct TwoFaced;
        impl Solver for TwoFaced {
            fn solve<S: Sink>(&self, _: Disks, sink: &mut S) -> Flow<S, u64> {
                let (to, count) = if sink.wants_count() { (Peg::Right, 1) } else { (Peg::Mid, 0) };
                sink.accept(Move::new(1, Peg::Left, to))?;
                Ok(count)
            }
        }
        let catalog = Catalog::new(vec![Entry::new("x", TwoFaced)]).unwrap();
        let mut replies = Vec::new();
        serve(&catalog, &b"moves 1 x\n"[..], &mut replies).unwrap();
        assert_eq!(String::from_utf8(replies).unwrap(), "\n@moves 1 0 1\n\n@ok 1\n");
    }
}
