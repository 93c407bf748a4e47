//! Why a board has its value.

use std::fmt;

use oddsmith_engine::Symmetry;

/// A value with its reasons: the terms that add up to it, or the formation that gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    value: f32,
    terms: Vec<(String, f32)>,
    formation: Option<(String, Symmetry)>,
}

impl Explanation {
    /// A value without reasons.
    pub fn new(value: f32) -> Self {
        Self {
            value,
            terms: Vec::new(),
            formation: None,
        }
    }

    /// Adds a named part of the value.
    #[must_use]
    pub fn with_term(mut self, name: impl Into<String>, value: f32) -> Self {
        self.terms.push((name.into(), value));
        self
    }

    /// Names the formation that won, and how its matrix was turned to fit the board.
    #[must_use]
    pub fn with_formation(mut self, name: impl Into<String>, orientation: Symmetry) -> Self {
        self.formation = Some((name.into(), orientation));
        self
    }

    /// The same reasons for another `value`. If there are terms, one called `name` takes up the change.
    pub(crate) fn adjusted_to(mut self, value: f32, name: &str) -> Self {
        let change = value - std::mem::replace(&mut self.value, value);
        match self.terms.is_empty() {
            true => self,
            false => self.with_term(name, change),
        }
    }

    /// The value of the board.
    pub fn value(&self) -> f32 {
        self.value
    }

    /// The named parts, which add up to the value but for rounding.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = (&str, f32)> {
        self.terms
            .iter()
            .map(|(name, value)| (name.as_str(), *value))
    }

    /// The formation that won, and how its matrix was turned to fit the board.
    pub fn formation(&self) -> Option<(&str, Symmetry)> {
        self.formation
            .as_ref()
            .map(|(name, orientation)| (name.as_str(), *orientation))
    }
}

/// One line, such as `1200.0 = 1000.0 empty + 200.0 merges` or `512.0 by snake, transposed`.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.value)?;
        for (place, (name, value)) in self.terms().enumerate() {
            match (place, value < 0.0) {
                (0, _) => write!(f, " = {value:.1} {name}"),
                (_, true) => write!(f, " - {:.1} {name}", value.abs()),
                (_, false) => write!(f, " + {:.1} {name}", value.abs()),
            }?;
        }
        match self.formation() {
            Some((name, orientation)) => write!(f, " by {name}, {orientation}"),
            None => Ok(()),
        }
    }
}
