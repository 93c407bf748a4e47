//! The syntax tree: an expression as it was written.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use crate::BigRational;
use crate::operator::{Again, Function, Operator, Selection};

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) syntax: Syntax,
    /// The operands, which each kind of [`Syntax`] lists.
    pub(crate) parts: Vec<Node>,
    /// Its bytes in the text.
    pub(crate) place: Range<usize>,
    pub(crate) is_in_brackets: bool,
    /// The height of the tree, which bounds the recursion of every later stage.
    pub(super) depth: usize,
}

#[derive(Debug)]
pub(crate) enum Syntax {
    Number(i64),
    /// In lower case.
    Name(String),
    Negate,
    Abs,
    Not,
    /// Two or more operands, folded from the left.
    Fold(Operator),
    /// Each condition followed by its value, and then the value for `else`.
    If,
    /// The value of each name, the result, and the conditions of any `given`.
    Block(Vec<String>),
    /// The number of rolls, and the roll.
    Repeat,
    /// The number of dice.
    Dice(Arc<Die>),
    /// The number of cards.
    Draw(Arc<Die>),
    /// Results that each count as one die.
    Group,
    /// Pools.
    Merge,
    /// A pool, and a number of dice.
    Select(Selection),
    /// A pool, or a total that explodes as if it were one die.
    Again(Again),
    /// The pools, and for `count` the number to compare with.
    Call(Function),
    /// One pool, or two or more results.
    Pick,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Die {
    /// From 1 to this number.
    Numbered(i64),
    Fate,
    /// Runs of faces, with the weight of each face. No weight is zero.
    Listed(Vec<(RangeInclusive<i64>, BigRational)>),
}

impl Die {
    pub(crate) fn runs(&self) -> Vec<(RangeInclusive<i64>, BigRational)> {
        match self {
            &Self::Numbered(sides) => vec![(1..=sides, BigRational::from_integer(1.into()))],
            Self::Fate => vec![(-1..=1, BigRational::from_integer(1.into()))],
            Self::Listed(runs) => runs.clone(),
        }
    }

    /// A face that is listed twice counts twice.
    pub(crate) fn faces(&self) -> usize {
        let length = |(run, _): &(RangeInclusive<i64>, _)| (run.end() - run.start() + 1) as usize;
        match self {
            &Self::Numbered(sides) => sides as usize,
            Self::Fate => 3,
            Self::Listed(runs) => runs.iter().map(length).fold(0, usize::saturating_add),
        }
    }
}

impl Node {
    /// The value of a number as it was written, with its sign.
    pub(crate) fn literal(&self) -> Option<i64> {
        match self.syntax {
            Syntax::Number(number) => Some(number),
            Syntax::Negate => self.parts[0].literal().map(|number| -number),
            _ => None,
        }
    }

    /// Whether it is written as dice. A name can stand for a pool too.
    pub(crate) fn is_pool(&self) -> bool {
        use Syntax::{Again, Dice, Draw, Group, Merge, Select};
        matches!(
            self.syntax,
            Dice(_) | Draw(_) | Group | Merge | Select(_) | Again(_)
        )
    }
}
