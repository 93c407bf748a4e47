//! Random expressions against a list of all their rolls, which shares no code with the crate.

use std::rc::Rc;

use oddsmith_dice::{Dice, DiceError, Distribution, Expression, Total};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// A number is a list of one value, and a pool lists its dice from the highest. `None` stands for
/// the rolls that exploded more often than is listed here.
type Rolls = Distribution<Option<Vec<i64>>>;

/// The rolls of a text, for the values of the names in scope.
type Meaning = Rc<dyn Fn(&[Vec<i64>]) -> Rolls>;

type Relation = (&'static str, fn(&i64, &i64) -> bool);

const RELATIONS: [Relation; 6] = [
    ("<", i64::lt),
    ("<=", i64::le),
    ("==", i64::eq),
    ("≠", i64::ne),
    (">=", i64::ge),
    (">", i64::gt),
];

#[derive(Clone)]
struct Part(String, Meaning);

fn certain(mut dice: Vec<i64>) -> Rolls {
    dice.sort_unstable_by(|a, b| b.cmp(a));
    Distribution::certain(Some(dice))
}

fn then(rolls: &Rolls, next: impl Fn(&[i64]) -> Rolls) -> Rolls {
    rolls.and_then(|roll| {
        roll.as_ref()
            .map_or(Distribution::certain(None), |roll| next(roll))
    })
}

fn together(pools: impl IntoIterator<Item = Rolls>) -> Rolls {
    let both = |all: Rolls, pool: Rolls| then(&all, |a| then(&pool, |b| certain([a, b].concat())));
    pools.into_iter().fold(certain(Vec::new()), both)
}

fn sum(dice: &[i64]) -> i64 {
    dice.iter().sum()
}

fn drawn(deck: &[i64], count: usize) -> Rolls {
    if count == 0 {
        return certain(Vec::new());
    }
    Distribution::uniform(0..deck.len())
        .unwrap()
        .and_then(|&index| {
            let rest = [&deck[..index], &deck[index + 1..]].concat();
            together([certain(vec![deck[index]]), drawn(&rest, count - 1)])
        })
}

/// A die that shows `face`, with the dice that its explosions add. It `stops` or is lost at the end.
fn exploded(face: i64, die: &Rolls, from: i64, depth: usize, stops: bool) -> Rolls {
    match depth {
        _ if face < from => certain(vec![face]),
        0 if stops => certain(vec![face]),
        0 => Distribution::certain(None),
        _ => together([
            certain(vec![face]),
            then(die, |next| exploded(next[0], die, from, depth - 1, stops)),
        ]),
    }
}

struct Author {
    rng: TestRng,
    /// Whether each name in scope is a pool.
    scope: Vec<bool>,
    /// How many more explosions without a limit may be written.
    explosions: usize,
}

impl Author {
    fn below(&mut self, end: usize) -> usize {
        self.rng.next_u32() as usize % end
    }

    fn name(&mut self, needs_pool: bool) -> Option<Part> {
        let names: Vec<_> = (0..self.scope.len())
            .filter(|&name| self.scope[name] || !needs_pool)
            .collect();
        let name = *names.get(self.below(names.len().max(1)))?;
        Some(Part(
            format!("x{name}"),
            Rc::new(move |names| certain(names[name].clone())),
        ))
    }

    /// A function of two independent parts.
    fn of(
        text: String,
        a: Part,
        b: Part,
        f: impl Fn(&[i64], &[i64]) -> Vec<i64> + 'static,
    ) -> Part {
        Part(
            text,
            Rc::new(move |names| {
                let second = b.1(names);
                then(&a.1(names), |a| then(&second, |b| certain(f(a, b))))
            }),
        )
    }

    fn constant(value: i64) -> Part {
        Part(value.to_string(), Rc::new(move |_| certain(vec![value])))
    }

    fn dice(&mut self, depth: usize) -> Part {
        let dice: [(&str, &[i64]); 6] = [
            ("d2", &[1, 2]),
            ("d3", &[1, 2, 3]),
            ("d4", &[1, 2, 3, 4]),
            ("dF", &[-1, 0, 1]),
            ("{-2,1:2,3}", &[-2, 1, 1, 3]),
            ("{0:2,1..2,50}", &[0, 0, 1, 2, 50]),
        ];
        let (die_text, faces) = dice[self.below(dice.len())];
        let die: Rolls = Distribution::uniform(faces.iter().map(|&face| Some(vec![face]))).unwrap();
        let (count, fresh) = (self.count(depth, 3), die.clone());
        let mut pool = Part(
            format!("({}){die_text}", count.0),
            Rc::new(move |names| {
                then(&count.1(names), |count| {
                    together(vec![fresh.clone(); count[0] as usize])
                })
            }),
        );
        if self.below(5) == 0 {
            pool = self.selected(pool);
        }
        let (lowest, highest) = (faces[0], faces[faces.len() - 1]);
        let from = if faces.len() > 3 && self.below(3) == 0 {
            faces[faces.len() - 2]
        } else {
            highest
        };
        let (kind, Part(text, rolls)) = (self.below(9), pool.clone());
        let text = match kind {
            0 => format!("{text}r{lowest}"),
            1 => format!("{text}ro{lowest}ro{highest}"),
            2 => format!("explode({text},2)"),
            3 | 4 if self.explosions > 0 => {
                format!("pool({text}{}>={from})", if kind == 3 { "!" } else { "!!" })
            }
            _ => return pool,
        };
        self.explosions -= usize::from(kind > 2);
        let total = |rolls: Rolls| then(&rolls, |dice| certain(vec![sum(dice)]));
        let again = move |face: i64| match kind {
            0 if face == lowest => die.given(|face| *face != Some(vec![lowest])).unwrap(),
            1 if face == lowest || face == highest => die.clone(),
            2 => total(exploded(face, &die, highest, 2, true)),
            3 => exploded(face, &die, from, 3, false),
            4 => total(exploded(face, &die, from, 3, false)),
            _ => certain(vec![face]),
        };
        Part(
            text,
            Rc::new(move |names| {
                then(&rolls(names), |dice| {
                    together(dice.iter().map(|&face| again(face)))
                })
            }),
        )
    }

    /// A number from 0 to `most`.
    fn count(&mut self, depth: usize, most: i64) -> Part {
        if depth == 0 || self.below(4) > 0 {
            return Self::constant(1 + self.below(most as usize) as i64);
        }
        let number = self.number(depth - 1);
        let text = format!("min(abs({}),{most})", number.0);
        Self::of(text, number, Self::constant(0), move |a, _| {
            vec![sum(a).abs().min(most)]
        })
    }

    fn selected(&mut self, pool: Part) -> Part {
        let (symbol, number) = (["kh", "kl", "dh", "dl"][self.below(4)], 1 + self.below(2));
        let text = format!("pool({}){symbol}{number}", pool.0);
        Self::of(text, pool, Self::constant(0), move |dice, _| {
            let (few, others) = (number.min(dice.len()), dice.len().saturating_sub(number));
            match symbol {
                "kh" => dice[..few].to_vec(),
                "kl" => dice[others..].to_vec(),
                "dh" => dice[few..].to_vec(),
                _ => dice[..others].to_vec(),
            }
        })
    }

    fn pool(&mut self, depth: usize) -> Part {
        if let (Some(name), 0..3) = (self.name(true), self.below(5)) {
            return name;
        }
        match self.below(if depth == 0 { 3 } else { 9 }) {
            0 => {
                let count = self.count(depth, 4);
                let (text, deck) = [
                    ("{1..3:2}", &[1, 1, 2, 2, 3, 3][..]),
                    ("{-1,0:3,2}", &[-1, 0, 0, 0, 2]),
                ][self.below(2)];
                Part(
                    format!("draw({},{text})", count.0),
                    Rc::new(move |names| then(&count.1(names), |n| drawn(deck, n[0] as usize))),
                )
            }
            3 => {
                let (a, b) = (self.pool(depth - 1), self.pool(depth - 1));
                Self::of(format!("pool({},{})", a.0, b.0), a, b, |a, b| {
                    [a, b].concat()
                })
            }
            4 => {
                let (a, b) = (self.number(depth - 1), self.number(depth - 1));
                Self::of(format!("{{({}),{}}}", a.0, b.0), a, b, |a, b| {
                    vec![sum(a), sum(b)]
                })
            }
            5 | 6 => {
                let pool = self.pool(depth - 1);
                self.selected(pool)
            }
            7 => {
                let (pool, count) = (self.pool(depth - 1), self.count(depth, 2));
                let text = format!("lowest({},{})", pool.0, count.0);
                Self::of(text, pool, count, |dice, n| {
                    dice[dice.len().saturating_sub(n[0] as usize)..].to_vec()
                })
            }
            _ => self.dice(depth),
        }
    }

    fn query(&mut self, depth: usize) -> Part {
        let (pool, none) = (self.pool(depth), Self::constant(0));
        let sets = |dice: &[i64]| {
            dice.chunk_by(i64::eq)
                .map(|set| set.len() as i64)
                .collect::<Vec<_>>()
        };
        match self.below(7) {
            0 => Self::of(
                format!("matches({})", pool.0),
                pool,
                none,
                move |dice, _| vec![sets(dice).into_iter().max().unwrap_or(0)],
            ),
            1 => Self::of(
                format!("distinct({})", pool.0),
                pool,
                none,
                move |dice, _| vec![sets(dice).len() as i64],
            ),
            2 => Self::of(format!("straight({})", pool.0), pool, none, |dice, _| {
                let run =
                    |&first: &i64| (first..).take_while(|face| dice.contains(face)).count() as i64;
                vec![dice.iter().map(run).max().unwrap_or(0)]
            }),
            3 => {
                let other = self.pool(depth);
                let wins = |a: &[i64], b: &[i64]| {
                    vec![a.iter().zip(b).filter(|(a, b)| a > b).count() as i64]
                };
                Self::of(format!("beats({},{})", pool.0, other.0), pool, other, wins)
            }
            4 => Self::of(format!("({})", pool.0), pool, none, |dice, _| {
                vec![sum(dice)]
            }),
            _ => {
                let (symbol, holds) = RELATIONS[self.below(6)];
                let constant = Self::constant(self.below(4) as i64);
                let number = self
                    .name(false)
                    .filter(|_| self.below(3) == 0)
                    .unwrap_or(constant);
                let count = move |dice: &[i64], n: &[i64]| {
                    vec![dice.iter().filter(|face| holds(face, &sum(n))).count() as i64]
                };
                Self::of(
                    format!("count({} {symbol} {})", pool.0, number.0),
                    pool,
                    number,
                    count,
                )
            }
        }
    }

    /// One or two names, a result, and sometimes a condition that can always hold.
    fn block(&mut self, depth: usize) -> Part {
        let (outer, has_condition) = (self.scope.len(), self.below(4) == 0 && self.explosions == 0);
        let mut values = Vec::new();
        for _ in 0..1 + self.below(2) {
            let is_pool = self.below(3) > 0;
            values.push(if is_pool {
                self.pool(depth - 1)
            } else {
                self.number(depth - 1)
            });
            self.scope.push(is_pool);
        }
        let (body, mut condition) = (self.operation(depth), Self::constant(1));
        let lets: String = (outer..)
            .zip(&values)
            .map(|(name, value)| format!("let x{name} = {}; ", value.0))
            .collect();
        let mut text = format!("({lets}{})", body.0);
        if has_condition {
            let (test, coin) = (
                self.number(depth - 1),
                Rc::new(|_: &[Vec<i64>]| drawn(&[0, 1], 1)),
            );
            text = format!("({lets}{} given {} > 1 or d2 == 1)", body.0, test.0);
            condition = Self::of(String::new(), test, Part(String::new(), coin), |a, b| {
                vec![(sum(a) > 1 || b[0] == 1).into()]
            });
        }
        self.scope.truncate(outer);
        let outcome = Self::of(String::new(), body, condition, |a, holds| {
            vec![sum(a); holds[0] as usize]
        });
        fn bound(values: &[Part], names: &[Vec<i64>], body: &Meaning) -> Rolls {
            match values {
                [] => body(names),
                [first, rest @ ..] => then(&first.1(names), |value| {
                    bound(rest, &[names, &[value.to_vec()]].concat(), body)
                }),
            }
        }
        Part(
            text,
            Rc::new(move |names| {
                bound(&values, names, &outcome.1)
                    .given(|roll| *roll != Some(Vec::new()))
                    .unwrap()
            }),
        )
    }

    fn operation(&mut self, depth: usize) -> Part {
        let (a, b) = (self.number(depth - 1), self.number(depth - 1));
        let (symbol, holds) = RELATIONS[self.below(6)];
        type Operation = (&'static str, fn(i64, i64) -> i64);
        let operations: [Operation; 9] = [
            ("(A+B)", |a, b| a + b),
            ("(A+B+1)", |a, b| a + b + 1),
            ("(A-B)", |a, b| a - b),
            ("(A*min(B,3))", |a, b| a * b.min(3)),
            ("max(A,B)", i64::max),
            ("floor(A/(abs(B)+1))", |a, b| a.div_euclid(b.abs() + 1)),
            ("ceil(A/-(abs(B)+1))", |a, b| -a.div_euclid(b.abs() + 1)),
            ("(A and B)", |a, b| (a != 0 && b != 0).into()),
            ("(not A or B)", |a, b| (a == 0 || b != 0).into()),
        ];
        match operations.get(self.below(12)) {
            Some(&(form, f)) => Self::of(
                form.replace('A', &a.0).replace('B', &b.0),
                a,
                b,
                move |a, b| vec![f(sum(a), sum(b))],
            ),
            None => Self::of(format!("({} {symbol} {})", a.0, b.0), a, b, move |a, b| {
                vec![holds(&sum(a), &sum(b)).into()]
            }),
        }
    }

    fn number(&mut self, depth: usize) -> Part {
        match self.below(if depth == 0 { 5 } else { 13 }) {
            0 => Self::constant(self.below(4) as i64),
            1 | 2 => match self.name(false) {
                Some(name) => Self::of(
                    format!("({}+0)", name.0),
                    name,
                    Self::constant(0),
                    |a, _| vec![sum(a)],
                ),
                None => self.query(0),
            },
            3..6 => self.query(depth.saturating_sub(1)),
            6 | 7 => self.operation(depth),
            8 => {
                let [test, yes, no] = [(); 3].map(|()| self.number(depth - 1));
                let text = format!("(if {} > 1 then {} else {})", test.0, yes.0, no.0);
                Part(
                    text,
                    Rc::new(move |names| {
                        then(&test.1(names), |test| {
                            if sum(test) > 1 {
                                yes.1(names)
                            } else {
                                no.1(names)
                            }
                        })
                    }),
                )
            }
            9 => {
                let (count, roll) = (self.count(depth, 2), self.number(depth - 1));
                Part(
                    format!("repeat({},{})", count.0, roll.0),
                    Rc::new(move |names| {
                        let rolls = then(&count.1(names), |count| {
                            together(vec![roll.1(names); count[0] as usize])
                        });
                        then(&rolls, |rolls| certain(vec![sum(rolls)]))
                    }),
                )
            }
            _ => self.block(depth),
        }
    }
}

/// Checks random expressions with this many endless explosions, and returns how many were answered.
fn compare(cases: usize, explosions: usize, seed: u8) -> usize {
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let (mut author, mut answered) = (
        Author {
            rng,
            scope: Vec::new(),
            explosions,
        },
        0,
    );
    for _ in 0..cases {
        let Part(text, rolls) = loop {
            author.explosions = explosions;
            let (depth, starts_with_names) = (1 + author.below(3), author.below(2) == 0);
            let part = if starts_with_names {
                author.block(depth)
            } else {
                author.number(depth)
            };
            // Longer ones can have too many rolls to list.
            if part.0.len() < 170 && author.explosions == 0 {
                break part;
            }
        };
        let odds = match text
            .parse::<Expression>()
            .and_then(|expression| expression.odds())
        {
            Err(error)
                if matches!(
                    error.cause(),
                    DiceError::BadKeep { .. } | DiceError::BadDrop { .. }
                ) =>
            {
                continue;
            }
            Err(error) if explosions > 0 && matches!(error.cause(), DiceError::TooLarge { .. }) => {
                continue;
            }
            odds => odds.unwrap_or_else(|error| panic!("{text}: {error}")),
        };
        let listed = rolls(&[]).map(|roll| {
            roll.as_ref()
                .map_or(Total::CutOff, |dice| Total::Known(sum(dice)))
        });
        if explosions == 0 {
            assert_eq!(odds.outcomes(), &listed, "{text}");
            let dice: Dice = text
                .parse()
                .unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(dice.totals(), Some(odds.known()), "{text}");
            if let Some(doubles) = dice.doubles().ok().filter(|_| dice.count() < 5) {
                assert_eq!(
                    &doubles.map(|(roll, _)| roll.clone()),
                    dice.rolls(),
                    "{text}"
                );
            }
        } else {
            // What is listed here are lower bounds, which the answer must reach with its cut-off.
            let short = listed.iter().filter(|(total, _)| **total != Total::CutOff);
            let short = short.map(|(total, chance)| {
                (chance - odds.outcomes().chance_of(total)).max(Default::default())
            });
            assert!(
                short.sum::<oddsmith_dice::BigRational>() <= odds.cut_off().unwrap_or_default(),
                "{text}"
            );
        }
        answered += 1;
    }
    answered
}

#[test]
fn every_roll_listed_gives_the_same_odds() {
    assert!(compare(400, 0, 1) > 300);
}

#[test]
fn explosions_listed_to_some_depth_bound_the_odds() {
    assert!(compare(50, 1, 2) > 30);
}

#[test]
#[ignore = "slow"]
fn many_more_expressions_agree() {
    assert!(compare(10_000, 0, 3) > 7500);
    assert!(compare(1000, 1, 4) > 650);
}
