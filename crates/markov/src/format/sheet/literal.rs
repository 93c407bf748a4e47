//! Nested lists and objects, as JSON, Python, NumPy, SymPy, MATLAB, Julia and Mathematica write them.
//!
//! Nothing is evaluated. A call is accepted only if it is known to leave its numbers as they are.

use super::line::{is_word, value};
use super::matrix::ABRIDGED;
use crate::format::hints::is_among;
use crate::format::{FormatError, Result, quote};

/// Calls that wrap a number, or a numerator and a denominator.
const NUMBER_CALLS: &str = "Rational Fraction F Integer Decimal S float64 float32 int64 int32";
/// Calls that wrap a matrix.
const MATRIX_CALLS: &str = "array asarray Array matrix Matrix mat ImmutableMatrix ImmutableDenseMatrix \
    tensor Tensor constant DataFrame MatrixForm SparseArray sparse csr_matrix csr_array sym MarkovChain dtmc vec!";
const DEEPEST: usize = 12;

#[derive(Debug, Default)]
pub(super) struct Item {
    pub(super) line: usize,
    /// The name of a member, an argument or a variable.
    pub(super) key: Option<String>,
    pub(super) text: String,
    /// The members, if this is a list or an object.
    pub(super) items: Option<Vec<Item>>,
}

impl Item {
    pub(super) fn list(line: usize, items: Vec<Self>) -> Self {
        Self {
            line,
            items: Some(items),
            ..Self::default()
        }
    }

    pub(super) fn items(&self) -> &[Self] {
        self.items.as_deref().unwrap_or_default()
    }

    /// 0 for a number or a name, 1 for a list of those, and so on.
    pub(super) fn depth(&self) -> usize {
        let deepest = self.items().iter().map(Self::depth).max();
        deepest.unwrap_or(0) + usize::from(self.items.is_some())
    }

    /// The item as the text of one cell. A tuple can be the name of a state.
    pub(super) fn cell(&self) -> String {
        match &self.items {
            Some(items) => format!(
                "({})",
                Vec::from_iter(items.iter().map(Self::cell)).join(", ")
            ),
            None => self.text.clone(),
        }
    }
}

pub(super) struct Parser<'a> {
    pub(super) rest: &'a str,
    pub(super) line: usize,
}

impl Parser<'_> {
    /// The error for code, which starts at `code`, that would have to be run.
    pub(super) fn operation(&self, code: &str) -> FormatError {
        let code = quote(code.lines().next().unwrap_or_default().trim());
        FormatError::at(
            self.line,
            format!("`{code}` would change the matrix, but code is not run; print the result"),
        )
    }

    /// Reads a number, a name, a list or a call. `depth` is the number of brackets around it, and
    /// `is_row` says that one of them opens a list.
    pub(super) fn item(&mut self, depth: usize, is_row: bool) -> Result<Item> {
        let (start, line) = (self.rest, self.line);
        if let Some(mark) = start.chars().next().filter(|c| matches!(c, '"' | '\'')) {
            let (text, rest) = start[1..]
                .split_once(mark)
                .ok_or_else(|| self.operation(start))?;
            self.rest = rest;
            return Ok(Item {
                line,
                text: unescaped(text),
                ..Item::default()
            });
        }
        let text = self.word();
        if text == "..." {
            return Err(FormatError::at(line, ABRIDGED));
        } else if !self.rest.starts_with(['[', '(', '{']) {
            let is_operator = text.is_empty()
                || is_word(&text) && !text.starts_with(|c: char| c.is_alphanumeric() || c == '<')
                || text == "-";
            let item = Item {
                line,
                text,
                ..Item::default()
            };
            return if is_operator {
                Err(self.operation(start))
            } else {
                Ok(item)
            };
        }
        let name = text.rsplit('.').next().unwrap_or_default();
        if name == "c" || name == "matrix" && self.rest.starts_with("(c(") {
            return Err(FormatError::at(
                line,
                "this is R code, which is not run; print the matrix, or save it with `write.csv`",
            ));
        } else if !text.is_empty() && !is_among(name, NUMBER_CALLS) && !is_among(name, MATRIX_CALLS)
            || depth > DEEPEST
        {
            return Err(self.operation(start));
        }
        let is_list = matches!(name, "" | "vec!") && text == name;
        let mut items = self.members(depth + 1, is_row || is_list, is_row)?;
        if is_list {
            return Ok(Item::list(line, items));
        } else if is_among(name, NUMBER_CALLS) {
            let text = Vec::from_iter(items.iter().map(Item::cell)).join("/");
            // SymPy's `S(1)/2`.
            let text = if self.rest.starts_with('/') {
                text + &self.word()
            } else {
                text
            };
            return Ok(Item {
                line,
                text,
                ..Item::default()
            });
        }
        // The rest are options such as `dtype=float`. The object of a data frame holds its columns.
        let is_option =
            |item: &Item| item.items.is_none() && (item.key.is_some() || is_word(&item.text));
        let is_object = |item: &Item| item.items().iter().any(|member| member.key.is_some());
        items.retain(|item| !is_option(item));
        if items.is_empty()
            || items
                .iter()
                .any(|item| item.items.is_none() || is_object(item))
        {
            return Err(FormatError::at(
                line,
                format!(
                    "`{}` needs a list of rows here, as code is not run; print the result",
                    quote(&text)
                ),
            ));
        } else if items.len() == 1 {
            return Ok(Item {
                key: None,
                ..items.remove(0)
            });
        }
        items
            .iter_mut()
            .for_each(|item| _ = item.key.get_or_insert_with(|| "states".to_owned()));
        Ok(Item::list(line, items))
    }

    /// The text up to a separator. `1 / 2` and `50 %` are one word each.
    fn word(&mut self) -> String {
        let mut word = String::new();
        loop {
            let end = self
                .rest
                .find(|c: char| c.is_whitespace() || ",;:=()[]{}".contains(c));
            let (part, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            word += part;
            let next = rest.trim_start_matches(' ');
            if part.is_empty() || !(part.ends_with('/') || next.starts_with(['/', '%'])) {
                self.rest = rest;
                return word;
            }
            self.rest = next;
        }
    }

    /// Reads from an opening bracket to its closing one. A semicolon ends a row. So does the end of a
    /// line, unless the list is `nested` in another: NumPy wraps long rows.
    fn members(&mut self, depth: usize, is_row: bool, nested: bool) -> Result<Vec<Item>> {
        let (mut rows, mut items, mut key) = (Vec::new(), Vec::<Item>::new(), None);
        self.rest = &self.rest[1..];
        loop {
            let cut = || {
                FormatError::at(
                    self.line - 1,
                    "a bracket is never closed; the text seems to be cut short",
                )
            };
            let next = self.rest.chars().next().ok_or_else(cut)?;
            let follows_number = || {
                items
                    .last()
                    .is_some_and(|item| item.key.is_none() && value(&item.text).is_some())
            };
            let ends_row = match next {
                ']' | ')' | '}' => !rows.is_empty(),
                '\n' => !nested && is_row && follows_number(),
                _ => next == ';',
            };
            if ends_row && !items.is_empty() {
                rows.push(Item::list(items[0].line, std::mem::take(&mut items)));
            }
            if let Some(rest) = self.rest.strip_prefix("...\n").filter(|_| !nested) {
                (self.rest, self.line) = (rest, self.line + 1);
            } else if next.is_whitespace() || ",;:=])}".contains(next) {
                self.rest = &self.rest[next.len_utf8()..];
                self.line += usize::from(next == '\n');
                match next {
                    ']' | ')' | '}' => return Ok(if rows.is_empty() { items } else { rows }),
                    ':' | '=' => key = items.pop().map(|item| item.cell()),
                    _ => {}
                }
            } else {
                items.push(Item {
                    key: key.take(),
                    ..self.item(depth, is_row)?
                });
            }
        }
    }
}

/// Python's `json` writes every letter outside ASCII as `\uXXXX`.
fn unescaped(text: &str) -> String {
    let mut parts = text.split("\\u");
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        match part
            .split_at_checked(4)
            .map(|(hex, rest)| (u16::from_str_radix(hex, 16), rest))
        {
            Some((Ok(unit), rest)) => units.extend([unit].into_iter().chain(rest.encode_utf16())),
            _ => units.extend("\\u".encode_utf16().chain(part.encode_utf16())),
        }
    }
    String::from_utf16_lossy(&units).replace("\\/", "/")
}
