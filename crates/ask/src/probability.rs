//! An exact probability for a client that has no arithmetic on fractions.

use oddsmith::exact::{BigRational, Decimal, ToPrimitive};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::as_text::Text;

/// A probability that serialises in three forms: `{"exact": "1/6", "value": 0.166…, "percent": "16.67%"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probability(pub BigRational);

impl Probability {
    /// A percentage with two decimals. It never rounds a possible event to 0%, or an uncertain one to 100%.
    pub fn percent(chance: &BigRational) -> String {
        // Lowest terms would cost a long gcd, and change no digit.
        let hundredths = BigRational::new_raw(chance.numer() * 100, chance.denom().clone());
        match format!("{:.2}%", Decimal(&hundredths)) {
            text if chance.is_integer() => text,
            text if text == "0.00%" => "<0.01%".to_owned(),
            text if text == "100.00%" => ">99.99%".to_owned(),
            text => text,
        }
    }
}

impl Serialize for Probability {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut forms = serializer.serialize_struct("Probability", 3)?;
        forms.serialize_field("exact", &Text(&self.0))?;
        forms.serialize_field("value", &self.0.to_f64())?;
        forms.serialize_field("percent", &Self::percent(&self.0))?;
        forms.end()
    }
}
