//! What to do with a roll, an offer, or the option of turning back.

use std::num::NonZeroUsize;

use oddsmith::ring::{Advice, BigRational, Board, Cell, Choice, Expectation, Moment, Walk, ratio};
use serde::{Deserialize, Serialize, Serializer};

use super::picture::{Crossing, Picture};
use super::rules::{Assumptions, Cells, Rules};
use crate::{Context, Error, Probability, Question, Result, as_text};

/// An overview lists at least this many turns.
const CHARTED_TURNS: usize = 12;

/// Asks for the value of each choice that the player on `from` has now.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Advise {
    /// The board, the player's cell, and the policy for the rest of the game.
    #[serde(flatten)]
    pub rules: Rules,
    /// The total that was rolled, or the face of each die. It is empty before the roll.
    pub roll: Vec<i64>,
    /// A cell that is part of the offer that the player holds.
    pub offer: Option<Cells>,
    /// The passes that the player still needs in a failed trial.
    pub trial: Option<u32>,
    /// The total that the trial is against, if it was rolled once.
    pub against: Option<i64>,
    /// Whether the cell holds the player until a roll is high enough.
    pub held: bool,
    /// The doubles in a row earlier in this turn.
    pub doubles: u32,
    /// Plays to land within this many turns, this one included. The default is to play for the
    /// fewest turns on average.
    pub turns: Option<NonZeroUsize>,
}

/// The answer to [`Advise`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advised {
    /// The action of the first choice.
    pub best: &'static str,
    /// What the values are.
    pub measure: Measure,
    /// Every choice, the best first.
    pub choices: Vec<ValuedChoice<Value>>,
    /// What the answer assumes.
    #[serde(flatten)]
    pub assumptions: Assumptions,
}

/// What advice optimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// The probability of landing in time.
    Within,
    /// The expected number of turns.
    ExpectedTurns,
}

/// The value of a choice under a [`Measure`].
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// The probability of landing in time.
    #[serde(serialize_with = "as_text::one")]
    Within(BigRational),
    /// The expected number of turns, this one included.
    ExpectedTurns(Expectation),
}

/// One choice with its value. The fields that do not apply to its action are not serialised.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValuedChoice<V> {
    /// The choice itself.
    #[serde(skip)]
    pub choice: Choice,
    /// Its [kind](Choice::action).
    pub action: &'static str,
    /// Its value.
    pub value: V,
    #[serde(flatten)]
    landing: Option<Landing>,
    #[serde(flatten)]
    route: Option<Route>,
    #[serde(flatten)]
    reroll: Option<Reroll>,
}

#[derive(Clone, Debug, Serialize)]
struct Landing {
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<i64>,
    landing: Cell,
    name: Option<String>,
}

/// The part of a move that takes links.
#[derive(Clone, Debug, Serialize)]
struct Route {
    route: String,
    /// The first link, as an index into the board's links.
    link: usize,
    tests: Vec<Crossing>,
}

#[derive(Clone, Debug, Serialize)]
struct Reroll {
    die: usize,
    face: i64,
}

fn valued<V: Clone, W>(
    board: &Board,
    from: Cell,
    advice: &Advice<V>,
    wrap: fn(V) -> W,
) -> Vec<ValuedChoice<W>> {
    let landing = |steps, landing| Landing {
        steps,
        landing,
        name: board.name(landing).map(str::to_owned),
    };
    let describe = |&(choice, ref value): &(Choice, V)| {
        let (action, value) = (choice.action(), wrap(value.clone()));
        let mut entry = ValuedChoice {
            choice,
            action,
            value,
            landing: None,
            route: None,
            reroll: None,
        };
        match choice {
            Choice::Move(step) => {
                entry.landing = Some(landing(Some(step.steps), step.landing));
                entry.route = step.link().map(|link| Route {
                    route: choice.describe(board, from),
                    link,
                    tests: step.tests().map(|test| Crossing::of(board, test)).collect(),
                });
            }
            Choice::Accept(cell) | Choice::TurnBack(cell) => {
                entry.landing = Some(landing(None, cell))
            }
            Choice::Reroll { die, face } => entry.reroll = Some(Reroll { die, face }),
            _ => {}
        }
        entry
    };
    advice.choices().iter().map(describe).collect()
}

impl Advise {
    fn moment(&self, walk: &Walk, from: Cell) -> Result<Moment> {
        let board = walk.board();
        let may_retreat = board
            .region_of(from)
            .is_some_and(|region| region.retreat().is_some());
        let moment = match (
            &self.roll[..],
            &self.offer,
            self.trial.or(self.against.map(|_| 1)),
        ) {
            ([], Some(cell), None) => Moment::offered_to(board, from, cell.only(board)?)?,
            ([], None, Some(passes)) => Moment::on_trial(from, passes, self.against),
            ([], None, None) if walk.dice_at(from).count() > 0 && may_retreat => {
                Moment::before_rolling(from)
            }
            ([], None, None) if walk.dice_at(from).count() > 0 => {
                return Err(Error::bad_input(
                    "give what you rolled with --roll, or an offer with --offer",
                ));
            }
            (roll, None, None) => Moment::rolled(from, roll),
            _ => {
                return Err(Error::bad_input(
                    "give only one of a roll, an offer and a trial",
                ));
            }
        };
        let moment = if self.held {
            moment.while_held()
        } else {
            moment
        };
        Ok(moment.after_doubles(self.doubles))
    }
}

impl Question for Advise {
    type Answer = Advised;

    fn answer(&self, context: &Context) -> Result<Advised> {
        let walk = self.rules.walk(None, context)?;
        let (board, from) = (walk.board(), self.rules.start(&walk)?);
        let moment = self.moment(&walk, from)?;
        let (measure, choices) = match self.turns {
            Some(turns) => {
                let advice = walk.advise_within_at(&moment, turns.get())?;
                (Measure::Within, valued(board, from, &advice, Value::Within))
            }
            None => {
                let advice = walk.advise_at(&moment)?;
                (
                    Measure::ExpectedTurns,
                    valued(board, from, &advice, Value::ExpectedTurns),
                )
            }
        };
        let assumptions = self.rules.assumptions(&walk, &[from]);
        Ok(Advised {
            best: choices[0].action,
            measure,
            choices,
            assumptions,
        })
    }
}

/// Asks for all that a display of one position needs: its odds, advice for every roll, and the board.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Overview {
    /// The board and the player.
    #[serde(flatten)]
    pub rules: Rules,
    /// The advice plays to land within this many turns.
    pub turns: usize,
}

/// The answer to [`Overview`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OverviewAnswer {
    /// The probability of having landed by turn 0, 1, ..., for at least 12 turns.
    pub within: Vec<Probability>,
    /// The expected number of turns. It serialises as `exact` text and a rounded `value`.
    #[serde(serialize_with = "exact_and_rounded")]
    pub expected_turns: Expectation,
    /// The turn by which half of all games are over, if there is one. Like the expected number, it
    /// assumes play for the fewest turns on average.
    pub median: Option<usize>,
    /// The turn by which 90% of games are over, if there is one.
    pub nine_in_ten: Option<usize>,
    /// Every roll, in ascending order.
    pub rolls: Vec<RollChoices>,
    /// For each of the start's [offers](super::CellPicture::offers), every choice, the best first.
    pub offers: Vec<Vec<ValuedChoice<Probability>>>,
    /// The board.
    pub board: Picture,
    /// What the answer assumes.
    #[serde(flatten)]
    pub assumptions: Assumptions,
}

/// One roll, and what to do with it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RollChoices {
    /// The faces of the dice if they matter, or else the steps to choose from.
    pub faces: Vec<i64>,
    /// The probability of the roll.
    pub odds: Probability,
    /// Every choice, the best first.
    pub choices: Vec<ValuedChoice<Probability>>,
}

fn exact_and_rounded<S: Serializer>(exact: &Expectation, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Forms<'a> {
        exact: &'a Expectation,
        value: Option<f64>,
    }
    let value = exact.finite().map(|_| exact.to_f64());
    Forms { exact, value }.serialize(serializer)
}

impl Question for Overview {
    type Answer = OverviewAnswer;

    fn answer(&self, context: &Context) -> Result<OverviewAnswer> {
        let walk = self.rules.walk(None, context)?;
        let (board, from) = (walk.board(), self.rules.start(&walk)?);
        let rolls = walk
            .advise_all(from, self.turns)?
            .into_iter()
            .map(|roll| RollChoices {
                choices: valued(board, from, &roll.advice, Probability),
                faces: roll.rolled,
                odds: Probability(roll.chance),
            });
        let offers = (0..board.offers(from).len()).map(|index| {
            let advice = walk.advise_within_at(&Moment::offered(from, index), self.turns)?;
            Ok(valued(board, from, &advice, Probability))
        });
        let journey = walk.journey(from)?;
        let within = walk.within(from, self.turns.max(CHARTED_TURNS))?;
        Ok(OverviewAnswer {
            within: within.into_iter().map(Probability).collect(),
            expected_turns: journey.duration()?.mean,
            median: journey.quantile(&ratio(1, 2))?,
            nine_in_ten: journey.quantile(&ratio(9, 10))?,
            offers: offers.collect::<Result<_>>()?,
            rolls: rolls.collect(),
            board: Picture::of(board),
            assumptions: self.rules.assumptions(&walk, &[from]),
        })
    }
}
