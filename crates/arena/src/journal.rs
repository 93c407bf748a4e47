//! Files of JSON lines that grow by whole lines, so that a run can die at any moment and resume.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAX_LINE_BYTES: u64 = 1 << 20;
/// Every format is still in its first version.
const VERSION: u64 = 1;

/// Why a log or a checkpoint could not be used. The file is left whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// Reading failed.
    #[error("cannot read it: {0}")]
    Read(io::Error),
    /// Opening or writing failed.
    #[error("cannot write to it: {0}")]
    Write(io::Error),
    /// Another run has the file open.
    #[error("another run is writing to it")]
    Busy,
    /// The file does not begin as the format of this name does.
    #[error("it is not in the format `{0}`")]
    Format(&'static str),
    /// The file is in a version that this release does not know.
    #[error("it is in version {0} of its format, but this release reads version {VERSION}")]
    Version(u64),
    /// A line is damaged.
    #[error("line {line}: {cause}")]
    Corrupt {
        /// The line, counted from 1.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// The file was begun with another value of this setting.
    #[error("it belongs to a run with a different {0}; choose another file, or delete it")]
    OtherRun(&'static str),
}

impl FileError {
    /// Refuses a file unless every named setting is the same as when it was begun.
    pub(crate) fn unless_same<const N: usize>(
        settings: [(&'static str, bool); N],
    ) -> Result<(), Self> {
        match settings.into_iter().find(|&(_, same)| !same) {
            Some((name, _)) => Err(Self::OtherRun(name)),
            None => Ok(()),
        }
    }
}

/// A header `H` says what run the records `R` after it belong to.
pub(crate) enum Entry<H, R> {
    Header(H),
    Record(R),
}

#[derive(Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<u64>,
}

/// Yields a header first, and passes over a last line that a kill cut short.
pub(crate) struct Reader<S> {
    source: S,
    format: &'static str,
    line: u64,
    has_header: bool,
    /// The length of the lines read so far, without one that was cut short.
    whole_bytes: u64,
    lacks_newline: bool,
}

impl<S: BufRead> Reader<S> {
    pub(crate) fn new(source: S, format: &'static str) -> Self {
        Self {
            source,
            format,
            line: 0,
            has_header: false,
            whole_bytes: 0,
            lacks_newline: false,
        }
    }

    pub(crate) fn next<H: DeserializeOwned, R: DeserializeOwned>(
        &mut self,
    ) -> Result<Option<Entry<H, R>>, FileError> {
        loop {
            let mut bytes = Vec::new();
            let mut source = (&mut self.source).take(MAX_LINE_BYTES);
            let length = source
                .read_until(b'\n', &mut bytes)
                .map_err(FileError::Read)? as u64;
            if length == 0 {
                return Ok(None);
            }
            self.line += 1;
            let lacks_newline = !bytes.ends_with(b"\n");
            if lacks_newline && length == MAX_LINE_BYTES {
                return Err(self.corrupt("longer than the limit of 1 MiB"));
            }
            let text = bytes
                .strip_prefix("\u{FEFF}".as_bytes())
                .unwrap_or(&bytes)
                .trim_ascii();
            let entry = match serde_json::from_slice(text) {
                _ if text.is_empty() => None,
                Ok(label) => Some(self.entry(label, text)?),
                Err(error) if error.is_eof() && lacks_newline && self.may_be_ours(text) => {
                    return Ok(None);
                }
                Err(error) => return Err(self.unreadable(&error)),
            };
            self.whole_bytes += length;
            self.lacks_newline = lacks_newline;
            if entry.is_some() {
                return Ok(entry);
            }
        }
    }

    /// An error about the line just read.
    pub(crate) fn corrupt(&self, cause: impl ToString) -> FileError {
        if self.has_header {
            FileError::Corrupt {
                line: self.line,
                cause: cause.to_string(),
            }
        } else {
            FileError::Format(self.format)
        }
    }

    fn entry<H: DeserializeOwned, R: DeserializeOwned>(
        &mut self,
        label: Label,
        text: &[u8],
    ) -> Result<Entry<H, R>, FileError> {
        let entry = match (label.format, label.version) {
            (None, _) if self.has_header => serde_json::from_slice(text).map(Entry::Record),
            (Some(format), Some(version)) if format == self.format => {
                if version != VERSION {
                    return Err(FileError::Version(version));
                }
                self.has_header = true;
                serde_json::from_slice(text).map(Entry::Header)
            }
            _ => return Err(self.corrupt("the header of another format")),
        };
        entry.map_err(|error| self.unreadable(&error))
    }

    fn unreadable(&self, error: &serde_json::Error) -> FileError {
        // The parser sees one line at a time, so its own line number would mislead.
        self.corrupt(error.to_string().replace(" at line 1 column", " at column"))
    }

    /// Another program's file must never be mistaken for a torn header, and cut.
    fn may_be_ours(&self, text: &[u8]) -> bool {
        let opening = format!(r#"{{"format":"{}""#, self.format);
        self.has_header
            || opening
                .bytes()
                .zip(text)
                .all(|(ours, &theirs)| ours == theirs)
    }
}

/// A file that is locked for appending.
#[derive(Debug)]
pub(crate) struct Journal {
    file: File,
    format: &'static str,
    length: u64,
}

impl Journal {
    /// Opens or creates the file. `replay` must read it to the end, and may refuse it untouched.
    pub(crate) fn open(
        path: &Path,
        format: &'static str,
        replay: impl FnOnce(&mut Reader<BufReader<&File>>) -> Result<(), FileError>,
    ) -> Result<Self, FileError> {
        if path.metadata().is_ok_and(|about| !about.is_file()) {
            return Err(FileError::Write(io::Error::other(
                "it is not a regular file",
            )));
        }
        let mut options = File::options();
        let file = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(FileError::Write)?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FileError::Busy);
        }
        let mut reader = Reader::new(BufReader::new(&file), format);
        replay(&mut reader)?;
        let (length, lacks_newline) = (reader.whole_bytes, reader.lacks_newline);
        file.set_len(length).map_err(FileError::Write)?;
        let mut journal = Self {
            file,
            format,
            length,
        };
        if lacks_newline {
            journal.write(b"\n")?;
        }
        Ok(journal)
    }

    pub(crate) fn append_header(&mut self, header: &impl Serialize) -> Result<(), FileError> {
        #[derive(Serialize)]
        struct Labelled<H> {
            format: &'static str,
            version: u64,
            #[serde(flatten)]
            header: H,
        }
        self.append(&Labelled {
            format: self.format,
            version: VERSION,
            header,
        })
    }

    pub(crate) fn append(&mut self, record: &impl Serialize) -> Result<(), FileError> {
        let mut line =
            serde_json::to_vec(record).map_err(|error| FileError::Write(error.into()))?;
        line.push(b'\n');
        self.write(&line)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let end = self.file.seek(SeekFrom::Start(self.length));
        if let Err(error) = end.and_then(|_| self.file.write_all(bytes)) {
            // If this fails too, the next reader passes over the torn line.
            let _ = self.file.set_len(self.length);
            return Err(FileError::Write(error));
        }
        self.length += bytes.len() as u64;
        Ok(())
    }
}
