//! The trait in which a game's rules are written.

use std::{hash::Hash, rc::Rc, sync::Arc};

use crate::canonical::Canonical;
use crate::payoff::Payoff;

/// The rules of a game of perfect information, with or without chance.
///
/// A game has one number as its *payoff*: the result in [`Turn::Over`], plus any
/// [rewards](Self::reward) on the way. [`Turn::Max`] wants it high and [`Turn::Min`] wants it low. A
/// game for one player uses either. With results of 1 and 0, the expected payoff is the
/// probability that Max wins. For three or more players, see [`SEATS`](Self::SEATS).
///
/// Three methods are required, and a game with chance adds [`events`](Self::events). Here two
/// players race to 4. A player either steps by one, or tosses a coin for three steps or none:
///
/// ```
/// use oddsmith_game::{AlphaBeta, Game, Limits, Turn};
///
/// struct Race;
///
/// #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
/// struct State {
///     places: [u8; 2],
///     mover: usize,
///     tossing: bool,
/// }
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq)]
/// enum Action {
///     Toss,
///     Advance(u8),
/// }
///
/// impl Game for Race {
///     type State = State;
///     type Action = Action;
///
///     fn turn(&self, state: &State) -> Turn {
///         match state.places {
///             [(4..), _] => Turn::Over(1),
///             [_, (4..)] => Turn::Over(0),
///             _ if state.tossing => Turn::Chance,
///             _ => [Turn::Max, Turn::Min][state.mover],
///         }
///     }
///
///     fn actions(&self, _: &State) -> impl IntoIterator<Item = Action> {
///         [Action::Advance(1), Action::Toss]
///     }
///
///     fn events(&self, _: &State) -> impl IntoIterator<Item = (Action, u32)> {
///         [(Action::Advance(3), 1), (Action::Advance(0), 1)]
///     }
///
///     fn play(&self, state: &State, action: Action) -> State {
///         let Action::Advance(steps) = action else {
///             return State { tossing: true, ..*state };
///         };
///         let mut places = state.places;
///         places[state.mover] += steps;
///         State { places, mover: 1 - state.mover, tossing: false }
///     }
/// }
///
/// // Where the search stops, guess the first player's chance from their lead.
/// let guess = |state: &State| 0.5 + (f32::from(state.places[0]) - f32::from(state.places[1])) / 8.0;
/// let mut search = AlphaBeta::new(Race, guess).with_range(0.0..=1.0);
/// let analysis = search.search(&State::default(), &Limits::depth(10));
/// assert!((0.55..0.7).contains(&analysis.value()));
///
/// // One step from the goal, there is no need to gamble.
/// let nearly = State { places: [3, 3], ..State::default() };
/// assert_eq!(search.search(&nearly, &Limits::depth(10)).line(), [Action::Advance(1)]);
/// ```
pub trait Game {
    /// Everything that matters for the rest of the game, including whose turn it is. Equal states
    /// are solved and searched once, so leave out how they came about. Small ones are fastest.
    type State: Clone + Eq + Hash;

    /// What leads from one state to the next: a player's choice, or a chance event.
    #[doc(alias = "Move")]
    type Action: Copy + Eq;

    /// The number of players, if there are three or more. A game for one or two keeps the default.
    ///
    /// With more, [`turn`](Self::turn) returns [`Turn::Max`] for every player, since each wants its own
    /// payoff to be high, and you implement [`seat`](Self::seat) and [`payoff`](Self::payoff). Such a game
    /// can be played by [`Mcts`](crate::Mcts) and in a [`Match`](crate::Match). Using it with a method
    /// for two players does not compile:
    ///
    /// ```compile_fail,E0080
    /// # use oddsmith_game::{Game, Minimax, Turn};
    /// struct Trio;
    ///
    /// impl Game for Trio {
    ///     const SEATS: usize = 3;
    ///     // ...
    /// #   type State = ();
    /// #   type Action = ();
    /// #   fn turn(&self, _: &()) -> Turn { Turn::Over(0) }
    /// #   fn actions(&self, _: &()) -> impl IntoIterator<Item = ()> { [] }
    /// #   fn play(&self, _: &(), _: ()) {}
    /// }
    ///
    /// Minimax::new(Trio, |_: &()| 0.0);
    /// ```
    #[doc(alias = "players", alias = "multiplayer")]
    const SEATS: usize = 2;

    /// Who acts in `state`, or how the game ended. A side may act many times in a row.
    fn turn(&self, state: &Self::State) -> Turn;

    /// The legal actions, in a state where it is a player's turn.
    fn actions(&self, state: &Self::State) -> impl IntoIterator<Item = Self::Action>;

    /// What can happen in a state where it is chance's turn, each with its weight. The probability of
    /// an event is its weight over the sum of them all. One of weight 0 never happens.
    fn events(&self, state: &Self::State) -> impl IntoIterator<Item = (Self::Action, u32)> {
        let _ = state;
        []
    }

    /// The state after `action`, which is one of the [`actions`](Self::actions) or
    /// [`events`](Self::events) of `state`.
    fn play(&self, state: &Self::State, action: Self::Action) -> Self::State;

    /// What `action` adds to the payoff, such as points scored or 1 for a turn taken. Counting
    /// here keeps the total out of the state.
    fn reward(&self, state: &Self::State, action: Self::Action) -> i64 {
        let _ = (state, action);
        0
    }

    /// The result of a game that never reaches [`Turn::Over`]: one that goes round in circles for
    /// ever, or is stuck in a state with no action or event. Rewards still count. With
    /// three or more seats, each receives this result.
    fn endless(&self) -> i64 {
        0
    }

    /// Whose turn it is, from 0 to [`SEATS`](Self::SEATS) - 1. That seat receives any
    /// [reward](Self::reward), also for a chance event. This is used only with three or more seats.
    fn seat(&self, state: &Self::State) -> usize {
        const {
            assert!(
                Self::SEATS == 2,
                "with three or more seats, implement `Game::seat`"
            )
        };
        usize::from(self.turn(state) == Turn::Min)
    }

    /// What the game pays `seat` when it has ended in `state` with [`Turn::Over(result)`](Turn::Over).
    /// The default is `result` itself.
    ///
    /// Override this to pay a fraction, such as `Payoff::ratio(3, 2)` for a blackjack, or to pay three or
    /// more seats. `result` can then be any code that suits you, such as the winner's seat. With two
    /// seats, `seat` is always 0, which is Max, and Min receives the opposite.
    #[inline]
    fn payoff(&self, state: &Self::State, result: i64, seat: usize) -> Payoff {
        const {
            assert!(
                Self::SEATS == 2,
                "with three or more seats, implement `Game::payoff`"
            )
        };
        let _ = (state, seat);
        result.into()
    }

    /// A hint for solving large games: whether to keep the value of `state` in memory.
    ///
    /// The solver recomputes other states from the stored states that follow them. In a game with
    /// long turns, store only the states between turns. Every cycle must pass through a stored state.
    fn is_stored(&self, state: &Self::State) -> bool {
        let _ = state;
        true
    }

    /// A hint for solving large games: the state to store in place of `state`, so that equivalent
    /// states, such as mirror images, are solved once. It is asked only about stored states.
    ///
    /// Equivalent states must have the same value, and their successors must have the same
    /// canonical forms.
    #[doc(alias = "symmetry")]
    fn canonical(&self, state: &Self::State) -> Canonical<Self::State> {
        let _ = state;
        Canonical::Itself
    }

    /// A hint for solving large games: a key that never decreases during play, such as the number
    /// of boxes filled. It is asked only about stored states, and equivalent states must share it.
    ///
    /// The solver holds the transitions of one stage at a time, so more stages need less memory.
    /// Where every step from one stored state to the next raises the key, it holds none.
    fn stage(&self, state: &Self::State) -> u64 {
        let _ = state;
        0
    }
}

/// Who acts next, or how the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The player who wants a high payoff picks one of [`Game::actions`].
    Max,
    /// The player who wants a low payoff picks one of [`Game::actions`].
    Min,
    /// One of [`Game::events`] happens.
    Chance,
    /// The game has ended with this result.
    Over(i64),
}

/// Who decides the chance events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Chance {
    /// Nobody: they happen as often as their weights say.
    #[default]
    Random,
    /// Max picks among those that can happen, so a value is what Min can be sure of.
    Max,
    /// Min picks among those that can happen, so a value is what Max can be sure of.
    #[doc(alias = "adversary", alias = "pessimism")]
    Min,
}

macro_rules! forward_game {
    ($($pointer:ty),*) => {$(
        #[deny(clippy::missing_trait_methods)]
        impl<G: Game> Game for $pointer {
            type State = G::State;
            type Action = G::Action;
            const SEATS: usize = G::SEATS;

            #[inline]
            fn turn(&self, state: &G::State) -> Turn {
                (**self).turn(state)
            }

            #[inline]
            fn actions(&self, state: &G::State) -> impl IntoIterator<Item = G::Action> {
                (**self).actions(state)
            }

            #[inline]
            fn events(&self, state: &G::State) -> impl IntoIterator<Item = (G::Action, u32)> {
                (**self).events(state)
            }

            #[inline]
            fn play(&self, state: &G::State, action: G::Action) -> G::State {
                (**self).play(state, action)
            }

            #[inline]
            fn reward(&self, state: &G::State, action: G::Action) -> i64 {
                (**self).reward(state, action)
            }

            fn endless(&self) -> i64 {
                (**self).endless()
            }

            #[inline]
            fn seat(&self, state: &G::State) -> usize {
                (**self).seat(state)
            }

            #[inline]
            fn payoff(&self, state: &G::State, result: i64, seat: usize) -> Payoff {
                (**self).payoff(state, result, seat)
            }

            #[inline]
            fn is_stored(&self, state: &G::State) -> bool {
                (**self).is_stored(state)
            }

            #[inline]
            fn canonical(&self, state: &G::State) -> Canonical<G::State> {
                (**self).canonical(state)
            }

            #[inline]
            fn stage(&self, state: &G::State) -> u64 {
                (**self).stage(state)
            }
        }
    )*};
}

forward_game!(&G, &mut G, Box<G>, Rc<G>, Arc<G>);
