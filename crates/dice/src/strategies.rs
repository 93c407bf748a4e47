//! Proptest strategies for dice.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::Dice;

/// Up to three small dice, summed, kept or picked.
pub fn dice() -> impl Strategy<Value = Dice> {
    let die = prop_oneof![
        3 => (1..=6).prop_map(|sides| format!("d{sides}")),
        1 => vec((-2..=6, 1..=3), 1..=3).prop_map(|faces| {
            let faces: Vec<_> = faces.iter().map(|(face, weight)| format!("{face}:{weight}")).collect();
            format!("{{{}}}", faces.join(","))
        }),
    ];
    let forms = [
        "X",
        "2X",
        "X+1",
        "X+d2",
        "2Xkh1",
        "3Xkl2",
        "pick(2X)",
        "pick(X,d3)-1",
    ];
    (die, proptest::sample::select(forms.to_vec())).prop_map(|(die, form)| {
        form.replace('X', &die)
            .parse()
            .expect("the notation is valid")
    })
}
