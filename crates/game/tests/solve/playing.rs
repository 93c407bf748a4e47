//! Fixed strategies, saved policies and matches.

use std::cell::Cell;
use std::rc::Rc;

use oddsmith_game::solve::{Error, PolicyError, Solver, ratio};
use oddsmith_game::{Game, Match, Random, Turn, Win};

use crate::known_answers::{Move, Pig, Table, TicTacToe};

const PIG: Pig = Pig {
    goal: 5,
    alone: false,
};

fn hold_at(sum: u8) -> impl Fn(&Table) -> Move {
    move |table| {
        if table.sum < sum {
            Move::Roll
        } else {
            Move::Hold
        }
    }
}

#[test]
fn a_fixed_strategy_has_its_own_value() {
    // To reach 3 in one turn takes a 3 to 6, or a 2 and then no 1: 29 times in 36.
    let alone = Solver::new(Pig {
        goal: 3,
        alone: true,
    });
    let greedy = alone.with_strategy(Turn::Min, hold_at(3));
    assert_eq!(
        greedy.exact(&Table::default()).unwrap().value(),
        ratio(36, 29)
    );

    let value = |solver: Solver<Pig>| solver.exact(&Table::default()).unwrap().value();
    let timid = |side| Solver::new(PIG).with_strategy(side, hold_at(1));
    let best = value(Solver::new(PIG));
    assert!(value(timid(Turn::Max)) < best && best < value(timid(Turn::Min)));
}

#[test]
fn an_illegal_strategy_is_refused() {
    let solver = Solver::new(TicTacToe).with_strategy(Turn::Min, |_| 4);
    assert!(matches!(solver.exact(&[0, 0]), Err(Error::BadRules(_))));
    assert!(matches!(solver.bounds(&[0, 0], 3), Err(Error::BadRules(_))));
}

#[test]
fn a_solution_and_its_saved_policy_never_lose_at_tic_tac_toe() {
    let solver = Solver::new(TicTacToe);
    let solution = solver.bounds(&[0, 0], 3).unwrap();
    assert_eq!(solution.states().len(), 5478);
    let mut policy = solver
        .load_bytes(&[0, 0], solution.to_bytes().unwrap())
        .unwrap();
    let contest = Match::new(TicTacToe, [0, 0], Win::Above(0.0));
    let [standing, _] = contest.play(50, [&mut &solution, &mut Random]).unwrap();
    assert!(standing.losses() == 0 && standing.wins() > 50);
    let [standing, _] = contest.play(1, [&mut policy, &mut &solution]).unwrap();
    assert_eq!(standing.draws(), 2);
}

/// The first was saved from `bounds(.., 9)` and the second from `exact`.
const VERSION_1: [&[u8]; 2] = [
    include_bytes!("pig-bounds.policy"),
    include_bytes!("pig-exact.policy"),
];

#[test]
fn policies_of_version_1_still_load() {
    let (solver, start) = (Solver::new(PIG), Table::default());
    let exact = solver.exact(&start).unwrap();
    for bytes in VERSION_1 {
        let policy = solver.load_bytes(&start, bytes).unwrap();
        assert!(policy.value().contains(&exact.value()));
        for state in exact.states() {
            assert!(
                policy
                    .value_of(state)
                    .unwrap()
                    .contains(&exact.value_of(state).unwrap())
            );
            assert!(policy.action(state) == exact.action(state).copied());
        }
    }
}

#[test]
fn other_rules_and_damaged_files_are_refused() {
    let (start, bytes) = (Table::default(), VERSION_1[0]);
    for solver in [
        Solver::new(Pig { goal: 6, ..PIG }),
        Solver::new(Pig { alone: true, ..PIG }),
        Solver::new(PIG).with_label("house rules"),
        Solver::new(PIG).with_chance(oddsmith_game::Chance::Min),
        Solver::new(PIG).with_strategy(Turn::Max, hold_at(2)),
    ] {
        assert!(matches!(
            solver.load_bytes(&start, bytes),
            Err(PolicyError::OtherRules)
        ));
    }
    let load = |bytes: &[u8]| Solver::new(PIG).load_bytes(&start, bytes).unwrap_err();
    for at in 0..bytes.len() {
        let mut changed = bytes.to_vec();
        changed[at] ^= 1;
        match (at, load(&changed), load(&bytes[..at])) {
            (0..8, PolicyError::NotAPolicy, PolicyError::NotAPolicy)
            | (8..12, PolicyError::UnknownVersion(_), PolicyError::Damaged)
            | (12.., PolicyError::Damaged, PolicyError::Damaged) => {}
            other => panic!("{other:?}"),
        }
    }
}

#[cfg(feature = "files")]
#[test]
fn saving_replaces_only_a_policy() {
    let folder = tempfile::tempdir().unwrap();
    let (path, solver, start) = (
        folder.path().join("pig"),
        Solver::new(PIG),
        Table::default(),
    );
    assert!(matches!(
        solver.load(&start, &path),
        Err(PolicyError::Unreadable { .. })
    ));
    let solution = solver.bounds(&start, 9).unwrap();
    for _ in 0..2 {
        solution.save(&path).unwrap();
        assert_eq!(
            solver.load(&start, &path).unwrap().value(),
            solution.value()
        );
    }
    std::fs::write(&path, "my notes").unwrap();
    assert!(matches!(solution.save(&path), Err(PolicyError::Write(_))));
    assert!(matches!(
        solver.load(&start, &path),
        Err(PolicyError::NotAPolicy)
    ));
    assert_eq!(std::fs::read(&path).unwrap(), b"my notes");
}

/// Neither these rules nor their states can be shared among threads.
struct Local(Cell<i64>);

impl Game for Local {
    type State = Rc<()>;
    type Action = ();

    fn turn(&self, _: &Rc<()>) -> Turn {
        Turn::Over(self.0.get())
    }
    fn actions(&self, _: &Rc<()>) -> impl IntoIterator<Item = ()> {
        []
    }
    fn play(&self, state: &Rc<()>, (): ()) -> Rc<()> {
        state.clone()
    }
}

#[test]
fn rules_need_not_be_thread_safe() {
    let solution = Solver::new(Local(Cell::new(3))).bounds(&Rc::new(()), 2);
    assert_eq!(solution.unwrap().value().to_string(), "[3.0000, 3.0000]");
}
