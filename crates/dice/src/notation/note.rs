//! Notes on notation that other tools read in another way.

use std::fmt;

/// The extra rolls after which `!` stops.
pub(super) const EXPLOSIONS: usize = 9;

/// How a piece of notation with two common meanings was read. It prints as a sentence for the user,
/// which also says how to write the other meaning.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// `d66` or `d666` is one die with that many faces, and not a d6 for each digit.
    OneDie {
        /// How many faces it has.
        faces: usize,
    },
    /// `10d10>=8` compares the sum, and does not count dice.
    SumCompared {
        /// The comparison, without spaces.
        comparison: String,
    },
    /// `!` stops after nine extra rolls.
    ExplosionsStop,
    /// In `explode(3d6,2)` each die explodes, and not their sum.
    EachDieExplodes {
        /// The dice, without spaces.
        pool: String,
    },
    /// `d6!=3` is "not equal", and no explosion.
    Unequal,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OneDie { faces } => {
                let hundreds = if *faces > 99 { "d6*100+" } else { "" };
                write!(
                    f,
                    "d{faces} is read as one die of {faces} faces; for a d6 as each digit, such as tens and units, write {hundreds}d6*10+d6"
                )
            }
            Self::SumCompared { comparison } => write!(
                f,
                "{comparison} compares the sum of the dice; to count the dice for which it holds, write count({comparison})"
            ),
            Self::ExplosionsStop => write!(
                f,
                "a die that explodes (!) does so on its highest face only, and stops after {EXPLOSIONS} extra rolls; for another limit, write it as in explode(d6,20)"
            ),
            Self::EachDieExplodes { pool } => write!(
                f,
                "each die of {pool} explodes by itself; to explode on the highest sum, put the dice in brackets: ({pool})"
            ),
            Self::Unequal => f.write_str(
                "!= is read as `is not`; to compare exploding dice, write it as in d6! == 3",
            ),
        }
    }
}
