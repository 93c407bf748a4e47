//! The flags that every `ring` command shares.

use oddsmith::ring::{Cell, Dice, Policy, Ring, Walk};

use crate::error::Result;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct Rules {
    /// The number of cells
    #[arg(long, value_name = "N", default_value_t = 24)]
    size: usize,
    /// The dice of one turn, such as d6, 2d6 or d4+d6+1
    #[arg(long, default_value = "d6")]
    dice: Dice,
    /// How the player chooses a direction
    #[arg(long, value_enum, default_value_t = PolicyName::Nearest)]
    policy: PolicyName,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum PolicyName {
    /// Land as near to the target as possible
    Nearest,
    /// Always go clockwise
    Forward,
}

impl Rules {
    pub(super) fn walk(self, target: usize) -> Result<Walk> {
        let policy = match self.policy {
            PolicyName::Nearest => Policy::Nearest,
            PolicyName::Forward => Policy::Forward,
        };
        Ok(Walk::new(Ring::new(self.size)?, self.dice, [Cell(target)])?.with_policy(policy))
    }
}
