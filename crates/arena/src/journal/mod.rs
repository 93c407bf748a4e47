//! Files of JSON lines that grow by whole lines, so that a run can die at any moment and resume.

mod error;
mod reader;

use std::fs::File;
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::Path;

use oddsmith_base::{Destination, WriteError};
use serde::Serialize;

pub use self::error::FileError;
pub(crate) use self::reader::{Entry, Reader, begins_as};

/// Version 2 added the player's fingerprint, which a reader of version 1 would ignore.
const VERSION: u64 = 2;

/// A file that is locked for appending.
#[derive(Debug)]
pub(crate) struct Journal {
    file: File,
    format: &'static str,
    length: u64,
    /// Holds a lock on a separate file. On Windows, a lock on this one would block readers too.
    _claim: Destination,
}

impl Journal {
    /// Opens or creates the file. `replay` must read it to the end, or return an error, which leaves
    /// the file unchanged.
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
        let claim = Destination::new(path).and_then(Destination::exclusive);
        let claim = claim.map_err(|error| match error {
            WriteError::Busy { .. } => FileError::Busy,
            _ => FileError::Write(error.into()),
        })?;
        let mut options = File::options();
        let file = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(FileError::Write)?;
        let mut reader = Reader::new(BufReader::new(&file), format);
        replay(&mut reader)?;
        let (length, lacks_newline) = (reader.whole_bytes, reader.lacks_newline);
        file.set_len(length).map_err(FileError::Write)?;
        let mut journal = Self {
            file,
            format,
            length,
            _claim: claim,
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
            // If this fails too, the next reader skips the torn line.
            let _ = self.file.set_len(self.length);
            return Err(FileError::Write(error));
        }
        self.length += bytes.len() as u64;
        Ok(())
    }
}
