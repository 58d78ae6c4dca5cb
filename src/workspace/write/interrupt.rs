//! Holds back Ctrl-C while a temporary file exists, so that none is left behind.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Condvar, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    /// The signal that has come, or 0.
    pending: Arc<AtomicUsize>,
    /// Nothing is being written, so a signal ends the process at once.
    idle: Arc<AtomicBool>,
}

static SIGNALS: LazyLock<io::Result<Signals>> = LazyLock::new(|| {
    let signals = Signals { pending: Arc::default(), idle: Arc::new(true.into()) };
    for signal in [SIGINT, SIGTERM] {
        // In this order: a writer that starts too late to clear `idle` must see `pending`.
        flag::register_usize(signal, signals.pending.clone(), signal as usize)?;
        flag::register_conditional_default(signal, signals.idle.clone())?;
    }
    Ok(signals)
});

static WRITERS: Mutex<usize> = Mutex::new(0);

/// While any of these lives, a signal to stop waits. The last one to be dropped obeys it.
pub struct Writing(&'static Signals);

impl Writing {
    /// Never returns once a signal has come.
    pub fn begin() -> io::Result<Self> {
        let signals = SIGNALS.as_ref().map_err(|error| io::Error::from(error.kind()))?;
        let mut writers = WRITERS.lock().unwrap_or_else(PoisonError::into_inner);
        signals.idle.store(false, SeqCst);
        while signals.pending.load(SeqCst) != 0 {
            signals.obey(*writers);
            writers = Condvar::new().wait(writers).unwrap_or_else(PoisonError::into_inner);
        }
        *writers += 1;
        Ok(Self(signals))
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        let mut writers = WRITERS.lock().unwrap_or_else(PoisonError::into_inner);
        *writers -= 1;
        self.0.idle.store(*writers == 0, SeqCst);
        self.0.obey(*writers);
    }
}

impl Signals {
    fn obey(&self, writers: usize) {
        if let (0, signal @ 1..) = (writers, self.pending.load(SeqCst)) {
            _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
