//! Runs work on threads of its own, while the calling thread waits without the GIL.
//!
//! Python delivers Ctrl-C only to the main thread, and some iterators, such as a database cursor, work only on
//! the thread that made them. So whatever the work needs from Python goes back to the caller as an errand.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use termhood::{Error, Observer, Result};

use crate::error::exception;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

struct Call {
    /// `None` says that the work has ended.
    errands: Sender<Option<Errand>>,
    cancelled: AtomicBool,
}

thread_local! {
    static CALL: OnceCell<Arc<Call>> = const { OnceCell::new() };
}

fn current() -> Option<Arc<Call>> {
    CALL.with(|call| call.get().cloned())
}

/// Ends the wait even if the work panics.
struct Ending<'a>(&'a Call);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        _ = self.0.errands.send(None);
    }
}

/// Does `work` on `threads` threads, or one for each core if that is 0.
///
/// The threads last only for the call, since a lasting pool would hang in a process that Python has forked.
pub fn run<T: Send>(py: Python, threads: usize, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    let (errands, inbox) = mpsc::channel();
    let call = Arc::new(Call { errands, cancelled: AtomicBool::new(false) });
    let shared = call.clone();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .start_handler(move |_| CALL.with(|call| _ = call.set(shared.clone())))
        .build()
        .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    py.detach(move || {
        let (mut outcome, mut waiting) = (Err(Error::Cancelled), Ok(()));
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let _ending = Ending(&call);
                outcome = work();
            });
            loop {
                let errand: Errand = match inbox.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(Some(errand)) => errand,
                    Err(RecvTimeoutError::Timeout) => Box::new(|py| py.check_signals()),
                    Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
                };
                // After a failure errands are dropped, which tells whoever waits for one to stop.
                if waiting.is_ok() {
                    waiting = Python::try_attach(errand).unwrap_or(Ok(()));
                    call.cancelled.store(waiting.is_err(), Relaxed);
                }
            }
        });
        waiting.and_then(|()| outcome.map_err(exception))
    })
}

/// Has the calling thread do `errand`. If it raises, the work is cancelled and [`run`] raises the same.
pub fn ask<T: Send + 'static>(errand: impl FnOnce(Python) -> PyResult<T> + Send + 'static) -> Result<T> {
    let (reply, answer) = mpsc::channel();
    let errand = move |py: Python| errand(py).map(|value| _ = reply.send(value));
    let call = current().ok_or(Error::Cancelled)?;
    _ = call.errands.send(Some(Box::new(errand)));
    answer.recv().map_err(|_| {
        call.cancelled.store(true, Relaxed);
        Error::Cancelled
    })
}

/// Reports to whichever call the thread works for, so that Python threads can share a corpus.
pub struct Caller;

impl Observer for Caller {
    fn notice(&self, message: &str) {
        let message = message.to_string();
        let log = move |py: Python| {
            let logger = py.import("logging")?.call_method1("getLogger", ("termhood",))?;
            logger.call_method1("warning", ("%s", message)).map(drop)
        };
        match current() {
            Some(call) => _ = call.errands.send(Some(Box::new(log))),
            None => _ = Python::try_attach(log),
        }
    }

    fn cancelled(&self) -> bool {
        current().is_some_and(|call| call.cancelled.load(Relaxed))
    }
}
