//! Why a command stopped. The kind of error decides the exit code.

use std::fmt::Display;

use oddsmith::base::ErrorKind;

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Failure(String),
    #[error("standard output is closed")]
    ClosedPipe,
}

impl Error {
    /// Bad usage, bad or truncated input, or a request past a limit: exit code 2.
    pub(crate) fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    /// Anything that the request is not to blame for: exit code 1.
    pub(crate) fn failure(cause: impl Display) -> Self {
        Self::Failure(cause.to_string())
    }

    /// Puts the place of the fault, such as a file or a line, before the message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        match self {
            Self::Input(cause) => Self::Input(format!("{place}: {cause}")),
            Self::Failure(cause) => Self::Failure(format!("{place}: {cause}")),
            Self::ClosedPipe => self,
        }
    }
}

/// Takes the error of any question or library.
impl<E: Into<oddsmith_ask::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        let error = error.into();
        match error.kind() {
            ErrorKind::BadInput | ErrorKind::OverLimit => Self::input(error),
            _ => Self::failure(error),
        }
    }
}
