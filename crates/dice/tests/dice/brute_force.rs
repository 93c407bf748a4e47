//! Random expressions against a list of all their rolls, which shares no code with the crate.

use oddsmith_dice::{Dice, Distribution};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::totals;

type Die = Distribution<i64>;
type Relation = (&'static str, fn(&i64, &i64) -> bool);
type Operator = (&'static str, fn(i64, i64) -> i64);

const RELATIONS: &[Relation] = &[
    ("<", i64::lt),
    ("<=", i64::le),
    ("==", i64::eq),
    ("≠", i64::ne),
    (">=", i64::ge),
    (">", i64::gt),
];

const OPERATORS: &[Operator] = &[
    ("(A)+(B)", |a, b| a + b),
    ("(A)-(B)", |a, b| a - b),
    ("(A)*-(B)", |a, b| a * -b),
    ("max(A,B)", i64::max),
    ("min(A,B)", i64::min),
    ("(A)>(B)", |a, b| (a > b).into()),
    ("(A)!=(B)", |a, b| (a != b).into()),
];

#[derive(Debug, Clone)]
enum Modifier {
    Keep(&'static str, usize),
    Reroll(Relation, i64),
    RerollOnce(Relation, i64),
    Explode(usize),
}

/// A pool with every sequence of faces that it can show.
struct Pool {
    text: String,
    die: Die,
    rolls: Distribution<Vec<i64>>,
}

/// Every sequence in which each of `faces` is replaced by a draw of its own.
fn replaced(faces: &[i64], draw: &dyn Fn(i64) -> Die) -> Distribution<Vec<i64>> {
    faces
        .iter()
        .fold(Distribution::certain(vec![]), |rolls, &face| {
            rolls.and_then(|roll| draw(face).map(|&new| [&roll[..], &[new]].concat()))
        })
}

fn explode(die: &Die, face: i64, times: usize) -> Die {
    if times == 0 || die.outcomes().any(|&other| other > face) {
        return Distribution::certain(face);
    }
    die.and_then(|&next| explode(die, next, times - 1))
        .map(|rest| face + rest)
}

impl Pool {
    fn redrawn(&self, text: String, draw: &dyn Fn(i64) -> Die) -> Self {
        let die = self.die.and_then(|&face| draw(face));
        Self {
            text,
            die,
            rolls: self.rolls.and_then(|roll| replaced(roll, draw)),
        }
    }

    /// A modifier that the notation would refuse changes nothing.
    fn modified(self, modifier: Modifier) -> Self {
        let text = &self.text;
        let if_holds = |holds: bool, new: &Die, face| {
            if holds {
                new.clone()
            } else {
                Distribution::certain(face)
            }
        };
        match modifier {
            Modifier::Keep(symbol, number) => {
                let dice = self.rolls.outcomes().next().unwrap().len();
                let ranks = match symbol {
                    _ if number >= dice => return self,
                    "k" | "kh" => dice - number..dice,
                    "kl" => 0..number,
                    "d" | "dl" => number..dice,
                    _ => 0..dice - number,
                };
                let rolls = self.rolls.map(|roll| {
                    let mut roll = roll.clone();
                    roll.sort_unstable();
                    roll[ranks.clone()].to_vec()
                });
                Self {
                    text: format!("{text}{symbol}{number}"),
                    rolls,
                    die: self.die,
                }
            }
            Modifier::Reroll((symbol, holds), number) => {
                match self.die.given(|face| !holds(face, &number)) {
                    None => self,
                    Some(others) => self.redrawn(format!("{text}r{symbol}{number}"), &|face| {
                        if_holds(holds(&face, &number), &others, face)
                    }),
                }
            }
            Modifier::RerollOnce((symbol, holds), number) => self
                .redrawn(format!("{text}ro{symbol}{number}"), &|face| {
                    if_holds(holds(&face, &number), &self.die, face)
                }),
            Modifier::Explode(_) if self.die.outcomes().len() > 4 => self,
            Modifier::Explode(times) => self.redrawn(format!("explode({text},{times})"), &|face| {
                explode(&self.die, face, times)
            }),
        }
    }
}

fn pool() -> impl Strategy<Value = (String, Die)> {
    let die = prop_oneof![
        (1..=4i64).prop_map(|sides| (format!("d{sides}"), (1..=sides).collect())),
        Just(("dF".to_owned(), vec![-1, 0, 1])),
        vec(-3..9i64, 1..5).prop_map(|faces| (
            format!("{faces:?}").replace('[', "{").replace(']', "}"),
            faces
        )),
    ];
    let modifier = prop_oneof![
        3 => (select(&["k", "kh", "kl", "d", "dl", "dh"][..]), 1..4usize).prop_map(|(symbol, n)| Modifier::Keep(symbol, n)),
        1 => (select(RELATIONS), -1..4i64).prop_map(|(relation, n)| Modifier::Reroll(relation, n)),
        1 => (select(RELATIONS), -1..4i64).prop_map(|(relation, n)| Modifier::RerollOnce(relation, n)),
        1 => (0..3usize).prop_map(Modifier::Explode),
    ];
    let counted = proptest::option::weighted(0.3, (select(RELATIONS), -1..5i64));
    (1..=4usize, die, vec(modifier, 0..4), counted).prop_map(
        |(count, (name, faces), modifiers, counted)| {
            let die = Distribution::uniform(faces).unwrap();
            let rolls = replaced(&vec![0; count], &|_| die.clone());
            let plain = Pool {
                text: format!("{count}{name}"),
                die,
                rolls,
            };
            let Pool { text, rolls, .. } = modifiers.into_iter().fold(plain, Pool::modified);
            match counted {
                None => (text, rolls.map(|roll| roll.iter().sum())),
                Some(((symbol, holds), number)) => (
                    format!("count({text}{symbol}{number})"),
                    rolls
                        .map(|roll| roll.iter().filter(|face| holds(face, &number)).count() as i64),
                ),
            }
        },
    )
}

fn expression() -> impl Strategy<Value = (String, Die)> {
    let constant = (0..4i64).prop_map(|n| (n.to_string(), Distribution::certain(n)));
    prop_oneof![5 => pool(), 1 => constant].prop_recursive(2, 4, 2, |part| {
        (part.clone(), select(OPERATORS), part).prop_map(
            |((a, first), (form, apply), (b, second))| {
                let totals = first.and_then(|&a| second.map(|&b| apply(a, b)));
                (form.replace('A', &a).replace('B', &b), totals)
            },
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_expression_counts_all_its_rolls((text, expected) in expression()) {
        let found = totals(&text);
        prop_assert!(found.outcomes().is_sorted());
        prop_assert_eq!(&found, &expected);
        prop_assert_eq!(text.parse::<Dice>().unwrap().totals(), Some(expected));
    }
}
