//! Recognising a compressed file, so that a reader can say how to unpack it.

use std::fmt;

use crate::{Classify, ErrorKind};

/// The first bytes of each format, its name, and the command that unpacks it.
const FORMATS: [(&[u8], &str, &str); 6] = [
    (
        b"\x1F\x8B",
        "gzip",
        "`gzip -d`, or `tar -xf` if it is an archive",
    ),
    (b"\xFD7zXZ\0", "xz", "`xz -d`"),
    (b"\x28\xB5\x2F\xFD", "zstd", "`zstd -d`"),
    (b"BZh91AY&SY", "bzip2", "`bzip2 -d`"),
    (b"7z\xBC\xAF\x27\x1C", "7z", "`7z x`"),
    (
        b"PK\x03\x04",
        "zip",
        "`unzip`, or save it as CSV if it is a spreadsheet",
    ),
];

/// A compressed file where a plain one was expected. It prints the command that unpacks it.
///
/// ```
/// use oddsmith_base::Compressed;
///
/// let error = Compressed::check(b"\xFD7zXZ\0...").unwrap_err();
/// assert_eq!(error.to_string(), "compressed with xz: unpack it with `xz -d`");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compressed {
    name: &'static str,
    command: &'static str,
}

impl Compressed {
    /// Looks at the start of a file. Ten bytes are enough.
    ///
    /// # Errors
    ///
    /// If that is how gzip, xz, zstd, bzip2, 7z or zip begin.
    pub fn check(start: &[u8]) -> Result<(), Self> {
        match FORMATS.iter().find(|(magic, ..)| start.starts_with(magic)) {
            Some(&(_, name, command)) => Err(Self { name, command }),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Compressed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, command } = self;
        write!(f, "compressed with {name}: unpack it with {command}")
    }
}

impl std::error::Error for Compressed {}

impl Classify for Compressed {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }
}
