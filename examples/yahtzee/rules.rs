//! Solitaire Yahtzee. Dice are picked up and thrown one at a time, which gives the same game as
//! throwing them together, with far fewer moves.

use oddsmith::game::{Canonical, Game, Turn};

/// Boxes 0 to 5 are the upper section, from ones to sixes. These are the others.
const THREE_OF_A_KIND: u8 = 6;
const FOUR_OF_A_KIND: u8 = 7;
const FULL_HOUSE: u8 = 8;
const SMALL_STRAIGHT: u8 = 9;
const LARGE_STRAIGHT: u8 = 10;
pub const YAHTZEE: u8 = 11;
pub const UPPER: u16 = 0b11_1111;
pub const ALL: u16 = (1 << 13) - 1;
/// An upper section with this many points earns a bonus of 35.
pub const TARGET: u8 = 63;

pub struct Yahtzee {
    /// Whether a further Yahtzee earns a bonus of 100 and is a forced joker.
    pub jokers: bool,
}

/// How many dice show each face, in four bits a face. Faces count from 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Dice(u32);

impl Dice {
    pub fn with(self, face: u8) -> Self {
        Self(self.0 + (1 << (4 * face)))
    }

    pub fn count(self, face: u8) -> u8 {
        (self.0 >> (4 * face) & 15) as u8
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// One bit for each box that is still open.
    pub open: u16,
    /// The points that the upper section still needs for its bonus.
    pub needed: u8,
    /// Whether the Yahtzee box holds 50.
    pub scored_yahtzee: bool,
    /// The dice on the table.
    pub dice: Dice,
    /// The dice in the player's hand, and whether they are being thrown.
    pub in_hand: u8,
    pub throwing: bool,
    pub rolls_left: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    PickUp(u8),
    /// Throws the dice in hand. To keep all five, throw none.
    Throw,
    Land(u8),
    Score(u8),
}

pub fn new_turn(open: u16, needed: u8, scored_yahtzee: bool) -> State {
    let dice = Dice::default();
    State {
        open,
        needed,
        scored_yahtzee,
        dice,
        in_hand: 5,
        throwing: true,
        rolls_left: 2,
    }
}

impl Yahtzee {
    /// The face of a Yahtzee that is rolled when the Yahtzee box is already filled.
    fn joker(&self, state: &State) -> Option<u8> {
        let face = (state.dice.0.trailing_zeros() / 4) as u8;
        (self.jokers && state.open & 1 << YAHTZEE == 0 && state.dice.count(face) == 5)
            .then_some(face)
    }

    /// A joker must go in its own upper box, else in a lower box, else in any upper box.
    fn legal_boxes(&self, state: &State) -> u16 {
        match self.joker(state) {
            Some(face) if state.open & 1 << face != 0 => 1 << face,
            Some(_) if state.open & !UPPER != 0 => state.open & !UPPER,
            _ => state.open,
        }
    }

    fn points(&self, state: &State, entry: u8) -> u8 {
        if entry < 6 {
            return state.dice.count(entry) * (entry + 1);
        }
        let counts = [0, 1, 2, 3, 4, 5].map(|face| state.dice.count(face));
        let sum = || {
            counts
                .iter()
                .zip(1..)
                .map(|(count, pips)| count * pips)
                .sum()
        };
        let alike = |dice| counts.iter().any(|&count| count >= dice);
        let run = |dice| {
            counts
                .windows(dice)
                .any(|faces| faces.iter().all(|&count| count > 0))
        };
        let joker = self.joker(state).is_some();
        match entry {
            THREE_OF_A_KIND if alike(3) => sum(),
            FOUR_OF_A_KIND if alike(4) => sum(),
            FULL_HOUSE if joker || counts.contains(&3) && counts.contains(&2) => 25,
            SMALL_STRAIGHT if joker || run(4) => 30,
            LARGE_STRAIGHT if joker || run(5) => 40,
            YAHTZEE if alike(5) => 50,
            THREE_OF_A_KIND..=YAHTZEE => 0,
            _chance => sum(),
        }
    }
}

impl Game for Yahtzee {
    type State = State;
    type Action = Action;

    fn turn(&self, state: &State) -> Turn {
        match state {
            State { open: 0, .. } => Turn::Over(0),
            State { throwing: true, .. } => Turn::Chance,
            _ => Turn::Max,
        }
    }

    fn events(&self, _: &State) -> impl IntoIterator<Item = (Action, u32)> {
        (0..6).map(|face| (Action::Land(face), 1))
    }

    fn actions(&self, state: &State) -> impl IntoIterator<Item = Action> {
        let (boxes, dice) = match state.rolls_left {
            0 => (self.legal_boxes(state), Dice::default()),
            _ => (0, state.dice),
        };
        let throw = (boxes == 0).then_some(Action::Throw);
        let faces = (0..6)
            .map(|face| u16::from(dice.count(face) > 0) << face)
            .sum();
        let pick_ups = members(faces).map(Action::PickUp);
        throw
            .into_iter()
            .chain(pick_ups)
            .chain(members(boxes).map(Action::Score))
    }

    #[inline]
    fn play(&self, state: &State, action: Action) -> State {
        let State { dice, in_hand, .. } = *state;
        match action {
            Action::PickUp(face) => State {
                dice: Dice(dice.0 - (1 << (4 * face))),
                in_hand: in_hand + 1,
                ..*state
            },
            Action::Throw => State {
                throwing: in_hand > 0,
                rolls_left: state.rolls_left - 1,
                ..*state
            },
            Action::Land(face) => State {
                dice: dice.with(face),
                in_hand: in_hand - 1,
                throwing: in_hand > 1,
                ..*state
            },
            Action::Score(entry) => {
                let upper = if entry < 6 {
                    self.points(state, entry)
                } else {
                    0
                };
                let yahtzee = self.jokers && entry == YAHTZEE && self.points(state, entry) > 0;
                new_turn(
                    state.open ^ 1 << entry,
                    state.needed.saturating_sub(upper),
                    state.scored_yahtzee || yahtzee,
                )
            }
        }
    }

    #[inline]
    fn reward(&self, state: &State, action: Action) -> i64 {
        let Action::Score(entry) = action else {
            return 0;
        };
        let points = self.points(state, entry);
        let upper_bonus = entry < 6 && (1..=points).contains(&state.needed);
        let yahtzee_bonus = state.scored_yahtzee && self.joker(state).is_some();
        i64::from(points) + 35 * i64::from(upper_bonus) + 100 * i64::from(yahtzee_bonus)
    }

    /// Only the states between turns are worth storing.
    fn is_stored(&self, state: &State) -> bool {
        state.throwing && state.in_hand == 5 && state.rolls_left == 2
    }

    /// A bonus that is out of reach is like one that has been paid.
    fn canonical(&self, state: &State) -> Canonical<State> {
        let most: u16 = (0..6)
            .map(|face| (state.open >> face & 1) * 5 * (face + 1))
            .sum();
        match u16::from(state.needed) > most {
            true => Canonical::Same(State {
                needed: 0,
                ..*state
            }),
            false => Canonical::Itself,
        }
    }

    /// Every turn fills a box.
    fn stage(&self, state: &State) -> u64 {
        state.open.count_zeros().into()
    }
}

/// The numbers whose bits are set.
fn members(mut set: u16) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}
