//! A runner's output, which ends when the runner does, even if something it started holds the pipe.

use std::io::{self, PipeReader, Read};

use super::watchdog::Watch;

pub(super) struct Output {
    pub(super) pipe: PipeReader,
    pub(super) watch: Watch,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut had_exited = false;
        while !self.watch.has_timed_out() {
            if becomes_readable(&self.pipe) {
                return self.pipe.read(buffer);
            }
            // Its last words may have come between that look and its exit.
            if had_exited {
                break;
            }
            had_exited = self.watch.exit_status().is_some();
        }
        Ok(0)
    }
}

#[cfg(unix)]
fn becomes_readable(pipe: &PipeReader) -> bool {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, poll};

    let wait = super::watchdog::LOOK_EVERY.as_millis() as u16;
    poll(&mut [PollFd::new(pipe.as_fd(), PollFlags::POLLIN)], wait).is_ok_and(|ready| ready > 0)
}

/// Nothing can leave a job object, so on Windows the watchdog's kill always closes the pipe.
#[cfg(not(unix))]
fn becomes_readable(_: &PipeReader) -> bool {
    true
}
