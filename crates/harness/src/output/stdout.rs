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
        #[cfg(target_os = "linux")]
        let splice = splice && is_write_only();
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

/// `vmsplice` takes its direction from the descriptor. Given a pipe's other end, it would read.
#[cfg(target_os = "linux")]
fn is_write_only() -> bool {
    use nix::fcntl::{FcntlArg, OFlag, fcntl};

    let flags = fcntl(io::stdout(), FcntlArg::F_GETFL).map(OFlag::from_bits_retain);
    flags.is_ok_and(|flags| flags & OFlag::O_ACCMODE == OFlag::O_WRONLY)
}

#[cfg(not(target_os = "linux"))]
impl BlockWriter for Stdout {}

#[cfg(target_os = "linux")]
impl BlockWriter for Stdout {
    /// On one huge page, a block is quicker for the kernel to lend and for the reader to copy.
    fn keep(&mut self, text: Vec<u8>) -> &'static [u8] {
        const HUGE_PAGE: usize = 2 << 20;
        match memmap2::MmapMut::map_anon(HUGE_PAGE) {
            Ok(mut page) if self.splice && text.len() <= HUGE_PAGE => {
                page.advise(memmap2::Advice::HugePage).ok();
                page[..text.len()].copy_from_slice(&text);
                &Box::leak(Box::new(page))[..text.len()]
            }
            _ => text.leak(),
        }
    }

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
                Ok(taken @ 1..) => block = &block[taken..],
                Err(Errno::EINTR) => {}
                // Not a pipe, most likely. If it is something worse, a plain write will say so.
                Ok(0) | Err(_) => self.splice = false,
            }
        }
        self.write_all(block)
    }
}
