//! Random chains, written in every form with blanks, titles and margins, are never read as another.

use oddsmith_markov::format::{Model, ReadOptions};
use oddsmith_markov::{BigRational, ratio};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::matrices::entries;

const NAMES: [[&str; 6]; 5] = [
    ["a", "b", "c", "d", "e", "f"],
    ["A+", "A", "A-", "NA", "start", "end"],
    ["0", "1", "2", "3", "4", "5"],
    ["1", "2", "3", "4", "5", "6"],
    ["Level 1", "Level 2", "bull market", "Café", "a b c", "x"],
];
const TITLES: [&str; 4] = ["", "Weather in Oz\n\n", "Table 2\n\n", "# saved in 2024\n"];

#[derive(Debug)]
struct Case {
    /// Each row sums to 20.
    weights: Vec<Vec<i64>>,
    names: &'static [&'static str],
    title: &'static str,
    notation: usize,
    has_blanks: bool,
    has_margins: bool,
    labels: [bool; 2],
}

fn cases() -> impl Strategy<Value = Case> {
    let cuts = prop::collection::vec(
        prop::collection::vec(prop_oneof![Just(0), Just(20), 0..=20i64], 5),
        2..=6,
    );
    (
        cuts,
        0..NAMES.len(),
        0..TITLES.len(),
        0..5usize,
        any::<[bool; 4]>(),
    )
        .prop_map(|(cuts, names, title, notation, flags)| {
            let row = |cuts: &Vec<i64>, size: usize| {
                let mut cuts = [&cuts[..size - 1], &[0, 20]].concat();
                cuts.sort_unstable();
                cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
            };
            Case {
                weights: cuts.iter().map(|own| row(own, cuts.len())).collect(),
                names: &NAMES[names][..cuts.len()],
                title: TITLES[title],
                notation,
                has_blanks: flags[0],
                has_margins: flags[1],
                labels: [flags[2], flags[3]],
            }
        })
}

impl Case {
    fn number(&self, weight: i64) -> String {
        match self.notation {
            0 => ratio(weight, 20).to_string(),
            1 => (weight as f64 / 20.0).to_string(),
            2 => format!("{:.2}", weight as f64 / 20.0),
            3 => format!("{}%", 5 * weight),
            // Counts, which need a repair.
            _ => weight.to_string(),
        }
    }

    fn plain(&self) -> Vec<Vec<String>> {
        self.weights
            .iter()
            .map(|row| row.iter().map(|&weight| self.number(weight)).collect())
            .collect()
    }

    fn table(&self, has_blanks: bool, [beside, above]: [bool; 2]) -> Vec<Vec<String>> {
        let (mut weights, mut names) = (self.weights.clone(), self.names.to_vec());
        if self.has_margins && beside && above {
            weights.iter_mut().for_each(|row| row.push(20));
            weights.push(
                (0..=names.len())
                    .map(|to| weights.iter().map(|row| row[to]).sum())
                    .collect(),
            );
            names.push("All");
        }
        let cell = |&weight: &i64| {
            if weight == 0 && has_blanks {
                String::new()
            } else {
                self.number(weight)
            }
        };
        let label = |name: &str| beside.then(|| name.to_owned()).into_iter();
        let header = above.then(|| {
            label("")
                .chain(names.iter().map(|&name| name.to_owned()))
                .collect()
        });
        let rows = weights
            .iter()
            .zip(&names)
            .map(|(row, name)| label(name).chain(row.iter().map(cell)).collect());
        header.into_iter().chain(rows).collect()
    }

    fn edges(&self, line: impl Fn(usize, usize, String) -> String) -> Vec<String> {
        let cells = (0..)
            .zip(&self.weights)
            .flat_map(|(from, row)| (0..).zip(row).map(move |(to, &weight)| (from, to, weight)));
        cells
            .filter(|cell| cell.2 > 0)
            .map(|(from, to, weight)| line(from, to, self.number(weight)) + "\n")
            .collect()
    }

    /// Each text, and whether it is so plain that it must not be refused.
    fn texts(&self) -> Vec<(String, bool)> {
        let (size, title, names) = (self.names.len(), self.title, self.names);
        let joined = |rows: &[Vec<String>], [open, between, close]: [&str; 3]| -> String {
            rows.iter()
                .map(|row| format!("{open}{}{close}", row.join(between)))
                .collect()
        };
        let aligned = |rows: &[Vec<String>], columns: &[usize]| -> String {
            let line = |row: &Vec<String>| {
                columns
                    .iter()
                    .map(|&column| format!("{:>13}", row[column]))
                    .collect::<String>()
            };
            rows.iter()
                .map(|row| line(row).trim_end().to_owned() + "\n")
                .collect()
        };
        let (table, full, plain) = (
            self.table(self.has_blanks, self.labels),
            self.table(false, [true; 2]),
            self.plain(),
        );
        let all = |rows: &[Vec<String>]| Vec::from_iter(0..rows[0].len());
        let rest = [&[0], &all(&full)[2..]].concat();
        // Among spaces, only a header shows a column that is blank throughout.
        let is_entered = |to: usize| self.weights.iter().any(|row| row[to] > 0);
        let spaced = self.table(
            self.has_blanks && (self.labels[1] || (0..size).all(is_entered)),
            self.labels,
        );
        let is_labelled = self.labels == [true; 2];
        let (is_chance, has_short_names) = (self.notation < 4, !names[0].contains(' '));

        let named = |between: &str| {
            self.edges(|from, to, chance| [names[from], names[to], &chance].join(between))
                .concat()
        };
        let numbered = |first: usize, choice: &str| {
            self.edges(|from, to, chance| {
                format!("{} {choice}{} {chance}", from + first, to + first)
            })
        };
        let (count, market) = (numbered(0, "").len(), "%%MatrixMarket matrix");
        let by_column: String = (0..size * size)
            .map(|at| plain[at % size][at / size].clone() + "\n")
            .collect();
        let drn: String = (0..size)
            .map(|from| {
                format!("state {from}\n")
                    + &(0..size)
                        .map(|to| format!("{to} : {}\n", plain[from][to]))
                        .collect::<String>()
            })
            .collect();
        vec![
            (
                format!("{title}{}", joined(&table, ["", ",", "\n"])),
                is_labelled,
            ),
            (
                format!(
                    "{title}{}",
                    joined(&table, ["", ";", "\r\n"]).replace('.', ",")
                ),
                is_labelled,
            ),
            (
                format!("{title}{}", joined(&table, ["", "\t", "\n"])),
                is_labelled,
            ),
            (
                format!("{title}{}", joined(&table, ["| ", " | ", " |\n"])),
                is_labelled,
            ),
            (
                format!("{title}{}", aligned(&spaced, &all(&spaced))),
                is_labelled && has_short_names,
            ),
            (
                format!(
                    "{title}{}{}",
                    aligned(&full, &[0, 1]),
                    aligned(&full, &rest)
                ),
                has_short_names,
            ),
            (
                format!(
                    "P =\n Column 1\n{} Columns 2 through {size}\n{}",
                    aligned(&plain, &[0]),
                    aligned(&plain, &all(&plain)[1..])
                ),
                true,
            ),
            (
                format!(
                    "{title}P = np.array([{}])",
                    joined(&plain, ["[", ", ", "],\n"])
                ),
                true,
            ),
            (format!("P = [{}];", joined(&plain, ["", " ", "; "])), true),
            (format!("{title}from,to,p\n{}", named(",")), true),
            (format!("{title}{}", named("\t")), is_chance && count > 2),
            (
                format!(
                    "{market} coordinate real general\n%\n{size} {size} {count}\n{}",
                    numbered(1, "").concat()
                ),
                true,
            ),
            (
                format!("{market} array real general\n{size} {size}\n{by_column}"),
                true,
            ),
            (
                format!("{size} {count}\n{}", numbered(0, "").concat()),
                is_chance,
            ),
            (format!("dtmc\n{}", numbered(0, "").concat()), is_chance),
            (
                format!("@type: DTMC\n@nr_states\n{size}\n@model\n{drn}"),
                true,
            ),
        ]
    }
}

#[test]
fn a_chain_is_read_back_equal_or_refused() {
    let cases_to_run = std::env::var("PROPTEST_CASES").map_or(300, |count| count.parse().unwrap());
    let config = ProptestConfig {
        cases: cases_to_run,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let outcome = TestRunner::new(config).run(&cases(), |case| {
        let chances = |row: &Vec<i64>| row.iter().map(|&weight| ratio(weight, 20)).collect();
        let expected: Vec<Vec<BigRational>> = case.weights.iter().map(chances).collect();
        for (text, must_read) in case.texts() {
            for repair in [case.notation == 4, true] {
                match Model::parse_with(&text, ReadOptions::default().with_repair(repair)) {
                    Ok(model) => prop_assert!(
                        entries(&model) == expected,
                        "\n{}{}",
                        text,
                        model.reading().unwrap()
                    ),
                    Err(error) => prop_assert!(!must_read, "\n{}{}", text, error),
                }
            }
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}
