//! Text in the encodings that people save it in.

use crate::error::{Error, Result};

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
pub(super) fn utf16_unit(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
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
