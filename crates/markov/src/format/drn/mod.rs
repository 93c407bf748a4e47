//! The explicit format of the Storm model checker.

mod body;
mod header;
mod write;

use self::body::Body;
use self::header::Header;
use super::{FormatError, Model, ReadOptions, content};

pub(super) fn recognises(text: &str) -> bool {
    let keys = [
        "@type",
        "@value_type",
        "@parameters",
        "@reward_models",
        "@nr_states",
        "@model",
    ];
    let is_key = |line: &str| {
        keys.iter()
            .any(|key| line.split([':', ' ']).next() == Some(key))
    };
    content(text, "//").take(10).any(|(_, line)| is_key(line))
}

pub(super) fn read(text: &str, options: ReadOptions) -> Result<Model, FormatError> {
    if options.transpose {
        return Err(FormatError::at(
            1,
            "only a matrix can be transposed, not a DRN model",
        ));
    }
    let mut lines = content(text, "//").peekable();
    let header = Header::read(&mut lines, text)?;
    let mut body = Body::new(header, options.repair);
    for (number, line) in lines {
        body.read(number, line)?;
    }
    body.finish()
}
