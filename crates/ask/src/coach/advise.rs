//! The requests for advice on one board, and on many.

use std::fmt;

use oddsmith::engine::{Board, BoardForm, BoardReader, BoardReading, GameId};
use oddsmith::search::Threads;
use serde::Deserialize;

use super::advice::limits;
use super::pool::Pool;
use super::{Advised, GivenBoard, PlayerSettings, RuleSettings};
use crate::{Context, Error, Question, Result};

/// Asks for the value of every move on one board.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Advise {
    /// The board, as rows of face values or as text.
    pub board: GivenBoard,
    /// What to add to the values.
    #[serde(default)]
    pub options: AdviceOptions,
    /// Who values the moves.
    #[serde(default)]
    pub player: PlayerSettings,
    /// The rules. A size, if there is one, must be that of the board.
    #[serde(default)]
    pub rules: RuleSettings,
}

/// What advice can include beside the values.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AdviceOptions {
    /// Explains each value by the line that the search expects.
    pub explain: bool,
    /// Counts the further moves that no new tiles can prevent. It needs a board of up to 4x4.
    pub safety: bool,
}

impl RuleSettings {
    /// Reads a board from text, which must have this size and this `form` if they are given.
    ///
    /// # Errors
    ///
    /// If the text is not such a board.
    pub fn read_board(self, text: &str, form: Option<BoardForm>) -> Result<BoardReading> {
        let reader = BoardReader::default().with_size(self.size).with_form(form);
        reader.read(text).map_err(Error::bad_input)
    }
}

impl Question for Advise {
    type Answer = Advised;

    fn answer(&self, context: &Context) -> Result<Advised> {
        let (GivenBoard(board), size) = (self.board, self.board.0.size());
        if let Some(stated) = self.rules.size.filter(|&stated| stated != size) {
            return Err(Error::bad_input(format!(
                "the board is {size}, not {stated}"
            )));
        }
        let recipe = (self.player.description(context)?).recipe(self.rules.rules_for(size))?;
        let mut search = recipe.build_on(Threads::new(context.threads().get())?);
        search.set_limits(limits(&recipe, context));
        let advised = Advised::find(board, (&mut search, &recipe), &self.options, context)?;
        context.control().check()?;
        Ok(advised)
    }
}

/// Advises on many boards, of any sizes, with one player. Threads can share it, and each board is
/// searched on the thread that asks.
pub struct Batch {
    pool: Pool,
    rules: RuleSettings,
    options: AdviceOptions,
    context: Context,
}

impl Batch {
    /// Prepares the player.
    ///
    /// # Errors
    ///
    /// If its settings are invalid.
    pub fn new(
        player: &PlayerSettings,
        rules: RuleSettings,
        options: AdviceOptions,
        context: &Context,
    ) -> Result<Self> {
        Ok(Self {
            pool: Pool::new(player.description(context)?, rules.rules().four()),
            rules,
            options,
            context: context.clone(),
        })
    }

    /// Checks the settings before any board is answered, so that one mistake is not reported on every line.
    ///
    /// # Errors
    ///
    /// If the player suits neither the `first` board nor the size of the rules.
    pub fn check(&self, first: &Board) -> Result<()> {
        let suits = |size| self.pool.recipe(size).map(drop);
        suits(first.size()).or_else(|_| suits(self.rules.rules().size()))
    }

    /// The advice on the board from line `number`. It depends on nothing else, even for a random player.
    ///
    /// # Errors
    ///
    /// If the player does not support the board, or the work is cancelled.
    pub fn advise(&self, number: u64, board: Board) -> Result<Advised> {
        let (id, context) = (GameId::new(0, number), &self.context);
        let mut advised = self
            .pool
            .with(board.size(), id, context, |search, recipe| {
                Advised::find(board, (search, recipe), &self.options, context)
            })?;
        context.control().check()?;
        advised.line = Some(number);
        Ok(advised)
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Batch").field("rules", &self.rules)).finish_non_exhaustive()
    }
}
