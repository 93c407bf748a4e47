//! Exact numbers as people write them.

use oddsmith_base::{Classify, ErrorKind};

use crate::BigRational;
use crate::integer::{IBig, UBig, signed_quotient};
use crate::limits::{MAX_EXPONENT, MAX_NUMBER_LENGTH};

/// Why a text was not read as a number. Each variant quotes the start of the text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberError {
    /// It has none of the accepted forms.
    #[error("`{0}` is not a number")]
    Malformed(String),
    /// It is a fraction over zero.
    #[error("`{0}` divides by zero")]
    ZeroDenominator(String),
    /// Its exponent is beyond [`MAX_EXPONENT`] either way.
    #[error("`{0}` has an exponent beyond the limit of ±{MAX_EXPONENT}")]
    ExponentTooLarge(String),
    /// It is longer than [`MAX_NUMBER_LENGTH`].
    #[error("`{0}` is longer than the limit of {MAX_NUMBER_LENGTH} characters")]
    TooLong(String),
}

impl Classify for NumberError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Malformed(_) | Self::ZeroDenominator(_) => ErrorKind::BadInput,
            Self::ExponentTooLarge(_) | Self::TooLong(_) => ErrorKind::OverLimit,
        }
    }
}

type Fault = fn(String) -> NumberError;

const GLYPHS: [(char, &str); 15] = [
    ('½', "1/2"),
    ('⅓', "1/3"),
    ('⅔', "2/3"),
    ('¼', "1/4"),
    ('¾', "3/4"),
    ('⅕', "1/5"),
    ('⅖', "2/5"),
    ('⅗', "3/5"),
    ('⅘', "4/5"),
    ('⅙', "1/6"),
    ('⅚', "5/6"),
    ('⅛', "1/8"),
    ('⅜', "3/8"),
    ('⅝', "5/8"),
    ('⅞', "7/8"),
];

/// Reads a fraction, a decimal with a point or a comma, or a percentage, without rounding.
///
/// ```
/// use oddsmith_exact::{parse_number, ratio};
///
/// for text in ["1/8", "0.125", "0,125", "1.25e-1", "12.5 %", "⅛"] {
///     assert_eq!(parse_number(text), Ok(ratio(1, 8)));
/// }
/// ```
pub fn parse_number(text: &str) -> Result<BigRational, NumberError> {
    parse_up_to(text, MAX_NUMBER_LENGTH)
}

/// [`parse_number`] for a text of up to `longest` characters.
pub(crate) fn parse_up_to(text: &str, longest: usize) -> Result<BigRational, NumberError> {
    let (above, below) = parts(text.trim(), longest).map_err(|fault| fault(quote(text.trim())))?;
    Ok(signed_quotient(&above, &below))
}

/// The start of a text, made safe to put in a message.
fn quote(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(60).collect();
    if chars.next().is_some() {
        start + "…"
    } else {
        start
    }
}

/// The sign, the two sides of the stroke, and what a percent sign divides by.
fn scan(text: &str) -> Result<(bool, [Decimal<'_>; 2], u8), Fault> {
    let glyph = GLYPHS
        .iter()
        .find(|(glyph, _)| text.starts_with(*glyph) && text.len() == glyph.len_utf8());
    let text = glyph.map_or(text, |(_, plain)| plain);
    let (text, scale) = text
        .strip_suffix(['%', '％'])
        .map_or((text, 1), |rest| (rest, 100));
    let (top, bottom) = text.split_once(['/', '⁄']).unwrap_or((text, "1"));
    let (negative, top) = sign(top.trim());
    Ok((
        negative,
        [Decimal::read(top)?, Decimal::read(bottom.trim())?],
        scale,
    ))
}

fn parts(text: &str, longest: usize) -> Result<(IBig, UBig), Fault> {
    let (negative, [top, bottom], scale) = scan(text)?;
    if text.len() > longest {
        return Err(NumberError::TooLong);
    }
    let shift = top.exponent - bottom.exponent;
    let (above, below) = (top.scaled(shift), bottom.scaled(-shift) * scale);
    if below.is_zero() {
        return Err(NumberError::ZeroDenominator);
    }
    Ok((IBig::from_parts(negative.into(), above), below))
}

fn sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Digits, times ten to a power.
struct Decimal<'a> {
    digits: [&'a str; 2],
    exponent: isize,
}

impl<'a> Decimal<'a> {
    fn read(text: &'a str) -> Result<Self, Fault> {
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, places) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let (negative, power) = sign(power);
        let all_digits = [whole, places, power]
            .iter()
            .all(|p| p.bytes().all(|b| b.is_ascii_digit()));
        // A comma at either end separates cells; it does not mark decimals.
        let loose_comma = mantissa.starts_with(',') || mantissa.ends_with(',');
        if !all_digits || loose_comma || power.is_empty() || whole.len() + places.len() == 0 {
            return Err(NumberError::Malformed);
        }
        let power = power
            .parse()
            .ok()
            .filter(|&power: &usize| power <= MAX_EXPONENT);
        let power = power.ok_or(NumberError::ExponentTooLarge as Fault)? as isize;
        let exponent = if negative { -power } else { power } - places.len() as isize;
        Ok(Self {
            digits: [whole, places],
            exponent,
        })
    }

    /// The digits as an integer, followed by `zeros` zeros if that is above zero.
    fn scaled(&self, zeros: isize) -> UBig {
        let shifted = |value: UBig, places: usize| match places {
            0 => value,
            _ => value * UBig::from(10u8).pow(places),
        };
        let [whole, places] = self
            .digits
            .map(|digits| digits.parse().unwrap_or(UBig::ZERO));
        shifted(
            shifted(whole, self.digits[1].len()) + places,
            zeros.max(0) as usize,
        )
    }
}
