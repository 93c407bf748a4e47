//! Rust errors as Python exceptions.

use std::fmt::Display;

use oddsmith::base::ErrorKind;
use oddsmith_ask::Error;
use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    oddsmith,
    LimitError,
    PyValueError,
    "The input is valid, but it exceeds a documented limit on size, work or memory."
);

/// The flags of the command that messages suggest, and the arguments that do the same in Python.
const ARGUMENTS: [(&str, &str); 20] = [
    ("--goal min or --goal max", "goal='min' or goal='max'"),
    ("--digits 9", "digits=9"),
    ("--digits 12", "digits=12"),
    ("--spawns worst", "spawns='worst'"),
    ("reach --turns N", "reach(turns=N)"),
    ("--repair", "repair=True"),
    ("--transpose", "transpose=True"),
    ("--chance", "`probability`"),
    ("--digits", "`digits`"),
    ("--discount", "`discount`"),
    ("--form", "`form`"),
    ("--from", "`start`"),
    ("--offer", "`offer`"),
    ("--reward", "`rewards`"),
    ("--roll", "`roll`"),
    ("--size", "`size`"),
    ("--spawn-depth", "`spawn_depth`"),
    ("--target", "`target`"),
    ("--to", "`to`"),
    ("--variance", "`variance`"),
];

pub(crate) fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let respell = |message: String, (flag, argument)| message.replace(flag, argument);
    let message = ARGUMENTS.into_iter().fold(error.to_string(), respell);
    match error.kind() {
        ErrorKind::OverLimit => LimitError::new_err(message),
        ErrorKind::Io => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub(crate) fn bad_value(message: impl Display) -> PyErr {
    exception(Error::bad_input(message))
}

pub(crate) fn bad_type(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}

/// Puts `place` before the message of an exception that this crate raised.
pub(crate) fn located(py: Python<'_>, error: PyErr, place: impl Display) -> PyErr {
    let kind = error.get_type(py);
    let is_ours = kind.is(py.get_type::<PyValueError>())
        || kind.is(py.get_type::<PyTypeError>())
        || kind.is(py.get_type::<LimitError>());
    if is_ours {
        return PyErr::from_type(kind, format!("{place}: {}", error.value(py)));
    }
    error
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}
