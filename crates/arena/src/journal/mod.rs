//! Files of JSON lines that grow by whole lines, so that a run can die at any moment and resume.

mod error;
mod reader;

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;

pub use self::error::FileError;
pub(crate) use self::reader::{Entry, Reader};

/// Every format is still in its first version.
const VERSION: u64 = 1;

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
