//! Turns source code or JSON that holds one table into lines of cells.

use super::line::{Line, value};
use super::literal::{Item, Parser};
use crate::format::hints::{is_among, words};
use crate::format::{FormatError, Result, quote};

pub(super) const THREE_DIMENSIONS: &str = "this is a three-dimensional array, and nothing says which index is the action; \
    save one matrix, or an edge list with the columns `from`, `action`, `to` and `probability`";

/// The rows, after a comment for each other line. `None` if the numbers are not in brackets.
pub(super) fn lines(text: &str) -> Result<Option<Vec<Line>>> {
    if !text.contains(['[', '(', '{']) {
        return Ok(None);
    }
    let (mut code, mut lines) = (String::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let (statement, comment) = line.split_at(comment_start(line));
        code.extend([statement.trim_end(), "\n"]);
        lines.extend((!comment.is_empty()).then(|| note(number, comment)));
    }
    if !is_code(&code) {
        return Ok(None);
    }
    let items = statements(
        Parser {
            rest: &code,
            line: 1,
        },
        &mut lines,
    )?;
    table(&Item::list(1, items), true, &mut lines)?;
    Ok(Some(lines))
}

fn note(number: usize, text: &str) -> Line {
    Line::new(
        number,
        [format!("# {}", text.trim_start_matches(['#', '%', '/', ' '])) + "."],
    )
}

fn comment_start(line: &str) -> usize {
    let is_comment = |&(at, sign): &(usize, &str)| {
        let rest = &line[at + sign.len()..];
        // In Mathematica, `// Transpose` applies a function.
        let name = rest.trim_matches([' ', ';']);
        let is_function =
            sign == "//" && name.starts_with(char::is_uppercase) && !name.contains(' ');
        let is_prose = rest.starts_with(' ') && name.starts_with(char::is_alphabetic);
        line[..at].trim_start().is_empty()
            || if is_function {
                name.ends_with("Form")
            } else {
                is_prose
            }
    };
    let starts = ["#", "%", "//"].map(|sign| line.match_indices(sign).take(1000).find(is_comment));
    starts
        .iter()
        .flatten()
        .map(|found| found.0)
        .min()
        .unwrap_or(line.len())
}

/// Whether most numbers are in brackets, and no bracket is a label before a number, as `[1,]` is.
fn is_code(text: &str) -> bool {
    let (mut depth, mut balance, mut was_numeric) = (0usize, 0i64, false);
    for (at, c) in text.char_indices() {
        let is_numeric = c.is_numeric() || was_numeric && c == '.';
        balance += i64::from(is_numeric && !was_numeric) * if depth > 0 { 1 } else { -1 };
        was_numeric = is_numeric;
        if matches!(c, '[' | '(' | '{') {
            depth += 1;
        } else if matches!(c, ']' | ')' | '}') && depth > 0 {
            depth -= 1;
            let rest = text[at + 1..].trim_start_matches([' ', '\t', ',', ';', ':', '|', '"', '.']);
            if depth == 0 && rest.trim_start_matches("-> ").starts_with(char::is_numeric) {
                return false;
            }
        }
    }
    balance > 0
}

/// The lists that the text assigns or prints. Any other statement after a table may change it.
fn statements(mut parser: Parser, notes: &mut Vec<Line>) -> Result<Vec<Item>> {
    const OPERATORS: [char; 7] = ['*', '/', '\\', '^', '+', '-', '@'];
    let (mut items, mut has_table) = (Vec::<Item>::new(), false);
    loop {
        let start = parser
            .rest
            .trim_start_matches(|c: char| c.is_whitespace() || c == ';' || c == ',');
        parser.line += parser.rest[..parser.rest.len() - start.len()]
            .matches('\n')
            .count();
        // The start of a statement tells its kind, and one line may hold very many statements.
        let Some(line) = start[..start.floor_char_boundary(500)].lines().next() else {
            return Ok(items);
        };
        let is_balanced = |name: &str| {
            name.matches(['[', '(', '{']).count() == name.matches([']', ')', '}']).count()
        };
        let sign = line
            .find(['=', ':', '<'])
            .filter(|&at| is_balanced(&line[..at]) && !line.starts_with(['[', '(', '{']));
        let key = sign.map(|at| line[..at].trim());
        let expression = line[sign.unwrap_or(0)..]
            .trim_start_matches("<-")
            .trim_start_matches(['=', ':', ' ', '\t']);
        let is_literal = expression.contains(['[', '{'])
            || expression.starts_with('(')
            || expression.ends_with('(')
            || expression.contains("((")
            || expression.contains("c(");
        if !is_literal {
            let is_open = line.ends_with(OPERATORS) && line.contains(char::is_alphanumeric);
            let is_statement = line.contains(['=', '*', '^', '@'])
                || line.contains("<-")
                || line.ends_with('\'')
                || line.starts_with('.')
                || line.ends_with(".T")
                || line.split_once('(').is_some_and(|(name, _)| {
                    !name.contains(' ') && !is_among(name, "print println pprint disp display")
                });
            if is_open || has_table && is_statement {
                return Err(parser.operation(line));
            }
            let cells = Line::new(parser.line, [line]);
            notes.push(if cells.recut().numbers > 1 {
                cells
            } else {
                note(parser.line, line)
            });
            parser.rest = &start[start.find('\n').unwrap_or(start.len())..];
            continue;
        }
        parser.rest = &start[line.len() - expression.len()..];
        let item = parser.item(0, false)?;
        let rest = parser.rest.trim_start_matches([' ', '\t']);
        if item.items.is_none()
            || key.is_some_and(|key| {
                key.ends_with(OPERATORS) || has_table && key.ends_with([']', ')'])
            })
        {
            return Err(parser.operation(line));
        } else if !rest.starts_with(['\n', ';', ',']) {
            return Err(parser.operation(rest));
        }
        has_table |= item.depth() > 1;
        items.push(Item {
            key: key.map(String::from),
            ..item
        });
    }
}

/// Adds the lines of the one table in `item`, which is the whole text if `is_top`.
fn table(item: &Item, is_top: bool, lines: &mut Vec<Line>) -> Result {
    let key = |item: &Item| item.key.clone().unwrap_or_default();
    let is_object = |item: &Item| {
        item.items.is_some() && item.items().iter().all(|member| member.key.is_some())
    };
    let members = item.items();
    let tables: Vec<&Item> = members.iter().filter(|member| member.depth() > 1).collect();
    if !tables.is_empty() && (is_top || is_object(item)) {
        let [inner] = tables[..] else {
            let problem = "this is a second table; keep one, or write a decision process as an edge list with a column `action`";
            return Err(FormatError::at(tables[1].line, problem));
        };
        let scalars = members.iter().filter(|member| member.items.is_none());
        lines.extend(
            scalars.map(|member| note(member.line, &format!("{} {}", key(member), member.text))),
        );
        let first = lines.len();
        table(inner, false, lines)?;
        return name_states(members, is_top, &mut lines.split_off(first), lines);
    } else if let Some(stray) = members.iter().find(|member| member.items.is_none()) {
        return Err(FormatError::at(
            stray.line,
            format!("expected a row in brackets, not `{}`", quote(&stray.text)),
        ));
    }
    let rows = || members.iter().filter(|row| !row.items().is_empty());
    if !rows().all(is_object) {
        if let Some(deep) = rows().find(|row| row.items().iter().all(|cell| cell.items.is_some())) {
            return Err(FormatError::at(deep.line, THREE_DIMENSIONS));
        } else if let Some(row) =
            rows().find(|row| row.items().iter().any(|cell| cell.key.is_some()))
        {
            return Err(FormatError::at(
                row.line,
                "this row mixes numbers with ranges or named values",
            ));
        }
        let cells = |row: &Item| {
            Vec::from_iter(
                row.key
                    .clone()
                    .filter(|_| !is_top)
                    .into_iter()
                    .chain(row.items().iter().map(Item::cell)),
            )
        };
        lines.extend(rows().map(|row| Line::new(row.line, cells(row))));
    } else if is_object(item) && !is_top {
        lines.push(Line::new(item.line, ["from", "to", "probability"]));
        for (row, edge) in rows().flat_map(|row| row.items().iter().map(move |edge| (row, edge))) {
            lines.push(Line::new(edge.line, [key(row), key(edge), edge.cell()]));
        }
    } else if let [object] = members
        && let Some(edges) = object.items().iter().map(pair).collect::<Option<Vec<_>>>()
    {
        lines.extend(edges);
    } else if let Some(first) = rows().next() {
        let titles: Vec<String> = first.items().iter().map(key).collect();
        lines.push(Line::new(first.line, &titles));
        for record in rows() {
            let members = record.items();
            let cell = |title| {
                members
                    .iter()
                    .take(1000)
                    .find(|member| member.key.as_ref() == Some(title))
                    .map(Item::cell)
            };
            let cells = titles
                .iter()
                .map(cell)
                .collect::<Option<Vec<_>>>()
                .filter(|_| members.len() == titles.len());
            let differs = || {
                FormatError::at(
                    record.line,
                    "this record does not have the same fields as the first",
                )
            };
            lines.push(Line::new(record.line, cells.ok_or_else(differs)?));
        }
    }
    Ok(())
}

/// The edge in a member such as `('a', 'b'): 0.5`.
fn pair(member: &Item) -> Option<Line> {
    let ends = member.key.as_ref()?.strip_prefix('(')?.strip_suffix(')')?;
    let (from, to) = ends.split_once(", ").filter(|(_, to)| !to.contains(','))?;
    Some(Line::new(member.line, [from, to, &member.text]))
}

/// Adds `rows` to `lines`, with the names that a list among `members` gives to their states.
fn name_states(
    members: &[Item],
    is_top: bool,
    rows: &mut Vec<Line>,
    lines: &mut Vec<Line>,
) -> Result {
    let (mut labels, mut titles) = (None, None);
    for list in members.iter().filter(|member| member.depth() == 1) {
        let key = words(list.key.as_deref().unwrap_or_default());
        let has = |names| key.iter().any(|word| is_among(word, names));
        if has("columns cols colnames") {
            titles = Some(list);
        } else if has("states names labels index rows rownames")
            && !has("initial start absorbing target final terminal")
        {
            labels = Some(list);
        } else if is_top && list.items().iter().any(|item| value(&item.text).is_some()) {
            return Err(FormatError::at(
                list.line,
                "these numbers are not part of the matrix; delete them, or make them a comment",
            ));
        } else {
            lines.push(note(list.line, ""));
        }
    }
    let is_bare = rows.iter().all(|row| row.numbers == row.width());
    let header = |list: &Item, corner| {
        Line::new(
            list.line,
            std::iter::repeat_n(String::new(), corner).chain(list.items().iter().map(Item::cell)),
        )
    };
    match (labels.filter(|_| is_bare), titles) {
        (Some(labels), _) if labels.items().len() != rows.len() => {
            return Err(FormatError::at(
                labels.line,
                format!(
                    "{} states are named, but the matrix has {} rows",
                    labels.items().len(),
                    rows.len()
                ),
            ));
        }
        (Some(labels), _) => {
            lines.push(header(titles.unwrap_or(labels), 1));
            for (row, label) in rows.iter_mut().zip(labels.items()) {
                *row = Line::new(
                    row.number,
                    [label.cell().as_str()].into_iter().chain(row.cells()),
                );
            }
        }
        (None, titles) => lines.extend(titles.map(|titles| header(titles, 0))),
    }
    lines.append(rows);
    Ok(())
}
