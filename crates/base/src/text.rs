//! Bytes become text here, and nowhere else.
//!
//! `chardetng` names the encoding, as Firefox does for a page that declares none, and `encoding_rs`
//! decodes it. A byte-order mark overrides the guess, and is the only sign of UTF-16.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Classify, Compressed, ErrorKind};

/// Why bytes are no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The file has to be unpacked first.
    #[error(transparent)]
    Compressed(#[from] Compressed),
    /// The file holds zero bytes.
    #[error("not a text file, or UTF-16 without a byte-order mark: save it as UTF-8")]
    Binary,
    /// The file breaks the encoding, named here, that its byte-order mark declares.
    #[error("not a text file, or damaged or truncated {0}")]
    Malformed(&'static str),
}

impl Classify for DecodeError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }
}

/// The text of a file, without a byte-order mark, and with `\n` for every line end.
///
/// ```
/// let from_excel = b"King\x92s Inn,Caf\xE9\r\n";
/// assert_eq!(oddsmith_base::text::decode(from_excel)?, "King’s Inn,Café\n");
/// # Ok::<(), oddsmith_base::text::DecodeError>(())
/// ```
///
/// # Errors
///
/// If the file is compressed, binary or damaged.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    Compressed::check(bytes)?;
    let (text, encoding, is_malformed) = guess(bytes, true).decode(bytes);
    if text.contains('\0') {
        return Err(DecodeError::Binary);
    }
    if is_malformed {
        return Err(DecodeError::Malformed(encoding.name()));
    }
    if text.contains('\r') {
        return Ok(text.replace("\r\n", "\n").replace('\r', "\n"));
    }
    Ok(text.into_owned())
}

/// The text of a format whose files are Latin-1 unless they are Unicode, such as a 2048 replay.
///
/// Its letters are digits in no language, so no other code page could be told from them. A damaged
/// or half character becomes U+FFFD, which lets the format's reader say where the damage is.
pub fn decode_latin(bytes: &[u8]) -> String {
    let is_utf8 = guess(bytes, false) == UTF_8;
    let encoding = if is_utf8 { UTF_8 } else { WINDOWS_1252 };
    encoding.decode(bytes).0.into_owned()
}

/// A stream of any length that can be cut at `b'\n'`, for each line to be given to [`decode`].
///
/// UTF-16 becomes UTF-8 as it arrives, and other bytes pass as they are.
pub fn stream(source: impl Read) -> impl Read {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.utf8_passthru(true).strip_bom(true).build(source)
}

/// Unless `is_whole`, the bytes may end within a character.
fn guess(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    detector.guess(None, Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let marked = "\u{FEFF}King’s Inn – Café\r\nb";
        let unicode: [Vec<u8>; 3] = [
            marked.into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        let others = [&b"King\x92s Inn \x96 Caf\xE9\rb"[..], &unicode[0][3..]];
        for bytes in unicode.iter().map(Vec::as_slice).chain(others) {
            assert_eq!(decode(bytes).unwrap(), "King’s Inn – Café\nb");
            let mut streamed = Vec::new();
            stream(bytes).read_to_end(&mut streamed).unwrap();
            assert_eq!(decode(&streamed), decode(bytes));
        }
    }

    #[test]
    fn other_code_pages_keep_their_names() {
        let text = ",Солнце,Дождь\nСолнце,0.9,0.1\nДождь,0.5,0.5\n";
        assert_eq!(
            decode(&encoding_rs::WINDOWS_1251.encode(text).0).unwrap(),
            text
        );
    }

    #[test]
    fn what_is_no_text_is_refused_with_the_cause() {
        assert_eq!(decode(b"\x7FELF\0\0"), Err(DecodeError::Binary));
        assert_eq!(
            decode(b"\xFF\xFEa\0b"),
            Err(DecodeError::Malformed("UTF-16LE"))
        );
        assert!(
            decode(b"\x1F\x8B\x08\0")
                .unwrap_err()
                .to_string()
                .contains("gzip")
        );
    }
}
