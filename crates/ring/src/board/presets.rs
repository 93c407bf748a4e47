//! The boards that are built in, each of which is an ordinary board file.

use crate::Board;

macro_rules! board_files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../boards/", $name, ".toml")))),*]
    };
}

const PRESETS: [(&str, &str); 5] = board_files![
    "talisman-outer",
    "talisman-middle",
    "talisman",
    "monopoly",
    "snakes-and-ladders"
];

impl Board {
    /// The names that [`preset`](Self::preset) knows.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.into_iter().map(|(name, _)| name)
    }

    /// A board that is built in. It states its [`assumptions`](Self::assumptions).
    ///
    /// | Name | Board |
    /// |---|---|
    /// | `talisman` | All three regions and the Crown of Command, with the parameters `strength` and `craft` |
    /// | `talisman-outer`, `talisman-middle` | One region, with names and no effects |
    /// | `monopoly` | Forty cells with doubles, jail, and the cards that move a player |
    /// | `snakes-and-ladders` | A track from 0 to 100 |
    ///
    /// The order of Talisman's spaces is taken from three public implementations of the game, not
    /// from the printed board. One of the three has Ruins and Forest the other way round.
    pub fn preset(name: &str) -> Option<Self> {
        Self::from_toml(Self::preset_file(name)?).ok()
    }

    /// The text of a preset's board file, to copy and change.
    pub fn preset_file(name: &str) -> Option<&'static str> {
        let mut presets = PRESETS.into_iter();
        let (_, text) = presets.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(text)
    }
}
