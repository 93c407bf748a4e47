//! Tables of perfect play for small boards, solved when a review needs them.

use oddsmith::engine::{Rules, Size};
use oddsmith::players::{Recipe, Reviewer};
use oddsmith::solve::{Goal, Problem, Solver, Table};

use crate::context::Context;
use crate::error::{Error, Result};

/// Whether the solve is too short to be worth asking for.
pub(crate) fn is_quick(size: Size) -> bool {
    size.cells().len() <= 8
}

/// The table of the best mean score.
pub(crate) fn table(rules: Rules, context: &Context) -> Result<Table> {
    let problem = Problem::game(rules, Goal::Score).map_err(Error::input)?;
    (Solver::new().with_simd(context.simd).table(&problem)).map_err(Error::input)
}

/// Judges by the `perfect` table if there is one, and else by the player's own.
pub(crate) fn reviewer<'a>(recipe: &'a Recipe, perfect: Option<&'a Table>) -> Reviewer<'a> {
    match perfect {
        Some(table) => Reviewer::new()
            .with_four(recipe.rules().four())
            .with_table(table),
        None => recipe.reviewer(),
    }
}
