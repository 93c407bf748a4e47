//! Reading the files that users name, and replacing files without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::Path;

use crate::error::{Error, Result};

pub(crate) const MIB: u64 = 1 << 20;

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the input `path`.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

pub(crate) fn unreadable(path: &Path, error: io::Error) -> Error {
    Error::input(format!("cannot read {}: {error}", name(path)))
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(
        File::open(path).map_err(|error| unreadable(path, error))?,
    ))
}

/// Reads a file, or standard input for `-`, of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large =
        || Error::input(format!("larger than the limit of {} MiB", limit / MIB)).at(name(path));
    if !is_stdin(path) && path.metadata().is_ok_and(|about| about.len() > limit) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read = open(path)?.take(limit + 1).read_to_end(&mut bytes);
    if read.map_err(|error| unreadable(path, error))? as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Opens a text of any length to be read as it arrives. Only UTF-16 is decoded, and held, at once.
pub(crate) fn open_text(path: &Path) -> Result<BufReader<Box<dyn Read>>> {
    const UTF16_LIMIT: u64 = 256 * MIB;
    let (mut source, mut head) = (open(path)?, Vec::new());
    let failed = |error| unreadable(path, error);
    source
        .by_ref()
        .take(2)
        .read_to_end(&mut head)
        .map_err(failed)?;
    if utf16_unit(&head).is_some() {
        if source
            .by_ref()
            .take(UTF16_LIMIT)
            .read_to_end(&mut head)
            .map_err(failed)? as u64
            == UTF16_LIMIT
        {
            return Err(Error::input("larger than the limit of 256 MiB for UTF-16").at(name(path)));
        }
        head = decode(head).map_err(|error| error.at(name(path)))?.into();
    }
    Ok(BufReader::with_capacity(
        1 << 16,
        Box::new(Cursor::new(head).chain(source)),
    ))
}

/// Like [`read_bytes`], followed by [`decode`].
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    decode(read_bytes(path, limit)?).map_err(|error| error.at(name(path)))
}

/// Decodes UTF-8, UTF-16 or Latin-1, drops a byte-order mark, and ends every line with `\n` alone.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut text = match utf16_unit(&bytes) {
        Some(unit) => utf16(&bytes, unit)?,
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect()),
    };
    if text.contains('\0') {
        return Err(Error::input("not a text file"));
    }
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}

/// How to read a code unit, if the text begins as UTF-16 does.
fn utf16_unit(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<String, _>>()
        .ok()
        .filter(|_| rest.is_empty())
        .ok_or_else(|| Error::input("not a text file, or truncated UTF-16"))
}

/// Makes a write past the file-size limit an error that can be cleaned up after, not a fatal signal.
pub(crate) fn survive_size_limit() {
    // Without the handler the files still stay whole, so a failure to set it does no harm.
    #[cfg(unix)]
    {
        use std::sync::{Arc, atomic::AtomicBool};
        let _ =
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::<AtomicBool>::default());
    }
}

/// Replaces the file at `path`, or leaves it as it was. `-` is standard output.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result {
    if path == Path::new("-") {
        return crate::output::stream(|out| out.write_all(contents.as_ref()));
    }
    replace(path, contents.as_ref())
        .map_err(|error| Error::failure(format!("cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|about| !about.is_file()) {
        // Renaming would replace a device or a named pipe instead of feeding it.
        return fs::write(path, contents);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut draft = tempfile::Builder::new()
        .prefix(".oddsmith-")
        // Unlike tempfile's default, this follows the user's umask.
        .make_in(path.parent().unwrap_or(&path), |name| {
            File::create_new(name)
        })?;
    if let Some(about) = existing {
        draft.as_file().set_permissions(about.permissions())?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let mut files = vec![b"a\xE9\rb".to_vec()];
        for text in ["aé\r\nb", "\u{FEFF}aé\nb"] {
            files.push(text.into());
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for bytes in files {
            assert_eq!(decode(bytes).unwrap(), "aé\nb");
        }
    }

    #[test]
    fn binary_and_truncated_files_are_refused() {
        assert!(decode(b"\x7FELF\0\0".to_vec()).is_err());
        assert!(decode(b"\xFF\xFEa\0b".to_vec()).is_err());
    }
}
