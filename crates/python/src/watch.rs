//! Runs long work so that Ctrl-C, or an exception in a callback, stops it.
//!
//! Python runs signal handlers only on the main thread, and only when it is asked to. So the control
//! of the work asks at intervals. The libraries' callbacks cannot fail, so an exception is kept here
//! while the control winds the work down, and is then raised in place of the result.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use oddsmith::base::Control;
use oddsmith_ask::Context;
use pyo3::prelude::*;

use crate::error::OrRaise;

const INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    static LAST_ASKED: Cell<Instant> = Cell::new(Instant::now());
}

/// The context of work that stays on the calling thread. Its control keeps no state of its own, so an
/// object may hold it from one call to the next.
pub(crate) static CONTEXT: LazyLock<Context> =
    LazyLock::new(|| Context::new().with_control(Control::new().cancel_when(should_stop)));

fn should_stop() -> bool {
    if !has_failed() && LAST_ASKED.get().elapsed() >= INTERVAL {
        attempt(|| Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(())));
        LAST_ASKED.set(Instant::now());
    }
    has_failed()
}

pub(crate) fn has_failed() -> bool {
    RAISED.with_borrow(Option::is_some)
}

/// Calls into Python from inside [`watched`] work. Once a call has raised, no other is made.
pub(crate) fn attempt<T>(call: impl FnOnce() -> PyResult<T>) -> Option<T> {
    if has_failed() {
        return None;
    }
    call().map_err(|error| RAISED.set(Some(error))).ok()
}

/// Runs work that calls back into Python. It keeps the GIL, which the callbacks share with other threads.
pub(crate) fn watched<T>(work: impl FnOnce(&Context) -> PyResult<T>) -> PyResult<T> {
    /// Leaves no exception behind for the next call if the work panics.
    struct Clear;

    impl Drop for Clear {
        fn drop(&mut self) {
            RAISED.take();
        }
    }

    let _clear = Clear;
    let result = work(&CONTEXT);
    RAISED.take().map_or(result, Err)
}

/// Runs work on this thread, without the GIL.
pub(crate) fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Context) -> oddsmith_ask::Result<T> + Send,
) -> PyResult<T> {
    watched(|context| py.detach(|| work(context)).or_raise())
}

/// Runs work that waits for threads of its own, which leaves this thread free to watch for signals.
pub(crate) fn on_threads<T: Send>(
    py: Python<'_>,
    context: Context,
    work: impl FnOnce(&Context) -> oddsmith_ask::Result<T> + Send,
) -> PyResult<T> {
    detached(py, |_| {
        let (context, (running, finished)) = (&context, mpsc::channel::<()>());
        thread::scope(|scope| {
            let worker = scope.spawn(move || {
                let _running = running;
                work(context)
            });
            while finished.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if should_stop() {
                    context.control().cancel();
                }
            }
            (worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}
