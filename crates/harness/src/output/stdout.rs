//! Buffered standard output, which on Linux hands blocks to a pipe without copying them.

use std::io::{self, BufWriter, StdoutLock, Write};

use super::blocks::BlockWriter;

pub(crate) struct Stdout {
    buffered: BufWriter<StdoutLock<'static>>,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux can splice"))]
    splice: bool,
}

impl Stdout {
    pub(crate) fn new(splice: bool) -> Self {
        Self { buffered: BufWriter::with_capacity(64 << 10, io::stdout().lock()), splice }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffered.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffered.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffered.flush()
    }
}

#[cfg(not(target_os = "linux"))]
impl BlockWriter for Stdout {}

#[cfg(target_os = "linux")]
impl BlockWriter for Stdout {
    /// The pipe keeps pointing at the block's pages until they are read, which is why the block has
    /// to be `'static` and unchanging.
    fn write_block(&mut self, mut block: &'static [u8]) -> io::Result<()> {
        use nix::errno::Errno;
        use nix::fcntl::{FcntlArg, SpliceFFlags, fcntl, vmsplice};

        static WIDEN_PIPE: std::sync::Once = std::sync::Once::new();
        // A wider pipe means fewer turns between writer and reader. It is fine if this is refused.
        WIDEN_PIPE.call_once(|| _ = fcntl(io::stdout(), FcntlArg::F_SETPIPE_SZ(1 << 20)));

        self.flush()?;
        while self.splice && !block.is_empty() {
            match vmsplice(io::stdout(), &[io::IoSlice::new(block)], SpliceFFlags::empty()) {
                Ok(taken) => block = &block[taken..],
                Err(Errno::EINTR) => {}
                // Not a pipe, most likely. If it is something worse, a plain write will say so.
                Err(_) => self.splice = false,
            }
        }
        self.write_all(block)
    }
}
