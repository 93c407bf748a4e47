//! Searches that are cut short.

use std::{
    sync::Arc,
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use oddsmith_engine::{Bitboard, Board};
use oddsmith_eval::{Evaluator, Matrices};
use oddsmith_search::{Advice, Control, Cutoff, Depth, Limits, Search, SearchError, Threads};

use crate::{depth, positions, tree_searches};

fn board() -> Board {
    positions().nth(3).unwrap()
}

fn assert_is_its_last_complete_depth(search: &mut dyn Search, advice: &Advice) {
    search.set_limits(advice.depth().into());
    assert_eq!(search.advise(&board()).unwrap().ranked(), advice.ranked());
}

#[test]
fn a_node_limit_gives_the_last_complete_depth() {
    for nodes in [0, 2, 3000, 40_000] {
        for mut search in tree_searches(Matrices::untuned(), Limits::nodes(nodes)) {
            let advice = search.advise(&board()).unwrap();
            assert!(
                (nodes..nodes + 5000).contains(&advice.nodes()),
                "{} for {nodes}",
                advice.nodes()
            );
            assert_eq!(advice.depth() > Depth::MIN, nodes >= 3000);
            assert_is_its_last_complete_depth(&mut search, &advice);
        }
    }
}

#[test]
fn a_time_limit_gives_the_last_complete_depth() {
    for time in [Duration::ZERO, Duration::from_millis(2)] {
        for mut search in tree_searches(Matrices::untuned(), time) {
            let advice = search.advise(&board()).unwrap();
            assert_is_its_last_complete_depth(&mut search, &advice);
        }
    }
}

#[test]
fn another_thread_can_cancel() {
    #[derive(Default)]
    struct Counting(AtomicU64);

    impl Evaluator for Counting {
        fn evaluate(&self, after: Bitboard) -> f32 {
            self.0.fetch_add(1, Ordering::Relaxed);
            (after.bits() % 997) as f32
        }
    }

    let evaluator = Arc::new(Counting::default());
    for mut search in tree_searches(evaluator.clone(), Depth::MAX) {
        let cancel = Control::new();
        search.set_limits(Limits::depth(Depth::MAX).with_control(cancel.clone()));
        evaluator.0.store(0, Ordering::Relaxed);
        let advice = std::thread::scope(|scope| {
            let running = scope.spawn(|| search.advise(&board()).unwrap());
            while evaluator.0.load(Ordering::Relaxed) < 10_000 {
                std::thread::yield_now();
            }
            cancel.cancel();
            running.join().unwrap()
        });
        assert_eq!(advice.nodes(), evaluator.0.load(Ordering::Relaxed));
        assert_is_its_last_complete_depth(&mut search, &advice);
    }
}

#[test]
fn the_depth_can_follow_the_board() {
    let few_tiles = Board::from_rows(&[[2, 4, 8, 2]; 4]).unwrap();
    assert_eq!(
        [few_tiles, board()].map(|board| Depth::by_distinct_tiles(&board).get()),
        [4, 6]
    );
    let by_room = Limits::adaptive(|board| Depth::clamped(board.empty_cells().len() as u32 / 2));
    for mut search in tree_searches(Matrices::untuned(), by_room) {
        assert_eq!(search.advise(&board()).unwrap().depth(), depth(2));
    }
}

#[test]
fn settings_out_of_range_are_refused() {
    for text in ["0", "65", "-1", "deep"] {
        assert_eq!(text.parse::<Depth>(), Err(SearchError::Depth(text.into())));
    }
    assert!(matches!(
        Threads::new(0),
        Err(SearchError::Threads { count: 0, .. })
    ));
    for text in ["-0.1", "2", "NaN", "rare"] {
        assert_eq!(
            text.parse::<Cutoff>(),
            Err(SearchError::Cutoff(text.into()))
        );
    }
}
