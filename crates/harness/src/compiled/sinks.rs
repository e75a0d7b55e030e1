//! The sinks that solvers are timed with.
//!
//! Neither wants the moves counted. A counter is a write to memory in a recursion and a register
//! in a loop, and that alone is as large as some of the differences being measured.

use std::convert::Infallible;
use std::hint::black_box;
use std::io::{self, BufWriter, Write};

use hanoi_core::{Move, Sink};
use hanoi_transcript::Formatter;

/// The lightest sink that the compiler cannot see through. Hashing or storing the moves would add a
/// cost that hides the differences between solvers.
pub(crate) struct Visit;

impl Sink for Visit {
    type Stop = Infallible;

    #[inline(always)]
    fn accept(&mut self, next: Move) -> Result<(), Infallible> {
        black_box(next);
        Ok(())
    }

    #[inline(always)]
    fn wants_count(&self) -> bool {
        false
    }
}

pub(crate) struct Print {
    formatter: Formatter,
    out: BufWriter<Discard>,
}

impl Default for Print {
    fn default() -> Self {
        Self { formatter: Formatter::default(), out: BufWriter::new(Discard) }
    }
}

impl Sink for Print {
    type Stop = io::Error;

    // One copy of the formatting code serves every solver, so none gets a luckier one.
    #[inline(never)]
    fn accept(&mut self, next: Move) -> io::Result<()> {
        self.formatter.write(0, next, &mut self.out)
    }

    #[inline(always)]
    fn wants_count(&self) -> bool {
        false
    }
}

/// Unlike `io::sink`, it keeps the compiler from skipping the work of producing the bytes.
struct Discard;

impl Write for Discard {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(black_box(bytes).len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
