//! Ending runners that fall silent, and all of them when this process is interrupted.
//!
//! The thread that asks a runner then simply blocks until the answer, and nothing of the harness
//! runs while a solver is timed, but for one look in each tenth of a second.

use std::collections::BTreeMap;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use hanoi_experiment::interrupt::Deferred;
use hanoi_process::ProcessTree;

pub(super) const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A process that has closed its output is about to exit, and its status is worth this wait.
const EXIT_LOOKS: u32 = 200;
const EXIT_LOOK_EVERY: Duration = Duration::from_millis(5);

static WATCHED: Mutex<Watched> = Mutex::new(Watched { children: BTreeMap::new(), started: 0 });

struct Watched {
    children: BTreeMap<u64, Child>,
    started: u64,
}

struct Child {
    /// Comes first so that it is dropped first, while interruptions are still held back.
    tree: ProcessTree,
    /// Counted down look by look, and not by the clock, so that a suspended harness blames no one.
    time_left: Option<Duration>,
    has_timed_out: bool,
    /// In a group of its own a runner does not hear Ctrl-C, so we must live long enough to kill it.
    interruptions: Deferred,
}

/// A running process. Dropping this kills it, and whatever it started.
pub(super) struct Watch(u64);

pub(super) enum Ending {
    TimedOut,
    Exited(ExitStatus),
    StillRunning,
}

impl Watch {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        let mut watched = watched();
        if watched.started == 0 {
            thread::Builder::new().spawn(keep_watch)?;
        }
        watched.started += 1;
        let (key, interruptions) = (watched.started, Deferred::start());
        let child = Child {
            tree: ProcessTree::start(command)?,
            time_left: None,
            has_timed_out: false,
            interruptions,
        };
        watched.children.insert(key, child);
        Ok(Self(key))
    }

    /// Kills the process unless this is called again within `time`. `None` allows any time.
    pub(super) fn allow(&self, time: Option<Duration>) {
        if let Some(child) = watched().children.get_mut(&self.0) {
            child.time_left = time;
        }
    }

    pub(super) fn has_timed_out(&self) -> bool {
        watched().children.get(&self.0).is_none_or(|child| child.has_timed_out)
    }

    pub(super) fn exit_status(&self) -> Option<ExitStatus> {
        watched().children.get_mut(&self.0)?.tree.exit_status().ok()?
    }

    /// Why the process has stopped answering.
    pub(super) fn ending(&self) -> Ending {
        for _ in 0..EXIT_LOOKS {
            if self.has_timed_out() {
                return Ending::TimedOut;
            }
            if let Some(status) = self.exit_status() {
                return Ending::Exited(status);
            }
            thread::sleep(EXIT_LOOK_EVERY);
        }
        Ending::StillRunning
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        watched().children.remove(&self.0);
    }
}

fn watched() -> MutexGuard<'static, Watched> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_watch() {
    loop {
        thread::sleep(LOOK_EVERY);
        let mut watched = watched();
        // With the last child goes the last deferral, and the signal ends this process.
        watched.children.retain(|_, child| !child.interruptions.is_pending());
        for child in watched.children.values_mut() {
            match child.time_left {
                Some(Duration::ZERO) => {
                    child.has_timed_out = true;
                    child.tree.kill();
                }
                left => child.time_left = left.map(|left| left.saturating_sub(LOOK_EVERY)),
            }
        }
    }
}
