//! Undoing what terminals, editors and locales do to a text.

use oddsmith_base::without_colours;

use crate::Tile;

/// Plain characters and line ends, and numbers without grouping.
pub(super) fn clean(text: &str) -> String {
    // A shell or a JSON string leaves these escapes as they were typed.
    let escapes = [("\\r", ""), ("\\n", "\n"), ("\\t", "\t"), ("\\\"", "\"")];
    let mut text = text.replace("\r\n", "\n");
    if text.contains('\u{1B}') {
        text = without_colours(&text);
    }
    for (escape, meaning) in escapes {
        text = text.replace(escape, meaning);
    }
    // A spreadsheet's error must stay one cell, so its slash becomes one that parts nothing.
    for error in ["N/A", "n/a", "#DIV/0"] {
        text = text.replace(error, &error.replace('/', "\u{2215}"));
    }
    let text: String = text.chars().filter_map(plain).collect();
    ungrouped(without_numpy_types(&text))
}

fn plain(character: char) -> Option<char> {
    Some(match character {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{1A}' => return None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\n' | '\t' => character,
        // Terminal games point at the newest tile with these.
        '<' | '>' => ' ',
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(character) - 0xFEE0)?,
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '、' => ',',
        '‐'..='―' | '−' => '-',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '\u{2500}'..='\u{259F}' => '=',
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}

/// NumPy prints a list's entries as `np.int64(2)`.
fn without_numpy_types(text: &str) -> String {
    let mut parts = text.split("np.");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let call = part
            .trim_start_matches(char::is_alphanumeric)
            .strip_prefix('(');
        match call.and_then(|call| call.split_once(')')) {
            Some((number, rest)) if number.parse::<f64>().is_ok() => plain.extend([number, rest]),
            _ => plain.push_str(part),
        }
    }
    plain
}

/// Joins `2,048` and `16 384`. No tile's last three digits are a tile, so two cells are never joined.
fn ungrouped(mut text: String) -> String {
    for value in Tile::all().map(Tile::value).filter(|&value| value > 1000) {
        let (head, tail) = ((value / 1000).to_string(), format!("{:03}", value % 1000));
        let marks = text.match_indices(&tail).filter_map(|(at, _)| {
            let before = text[..at].strip_suffix([',', '.', ' ', '\'', '_'])?;
            let is_whole = !before.strip_suffix(&head)?.ends_with(char::is_alphanumeric)
                && !text[at + tail.len()..].starts_with(char::is_alphanumeric);
            is_whole.then_some(before.len())
        });
        for mark in marks.collect::<Vec<_>>().into_iter().rev() {
            text.remove(mark);
        }
    }
    text
}
