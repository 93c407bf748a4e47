//! Edge lists: a line for each transition, with or without a header.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use super::cut::Cut;
use super::line::{Line, is_word};
use super::names::is_total;
use crate::format::draft::Draft;
use crate::format::{Form, FormatError, Naming, Result, printable};
use crate::number::{looks_like_number, quote};

/// The titles of each column, in lower case and without spacing, the likeliest first.
const FROM: &str = "from fromstate statefrom source src origin current currentstate prev previous state start row i var1 level0";
const TO: &str =
    "to tostate stateto target dst dest destination next nextstate end col column j var2 level1";
const CHANCE: &str =
    "probability prob chance p pr proportion weight count counts n freq frequency value";
const ACTION: &str = "action choice";

/// Which cell of a line holds what.
pub(super) struct Columns {
    /// The index of the header among the lines, if its titles placed the columns.
    header: Option<usize>,
    places: [usize; 3],
    action: Option<usize>,
    width: usize,
    /// The titles of the other columns.
    spare: Vec<String>,
    /// Whether the lines cannot be a matrix.
    pub(super) is_certain: bool,
}

impl Columns {
    /// `is_asked` says that the user called the text an edge list.
    pub(super) fn find(lines: &[Line], is_asked: bool) -> Option<Self> {
        (0..lines.len().min(20))
            .find_map(|at| Self::by_header(lines, at))
            .or_else(|| {
                let plain = Self {
                    header: None,
                    places: [0, 1, 2],
                    action: None,
                    width: 3,
                    spare: Vec::new(),
                    is_certain: false,
                };
                let edges: Vec<_> = lines.iter().filter_map(|line| plain.edge(line)).collect();
                let sources: HashSet<&str> = edges.iter().map(|edge| edge[0]).collect();
                let has_arrows = lines
                    .iter()
                    .any(|line| line.holds_data() && matches!(line.cell(1), "->" | "→"));
                let is_certain = is_asked
                    || has_arrows
                    || edges.iter().all(|edge| is_word(edge[1]))
                        && edges.iter().any(|edge| is_word(edge[0]));
                let are_most = !edges.is_empty()
                    && 2 * edges.len() > lines.iter().filter(|line| line.holds_data()).count();
                (are_most && (is_certain || edges.iter().any(|edge| sources.contains(edge[1]))))
                    .then_some(Self {
                        is_certain,
                        ..plain
                    })
            })
    }

    fn by_header(lines: &[Line], at: usize) -> Option<Self> {
        let header = &lines[at];
        let plain = |title: &str| {
            title
                .to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let titles: Vec<String> = header.cells().take(100).map(plain).collect();
        let find = |words: &str| {
            words
                .split(' ')
                .find_map(|word| titles.iter().position(|title| title == word))
        };
        let (from, to, action) = (find(FROM)?, find(TO)?, find(ACTION));
        let mut others: Vec<_> = header
            .filled()
            .filter(|&(column, _)| ![Some(from), Some(to), action].contains(&Some(column)))
            .collect();
        let chance = find(CHANCE).or_else(|| (others.len() == 1).then(|| others[0].0))?;
        // pandas calls a column without a name `0`. With any other number, this line is an edge.
        if looks_like_number(header.cell(chance)) && header.cell(chance) != "0" {
            return None;
        }
        others.retain(|&(column, _)| column != chance);

        // A matrix may have states called `start` and `end`, and then they begin its rows.
        let mut below = lines[at + 1..]
            .iter()
            .filter(|line| line.numbers > 0 && !line.is_remark());
        let first = below.clone().next()?;
        let is_title = |cell: &str| is_word(cell) && header.cells().any(|title| title == cell);
        if below
            .by_ref()
            .take(100)
            .any(|line| line.words == 0 && is_title(line.first().1))
        {
            return None;
        }
        // A data frame has no title above its index.
        let shift = usize::from(
            first.end() == header.width() + 1 && first.cell(0).parse::<usize>().is_ok(),
        );
        let columns = Self {
            header: Some(at),
            places: [from, to, chance].map(|column| column + shift),
            action: action.map(|column| column + shift),
            width: header.width() + shift,
            spare: others.iter().map(|(_, title)| quote(title)).collect(),
            is_certain: true,
        };
        // A title such as `Chances from state to state` has these words too.
        (first.end() <= columns.width && columns.places.iter().all(|&place| place < first.width()))
            .then_some(columns)
    }

    fn cells<'a>(&self, line: &'a Line) -> Vec<&'a str> {
        let is_cell =
            |cell: &&str| self.header.is_some() || !matches!(*cell, "" | "->" | "→" | ":");
        line.cells()
            .take(line.end())
            .filter(is_cell)
            .take(self.width + 1)
            .collect()
    }

    /// From, to and chance, if the line has them.
    fn edge<'a>(&self, line: &'a Line) -> Option<[&'a str; 3]> {
        let cells = self.cells(line);
        let [from, to, chance] = self
            .places
            .map(|column| cells.get(column).copied().unwrap_or_default());
        let to = if self.header.is_none() {
            to.trim_end_matches(':')
        } else {
            to
        };
        let is_state = |cell: &str| {
            is_word(cell) && cell != "="
                || cell.parse::<i64>().is_ok()
                || self.header.is_some() && !cell.is_empty()
        };
        let fits = cells.len() <= self.width
            && is_state(from)
            && is_state(to)
            && looks_like_number(chance);
        (fits && !line.is_remark()).then_some([from, to, chance])
    }
}

pub(super) fn read(lines: &[Line], columns: &Columns, cut: Cut) -> Result<Draft> {
    let start = columns.header.map_or(0, |header| header + 1);
    let mut edges: Vec<(&Line, [&str; 3])> = lines[start..]
        .iter()
        .filter_map(|line| Some((line, columns.edge(line)?)))
        .collect();
    if columns.header.is_none() {
        drop_title(&mut edges, columns.is_certain)?;
    }
    let states = states(&edges);
    let state = |name: &str| states.get_index_of(&key(name));
    let mut draft = Draft::new(Form::Edges, states.len());

    let span =
        edges.first().map_or(0, |edge| edge.0.number)..edges.last().map_or(0, |edge| edge.0.number);
    let used: HashSet<*const Line> = edges
        .iter()
        .map(|edge| edge.0)
        .chain(columns.header.map(|at| &lines[at]))
        .map(std::ptr::from_ref)
        .collect();
    for line in lines
        .iter()
        .filter(|&line| !used.contains(&std::ptr::from_ref(line)))
    {
        let cells = columns.cells(line);
        let [from, to, _] = columns
            .places
            .map(|column| cells.get(column).and_then(|cell| state(cell)).is_some());
        let is_below = line.number > span.start
            || columns
                .header
                .is_some_and(|at| line.number > lines[at].number);
        let is_shaped = cells.len() == columns.width && (to || is_below && cut != Cut::Spaces);
        let is_data = from && (to || line.numbers > 0)
            || line.holds_data() && (to || line.numbers == 0)
            || line.numbers > 1 && line.words == 0
            || is_shaped;
        if (is_data || span.contains(&line.number))
            && !line.is_remark()
            && !is_total(line.first().1)
        {
            let text = quote(&line.cells().take(20).collect::<Vec<_>>().join(" "));
            return Err(FormatError::at(
                line.number,
                format!("expected from, to and chance, not `{text}`"),
            ));
        }
        draft.reading.skipped_lines.push(line.number);
    }

    let (mut choices, mut seen) = (HashMap::new(), HashSet::new());
    for (line, [from, to, chance]) in edges {
        let (from, to) = state(from).zip(state(to)).ok_or(FormatError::NoModel)?;
        let action = columns.action.map(|column| line.cell(column));
        let next = choices.len();
        let choice = if action.is_some() {
            *choices.entry((from, action)).or_insert(next)
        } else {
            0
        };
        // Two ways to one state add up, unless a column that is not read may be what parts them.
        if let Some(title) = columns
            .spare
            .first()
            .filter(|_| !seen.insert((from, choice, to)))
        {
            return Err(FormatError::at(
                line.number,
                format!("this edge is listed twice, perhaps for another `{title}`"),
            ));
        }
        draft
            .add((from, choice), to, chance, line.number, None)?
            .action = action.map(|name| printable(name).into());
    }
    if !states
        .keys()
        .zip(0..)
        .all(|(name, index): (_, usize)| *name == index.to_string())
    {
        draft.names = states.into_values().map(printable).collect();
        draft.reading.naming = Naming::Edges;
    }
    let left = draft
        .rows
        .values()
        .filter(|row| !row.entries.is_empty())
        .count();
    if !columns.is_certain && 2 * left < draft.reading.states {
        return Err(FormatError::NoModel);
    }
    draft.has_choices = columns.action.is_some();
    draft.reading.style = cut.style();
    draft.reading.skipped_parts = columns
        .spare
        .iter()
        .map(|title| format!("the column `{title}`"))
        .collect();
    Ok(draft)
}

/// Without a header, a first line such as `Moves in 2024` or Matrix Market's `3 3 7` looks like an edge.
fn drop_title(edges: &mut Vec<(&Line, [&str; 3])>, is_certain: bool) -> Result {
    let [(line, [from, to, value]), rest @ ..] = &edges[..] else {
        return Ok(());
    };
    let is_alone = !rest
        .iter()
        .any(|(_, edge)| edge[..2].contains(from) || edge[..2].contains(to));
    let is_largest = || {
        rest.iter()
            .all(|(_, edge)| edge[0].parse::<u64>().ok() <= from.parse().ok())
    };
    match value.parse::<usize>() {
        Ok(count)
            if !is_certain && from == to && count == rest.len() && count > 2 && is_largest() =>
        {
            return Err(FormatError::at(
                line.number,
                "this looks like the size of a matrix, but no `%%MatrixMarket` line says so",
            ));
        }
        Ok(2..)
            if is_alone
                && !rest.is_empty()
                && from != to
                && !line.spans.is_empty()
                && is_word(to) =>
        {
            _ = edges.remove(0)
        }
        _ => {}
    }
    Ok(())
}

fn key(name: &str) -> String {
    // A data frame with a missing value writes its whole numbers as `1.0`.
    let whole = name
        .strip_suffix(".0")
        .filter(|whole| whole.parse::<i64>().is_ok());
    printable(whole.unwrap_or(name)).nfc().collect()
}

/// The names by their keys: ascending if all are numbers, or else in the order in which edges leave them.
fn states<'a>(edges: &[(&Line, [&'a str; 3])]) -> IndexMap<String, &'a str> {
    let mut states = IndexMap::new();
    for name in [0, 1]
        .iter()
        .flat_map(|&end| edges.iter().map(move |(_, edge)| edge[end]))
    {
        states.entry(key(name)).or_insert(name);
    }
    if states.keys().all(|name| name.parse::<i64>().is_ok()) {
        states.sort_by_cached_key(|name, _| name.parse::<i64>().ok());
    }
    states
}
