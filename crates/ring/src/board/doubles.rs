//! The rule that a double gives another roll.

use super::effect::Effect;

/// A double gives another roll in the same turn, after its move and effect.
///
/// A double is two or more dice that all show the same face. The further roll is lost with the turn:
/// to lost turns, a hold, a failed trial or [`Effect::EndTurnAt`]. The default has no penalty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Doubles {
    penalty: Option<(u32, Effect)>,
}

impl Doubles {
    /// On the double that makes `limit` in a row, the player does not move, and meets `penalty`.
    pub fn with_penalty(limit: u32, penalty: Effect) -> Self {
        let penalty = Some((limit, penalty));
        Self { penalty }
    }

    /// How many doubles in a row bring a penalty, and what it is.
    pub fn penalty(self) -> Option<(u32, Effect)> {
        self.penalty
    }
}
