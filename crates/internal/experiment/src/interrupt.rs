//! Holding back Ctrl-C and other requests to end, while something must not be left half done.
//!
//! The process then ends by the signal itself, since an exit status would not stop a shell's loop.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::signal;

#[cfg(unix)]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM];

struct State {
    deferrals: Mutex<usize>,
    may_end_at_once: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    pending: Arc<AtomicUsize>,
}

static STATE: LazyLock<State> = LazyLock::new(|| {
    let (may_end_at_once, pending) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for &signal in SIGNALS.iter().filter(|&&signal| has_default_action(signal)) {
        // If a handler cannot be installed, the signal ends the process at once.
        signal_hook::flag::register_usize(signal, Arc::clone(&pending), signal as usize).ok();
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&may_end_at_once)).ok();
    }
    State { deferrals: Mutex::new(0), may_end_at_once, pending }
});

/// While any of these lives, an interruption waits. Dropping the last lets it end the process.
pub struct Deferred(());

impl Deferred {
    pub fn start() -> Self {
        let mut deferrals = STATE.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
        *deferrals += 1;
        STATE.may_end_at_once.store(false, SeqCst);
        Self(())
    }

    pub fn is_pending(&self) -> bool {
        STATE.pending.load(SeqCst) != 0
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        let mut deferrals = STATE.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
        *deferrals -= 1;
        if *deferrals == 0 {
            STATE.may_end_at_once.store(true, SeqCst);
            if self.is_pending() {
                signal_hook::low_level::emulate_default_handler(STATE.pending.load(SeqCst) as c_int).ok();
            }
        }
    }
}

/// A signal that `nohup` has us ignore, or that the embedding program handles, is left as it is.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe library can ask how a signal is handled")]
fn has_default_action(signal: c_int) -> bool {
    let mut action = std::mem::MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action the call changes nothing, and only fills in `action`, for which
    // all zeroes are valid too.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr()) == 0
            && action.assume_init().sa_sigaction == libc::SIG_DFL
    }
}

#[cfg(not(unix))]
fn has_default_action(_: c_int) -> bool {
    true
}
