//! Text that was copied from a terminal.

/// `text` without a terminal's colour codes. Tabs and line ends stay.
pub fn without_colours(text: &str) -> String {
    // The library drops every other control character too, so it gets the text between them.
    let is_kept = |c: char| c.is_control() && c != '\u{1B}';
    let parts = text.split_inclusive(is_kept).map(|part| {
        let (part, kept) = part.split_at(part.trim_end_matches(is_kept).len());
        strip_ansi_escapes::strip_str(part) + kept
    });
    parts.collect()
}
