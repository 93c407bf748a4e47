//! Games whose answers are known, and proof that each kind of pruning saves work.

use oddsmith_game::{AlphaBeta, Game, Limits, Minimax, Turn};

/// The cells of the crosses and of the noughts, as bits.
type Marks = [u16; 2];

pub(crate) struct TicTacToe;

impl Game for TicTacToe {
    type State = Marks;
    type Action = u8;

    fn turn(&self, &[crosses, noughts]: &Marks) -> Turn {
        let lines = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        let has_line = |marks: u16| lines.iter().any(|line| line & !marks == 0);
        match (crosses | noughts).count_ones() {
            _ if has_line(crosses) => Turn::Over(1),
            _ if has_line(noughts) => Turn::Over(-1),
            9 => Turn::Over(0),
            0 | 2 | 4 | 6 | 8 => Turn::Max,
            _ => Turn::Min,
        }
    }

    fn actions(&self, &[crosses, noughts]: &Marks) -> impl IntoIterator<Item = u8> {
        (0..9).filter(move |cell| (crosses | noughts) >> cell & 1 == 0)
    }

    fn play(&self, marks: &Marks, cell: u8) -> Marks {
        let mut next = *marks;
        next[usize::from(self.turn(marks) == Turn::Min)] |= 1 << cell;
        next
    }
}

fn no_idea(_: &Marks) -> f32 {
    0.0
}

#[test]
fn tic_tac_toe_is_a_draw() {
    let found = AlphaBeta::new(TicTacToe, no_idea).search(&[0, 0], &Limits::depth(u8::MAX));
    assert_eq!(
        (found.value(), found.depth(), found.line().len()),
        (0.0, 9, 9)
    );
    assert!(found.is_exact());
}

#[test]
fn only_the_centre_holds_against_a_corner() {
    let replies = AlphaBeta::new(TicTacToe, no_idea).search_each(&[1, 0], &Limits::depth(8));
    assert_eq!(replies[0].best(), Some(4));
    let values: Vec<f32> = replies.iter().map(|reply| reply.value()).collect();
    assert_eq!(values, [0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]);
}

#[test]
fn the_quickest_win_and_the_slowest_loss_are_chosen() {
    let mut search = AlphaBeta::new(TicTacToe, no_idea);
    // Crosses on 0 and 4 win at once on 8, and a turn later by a fork on 3.
    let found = search.search(&[0o021, 0o006], &Limits::depth(9));
    assert_eq!((found.line(), found.value()), (&[8][..], 1.0));
    // Against crosses on 0 and 4, a nought on 1 is lost, but lasts longer by blocking 8.
    let found = search.search(&[0o021, 0o002], &Limits::depth(9));
    assert_eq!((found.best(), found.value()), (Some(8), 1.0));
}

#[test]
fn a_finished_game_has_its_result_and_no_action() {
    let mut search = AlphaBeta::new(TicTacToe, no_idea);
    let found = search.search(&[0o007, 0o030], &Limits::depth(3));
    assert_eq!(
        (found.best(), found.value(), found.is_exact()),
        (None, 1.0, true)
    );
    assert_eq!(search.search_each(&[0o007, 0o030], &Limits::depth(3)), []);
}

#[test]
fn a_result_that_the_range_cuts_off_is_not_exact() {
    let mut search = AlphaBeta::new(TicTacToe, no_idea).with_range(-0.5..=0.5);
    let found = search.search(&[0o007, 0o030], &Limits::depth(3));
    assert_eq!((found.value(), found.is_exact()), (0.5, false));
}

#[test]
fn an_evaluator_may_return_anything() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 0.0];
    let evaluator = |state: &Drift| odd[(state.path % 5) as usize];
    let limits = Limits::depth(3);
    let expected = Minimax::new(Walk, evaluator).search(&START, &limits);
    let found = AlphaBeta::new(Walk, evaluator).search(&START, &limits);
    assert_eq!(
        (found.value(), found.best()),
        (expected.value(), expected.best())
    );
}

/// An endless game in which no two lines meet. The sides take turns among five actions, with one of
/// four events in between, and each step moves the lead a little.
pub(crate) struct Walk;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Drift {
    pub(crate) path: u64,
    steps: u32,
    lead: i32,
}

pub(crate) const START: Drift = Drift {
    path: 1,
    steps: 0,
    lead: 0,
};

pub(crate) fn lead(state: &Drift) -> f32 {
    state.lead as f32
}

impl Game for Walk {
    type State = Drift;
    type Action = u8;

    fn turn(&self, state: &Drift) -> Turn {
        [Turn::Max, Turn::Chance, Turn::Min, Turn::Chance][state.steps as usize % 4]
    }

    fn actions(&self, _: &Drift) -> impl IntoIterator<Item = u8> {
        0..5
    }

    fn events(&self, _: &Drift) -> impl IntoIterator<Item = (u8, u32)> {
        (0..4).map(|event| (event, 1))
    }

    fn play(&self, state: &Drift, action: u8) -> Drift {
        let path =
            (state.path.rotate_left(29) ^ u64::from(action)).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let lead = state.lead + (path >> 59) as i32 - 16;
        Drift {
            path,
            steps: state.steps + 1,
            lead,
        }
    }
}

/// The counts also sign the search: a refactor must not move them.
#[test]
fn a_range_prunes_chance_nodes() {
    let limits = Limits::depth(5);
    let plain = Minimax::new(Walk, lead)
        .with_range(-50.0..=50.0)
        .search(&START, &limits);
    let unbounded = AlphaBeta::new(Walk, lead).search(&START, &limits);
    let bounded = AlphaBeta::new(Walk, lead)
        .with_range(-50.0..=50.0)
        .search(&START, &limits);
    assert_eq!(bounded.value(), plain.value());
    assert_eq!(
        [plain.nodes(), unbounded.nodes(), bounded.nodes()],
        [886_425, 887_470, 84_109]
    );
}
