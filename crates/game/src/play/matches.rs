//! Seeded games between players, with the seats rotated.

use std::cmp::Ordering;

use oddsmith_base::{Cancelled, Classify, Control, ErrorKind, Progress};

use super::{Player, Random, Standing};
use crate::payoff::{Totals, seat_of, sign};
use crate::{Game, Rng, Turn};

/// The actions and events after which a game is taken to be endless, and the match fails.
const MOST_STEPS: u64 = 1_000_000;

/// Plays seeded games between [`Player`]s, and gives each one's win rate with its confidence interval.
///
/// ```
/// use oddsmith_game::{Game, Limits, Match, Mcts, Random, Turn, Win};
///
/// /// Take one to three matches. Whoever takes the last one wins.
/// struct Nim;
///
/// impl Game for Nim {
///     type State = (u32, Turn);
///     type Action = u32;
///
///     fn turn(&self, &(left, turn): &(u32, Turn)) -> Turn {
///         if left == 0 { Turn::Over((turn == Turn::Min).into()) } else { turn }
///     }
///     fn actions(&self, &(left, _): &(u32, Turn)) -> impl IntoIterator<Item = u32> {
///         1..=left.min(3)
///     }
///     fn play(&self, &(left, turn): &(u32, Turn), taken: u32) -> (u32, Turn) {
///         (left - taken, if turn == Turn::Max { Turn::Min } else { Turn::Max })
///     }
/// }
///
/// let mut tree_search = Mcts::new(Nim).into_player(Limits::nodes(200));
/// let contest = Match::new(Nim, (13, Turn::Max), Win::Above(0.5)).with_seed(7);
/// let [strong, weak] = contest.play(50, [&mut tree_search, &mut Random])?;
/// assert_eq!((strong.games(), strong.wins()), (100, weak.losses()));
/// assert!(strong.win_interval().low > 0.8);
/// # Ok::<(), oddsmith_game::MatchError>(())
/// ```
#[doc(alias = "arena", alias = "tournament")]
#[derive(Clone, Debug)]
pub struct Match<G: Game> {
    game: G,
    start: G::State,
    win: Win,
    seed: u64,
    random_opening: u32,
    step_limit: Option<u64>,
    control: Control,
}

/// Which payoffs count as a win in a [`Match`]. The rules cannot tell, since a result of 0 is a draw in
/// some games and a win for Min in others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Win {
    /// Max wins with a payoff above this, and Min with one below it. Use 0.5 for results of 1 and 0,
    /// and 0.0 for results of 1, 0 and -1. With three or more seats, each wins if its own payoff is above.
    Above(f64),
    /// The seat with the highest payoff wins, and seats that share the highest payoff draw. This is for
    /// three or more seats; with two it means `Above(0.0)`.
    Highest,
}

/// Why a [`Match`] was not completed. Games and players are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// A player returned an illegal action, or none although it had a legal one.
    #[error("player {player} did not choose a legal action in game {game}")]
    IllegalAction {
        /// The place of the player in the list.
        player: usize,
        /// The number of the game.
        game: u64,
    },
    /// A game did not end.
    #[error(
        "game {game} has not ended after {MOST_STEPS} actions and events; \
         use `with_step_limit` to score such games as endless"
    )]
    Endless {
        /// The number of the game.
        game: u64,
    },
    /// The match was stopped through its [`Control`].
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Classify for MatchError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::IllegalAction { .. } => ErrorKind::BadInput,
            Self::Endless { .. } => ErrorKind::OverLimit,
            Self::Cancelled(_) => ErrorKind::Cancelled,
        }
    }
}

impl<G: Game> Match<G> {
    /// A match in which every game begins at `start`, with the seed 0.
    pub fn new(game: G, start: G::State, win: Win) -> Self {
        Self {
            game,
            start,
            win,
            seed: 0,
            random_opening: 0,
            step_limit: None,
            control: Control::new(),
        }
    }

    /// Sets the seed, which fixes the chance events and every player's random numbers.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays the first `actions` actions of each game at random. Without this, players that use no
    /// randomness repeat the same game if the rules have no chance events.
    #[must_use]
    pub fn with_random_opening(mut self, actions: u32) -> Self {
        self.random_opening = actions;
        self
    }

    /// Ends a game after `steps` actions and events, with the result of [`Game::endless`].
    #[must_use]
    pub fn with_step_limit(mut self, steps: u64) -> Self {
        self.step_limit = Some(steps);
        self
    }

    /// Lets `control` cancel the match between two actions, and reports the number of games to it.
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Plays `rounds` rounds, and returns the standing of each of the `players`.
    ///
    /// Give one player for each seat. A round then has one game for each rotation of the seats, so that
    /// every player has every seat equally often. Or give a single player, as for a solitaire game. It
    /// then takes all the seats in one game a round, and its standing is that of Max, or seat 0.
    ///
    /// # Errors
    ///
    /// If a player does not choose a legal action, a game does not end, or the match is cancelled.
    pub fn play<const N: usize>(
        &self,
        rounds: u64,
        mut players: [&mut dyn Player<G>; N],
    ) -> Result<[Standing; N], MatchError> {
        const {
            assert!(
                N == G::SEATS || N == 1,
                "give one player for each seat, or one for all"
            )
        };
        let (mut standings, games) = ([Standing::default(); N], rounds.saturating_mul(N as u64));
        for number in 0..games {
            let rotation = (number % N as u64) as usize;
            let totals = self.play_game(number, &mut players, rotation)?;
            for seat in 0..N {
                standings[(seat + rotation) % N].add(self.outcome(&totals, seat), totals.of(seat));
            }
            (self.control).report(Progress::new("games", number + 1, games))?;
        }
        Ok(standings)
    }

    /// Plays one game, in which `players[rotation]` has seat 0.
    fn play_game(
        &self,
        number: u64,
        players: &mut [&mut dyn Player<G>],
        rotation: usize,
    ) -> Result<Totals<G>, MatchError> {
        // With a generator for each, one player's random numbers change neither the dice nor a rival's.
        let mut dice = Rng::new(self.seed).fork(number);
        let mut rngs = Vec::from_iter(players.iter().map(|_| dice.fork(0)));
        players.iter_mut().for_each(|player| player.start());

        let (game, mut state, mut totals) = (&self.game, self.start.clone(), Totals::new());
        let (mut opening, mut steps) = (self.random_opening, 0);
        loop {
            self.control.check()?;
            let turn = game.turn(&state);
            let action = match turn {
                Turn::Over(_) => None,
                _ if Some(steps) == self.step_limit => None,
                _ if steps == MOST_STEPS && self.step_limit.is_none() => {
                    return Err(MatchError::Endless { game: number });
                }
                Turn::Chance => dice.event(game, &state),
                _ if opening > 0 => {
                    opening -= 1;
                    Random.choose(game, &state, &mut dice)
                }
                _ if game.actions(&state).into_iter().next().is_none() => None,
                _ => {
                    let player = (seat_of(game, &state, turn) + rotation) % players.len();
                    let chosen = players[player].choose(game, &state, &mut rngs[player]);
                    let mut actions = game.actions(&state).into_iter();
                    let legal = actions.find(|&action| Some(action) == chosen);
                    Some(legal.ok_or(MatchError::IllegalAction {
                        player,
                        game: number,
                    })?)
                }
            };
            let Some(action) = action else {
                totals.add_ending(game, &state, turn);
                return Ok(totals);
            };
            totals.add_reward(seat_of(game, &state, turn), game.reward(&state, action));
            (state, steps) = (game.play(&state, action), steps + 1);
        }
    }

    /// `Greater` if `seat` has won, and `Less` if it has lost.
    fn outcome(&self, totals: &Totals<G>, seat: usize) -> Ordering {
        let to_beat = match self.win {
            Win::Above(payoff) => payoff * sign::<G>(seat),
            Win::Highest => (0..G::SEATS)
                .filter(|&other| other != seat)
                .map(|other| totals.of(other))
                .fold(f64::NEG_INFINITY, f64::max),
        };
        (totals.of(seat).partial_cmp(&to_beat)).unwrap_or(Ordering::Equal)
    }
}
