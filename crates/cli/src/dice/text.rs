//! The odds of rolls as text for people.

use std::collections::BTreeSet;

use oddsmith::dice::{BigRational, Decimal};
use oddsmith::exact::integer::{BitTest, UBig, public};
use oddsmith_ask::Probability;
use oddsmith_ask::dice::{Column, Pair, RollOdds, RollsAnswer};

use crate::exact::{expectation_cells, fraction};
use crate::table::Table;

/// Characters in the bar of the likeliest total.
const LONGEST_BAR: usize = 24;

static NO_WAYS: UBig = UBig::ZERO;

pub(super) fn answer(answer: &RollsAnswer) -> String {
    let mut paragraphs = match &answer.rolls[..] {
        [roll] => one(roll),
        rolls => several(rolls, &answer.pairs),
    };
    let cut_offs = answer
        .rolls
        .iter()
        .filter_map(|roll| Some((&roll.dice, roll.cut_off.as_ref()?)));
    paragraphs.extend(cut_offs.map(|(dice, cut_off)| {
        format!(
            "The figures for {dice} are not exact: longer explosions, with a probability of {:.1e}, are cut off.",
            Decimal(cut_off)
        )
    }));
    paragraphs.join("\n\n")
}

/// The totals of a roll with their numbers of ways. Percentages need no lowest terms.
struct Ways<'a> {
    totals: Vec<(i64, &'a UBig)>,
    all: UBig,
}

impl<'a> Ways<'a> {
    fn of(roll: &'a RollOdds) -> Self {
        let weights = || roll.odds.outcomes().weights();
        Self {
            totals: weights()
                .filter_map(|(total, ways)| Some((total.known()?, ways)))
                .collect(),
            all: weights().map(|(_, ways)| ways).sum(),
        }
    }

    fn percent(&self, ways: &UBig) -> String {
        let denominator = if ways.is_zero() || *ways == self.all {
            UBig::ONE
        } else {
            self.all.clone()
        };
        let numerator = if *ways == self.all { &UBig::ONE } else { ways };
        Probability::percent(&BigRational::new_raw(
            public(numerator),
            public(&denominator),
        ))
    }

    /// The percentages of exactly, at least and at most each of some ascending totals.
    fn percents(&self, totals: impl IntoIterator<Item = i64>) -> impl Iterator<Item = [String; 3]> {
        let (mut rest, mut below) = (self.totals.iter().peekable(), UBig::ZERO);
        totals.into_iter().map(move |total| {
            let own = rest
                .next_if(|&&(next, _)| next == total)
                .map_or(&NO_WAYS, |&(_, ways)| ways);
            let at_least = &self.all - &below;
            below += own;
            [own, &at_least, &below].map(|ways| self.percent(ways))
        })
    }
}

fn one(roll: &RollOdds) -> Vec<String> {
    let mut words = roll.words.clone() + ".";
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if let Some(probability) = &roll.probability {
        return vec![
            words,
            format!(
                "Probability: {}",
                likelihood(probability, roll.cut_off.is_none())
            ),
        ];
    }
    let ways = Ways::of(roll);
    // Fractions stand beside the percentages as long as the table stays readable.
    let columns = [
        ("exactly", Column::Exactly, 100),
        ("at least", Column::AtLeast, 24),
        ("at most", Column::AtMost, 24),
    ];
    let columns = columns.map(|(name, column, most_bits)| {
        let is_short = roll.cut_off.is_none() && ways.all.bit_len() <= most_bits;
        (name, is_short.then(|| roll.column(column)))
    });
    let mut header = vec!["total"];
    for (name, fractions) in &columns {
        header.push(name);
        header.extend(fractions.as_ref().map(|_| ""));
    }
    let mut table = Table::new(&header).left(header.len());
    let likeliest = ways
        .totals
        .iter()
        .map(|&(_, ways)| ways)
        .max()
        .unwrap_or(&ways.all);
    let percents = ways.percents(ways.totals.iter().map(|&(total, _)| total));
    for (row, (&(total, own), percents)) in ways.totals.iter().zip(percents).enumerate() {
        let mut cells = vec![total.to_string()];
        for (percent, (_, fractions)) in percents.into_iter().zip(&columns) {
            cells.push(percent);
            cells.extend(
                fractions
                    .as_ref()
                    .map(|fractions| fractions[row].1.to_string()),
            );
        }
        let half_blocks = usize::try_from(own * (2 * LONGEST_BAR) / likeliest).unwrap_or_default();
        cells.push("█".repeat(half_blocks.div_ceil(2)));
        table.row(cells);
    }
    let row = |name: &str, value: &BigRational| {
        let cells = expectation_cells(&value.clone().into()).into_iter();
        [name.to_owned()]
            .into_iter()
            .chain(cells.take(if roll.cut_off.is_some() { 1 } else { 2 }))
    };
    let mut moments = Table::new(row("mean", &roll.mean)).left(2);
    moments.row(row("variance", &roll.variance));
    let mut paragraphs = vec![words, table.to_string(), moments.to_string()];
    if roll.cut_off.is_none() && columns.iter().any(|(_, fractions)| fractions.is_none()) {
        paragraphs.push("--json gives every probability as a fraction.".to_owned());
    }
    paragraphs
}

/// A percentage, with the fraction if that is exact.
fn likelihood(probability: &BigRational, is_exact: bool) -> String {
    let percent = Probability::percent(probability);
    match fraction(probability) {
        _ if !is_exact => percent,
        long if long.starts_with('(') => format!("{percent} {long}"),
        fraction => format!("{percent} ({fraction})"),
    }
}

/// The letter by which the tables and the plot know a roll.
pub(super) fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

fn several(rolls: &[RollOdds], pairs: &[Pair]) -> Vec<String> {
    let mut legend = Table::new(["", "roll", "meaning"]).left(1).left(2);
    for (index, roll) in rolls.iter().enumerate() {
        legend.row([&letter(index).to_string(), &roll.dice, &roll.words]);
    }
    let mut paragraphs = vec![legend.to_string()];
    let numbers: Vec<_> = rolls
        .iter()
        .enumerate()
        .filter(|(_, roll)| roll.probability.is_none())
        .collect();
    if !numbers.is_empty() {
        paragraphs.push(side_by_side(&numbers).to_string());
    }
    let questions = rolls.iter().enumerate().filter_map(|(index, roll)| {
        let likelihood = likelihood(roll.probability.as_ref()?, roll.cut_off.is_none());
        Some(format!("Probability of {}: {likelihood}", letter(index)))
    });
    paragraphs.extend(questions.reduce(|all, line| all + "\n" + &line));
    let mut table = Table::new(["", "first higher", "equal", "second higher"]);
    for pair in pairs {
        let cells = [&pair.higher, &pair.equal, &pair.lower]
            .map(|chance| likelihood(chance, pair.exact && chance.denom().bits() <= 32));
        table.row(
            [format!(
                "{} against {}",
                letter(pair.first),
                letter(pair.second)
            )]
            .into_iter()
            .chain(cells),
        );
    }
    paragraphs.push(table.to_string());
    paragraphs
}

fn side_by_side(rolls: &[(usize, &RollOdds)]) -> Table {
    let ways: Vec<Ways<'_>> = rolls.iter().map(|(_, roll)| Ways::of(roll)).collect();
    let totals: BTreeSet<i64> = ways
        .iter()
        .flat_map(|ways| &ways.totals)
        .map(|&(total, _)| total)
        .collect();
    let names = |kind: &'static str| {
        rolls
            .iter()
            .map(move |&(index, _)| format!("{} {kind}", letter(index)))
    };
    let mut table = Table::new(
        ["total".to_owned()]
            .into_iter()
            .chain(names("exactly"))
            .chain(names("at least")),
    );
    let mut columns: Vec<_> = ways
        .iter()
        .map(|ways| ways.percents(totals.iter().copied()))
        .collect();
    for total in &totals {
        let cells = columns.iter_mut().filter_map(Iterator::next);
        let (exactly, at_least): (Vec<_>, Vec<_>) = cells
            .map(|[exactly, at_least, _]| (exactly, at_least))
            .unzip();
        table.row([vec![total.to_string()], exactly, at_least].concat());
    }
    let rounded = |value: &BigRational| expectation_cells(&value.clone().into())[0].clone();
    table.row(
        ["mean".to_owned()]
            .into_iter()
            .chain(rolls.iter().map(|(_, roll)| rounded(&roll.mean))),
    );
    table.row(
        ["variance".to_owned()]
            .into_iter()
            .chain(rolls.iter().map(|(_, roll)| rounded(&roll.variance))),
    );
    table
}
