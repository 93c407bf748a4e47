//! Learning, and its promises of repetition.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc;

use oddsmith_base::{Cancelled, Control, Simd};
use oddsmith_engine::Bitboard;
use oddsmith_eval::Evaluator;
use oddsmith_ntuple::{Method, Objective, Tally, TrainError, TrainOptions, Trainer};

use crate::support::{ONE, SURVIVAL, bytes, elaborate_trainer, mean_score, shape, trained};

#[test]
fn every_method_learns_every_objective() {
    for (method, objective, threads) in [
        (Method::Td, Objective::Points, 1),
        (Method::Tc, Objective::Points, 3),
        (Method::Td, SURVIVAL, 1),
        (Method::Tc, SURVIVAL, 1),
    ] {
        let mut trainer = Trainer::new(shape(), objective, TrainOptions::new(method)).unwrap();
        let played = trainer
            .train(1200, NonZeroUsize::new(threads).unwrap())
            .unwrap();
        assert_eq!(played.games(), 1200);
        // An untrained network scores about 3,000.
        let score = mean_score(&trainer.into_network(), 40);
        assert!(
            score > 6000.0,
            "{method:?} for {objective:?} scores {score}"
        );
    }
}

#[test]
fn one_thread_repeats_exactly_on_every_level() {
    let run = |simd| {
        let mut trainer = elaborate_trainer().with_simd(simd);
        trainer.train(300, ONE).unwrap();
        bytes(&trainer.into_network())
    };
    let expected = run(Simd::PORTABLE);
    assert!(Simd::available().all(|simd| run(simd) == expected));
}

#[test]
fn every_option_changes_the_weights() {
    let changes: [fn(&mut TrainOptions); 9] = [
        |_| (),
        |options| options.alpha = 0.2,
        |options| options.lambda = 0.5,
        |options| options.optimism = 1000.0,
        |options| options.restarts = 1,
        |options| options.late_starts = 0.5,
        |options| options.tidiness = 0.001,
        |options| options.four = "0.5".parse().unwrap(),
        |options| options.seed = 1,
    ];
    let files = changes.map(|change| {
        let mut options = TrainOptions::new(Method::Td);
        change(&mut options);
        let mut trainer = Trainer::new(shape(), Objective::Points, options).unwrap();
        trainer.train(30, ONE).unwrap();
        bytes(&trainer.into_network())
    });
    assert!(files[1..].iter().all(|file| *file != files[0]));
}

#[test]
fn a_resumed_run_equals_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let mut unbroken = elaborate_trainer();
    unbroken.train(unbroken.round(ONE), ONE).unwrap();
    unbroken.save_checkpoint(&path).unwrap();
    let mut resumed = Trainer::resume(&path).unwrap();
    for trainer in [&mut unbroken, &mut resumed] {
        trainer.train(300, ONE).unwrap();
    }
    assert_eq!(resumed.curve(), unbroken.curve());
    assert!(bytes(&resumed.into_network()) == bytes(&unbroken.into_network()));
}

#[test]
fn new_stages_begin_as_copies() {
    let network = trained(100).into_network();
    let start = |shape, objective| {
        let trainer = Trainer::new(shape, objective, TrainOptions::new(Method::Td)).unwrap();
        trainer.starting_from(&network).map(Trainer::into_network)
    };
    let staged = start(shape().with_stages([256]).unwrap(), Objective::Points).unwrap();
    for after in [0x1_0021_4321, 0x1_0021_8321].map(Bitboard::from_bits) {
        assert_ne!(network.evaluate(after), 0.0);
        assert_eq!(staged.evaluate(after), network.evaluate(after));
    }
    assert!(matches!(
        start(shape(), SURVIVAL),
        Err(TrainError::Mismatch(_))
    ));
    assert!(matches!(
        start("01".parse().unwrap(), Objective::Points),
        Err(TrainError::Mismatch(_))
    ));
}

#[test]
fn a_pruned_network_fits_and_still_plays() {
    let trainer = trained(1000);
    let pruned = trainer.pruned(12_000).unwrap();
    assert!((10_000..=12_000).contains(&bytes(&pruned).len()));
    assert_eq!(trainer.pruned(50).unwrap_err(), TrainError::TooSmall(50));
    assert_eq!(
        trained(0).pruned(12_000).unwrap_err(),
        TrainError::NothingToPruneBy
    );
    let whole = trainer.into_network();
    assert!(bytes(&whole).len() > 60_000);
    assert!(mean_score(&pruned, 150) > 0.85 * mean_score(&whole, 150));
}

#[test]
fn the_curve_stays_short_and_complete() {
    let mut trainer = trained(0);
    for _ in 0..450 {
        trainer.train(1, ONE).unwrap();
    }
    assert!((100..=200).contains(&trainer.curve().len()));
    assert_eq!(trainer.total().games(), 450);
}

#[test]
fn bad_options_and_divergence_are_errors() {
    let with_alpha = |alpha| {
        let mut options = TrainOptions::new(Method::Td);
        options.alpha = alpha;
        Trainer::new(shape(), Objective::Points, options)
    };
    for alpha in [0.0, -1.0, 4.5, f32::NAN] {
        assert!(matches!(with_alpha(alpha), Err(TrainError::Option(_))));
    }
    assert_eq!(
        with_alpha(4.0).unwrap().train(100, ONE),
        Err(TrainError::Diverged)
    );
}

#[test]
fn training_stops_when_asked_and_keeps_its_games() {
    let (sender, reports) = mpsc::channel();
    let stop = Control::new().on_progress(move |progress| {
        let round = progress.detail::<Tally>().unwrap();
        sender
            .send((progress.done, progress.total, round.games()))
            .unwrap();
        ControlFlow::Break(())
    });
    let mut trainer = elaborate_trainer().with_control(stop);
    assert_eq!(trainer.train(4000, ONE), Err(Cancelled.into()));
    assert_eq!(
        Vec::from_iter(reports.try_iter()),
        [(1000, Some(4000), 1000)]
    );

    let looks = AtomicU32::new(0);
    let mut trainer =
        trainer.with_control(Control::new().cancel_when(move || looks.fetch_add(1, Relaxed) >= 10));
    assert_eq!(trainer.train(4000, ONE), Err(Cancelled.into()));
    assert!((1001..=1010).contains(&trainer.total().games()));
}
