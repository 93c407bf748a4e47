//! The parameters of the weight matrices.

use oddsmith_engine::{Cell, Size, Tile};

use crate::weights::{TileWeights, WeightsError, check, check_count};

/// How a priority becomes the weight of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Scale {
    /// The priority itself, which may be any number.
    #[default]
    Linear,
    /// This base to the power of the priority, a whole number from 0 to 255.
    Base(f64),
}

/// A 4x4 matrix of priorities: where the large tiles belong.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Formation {
    /// The name that explanations use.
    pub name: String,
    /// Row by row; higher for the cells that should hold the larger tiles.
    pub priorities: [[f64; 4]; 4],
    /// How a priority becomes the weight of a cell.
    #[cfg_attr(feature = "serde", serde(default))]
    pub scale: Scale,
    /// A factor on every cell, which weighs this formation against the others.
    #[cfg_attr(feature = "serde", serde(default = "whole_share"))]
    pub share: f64,
}

const fn whole_share() -> f64 {
    1.0
}

impl Formation {
    /// A formation with linear weights and a share of 1.
    pub fn new(name: impl Into<String>, priorities: [[impl Into<f64>; 4]; 4]) -> Self {
        let priorities = priorities.map(|row| row.map(Into::into));
        Self {
            name: name.into(),
            priorities,
            scale: Scale::Linear,
            share: whole_share(),
        }
    }

    /// One chain that winds through the board.
    pub fn snake() -> Self {
        Self::built_in(
            "snake",
            [
                [1, 2, 3, 4],
                [8, 7, 6, 5],
                [9, 10, 11, 12],
                [16, 15, 14, 13],
            ],
        )
    }

    /// The largest tiles in a 2x2 block in the corner.
    pub fn spd() -> Self {
        Self::built_in(
            "spd",
            [
                [16, 15, 12, 4],
                [14, 13, 11, 3],
                [10, 9, 8, 2],
                [7, 6, 5, 1],
            ],
        )
    }

    /// The largest tiles in a 2x3 block in the corner.
    pub fn zsl() -> Self {
        Self::built_in(
            "zsl",
            [
                [16, 15, 14, 4],
                [13, 12, 11, 3],
                [10, 9, 8, 2],
                [7, 6, 5, 1],
            ],
        )
    }

    fn built_in(name: &str, priorities: [[u8; 4]; 4]) -> Self {
        Self::new(name, priorities).with_scale(Scale::Base(1.2))
    }

    /// This formation on another scale.
    #[must_use]
    pub fn with_scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// This formation with another share.
    #[must_use]
    pub fn with_share(self, share: f64) -> Self {
        Self { share, ..self }
    }

    /// The weight of `cell`, with the matrix as written; 0 outside the 4x4 board.
    pub fn cell_weight(&self, cell: Cell) -> f64 {
        if !Size::STANDARD.contains(cell) {
            return 0.0;
        }
        let priority = self.priorities[cell.row()][cell.column()];
        match self.scale {
            Scale::Linear => self.share * priority,
            // Multiplied out, because the last bit of `powf` and `powi` differs between platforms.
            Scale::Base(base) => (0..priority as u8).fold(self.share, |weight, _| weight * base),
        }
    }

    fn validate(&self, tiles: &TileWeights) -> Result<(), WeightsError> {
        let is_exponent = |&priority: &f64| f64::from(priority as u8) == priority;
        let stray = self
            .priorities
            .into_iter()
            .flatten()
            .find(|priority| !is_exponent(priority));
        if let (Scale::Base(_), Some(priority)) = (self.scale, stray) {
            return Err(WeightsError::Priority {
                formation: self.name.clone(),
                priority,
            });
        }
        let cells = Size::STANDARD.cells();
        for (cell, tile) in cells.flat_map(|cell| Tile::all().map(move |tile| (cell, tile))) {
            let what = || format!("in {}, the weight of {tile} on {cell}", self.name);
            check(self.cell_weight(cell) * tiles.get(tile), what)?;
        }
        Ok(())
    }
}

/// Everything that shapes [`Matrices`](super::Matrices). The default is snake, SPD and ZSL, untuned.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct MatrixWeights {
    /// The weight of each tile, which multiplies that of its cell.
    pub tiles: TileWeights,
    /// The value of a lost board. A live board is worth at least a little more.
    pub loss: f64,
    /// One to [`MatrixWeights::MAX_FORMATIONS`] formations, of which the best counts.
    pub formations: Vec<Formation>,
}

impl MatrixWeights {
    /// The most formations there may be. Each has a table of 64 KiB.
    pub const MAX_FORMATIONS: usize = 64;

    /// These formations, with each tile weighing its face value and a loss worth 0.
    pub fn new(formations: impl IntoIterator<Item = Formation>) -> Self {
        Self {
            tiles: TileWeights::face_values(),
            loss: 0.0,
            formations: formations.into_iter().collect(),
        }
    }

    pub(super) fn validate(&self) -> Result<(), WeightsError> {
        self.tiles.validate()?;
        check(self.loss, || "the loss".into())?;
        check_count("formations", self.formations.len(), Self::MAX_FORMATIONS)?;
        self.formations
            .iter()
            .try_for_each(|formation| formation.validate(&self.tiles))
    }
}

impl Default for MatrixWeights {
    fn default() -> Self {
        Self::new([Formation::snake(), Formation::spd(), Formation::zsl()])
    }
}
