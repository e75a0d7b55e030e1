//! Watching one solver play one game.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};

use hanoi_core::{Disks, Move, Peg};

use crate::solvers::{Entry, Stop};
use hanoi_referee::Terms;
use hanoi_text::count;

/// A solver that has gone astray plays on, in case it breaks a rule too, for the length of the
/// right solution and this many moves more.
const GRACE_MOVES: u64 = 1000;

struct Referee {
    rules: hanoi_referee::Referee,
    made: u64,
    most: u64,
    differed: bool,
    stopped: bool,
    findings: Vec<String>,
}

/// Plays a game, and gives an account of it if it is wrong. `heartbeat` follows the moves made.
pub(super) fn play(solver: &Entry, disks: Disks, heartbeat: &AtomicU64) -> Result<(), String> {
    let mut referee = Referee {
        rules: hanoi_referee::Referee::new(disks),
        made: 0,
        most: disks.moves().saturating_add(GRACE_MOVES),
        differed: false,
        stopped: false,
        findings: Vec::new(),
    };
    let mut sink = |next| {
        heartbeat.store(referee.made, Ordering::Relaxed);
        referee.judge(next)
    };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| solver.code.stream(disks, &mut sink)));
    match outcome {
        _ if referee.stopped => {}
        Ok(returned) => referee.judge_ending(returned.ok()),
        Err(cause) => {
            let after = count(referee.made, "move");
            referee.findings.push(format!("it panicked after {after}: {}", panic_message(&*cause)));
        }
    }
    match referee.findings.as_slice() {
        [] => Ok(()),
        findings => Err(Terms::default().account(findings, referee.rules.towers())),
    }
}

impl Referee {
    #[inline]
    fn judge(&mut self, next: Move) -> Result<(), Stop> {
        if self.stopped {
            // Unwinding is the only way out of a solver that ignores the sink's answer.
            panic::resume_unwind(Box::new(Stop));
        }
        self.made += 1;
        let hanoi_referee::Ruling { due: expected, illegal } = self.rules.judge(next);
        if expected != Some(next) {
            self.note_difference(self.made, expected, Some(next));
        }
        if let Some(illegal) = illegal {
            self.stop(format!("move {} is illegal: {illegal}", self.made))
        } else if self.made == self.most {
            self.stop(format!("it was cut off after {}", count(self.made, "move")))
        } else {
            Ok(())
        }
    }

    fn judge_ending(&mut self, returned: Option<u64>) {
        if let Some(expected) = self.rules.due() {
            self.note_difference(self.made + 1, Some(expected), None);
        }
        let made = count(self.made, "move");
        match self.rules.towers().gathered_on() {
            Some(Peg::Right) => {}
            Some(peg) => {
                self.findings.push(format!("it ends with the tower on {peg}, not on right"))
            }
            None => self.findings.push(format!("it stops after {made}, with the tower unfinished")),
        }
        if returned != Some(self.made) {
            let returned = returned.map_or("none".to_owned(), |moves| moves.to_string());
            self.findings.push(format!("it made {made}, but returned a count of {returned}"));
        }
    }

    #[cold]
    fn note_difference(&mut self, number: u64, expected: Option<Move>, got: Option<Move>) {
        if !std::mem::replace(&mut self.differed, true) {
            let difference = Terms::default().difference(expected, got);
            self.findings.push(format!("move {number} differs: {difference}"));
        }
    }

    #[cold]
    fn stop(&mut self, finding: String) -> Result<(), Stop> {
        self.findings.push(finding);
        self.stopped = true;
        Err(Stop)
    }
}

fn panic_message(cause: &(dyn Any + Send)) -> &str {
    let owned = cause.downcast_ref::<String>().map(String::as_str);
    owned.or(cause.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
