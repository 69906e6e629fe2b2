//! Putting off an interrupt until the drafts are deleted, or are all in place.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::{consts, flag, low_level};

/// While it lives, a signal to stop is only noted. When it is dropped, that signal takes its course.
pub(super) struct HeldSignals {
    are_free: Arc<AtomicBool>,
    /// The number of the signal, or 0.
    caught: Arc<AtomicUsize>,
}

impl HeldSignals {
    pub(super) fn new() -> io::Result<Self> {
        // There is no way back to the default handler, so the one that is registered acts for it.
        static SHARED: OnceLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = OnceLock::new();
        let is_first = SHARED.get().is_none();
        let (are_free, caught) = SHARED.get_or_init(Default::default).clone();
        are_free.store(false, Ordering::SeqCst);
        for signal in stopping_signals().into_iter().filter(|_| is_first) {
            flag::register_conditional_default(signal, Arc::clone(&are_free))?;
            flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        // Past a limit on the size of files, a write then fails as it does on a full disk.
        #[cfg(unix)]
        if is_first {
            flag::register(consts::SIGXFSZ, Arc::default())?;
        }
        Ok(Self { are_free, caught })
    }

    pub(super) fn check(&self) -> io::Result<()> {
        match self.caught.load(Ordering::SeqCst) {
            0 => Ok(()),
            _ => Err(io::ErrorKind::Interrupted.into()),
        }
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        self.are_free.store(true, Ordering::SeqCst);
        if self.check().is_err() {
            // If the process lives on, the interrupted write reports its error.
            let _ = low_level::emulate_default_handler(self.caught.load(Ordering::SeqCst) as i32);
        }
    }
}

/// Those that would end the process. One that it ignores, as under `nohup`, must stay ignored.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe interface tells how a signal is handled")]
fn stopping_signals() -> Vec<c_int> {
    let has_default_action = |&signal: &c_int| {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the present one.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_DFL
        }
    };
    let all = [consts::SIGHUP, consts::SIGINT, consts::SIGQUIT, consts::SIGTERM];
    all.into_iter().filter(has_default_action).collect()
}

#[cfg(not(unix))]
fn stopping_signals() -> Vec<c_int> {
    vec![consts::SIGINT, consts::SIGTERM]
}
