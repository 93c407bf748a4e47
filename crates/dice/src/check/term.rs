//! A checked expression: its names are numbered, and each part is known to be a number or a pool.

use std::ops::Range;
use std::sync::Arc;

use crate::notation::tree::Die;
use crate::operator::{Again, Function, Operator, Selection};

/// The number of a name or a parameter.
pub(crate) type Slot = usize;

#[derive(Debug, Clone)]
pub(crate) struct Term {
    pub(crate) form: Form,
    /// The operands, which each [`Form`] lists.
    pub(crate) parts: Vec<Term>,
    /// Its bytes in the text.
    pub(crate) place: Range<usize>,
    /// The names that it uses and does not bind itself, in ascending order.
    pub(crate) uses: Vec<Slot>,
    /// Whether it rolls dice of its own, beyond those that names stand for.
    pub(crate) rolls: bool,
    /// Whether it has a `pick` in it.
    pub(crate) picks: bool,
    /// Whether it is only arithmetic and conditions on numbers and names.
    pub(crate) is_arithmetic: bool,
    pub(super) depth: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Form {
    // Numbers.
    Number(i64),
    Name(Slot),
    /// One roll of a die.
    Die(Arc<Die>),
    Negate,
    Abs,
    /// Two or more operands, folded from the left.
    Fold(Operator),
    /// Each condition, which is 0 or 1, followed by its value; and then the value for `else`.
    If,
    /// The pools, and for `count` the number to compare with.
    Query(Function),
    /// A number, and the body that knows it by this name.
    Let(Slot),
    /// A value for each of the `pools`, a query on them for each of the `results`, and the body,
    /// which uses only the results. All queries are answered in one pass.
    Joint {
        pools: Vec<Slot>,
        results: Vec<Slot>,
    },
    /// A pool, and a body that is evaluated for each set of faces that the pool can show.
    Hand(Slot),
    /// A condition and a value. Rolls for which the condition fails are rejected.
    Require,
    /// The bindings around a `Require`. Their rejected rolls are left out of the distribution.
    Given,
    /// Two or more results for the player to choose from.
    Pick,
    /// A pool from which the player chooses one die.
    PickDie,

    // Pools.
    Named(Slot),
    /// A number of dice, and the number that each of them rolls.
    Dice,
    /// A number of cards.
    Draw(Arc<Die>),
    /// Pools.
    Merge,
    /// A pool, and a number of dice.
    Select(Selection),
    /// A pool.
    Again(Again),
}

impl Form {
    /// The names that this form binds.
    pub(crate) fn binds(&self) -> Vec<Slot> {
        match self {
            Self::Let(slot) | Self::Hand(slot) => vec![*slot],
            Self::Joint { pools, results } => [&pools[..], results].concat(),
            _ => Vec::new(),
        }
    }

    /// Whether the operand at `index` may be rolled several times for one roll of the whole.
    pub(crate) fn repeats(&self, index: usize) -> bool {
        matches!((self, index), (Self::Dice, 1) | (Self::Given, _))
    }
}

impl Term {
    pub(crate) fn new(form: Form, parts: Vec<Term>, place: &Range<usize>) -> Self {
        use Form::{Abs, Die, Draw, Fold, If, Name, Named, Negate, Number, Pick, PickDie};
        let mut uses: Vec<Slot> = parts.iter().flat_map(|part| &part.uses).copied().collect();
        if let Name(slot) | Named(slot) = form {
            uses.push(slot);
        }
        uses.sort_unstable();
        uses.dedup();
        let bound = form.binds();
        uses.retain(|slot| !bound.contains(slot));
        let any = |has: fn(&Term) -> bool| parts.iter().any(has);
        Self {
            uses,
            rolls: matches!(form, Die(_) | Draw(_) | Form::Again(_)) || any(|part| part.rolls),
            picks: matches!(form, Pick | PickDie) || any(|part| part.picks),
            is_arithmetic: matches!(form, Number(_) | Name(_) | Negate | Abs | Fold(_) | If)
                && !any(|part| !part.is_arithmetic),
            depth: 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0),
            place: place.clone(),
            form,
            parts,
        }
    }

    pub(crate) fn leaf(form: Form, place: &Range<usize>) -> Self {
        Self::new(form, Vec::new(), place)
    }

    pub(crate) fn is_pool(&self) -> bool {
        use Form::{Again, Dice, Draw, Merge, Named, Select};
        matches!(
            self.form,
            Named(_) | Dice | Draw(_) | Merge | Select(_) | Again(_)
        )
    }

    pub(crate) fn mentions(&self, slot: Slot) -> bool {
        self.uses.binary_search(&slot).is_ok()
    }

    /// Whether both are written alike, wherever they stand in the text.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.form == other.form
            && self.parts.len() == other.parts.len()
            && self
                .parts
                .iter()
                .zip(&other.parts)
                .all(|(a, b)| a.is_like(b))
    }
}
