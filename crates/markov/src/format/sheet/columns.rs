//! Which column of an edge list holds what.

use super::TITLE_THEM;
use super::cut::Cut;
use super::line::{Line, is_word, value};
use crate::format::Result;
use crate::format::hints::{is_among, times, words};

/// Words in the title of the column of weights, those for probabilities before those for counts.
const WEIGHTS: [&str; 3] = [
    "probability probabilities prob proba probs chance p pr",
    "proportion share percent pct",
    "weight count counts n freq frequency transitions",
];
const ACTIONS: &str = "action act choice decision move";
const REWARDS: &str = "reward rewards r cost costs payoff profit utility gain revenue";
/// The titles that programs give to the row and the column of a matrix entry.
const GENERATED: [[&str; 2]; 5] = [
    ["var1", "var2"],
    ["level0", "level1"],
    ["i", "j"],
    ["row", "col"],
    ["row", "column"],
];

#[derive(Default)]
pub(super) struct Columns {
    /// The index of the header among the lines.
    pub(super) header: Option<usize>,
    /// The columns for from, to and weight.
    pub(super) places: [usize; 3],
    pub(super) action: Option<usize>,
    /// The other columns that have a title.
    pub(super) others: Vec<(usize, String)>,
    pub(super) weight_title: String,
    width: usize,
}

fn has_word(title: &str, list: &str) -> bool {
    words(title).iter().any(|word| is_among(word, list))
}

pub(super) fn is_weight(title: &str) -> bool {
    WEIGHTS.iter().any(|list| has_word(title, list))
}

pub(super) fn is_reward(title: &str) -> bool {
    has_word(title, REWARDS)
}

impl Columns {
    /// Three cells on each line: from, to and weight.
    pub(super) fn untitled() -> Self {
        Self {
            places: [0, 1, 2],
            width: 3,
            ..Self::default()
        }
    }

    /// The columns, if the titles in one of the first lines say which is from and which is to.
    pub(super) fn titled(lines: &[Line]) -> Option<Self> {
        (0..lines.len().min(50)).find_map(|at| Self::under(lines, at))
    }

    fn under(lines: &[Line], at: usize) -> Option<Self> {
        let header = &lines[at];
        // NumPy writes the header as a comment.
        let signs = usize::from(header.cell(0) == "#" && !header.spans.is_empty());
        let mut titles: Vec<(usize, &str)> = header
            .filled()
            .skip(signs)
            .take(100)
            .map(|(column, title)| (column - signs, title))
            .collect();
        // pandas calls a column without a name `0`. With any other number, this line is an edge.
        titles
            .iter()
            .all(|title| is_word(title.1) || title.1 == "0")
            .then_some(())?;
        let mut take = |test: &dyn Fn(&str) -> bool| {
            let found = titles.iter().position(|title| test(title.1));
            found.map(|at| titles.remove(at))
        };
        let weight = WEIGHTS
            .iter()
            .find_map(|list| take(&|title| has_word(title, list)));
        let action =
            take(&|title| has_word(title, ACTIONS) && times(title).is_empty() || title == "a");
        let [from, to] = ends(&titles)?;
        titles.retain(|title| title.0 != from && title.0 != to);
        let has_weight_title = weight.is_some();
        let weight = weight
            .or_else(|| (titles.len() == 1 && !is_reward(titles[0].1)).then(|| titles.remove(0)))?;

        // A matrix may have states called `start` and `end`, and then they begin its rows.
        let mut below = lines[at + 1..]
            .iter()
            .filter(|line| line.numbers > 0 && !line.is_comment());
        let first = below.clone().next()?;
        let is_title = |cell: &str| is_word(cell) && header.cells().any(|title| title == cell);
        (!below
            .clone()
            .take(100)
            .any(|line| line.words == 0 && is_title(line.first().1)))
        .then_some(())?;
        // A data frame has no title above its index.
        let width = header.width() - signs;
        let shift = usize::from(first.end() == width + 1 && first.cell(0).parse::<usize>().is_ok());
        let columns = Self {
            header: Some(at),
            places: [from, to, weight.0].map(|column| column + shift),
            action: action.map(|title| title.0 + shift),
            others: titles
                .iter()
                .map(|&(column, title)| (column + shift, title.to_owned()))
                .collect(),
            weight_title: weight.1.to_owned(),
            width: width + shift,
        };
        // A caption such as `Chances from state to state` has these words too.
        let fits = if header.spans.is_empty() {
            first.end() <= columns.width
        } else {
            first.end() == columns.width
        };
        // So may the header of a square of numbers, such as `new,used,old`.
        let is_square = below.clone().count() == width && below.all(|line| line.numbers == width);
        let is_matrix =
            is_square && !has_weight_title && !has_word(header.cell(from), "from source");
        (fits && !is_matrix).then_some(columns)
    }

    /// From, to and weight, if the line has them.
    pub(super) fn edge<'a>(&self, line: &'a Line) -> Option<[&'a str; 3]> {
        let margin = if self.header.is_none() {
            line.first().0
        } else {
            0
        };
        let [from, to, weight] = self.places.map(|column| line.cell(margin + column));
        let to = if self.header.is_none() {
            to.trim_end_matches(':')
        } else {
            to
        };
        let is_state = |cell: &str| match self.header {
            Some(_) => !cell.is_empty(),
            None => {
                cell != "=" && is_word(cell)
                    || value(cell).is_some_and(|value| value.fract() == 0.0) && !cell.ends_with('%')
            }
        };
        // Among spaces, a missing cell would move the others into the wrong columns.
        let fits = line.end() <= margin + self.width
            && (line.spans.is_empty() || line.end() == self.width);
        (fits && is_state(from) && is_state(to) && value(weight).is_some() && !line.is_comment())
            .then_some([from, to, weight])
    }

    /// Refuses untitled columns that do have a header, because its titles may give another order.
    pub(super) fn check_titles(&self, lines: &[Line], cut: Cut) -> Result {
        let first = lines
            .iter()
            .position(|line| self.edge(line).is_some())
            .unwrap_or(0);
        let is_header = |line: &&Line| {
            // Three words that stand apart are a caption, unless one of them is the title of a weight.
            let is_near = cut != Cut::Spaces || line.number + 1 == lines[first].number;
            let signs = usize::from(line.cell(0) == "#");
            line.filled().count() == 3 + signs
                && (is_near && !line.is_comment()
                    || line
                        .cells()
                        .any(|title| words(title).len() == 1 && is_weight(title)))
        };
        match lines[..first].iter().rev().take(2).find(is_header) {
            Some(header) => Err(header.refuse(&format!(
                "does not say what each column of this edge list holds; {TITLE_THEM}"
            ))),
            None => Ok(()),
        }
    }
}

/// The columns for from and to: the only two whose titles have a time, the earlier one first.
fn ends(titles: &[(usize, &str)]) -> Option<[usize; 2]> {
    let named = |name: &str| {
        titles
            .iter()
            .find(|title| words(title.1).concat() == name)
            .map(|title| title.0)
    };
    let pairs = [["from", "to"], ["source", "target"]]
        .iter()
        .chain(&GENERATED);
    let exact = pairs
        .into_iter()
        .find_map(|[from, to]| Some([named(from)?, named(to)?]));
    let timed = titles
        .iter()
        .filter_map(|&(column, title)| match times(title)[..] {
            [time] => Some((time, column, title)),
            _ => None,
        });
    let mut timed: Vec<(i8, usize, &str)> = timed.collect();
    // Beside `next_page`, the column `page` holds the present state.
    if let [(_, taken, other)] = timed[..] {
        let is_stem = |title: &&(usize, &str)| {
            title.0 != taken
                && words(title.1)
                    .iter()
                    .all(|word| word == "state" || word == "s" || words(other).contains(word))
        };
        timed.extend(
            titles
                .iter()
                .filter(is_stem)
                .map(|&(column, title)| (0, column, title)),
        );
    }
    timed.sort_unstable();
    exact.or(match timed[..] {
        [from, to] if from.0 < to.0 => Some([from.1, to.1]),
        _ => None,
    })
}
