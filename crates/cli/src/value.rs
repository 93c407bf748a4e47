//! The values of moves, for people.

use oddsmith::players::ValueScale;

/// `value` with its unit.
pub(crate) fn with_unit(scale: ValueScale, value: f64) -> String {
    match scale {
        ValueScale::Points => format!("{value:.1} points"),
        ValueScale::Chance => format!("{:.2}%", 100.0 * value),
        _ => text(value),
    }
}

/// As many digits as tell moves apart, on the scale of a chance or of a score.
pub(crate) fn text(value: impl Into<f64>) -> String {
    let value = value.into();
    match value.abs() {
        0.0 | 10.0..1e10 => format!("{value:.1}"),
        0.001..10.0 => format!("{value:.5}"),
        _ => format!("{value:.3e}"),
    }
}
