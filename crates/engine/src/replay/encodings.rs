//! The bytes of a `.vrs` file.

use super::{Replay, ReplayError, ReplayFault};

impl Replay {
    /// Reads a file in Latin-1, as the site saves it, or in UTF-8 or UTF-16.
    ///
    /// # Errors
    ///
    /// If it is no replay, is cut short, or holds an impossible move, whose number the error gives.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        match bytes {
            [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
            [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
            _ => utf8(bytes).or_else(|as_utf8| {
                let text: String = bytes.iter().copied().map(char::from).collect();
                text.parse()
                    .map_err(|as_latin1| furthest(as_utf8, as_latin1))
            }),
        }
    }

    /// The contents of a `.vrs` file, in Latin-1.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_string().chars().map(|c| c as u8).collect()
    }
}

fn utf8(bytes: &[u8]) -> Result<Replay, ReplayError> {
    let text = String::from_utf8_lossy(bytes);
    let is_cut = str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none());
    parse(
        text.strip_suffix('\u{FFFD}')
            .filter(|_| is_cut)
            .unwrap_or(&text),
        is_cut,
    )
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Replay, ReplayError> {
    let (pairs, rest) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    // A line end that a tool added as a single byte is no cut.
    parse(
        &String::from_utf16_lossy(&units),
        !matches!(rest, [] | [b'\n']),
    )
}

/// `is_cut` says that half a character followed `text`.
fn parse(text: &str, is_cut: bool) -> Result<Replay, ReplayError> {
    let replay: Replay = text.parse()?;
    if is_cut {
        Err(replay.refuse(ReplayFault::Cut))
    } else {
        Ok(replay)
    }
}

/// The wrong encoding fails at the first accented letter; the right one gets to the real fault.
fn furthest(as_utf8: ReplayError, as_latin1: ReplayError) -> ReplayError {
    let progress = |error: &ReplayError| match *error {
        ReplayError::Move { number, fault } => {
            (number, fault != ReplayFault::Character('\u{FFFD}'))
        }
        ReplayError::Opening(fault) => (0, fault != ReplayFault::Character('\u{FFFD}')),
        _ => (0, false),
    };
    if progress(&as_latin1) > progress(&as_utf8) {
        as_latin1
    } else {
        as_utf8
    }
}
