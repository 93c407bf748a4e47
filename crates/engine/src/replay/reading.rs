//! Tells the formats of a replay apart by their content.

use std::str::FromStr;

use oddsmith_base::{Compressed, text};

use super::{Replay, ReplayError, next, older, vrs};

impl Replay {
    /// Reads a file in any format that [`str::parse`] takes: in Latin-1, as 2048verse saves it, or in
    /// UTF-8 or UTF-16.
    ///
    /// # Errors
    ///
    /// If it is no replay, is cut short, or holds an impossible move, whose number the error gives.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        Compressed::check(bytes)?;
        if bytes.starts_with(next::MAGIC) {
            return next::read_binary(bytes);
        }
        text::decode_latin(bytes).parse()
    }
}

/// Reads `.vrs`, the older text of 2048verse and 2048league, or the text of 2048next. Skips a title
/// before the replay, and the quotes, code fence and line breaks of a pasted one.
///
/// ```
/// use oddsmith_engine::Replay;
///
/// for text in ["4x4-1_00000g00O", "replay_ $É@", "REPLAY_v1RPL_B64_UlBMMUQAAgABP2QBZISHkEKh"] {
///     assert_eq!(text.parse::<Replay>()?.score(), 4);
/// }
/// # Ok::<(), oddsmith_engine::ReplayError>(())
/// ```
impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Self, ReplayError> {
        // None of these is a digit. UTF-16 without its mark is Latin-1 with zero bytes between.
        let text = text.replace(['\0', '\u{FEFF}', '\u{200B}', '\u{1A}'], "");
        // A title such as `replay: my best` begins as the older text does.
        let found = next::read(&text).or_else(|| match older::read(&text) {
            Some(Ok(replay)) => Some(Ok(replay)),
            otherwise => vrs::read(&text).or(otherwise),
        });
        found.unwrap_or(Err(ReplayError::Header))
    }
}
