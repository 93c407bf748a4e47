//! Numbers, the values of flags, weight files, arena logs and tuning checkpoints.

#![no_main]

use oddsmith::{arena, base, engine, eval, exact, ntuple, players, search, solve};

macro_rules! parse {
    ($text:expr, $($kind:ty),*) => { $(let _ = $text.parse::<$kind>();)* };
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let _ = exact::parse_number(&text);
    parse!(
        text,
        engine::Size,
        engine::Tile,
        engine::FourChance,
        engine::Direction
    );
    parse!(
        text,
        search::Depth,
        search::Cutoff,
        players::DepthChoice,
        players::SearchKind
    );
    parse!(
        text,
        ntuple::Pattern,
        ntuple::Shape,
        solve::Formation,
        solve::Goal
    );
    parse!(text, arena::Shard, base::SimdLevel);
    let _ = eval::Weights::read(bytes);

    let mut report = arena::Report::new();
    if report.read(bytes).is_ok() {
        report.comparisons();
    }
    if arena::Tuner::recognises_checkpoint(bytes) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        // These are the settings of the fixture. The checkpoint is read before any game is played.
        let control = base::Control::new();
        let tuner = arena::Tuner::new(arena::Arena::new(100).unwrap())
            .with_population(8)
            .with_games(6)
            .with_step(1.0)
            .with_checkpoint(file.path(), "weighted")
            .with_control(control.clone());
        let player = |_: &[f64]| search::Random::new();
        control.cancel();
        let _ = tuner.tune(&[-0.5; 3], player, |_| {});
    }
});
