//! What surrounds the body of every file: its format, version, length and checksum.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use byteorder::{ByteOrder, LE, ReadBytesExt};

use super::ReadError;

/// Begins the weights of a plain network, and its checkpoints.
pub(crate) const PLAIN: Magic = *b"oddsmith ntuple\n";
pub(crate) const NEURAL: Magic = *b"oddsmith neural\n";
pub(crate) const NEURAL_CHECKPOINT: Magic = *b"oddsmith nn-run\n";
const VERSION: u32 = 1;
pub(crate) const HEADER_BYTES: usize = 36;

/// The first bytes of a file, which tell what it holds.
pub(crate) type Magic = [u8; 16];

/// Counts and checksums what is written to it.
#[derive(Default)]
struct Tally {
    length: u64,
    checksum: crc32fast::Hasher,
}

impl Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.length += bytes.len() as u64;
        self.checksum.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes a whole file. `body` is called twice, so that its bytes never have to be held in memory.
pub(crate) fn write(
    output: &mut dyn Write,
    magic: &Magic,
    body: impl Fn(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> io::Result<()> {
    let pour = |output: &mut dyn Write| {
        let mut buffered = BufWriter::with_capacity(1 << 16, output as &mut dyn Write);
        body(&mut buffered)?;
        buffered.flush()
    };
    let mut tally = Tally::default();
    pour(&mut tally)?;
    output.write_all(&header(
        magic,
        VERSION,
        tally.length,
        tally.checksum.finalize(),
    ))?;
    pour(output)
}

fn header(magic: &Magic, version: u32, length: u64, checksum: u32) -> Vec<u8> {
    let (version, length) = (version.to_le_bytes(), length.to_le_bytes());
    let mut header = [&magic[..], &version, &length, &checksum.to_le_bytes()].concat();
    header.extend(crc32fast::hash(&header).to_le_bytes());
    header
}

/// Checks a file from just after its `magic` to the end, and goes back to the start of its body.
/// Returns its [`fingerprint`].
pub(crate) fn verify(input: &mut (impl Read + Seek), magic: &Magic) -> Result<u64, ReadError> {
    let (version, length, checksum) = (
        input.read_u32::<LE>()?,
        input.read_u64::<LE>()?,
        input.read_u32::<LE>()?,
    );
    let header = header(magic, version, length, checksum);
    if !header.ends_with(&input.read_u32::<LE>()?.to_le_bytes()) {
        return Err(ReadError::Corrupt("the checksum of its header is wrong"));
    }
    if version != VERSION {
        return Err(ReadError::Version(version));
    }
    let start = input.stream_position()?;
    let mut tally = Tally::default();
    io::copy(&mut input.take(length.saturating_add(1)), &mut tally)?;
    if tally.length < length {
        return Err(ReadError::Truncated);
    } else if tally.length > length {
        return Err(ReadError::Corrupt("it goes on past its end"));
    } else if tally.checksum.finalize() != checksum {
        return Err(ReadError::Corrupt("its checksum is wrong"));
    }
    input.seek(SeekFrom::Start(start))?;
    Ok(fingerprint(&header))
}

/// The two checksums that end a `header`. Together they cover the whole file.
pub(crate) fn fingerprint(header: &[u8]) -> u64 {
    LE::read_u64(&header[HEADER_BYTES - 8..])
}
