//! Holding back Ctrl-C and termination signals while something must not be left half done.

use std::sync::Once;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

/// What a shell reports for a command that was interrupted.
const INTERRUPTED_STATUS: i32 = 130;

static DEFERRING: AtomicBool = AtomicBool::new(false);
static PENDING: AtomicBool = AtomicBool::new(false);

/// While this lives, an interruption waits. Dropping it lets a waiting one end the process.
pub(crate) struct Deferred(());

impl Deferred {
    pub(crate) fn start() -> Self {
        static INSTALL: Once = Once::new();
        DEFERRING.store(true, SeqCst);
        INSTALL.call_once(|| {
            // If the embedding program has a handler of its own, that one stays in charge.
            _ = ctrlc::set_handler(|| {
                PENDING.store(true, SeqCst);
                exit_if_due();
            });
        });
        Self(())
    }

    pub(crate) fn is_pending(&self) -> bool {
        PENDING.load(SeqCst)
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        DEFERRING.store(false, SeqCst);
        exit_if_due();
    }
}

fn exit_if_due() {
    if PENDING.load(SeqCst) && !DEFERRING.load(SeqCst) {
        std::process::exit(INTERRUPTED_STATUS);
    }
}
