//! Long work without the GIL that still stops on Ctrl-C.

use crate::settings::Settings;
use ninefold::{Reasoner, Verifier, Workers};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

const POLL: Duration = Duration::from_millis(50);

/// The engines for one call. All of them give up once it is interrupted.
pub struct Job {
    pub verifier: Verifier,
    pub reasoner: Reasoner,
    pub workers: Workers,
    interrupted: Arc<AtomicBool>,
}

impl Job {
    /// Fails once the call is interrupted, for loops over puzzles that are each too quick to notice.
    pub fn proceed(&self) -> PyResult<()> {
        if self.interrupted.load(Ordering::Relaxed) { Err(PyKeyboardInterrupt::new_err(())) } else { Ok(()) }
    }
}

/// Does the work on another thread, since Python runs signal handlers on the main one alone. If a handler raises,
/// the work is cancelled and whatever it returns is dropped.
pub fn run<T: Send>(py: Python<'_>, settings: &Settings, work: impl FnOnce(&Job) -> PyResult<T> + Send) -> PyResult<T> {
    let interrupted = Arc::<AtomicBool>::default();
    let job = &Job {
        verifier: settings.verifier.clone().cancel(interrupted.clone()),
        reasoner: settings.reasoner.clone().cancel(interrupted.clone()),
        workers: settings.workers,
        interrupted,
    };
    py.detach(|| {
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let thread = std::thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(job)
            })?;
            let mut signals = Ok(());
            while signals.is_ok() && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                // A daemon thread may outlive the interpreter.
                signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            job.interrupted.store(signals.is_err(), Ordering::Relaxed);
            let result = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signals.and(result)
        })
    })
}
