//! Questions about a walk that goes on past its targets, under a fixed policy.

use oddsmith::markov::format::Model;
use oddsmith::ring::{BigRational, Policy, PolicyName, Position, Walk};
use serde::{Deserialize, Serialize};

use super::rules::{Assumptions, Rules, with_fixed_policy};
use crate::{Context, Error, Question, Result, as_text};

/// The most states of a matrix that is listed with its zeros.
const MAX_DENSE: usize = 2_500;

/// Asks for the transition matrix. The default policy is `nearest`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Matrix {
    /// The board and the player, without a start.
    #[serde(flatten)]
    pub rules: Rules,
    /// Whether to give the content of a DRN file, in place of rows.
    pub drn: bool,
}

/// The answer to [`Matrix`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatrixAnswer {
    /// The player's possible positions between turns. The cells come first, in order.
    #[serde(serialize_with = "as_text::list")]
    pub states: Vec<Position>,
    /// The transitions among them.
    #[serde(flatten)]
    pub form: MatrixForm,
    /// What the answer assumes.
    #[serde(flatten)]
    pub assumptions: Assumptions,
}

/// The transitions of a walk.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MatrixForm {
    /// The probability of a turn from each state to each state.
    #[serde(serialize_with = "as_text::table")]
    Rows(Vec<Vec<BigRational>>),
    /// The content of a DRN file.
    Drn(String),
}

impl Question for Matrix {
    type Answer = MatrixAnswer;

    fn answer(&self, context: &Context) -> Result<MatrixAnswer> {
        self.rules.refuse_start()?;
        let walk = with_fixed_policy(self.rules.walk(None, context)?)?;
        let chain = walk.chain()?;
        let form = match chain.states().len() {
            _ if self.drn => {
                MatrixForm::Drn(Model::from_chain(&chain, Position::to_string).to_drn())
            }
            ..=MAX_DENSE => MatrixForm::Rows(chain.to_matrix()?),
            _ => {
                let fault = format!(
                    "too large: the limit is {MAX_DENSE} states, unless written with --drn"
                );
                return Err(Error::over_limit(fault));
            }
        };
        Ok(MatrixAnswer {
            states: chain.states().copied().collect(),
            form,
            assumptions: self.rules.assumptions(&walk, &[]),
        })
    }
}

/// Asks for each cell's long-run share of the rolls that end there.
///
/// The default policy is `nearest`. Without targets there is nothing to be near, and it is `forward`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shares {
    /// The board and the player.
    #[serde(flatten)]
    pub rules: Rules,
}

/// The answer to [`Shares`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SharesAnswer {
    /// The share of each cell, in order.
    #[serde(serialize_with = "as_text::list")]
    pub shares: Vec<BigRational>,
    /// What the answer assumes.
    #[serde(flatten)]
    pub assumptions: Assumptions,
}

impl Question for Shares {
    type Answer = SharesAnswer;

    fn answer(&self, context: &Context) -> Result<SharesAnswer> {
        let walk = match self.rules.to {
            Some(_) => self.rules.walk(None, context)?,
            None => {
                let mut walk = Walk::roaming(self.rules.board()?)?;
                if walk.board().policy() == Some(PolicyName::Nearest) {
                    walk = walk.with_policy(Policy::Nearest);
                }
                self.rules.configure(walk, context)?
            }
        };
        let walk = with_fixed_policy(walk)?;
        let from = self.rules.start(&walk)?;
        Ok(SharesAnswer {
            shares: walk.shares(from)?,
            assumptions: self.rules.assumptions(&walk, &[from]),
        })
    }
}
