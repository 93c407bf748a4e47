//! The one classification that all of oddsmith's errors share.

/// What kind of failure an error is, whichever crate it comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, ambiguous or inconsistent. Repeating the call cannot help.
    BadInput,
    /// The input is valid, but it exceeds a documented limit on size, work or memory.
    OverLimit,
    /// The work was stopped through its [`Control`](crate::Control).
    Cancelled,
    /// The operating system failed or refused, for example to write a file.
    Io,
}

/// An error that knows its [`ErrorKind`]. Every error type in oddsmith implements this trait, so a
/// program can choose an exit code or an HTTP status without matching on each of them.
///
/// ```
/// use oddsmith_base::{Classify, Control, ErrorKind};
///
/// let control = Control::new();
/// control.cancel();
/// assert_eq!(control.check().unwrap_err().kind(), ErrorKind::Cancelled);
/// ```
pub trait Classify: std::error::Error {
    /// The kind of this error.
    fn kind(&self) -> ErrorKind;
}
