//! Solitaire Yahtzee. Dice are picked up and thrown one at a time, which gives the same game as
//! throwing them together, with half the moves.

use oddsmith::game::{Canonical, Game, Turn};

/// Boxes 0 to 5 are the upper section, and faces count from 0 too. Sets of either are bits.
pub(crate) const UPPER: u16 = 0b11_1111;
pub(crate) const YAHTZEE: u8 = 11;

pub(crate) struct Yahtzee {
    /// Whether a further Yahtzee earns a bonus of 100 and is a forced joker.
    pub(crate) jokers: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) open_boxes: u16,
    /// The points that the upper section still needs for its bonus: 63 at first.
    pub(crate) needed: u8,
    pub(crate) scored_fifty: bool,
    /// How many dice on the table show each face, in four bits a face.
    pub(crate) dice: u32,
    pub(crate) on_table: u8,
    pub(crate) rerolls: u8,
    pub(crate) choosing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    PickUp(u8),
    /// Throws the dice that were picked up. To keep all five, throw none.
    Throw,
    Land(u8),
    Score(u8),
}

impl Yahtzee {
    /// The face of a Yahtzee that is rolled when the Yahtzee box is already filled.
    fn joker(&self, state: &State) -> Option<u8> {
        let face = state.dice.trailing_zeros() as u8 / 4;
        let filled = state.open_boxes & 1 << YAHTZEE == 0;
        (self.jokers && filled && count(state, face) == 5).then_some(face)
    }

    fn points(&self, state: &State, entry: u8) -> u8 {
        let pips = |face| count(state, face) * (face + 1);
        let has = |dice| (0..6).any(|face| count(state, face) == dice);
        let run = |run: u16| (0..3).any(|from| faces(state) >> from & run == run);
        let joker = || self.joker(state).is_some();
        match entry {
            0..6 => pips(entry),
            6 if has(3) || has(4) || has(5) => (0..6).map(pips).sum(), // Three of a kind
            7 if has(4) || has(5) => (0..6).map(pips).sum(),           // Four of a kind
            8 if has(3) && has(2) || joker() => 25,                    // Full house
            9 if run(0b1111) || joker() => 30,                         // Small straight
            10 if run(0b11111) || joker() => 40,                       // Large straight
            YAHTZEE if has(5) => 50,
            12 => (0..6).map(pips).sum(), // Chance
            _ => 0,
        }
    }
}

impl Game for Yahtzee {
    type State = State;
    type Action = Action;

    fn turn(&self, state: &State) -> Turn {
        match (state.open_boxes, state.choosing) {
            (0, _) => Turn::Over(0),
            (_, true) => Turn::Max,
            (_, false) => Turn::Chance,
        }
    }

    fn events(&self, _: &State) -> impl IntoIterator<Item = (Action, u32)> {
        (0..6).map(|face| (Action::Land(face), 1))
    }

    /// After two rerolls the player fills a box. A joker must go in its own upper box, else in a
    /// lower box, else in any box.
    fn actions(&self, state: &State) -> impl IntoIterator<Item = Action> {
        let (open, scoring) = (state.open_boxes, state.rerolls == 2);
        let mut choices = match scoring.then(|| self.joker(state)) {
            None => faces(state),
            Some(Some(face)) if open & 1 << face != 0 => 1 << face,
            Some(Some(_)) if open & !UPPER != 0 => open & !UPPER,
            Some(_) => open,
        };
        let next_choice = move || {
            let lowest = (choices != 0).then(|| choices.trailing_zeros() as u8)?;
            choices &= choices - 1;
            Some([Action::PickUp(lowest), Action::Score(lowest)][usize::from(scoring)])
        };
        let throw = (!scoring).then_some(Action::Throw);
        throw.into_iter().chain(std::iter::from_fn(next_choice))
    }

    #[inline]
    fn play(&self, state: &State, action: Action) -> State {
        let mut next = *state;
        match action {
            Action::PickUp(face) => {
                next.dice -= 1 << (4 * face);
                next.on_table -= 1;
            }
            Action::Throw => next.rerolls += 1,
            Action::Land(face) => {
                next.dice += 1 << (4 * face);
                next.on_table += 1;
            }
            Action::Score(entry) => {
                next.open_boxes ^= 1 << entry;
                match entry {
                    0..6 => next.needed -= self.points(state, entry).min(state.needed),
                    YAHTZEE => next.scored_fifty = self.jokers && self.points(state, entry) == 50,
                    _ => {}
                }
                (next.dice, next.on_table, next.rerolls) = (0, 0, 0);
            }
        }
        next.choosing = next.on_table == 5 || matches!(action, Action::PickUp(_));
        next
    }

    #[inline]
    fn reward(&self, state: &State, action: Action) -> i64 {
        let Action::Score(entry) = action else {
            return 0;
        };
        let points = self.points(state, entry);
        let upper_bonus = entry < 6 && (1..=points).contains(&state.needed);
        let yahtzee_bonus = state.scored_fifty && self.joker(state).is_some();
        i64::from(points) + 35 * i64::from(upper_bonus) + 100 * i64::from(yahtzee_bonus)
    }

    /// Only the states between turns are worth storing.
    fn is_stored(&self, state: &State) -> bool {
        state.on_table == 0 && state.rerolls == 0 && !state.choosing
    }

    /// A bonus that is out of reach is like one that has been paid.
    fn canonical(&self, state: &State) -> Canonical<State> {
        let most = |face: u8| (state.open_boxes >> face & 1) as u8 * 5 * (face + 1);
        let mut form = *state;
        if state.needed > (0..6).map(most).sum() {
            form.needed = 0;
        }
        Canonical::Same(form)
    }

    /// Every turn fills a box.
    fn stage(&self, state: &State) -> u64 {
        state.open_boxes.count_zeros().into()
    }
}

fn count(state: &State, face: u8) -> u8 {
    (state.dice >> (4 * face) & 15) as u8
}

/// The set of faces on the table.
fn faces(state: &State) -> u16 {
    let member = |face| u16::from(count(state, face) > 0) << face;
    (0..6).map(member).sum()
}
