//! The settings of a training run.

use oddsmith_engine::FourChance;

use crate::TrainError;

/// How the step size of each weight is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Temporal difference: the same rate for every weight.
    #[doc(alias = "TD(0)", alias = "TD(lambda)")]
    Td,
    /// Temporal coherence: a weight takes smaller steps as its errors cancel out. It learns from far fewer
    /// games, and takes three times the memory.
    #[doc(alias = "TC learning")]
    Tc,
}

/// How a plain network is [trained](crate::Trainer). Start from [`TrainOptions::new`] and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrainOptions {
    /// How the step size of each weight is chosen.
    pub method: Method,
    /// The learning rate, above 0 and up to 4. It is divided among the weights of a board.
    pub alpha: f32,
    /// How much of a move's target comes from later moves, from 0 to 1: the λ of TD(λ).
    pub lambda: f32,
    /// The initial sum of the weights of every board. A value above the true ones encourages
    /// exploration, which pays only in very long runs.
    pub optimism: f32,
    /// How often a lost game continues from halfway through its last attempt, up to 100.
    pub restarts: u32,
    /// The share of games, from 0 to 1, that play only about 230 moves from a stored position. The
    /// positions from which games are most often lost are picked most often.
    pub late_starts: f32,
    /// The strength of the shape penalty, up to 0.005. It teaches the network to keep its large
    /// tiles, sorted by size, in a 2x3 block in a corner. A board loses this share of its value for
    /// each point of penalty. Half of the late starts are then boards that are out of shape.
    pub tidiness: f32,
    /// The probability that a new tile is a 4.
    pub four: FourChance,
    /// The seed of all games.
    pub seed: u64,
}

const MAX_RESTARTS: u32 = 100;
/// At this, the worst board still keeps some of its value.
const MAX_TIDINESS: f32 = 0.005;

impl TrainOptions {
    /// Whole games with seed 0: TD(0) at alpha 0.1, or coherence at alpha 1 and λ = 0.5.
    pub fn new(method: Method) -> Self {
        let (alpha, lambda) = match method {
            Method::Td => (0.1, 0.0),
            Method::Tc => (1.0, 0.5),
        };
        Self {
            method,
            alpha,
            lambda,
            optimism: 0.0,
            restarts: 0,
            late_starts: 0.0,
            tidiness: 0.0,
            four: FourChance::STANDARD,
            seed: 0,
        }
    }

    pub(crate) fn check(&self) -> Result<(), TrainError> {
        let share = |value| (0.0..=1.0).contains(value);
        let rule = if !(0.0..=4.0).contains(&self.alpha) || self.alpha == 0.0 {
            "alpha is above 0 and at most 4"
        } else if !share(&self.lambda) {
            "lambda is from 0 to 1"
        } else if !share(&self.late_starts) {
            "the share of late starts is from 0 to 1"
        } else if !(0.0..=MAX_TIDINESS).contains(&self.tidiness) {
            "tidiness, the weight of the shape penalty, is from 0 to 0.005"
        } else if !(-1e9..=1e9).contains(&self.optimism) {
            "optimism is from -1e9 to 1e9"
        } else if self.restarts > MAX_RESTARTS {
            "a game has at most 100 restarts"
        } else {
            return Ok(());
        };
        Err(TrainError::Option(rule))
    }
}
