//! Boards that are built in.

use crate::Board;

const TALISMAN_OUTER: &str = "Village, Fields, Graveyard, Woods, Sentinel, Hills, \
    Chapel, Fields, Crags, Plains, Woods, Fields, City, Fields, Hills, Plains, Woods, Plains, \
    Tavern, Fields, Ruins, Plains, Forest, Fields";

const TALISMAN_MIDDLE: &str = "Portal of Power, Black Knight, Hidden Valley, Hills, \
    Cursed Glade, Runes, Chasm, Runes, Warlock's Cave, Desert, Oasis, Desert, \
    Temple, Woods, Runes, Castle";

const PRESETS: [(&str, &str); 2] = [
    ("talisman-outer", TALISMAN_OUTER),
    ("talisman-middle", TALISMAN_MIDDLE),
];

impl Board {
    /// The names that [`preset`](Self::preset) knows.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.into_iter().map(|(name, _)| name)
    }

    /// Talisman's outer or middle region, with names and no effects.
    ///
    /// The order of the spaces is taken from three public implementations of the game, not from the
    /// printed board. One of the three has Ruins and Forest the other way round.
    pub fn preset(name: &str) -> Option<Self> {
        let (_, cells) = PRESETS
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Self::named(cells.split(',')).ok()
    }
}
