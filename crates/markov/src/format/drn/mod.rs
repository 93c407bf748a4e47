//! The explicit format of the Storm model checker.

mod body;
mod header;
mod write;

use self::body::Body;
use self::header::Header;
use super::draft::Draft;
use super::{ReadOptions, Result, content};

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

pub(super) fn read(text: &str, options: ReadOptions) -> Result<Draft> {
    let mut lines = content(text, "//").peekable();
    let header = Header::read(&mut lines, text)?;
    let mut body = Body::new(header, options.repair);
    for (number, line) in lines {
        body.read(number, line)?;
    }
    body.finish()
}
