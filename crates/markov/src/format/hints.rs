//! What titles and notes say about the direction of the transitions.

use std::cmp::Ordering;

/// Words for the state before a step, for the present state, and for the state after a step.
const TIMES: [&str; 3] = [
    "from source src origin orig prev previous prior start before old yesterday fromstate statefrom",
    "current curr cur present now today currentstate",
    "to target dst dest destination next end after new tomorrow tostate stateto nextstate",
];

/// Whether `word` is one of the space-separated words in `list`.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The words of a title in lower case. `nextState` and `next_state` both have two.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut was_lower = false;
    for c in text.chars().take(500) {
        spaced.extend((was_lower && c.is_uppercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
        was_lower = c.is_lowercase();
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// When, relative to a step, the states under a title are: -1 before it, 0 now, or 1 after it.
/// A title such as `from/to` has several times.
pub(super) fn times(title: &str) -> Vec<i8> {
    let time = |word: &String| (-1..).zip(TIMES).find(|(_, list)| is_among(word, list));
    let mut times: Vec<i8> = words(title)
        .iter()
        .filter_map(time)
        .map(|found| found.0)
        .collect();
    let compact = title.replace([' ', ')', ']', '}'], "");
    times.extend((compact.ends_with("+1") || compact.ends_with('\'')).then_some(1));
    times.extend(compact.ends_with("t-1").then_some(-1));
    times.dedup();
    times
}

/// Whether a title or a note speaks of rates, which must never be divided like counts.
pub(super) fn mentions_rates(text: &str) -> bool {
    let is_rate = |word: &String| is_among(word, "rate rates generator intensity intensities ctmc");
    words(text).iter().any(is_rate)
}

/// Which lines of a matrix hold the transitions out of one state, according to its file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Orientation {
    #[default]
    Rows,
    /// A title suggests columns, but could also be meant the other way.
    Doubtful,
    Columns,
}

impl Orientation {
    /// Reads a note such as `(by cols)`, `column-stochastic` or `rows: to, columns: from`.
    pub(super) fn of_note(note: &str) -> Self {
        let mut words = words(note);
        words.retain(|word| {
            !is_among(
                word,
                "is are the a each every hold holds give gives must state states in",
            )
        });
        let word = |at: usize| words.get(at).map_or("", String::as_str);
        for at in 0..words.len() {
            let (before, after) = (word(at.wrapping_sub(1)), word(at + 1));
            let is_column = is_among(word(at), "col cols column columns");
            let is_source = if is_among(word(at), "columnwise bycol bycols bycolumn transposed")
                || [word(at), after] == ["left", "stochastic"]
                || [word(at), after] == ["byrow", "false"]
            {
                return Self::Columns;
            } else if !is_column && !is_among(word(at), "row rows") {
                continue;
            } else if is_among(before, "by from to orientation") {
                before != "to" && after != "false"
            } else if before != "and"
                && (is_among(after, "stochastic wise normalised normalized")
                    || is_among(after, "sum sums add adds") && is_among(word(at + 2), "to up"))
            {
                true
            } else if let [time] = times(after)[..] {
                time < 1
            } else {
                continue;
            };
            return if is_source == is_column {
                Self::Columns
            } else {
                Self::Rows
            };
        }
        let has = |list| words.iter().any(|word| is_among(word, list));
        let is_backwards = words.windows(2).any(|pair| pair == ["from", "j"]);
        if is_backwards || has("column columns") && has("from current down") && !has("labels") {
            return Self::Doubtful;
        }
        Self::Rows
    }

    /// Reads the names of the two axes. A corner such as `to\from` names both, the rows first.
    pub(super) fn of_axes(rows: &str, columns: &str) -> Self {
        let has_arrows = rows.contains(['↓', '→', '>']);
        match (&times(rows)[..], &times(columns)[..]) {
            (&[rows, .., columns], _) | (&[rows], &[columns]) => match rows.cmp(&columns) {
                Ordering::Greater if has_arrows => Self::Doubtful,
                Ordering::Greater => Self::Columns,
                _ => Self::Rows,
            },
            ([1], []) | ([], [-1 | 0]) => Self::Doubtful,
            _ => Self::Rows,
        }
    }
}
