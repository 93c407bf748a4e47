//! Writing a file without losing one: the only place where oddsmith replaces a file.

mod error;
mod lock;
mod target;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub use self::error::WriteError;
use self::lock::Lock;
use self::target::Target;

/// How much of an old file [`Destination::only_over`] shows to its test.
const HEAD_BYTES: u64 = 1024;

/// A path that is known to be writable. Make it before the work, so that a bad path costs nothing.
///
/// A write replaces the file atomically: whole, or not at all. The file keeps its permissions, and a
/// symbolic link keeps pointing to it. A device, a pipe or an open descriptor such as `/dev/stdout` is
/// written to, and never emptied.
///
/// ```
/// use oddsmith_base::{Destination, WriteError};
///
/// # let folder = tempfile::tempdir()?;
/// # let (log, plot) = (folder.path().join("run.jsonl"), folder.path().join("run.svg"));
/// Destination::new(&plot)?.sparing([&log])?.write("<svg/>")?;
///
/// let slip = Destination::new(&log)?.sparing([&log]);
/// assert!(matches!(slip, Err(WriteError::AlsoUsed { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Destination {
    /// As the user gave it, for messages.
    path: PathBuf,
    target: Target,
    lock: Option<Lock>,
}

impl Destination {
    /// Checks that `path` can be written, and leaves it as it is.
    ///
    /// # Errors
    ///
    /// If it is a folder, or its folder is missing or takes no new file.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, WriteError> {
        let path = path.as_ref();
        let target = Target::of(path).map_err(WriteError::io(path))?;
        if let Target::File(file) = &target {
            fresh_draft(file).map_err(WriteError::io(path))?;
        }
        Ok(Self {
            path: path.into(),
            target,
            lock: None,
        })
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file that a write replaces, behind any symbolic links. A device or pipe has none.
    pub fn file(&self) -> Option<&Path> {
        match &self.target {
            Target::File(file) => Some(file),
            Target::Stream => None,
        }
    }

    /// Refuses to replace any of `others`, under whatever name: the inputs, and the other outputs.
    ///
    /// # Errors
    ///
    /// [`WriteError::AlsoUsed`] if one of them is this file.
    pub fn sparing(
        self,
        others: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self, WriteError> {
        let mut others = others.into_iter();
        match others.find(|other| self.target.replaces(other.as_ref())) {
            None => Ok(self),
            Some(other) => Err(WriteError::AlsoUsed {
                path: self.path,
                other: other.as_ref().into(),
            }),
        }
    }

    /// Refuses to replace a file unless it is empty or `is_of_kind` accepts its first 1,024 bytes.
    /// `kind` is for the message: `"a plot"`.
    ///
    /// # Errors
    ///
    /// [`WriteError::OtherKind`], or if the old file cannot be read.
    pub fn only_over(
        self,
        kind: &'static str,
        is_of_kind: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Self, WriteError> {
        let mut head = Vec::new();
        if let Some(file) = self.file().filter(|file| file.exists()) {
            File::open(file)
                .and_then(|old| old.take(HEAD_BYTES).read_to_end(&mut head))
                .map_err(WriteError::io(&self.path))?;
        }
        if head.is_empty() || is_of_kind(&head) {
            return Ok(self);
        }
        let path = self.path;
        Err(WriteError::OtherKind { path, kind })
    }

    /// Keeps every other exclusive writer away, in any process, until this value is dropped.
    ///
    /// # Errors
    ///
    /// [`WriteError::Busy`] if another one has the file.
    pub fn exclusive(mut self) -> Result<Self, WriteError> {
        if let (Some(file), None) = (self.file(), &self.lock) {
            let lock = Lock::take(beside(file, "lock")).map_err(WriteError::io(&self.path))?;
            let path = self.path.clone();
            self.lock = Some(lock.ok_or(WriteError::Busy { path })?);
        }
        Ok(self)
    }

    /// Makes `contents` the whole file.
    ///
    /// # Errors
    ///
    /// If they cannot be written. The old file is then as it was.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        self.write_with(|out| out.write_all(contents.as_ref()))
    }

    /// Makes whatever `fill` writes the whole file. Its writer can seek if there is a
    /// [`file`](Self::file).
    ///
    /// # Errors
    ///
    /// If `fill` fails, or the file cannot be written. The old file is then as it was.
    pub fn write_with(
        &self,
        fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            fill(&mut out).and_then(|()| out.flush())
        };
        let written = match &self.target {
            Target::File(file) => self.replace(file, fill),
            Target::Stream => target::open_stream(&self.path).and_then(|stream| fill(&stream)),
        };
        written.map_err(WriteError::io(&self.path))
    }

    fn replace(&self, file: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        let draft = match self.lock {
            Some(_) => reused_draft(file)?,
            None => fresh_draft(file)?,
        };
        if let Ok(old) = fs::metadata(file) {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only the superuser may give a file away, and others lose nothing by keeping it.
                let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        // On Windows `persist` fails while any reader has the old file open, and `rename` does not.
        let mut draft = draft.into_temp_path();
        fs::rename(&draft, file)?;
        draft.disable_cleanup(true);
        Ok(())
    }
}

/// A hidden name in the folder of `file`: `.oddsmith-NAME.ending`.
fn beside(file: &Path, ending: &str) -> PathBuf {
    let mut name = std::ffi::OsString::from(".oddsmith-");
    name.push(file.file_name().unwrap_or_default());
    file.with_file_name(name).with_added_extension(ending)
}

/// An empty file beside `file`, which goes away unless it is persisted.
fn fresh_draft(file: &Path) -> io::Result<NamedTempFile> {
    // Unlike tempfile's default, `create_new` follows the user's umask.
    tempfile::Builder::new()
        .prefix(".oddsmith-")
        .make_in(file.parent().unwrap_or(file), |name| File::create_new(name))
}

/// A draft of a fixed name, so that killed runs leave one behind and not one each. It needs the lock.
fn reused_draft(file: &Path) -> io::Result<NamedTempFile> {
    let path = beside(file, "draft");
    // If it stays, `create_new` reports why.
    let _ = fs::remove_file(&path);
    let draft = File::create_new(&path)?;
    let path = tempfile::TempPath::try_from_path(path)?;
    Ok(NamedTempFile::from_parts(draft, path))
}
