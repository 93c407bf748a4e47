//! A board as it was read: all that is needed to list its rules or to draw it.

use std::collections::BTreeMap;

use oddsmith::ring::{BigRational, Board, Cell, Effect, PolicyName, Shape, Walk};
use serde::{Deserialize, Serialize};

use super::rules::{Rules, parameters, preset_file};
use crate::{Context, Question, Result, as_text};

/// Asks for the cells, effects and links of a board.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Show {
    /// The board, with its parameters and dice. The other rules are not part of a board.
    #[serde(flatten)]
    pub rules: Rules,
}

impl Question for Show {
    type Answer = Picture;

    fn answer(&self, _: &Context) -> Result<Picture> {
        let board = self.rules.board()?;
        // Dice that cannot roll the board's doubles are refused here, as in any other question.
        if board.dice().is_some() {
            Walk::roaming(board.clone())?;
        }
        Ok(Picture::of(&board))
    }
}

/// The answer to [`Show`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// The values of the parameters.
    pub parameters: BTreeMap<String, i64>,
    /// The board's dice, if it names any.
    pub dice: Option<String>,
    /// The rule for doubles, in words.
    pub doubles: Option<String>,
    /// The board's policy, if it names one.
    pub policy: Option<PolicyName>,
    /// What the board leaves out of the real game.
    pub assumes: Option<String>,
    /// The regions, in the order of their cells.
    pub regions: Vec<RegionPicture>,
    /// The cells, in order.
    pub cells: Vec<CellPicture>,
    /// The links. Each leads one way.
    pub links: Vec<LinkPicture>,
    /// The last cell of each track.
    pub finishes: Vec<Cell>,
}

/// A region of a [`Picture`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RegionPicture {
    /// Its name.
    pub name: Option<String>,
    /// The number of its cells.
    pub size: usize,
    /// Its cells.
    pub cells: Vec<Cell>,
    /// Whether its last cell is next to its first.
    pub is_ring: bool,
    /// Whether it is walked forwards only.
    pub one_way: bool,
    /// How it is walked, in words.
    pub rule: String,
}

/// A cell of a [`Picture`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CellPicture {
    /// Its name.
    pub name: Option<String>,
    /// What landing on it does, in words.
    pub effect: Option<String>,
    /// Its effects other than jumps.
    pub effects: Vec<EffectPicture>,
    /// The cells that it can send the player to.
    pub jumps: Vec<Jump>,
    /// The cells of each offer that it can make. The player may go to one of them in place of a roll.
    pub offers: Vec<Vec<Cell>>,
}

/// One possible effect of a cell.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EffectPicture {
    /// Its key in a board file, such as `lose_turns`.
    pub kind: &'static str,
    /// The turns that are lost, or the roll that ends a hold.
    pub amount: Option<u32>,
    /// Its probability.
    #[serde(serialize_with = "as_text::one")]
    pub chance: BigRational,
}

/// A cell that an effect can send the player to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Jump {
    /// The cell.
    pub to: Cell,
    /// The probability of being sent there.
    #[serde(serialize_with = "as_text::one")]
    pub chance: BigRational,
}

/// A link of a [`Picture`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LinkPicture {
    /// Where it leads.
    #[serde(flatten)]
    pub crossing: Crossing,
    /// Its rule in words.
    pub rule: String,
}

/// The ends of a link, and the probability of getting across.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Crossing {
    /// Where it starts.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// The probability of passing its test.
    #[serde(serialize_with = "as_text::one")]
    pub chance: BigRational,
}

impl Crossing {
    pub(super) fn of(board: &Board, index: usize) -> Self {
        let (link, chance) = (&board.links()[index], board.link_chances()[index].clone());
        Self {
            from: link.from(),
            to: link.to(),
            chance,
        }
    }
}

impl Picture {
    pub(super) fn of(board: &Board) -> Self {
        let regions = board.regions().iter().map(|region| RegionPicture {
            name: region.name().map(str::to_owned),
            size: region.size(),
            cells: region.cells().collect(),
            is_ring: region.shape() == Shape::Ring,
            one_way: region.is_one_way(),
            rule: board.describe_region(region),
        });
        let links = board
            .links()
            .iter()
            .enumerate()
            .map(|(index, link)| LinkPicture {
                crossing: Crossing::of(board, index),
                rule: board.describe_link(link),
            });
        Self {
            parameters: parameters(board),
            dice: board.dice().map(ToString::to_string),
            doubles: board.describe_doubles(),
            policy: board.policy(),
            assumes: board.assumptions().map(str::to_owned),
            regions: regions.collect(),
            cells: board
                .ring()
                .cells()
                .map(|cell| CellPicture::of(board, cell))
                .collect(),
            links: links.collect(),
            finishes: board.finishes(),
        }
    }
}

impl CellPicture {
    fn of(board: &Board, cell: Cell) -> Self {
        let effects = board
            .effect(cell)
            .into_iter()
            .flat_map(|table| table.iter());
        let effects = effects.filter_map(|(effect, chance)| {
            let (kind, amount) = match *effect {
                Effect::LoseTurns(turns) => ("lose_turns", Some(turns)),
                Effect::HoldUntil(least) => ("hold_until", Some(least)),
                Effect::RollAgain => ("roll_again", None),
                Effect::MoveAgain => ("move_again", None),
                Effect::Offer { .. } => ("offer", None),
                Effect::Trials { .. } => ("trial", None),
                _ => return None,
            };
            Some(EffectPicture {
                kind,
                amount,
                chance,
            })
        });
        Self {
            name: board.name(cell).map(str::to_owned),
            effect: board.describe_cell(cell),
            effects: effects.collect(),
            offers: board.offers(cell).to_vec(),
            jumps: board
                .jumps(cell)
                .into_iter()
                .map(|(to, chance)| Jump { to, chance })
                .collect(),
        }
    }
}

/// Asks for the board file of a preset, or for the names of all presets.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    /// The preset.
    pub name: Option<String>,
}

/// The answer to [`Preset`].
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PresetAnswer {
    /// The names of all presets.
    Presets(Vec<&'static str>),
    /// The content of a board file.
    File(&'static str),
}

impl Question for Preset {
    type Answer = PresetAnswer;

    fn answer(&self, _: &Context) -> Result<PresetAnswer> {
        Ok(match &self.name {
            Some(name) => PresetAnswer::File(preset_file(name)?),
            None => PresetAnswer::Presets(Board::presets().collect()),
        })
    }
}
