//! Keeping one decision within its limits, which all games do alike.

pub(crate) use oddsmith_game::tree::Budget;
