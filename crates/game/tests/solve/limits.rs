//! Where a solve is strained or stopped: by size, memory, digits, a wrong hint or its control.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use oddsmith_game::solve::{Error, Solver, ratio};
use oddsmith_game::{Canonical, Control, Game, Turn};

/// A walk on a ring, which stops after each step with odds of 1 to `onward`. A step earns 1 and the
/// rise in `height`, so a cell is worth `1 + onward` less its height.
#[derive(Clone, Copy)]
struct Ring {
    cells: i64,
    onward: u32,
    stored: fn(i64) -> bool,
    canonical: fn(i64) -> Canonical<i64>,
    stage: fn(i64) -> u64,
}

const STOPPED: i64 = -7;
const RING: Ring = Ring {
    cells: 10,
    onward: 2,
    stored: |_| true,
    canonical: |_| Canonical::Itself,
    stage: |_| 0,
};

fn height(cell: i64) -> i64 {
    cell % 7
}

impl Game for Ring {
    type State = i64;
    type Action = i64;

    fn turn(&self, &cell: &i64) -> Turn {
        if cell == STOPPED {
            Turn::Over(0)
        } else {
            Turn::Chance
        }
    }
    fn actions(&self, _: &i64) -> impl IntoIterator<Item = i64> {
        []
    }
    fn events(&self, cell: &i64) -> impl IntoIterator<Item = (i64, u32)> {
        [
            (STOPPED, 2),
            ((cell + 1) % self.cells, self.onward),
            (cell * 3 % self.cells, self.onward),
        ]
    }
    fn play(&self, _: &i64, next: i64) -> i64 {
        next
    }
    fn reward(&self, &cell: &i64, next: i64) -> i64 {
        1 + height(next) - height(cell)
    }
    fn is_stored(&self, &cell: &i64) -> bool {
        (self.stored)(cell)
    }
    fn canonical(&self, &cell: &i64) -> Canonical<i64> {
        (self.canonical)(cell)
    }
    fn stage(&self, &cell: &i64) -> u64 {
        (self.stage)(cell)
    }
}

#[test]
fn a_large_component_gives_the_same_bits_with_threads_and_with_little_memory() {
    let ring = Ring {
        cells: 33_001,
        onward: 1,
        ..RING
    };
    let solution = Solver::new(ring).bounds(&0, 2).unwrap();
    for cell in (0..ring.cells).step_by(1000) {
        assert!(
            solution
                .value_of(&cell)
                .unwrap()
                .contains(&ratio(2 - height(cell), 1))
        );
    }
    for solver in [
        Solver::new(ring).with_threads(3),
        Solver::new(ring).with_max_memory(4_700_000),
    ] {
        assert!(solver.bounds(&0, 2).unwrap().to_bytes().unwrap() == solution.to_bytes().unwrap());
    }
}

#[test]
fn long_play_and_many_digits_still_give_close_bounds_or_say_why_not() {
    for (onward, digits) in [(1000, 4), (1_000_000, 9), (2, 40)] {
        let bounds = Solver::new(Ring { onward, ..RING })
            .bounds(&0, digits)
            .unwrap()
            .value();
        assert!(
            bounds.contains(&ratio(1 + i64::from(onward), 1)),
            "{bounds}"
        );
        assert!(bounds.upper() - bounds.lower() <= ratio(1, 10).pow(digits as i32));
    }
    // Floats alone fit in this memory. Their first margin is too wide for so long a game.
    let floats = |onward| Solver::new(Ring { onward, ..RING }).with_max_memory(3000);
    let bounds = floats(1000).bounds(&0, 4).unwrap().value();
    assert!(
        bounds.contains(&ratio(1001, 1)) && bounds.upper() - bounds.lower() <= ratio(1, 10_000)
    );
    assert!(matches!(floats(2).bounds(&0, 40), Err(Error::Unproved(_))));
}

#[track_caller]
fn assert_refused(solver: Solver<Ring>, hint: &str) {
    let error = solver.bounds(&0, 6).unwrap_err().to_string();
    assert!(error.contains(hint), "{error}");
}

#[test]
fn a_wrong_hint_is_named() {
    assert_refused(
        Solver::new(Ring {
            stored: |cell| cell != 5,
            ..RING
        }),
        "Game::is_stored",
    );
    assert_refused(
        Solver::new(Ring {
            stage: |cell| cell as u64,
            ..RING
        }),
        "Game::stage",
    );
    let canonical = |cell| {
        if cell == 9 {
            Canonical::Same(8)
        } else {
            Canonical::Itself
        }
    };
    assert_refused(Solver::new(Ring { canonical, ..RING }), "Game::canonical");
    let canonical = |state| Canonical::Swapped { state, total: 1 };
    assert_refused(Solver::new(Ring { canonical, ..RING }), "Game::canonical");
}

#[test]
fn a_game_that_cannot_fit_is_refused_early_with_a_hint() {
    let endless = Ring {
        cells: 1 << 40,
        ..RING
    };
    assert_refused(
        Solver::new(endless).with_max_memory(1_000_000),
        "Game::is_stored",
    );
    let stored = |cell| cell != STOPPED;
    assert_refused(
        Solver::new(Ring { stored, ..endless }).with_max_memory(1_000_000),
        "Game::stage",
    );
}

#[test]
fn progress_is_reported_and_can_cancel() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let seen = reports.clone();
    let control = Control::new().on_progress(move |progress| {
        seen.lock()
            .unwrap()
            .push((progress.unit, progress.done, progress.total));
        if progress.total.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    let result = Solver::new(RING).with_control(control).bounds(&0, 6);
    assert_eq!(result.map(drop), Err(Error::Cancelled));
    let last = [("states found", 11, None), ("states solved", 11, Some(11))];
    assert!(reports.lock().unwrap().ends_with(&last));
}
