//! What tells the players of two logs apart.

use serde::{Deserialize, Serialize};

use crate::FileError;

/// The player that a log or a tuning checkpoint belongs to.
///
/// Games are only ever combined if both the name and the fingerprint are the same. A plain `&str`
/// converts into an identity without a fingerprint, and must then name every setting that affects play.
///
/// ```
/// let player = oddsmith_arena::Identity::new("my player", 0xfeed);
/// assert_eq!(player.fingerprint(), Some("000000000000feed"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    #[serde(rename = "player")]
    name: String,
    /// Hexadecimal, because many JSON readers round large numbers.
    fingerprint: Option<String>,
}

impl Identity {
    /// A player with a `name` for reports, and a hash of everything that it plays with, such as
    /// `Recipe::fingerprint` in `oddsmith-players`.
    pub fn new(name: impl Into<String>, fingerprint: u64) -> Self {
        Self {
            name: name.into(),
            fingerprint: Some(format!("{fingerprint:016x}")),
        }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The fingerprint in hexadecimal. Logs of version 1 have none.
    pub fn fingerprint(&self) -> Option<&str> {
        self.fingerprint.as_deref()
    }

    /// Whether a file of the player `stored` can be continued only after replaying some of it, because
    /// it has no fingerprint to compare.
    pub(crate) fn must_verify(&self, stored: &Self) -> Result<bool, FileError> {
        let is_unknown = stored.fingerprint.is_none() && self.fingerprint.is_some();
        FileError::unless_same([
            ("player", self.name == stored.name),
            (OTHER_FINGERPRINT, is_unknown || self == stored),
        ])?;
        Ok(is_unknown)
    }
}

const OTHER_FINGERPRINT: &str = "player of the same name (its weights, network or tables differ)";

impl<S: AsRef<str> + ?Sized> From<&S> for Identity {
    fn from(name: &S) -> Self {
        Self {
            name: name.as_ref().to_owned(),
            fingerprint: None,
        }
    }
}
