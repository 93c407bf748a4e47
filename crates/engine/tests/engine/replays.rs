//! `.vrs` replays.

use std::time::Duration;

use oddsmith_engine::{
    Cell, Direction, FourChance, Game, GameId, Replay, ReplayError, ReplayFault, Rules, Size,
};

/// A whole game, with times from every bucket.
fn played(size: Size) -> (Game, Replay) {
    let (rules, id) = (Rules::new(size, FourChance::STANDARD), GameId::new(3, 1));
    let (mut game, mut moves) = (Game::new(rules, id), Vec::new());
    while let Some(direction) = { game.board().legal_moves().last() } {
        game.play(direction).unwrap();
        let time = Duration::from_millis(3u64.pow(game.moves() as u32 % 16));
        moves.push((direction, (game.moves() % 7 > 0).then_some(time)));
    }
    (game, Replay::of_game(rules, id, moves).unwrap())
}

fn encodings(text: &str) -> [Vec<u8>; 3] {
    [
        text.into(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn a_game_of_any_size_survives_every_encoding() {
    for size in Size::all() {
        let (game, replay) = played(size);
        assert_eq!(
            (replay.board(), replay.score()),
            (game.board(), game.score())
        );
        assert_eq!(replay.steps().count() as u64, game.moves());
        let dressed = [
            format!("{replay}"),
            format!("\u{FEFF}{replay}\r\n"),
            format!("my_game\n```\n{replay}\n```\n"),
        ];
        for bytes in dressed
            .iter()
            .flat_map(|text| encodings(text))
            .chain([replay.to_bytes()])
        {
            assert_eq!(Replay::from_bytes(&bytes).as_ref(), Ok(&replay));
        }
    }
}

#[test]
fn times_are_rounded_down_to_their_bucket() {
    let (_, replay) = played(Size::STANDARD);
    let times: Vec<_> = replay
        .steps()
        .map(|step| step.time.map(|time| time.as_millis()))
        .collect();
    assert_eq!(
        times[4..9],
        [Some(243), Some(727), None, Some(6544), Some(19648)]
    );
    assert_eq!(times[14], Some(1_053_166 + 254 * 12_288));
}

#[test]
fn a_cut_anywhere_within_a_move_names_that_move() {
    let (_, replay) = played(Size::new(3, 3).unwrap());
    let text = format!("\u{FEFF}{replay}");
    let ends: Vec<usize> = text
        .char_indices()
        .map(|(at, _)| at)
        .skip(13)
        .step_by(3)
        .collect();
    for (index, pair) in ends.windows(2).enumerate() {
        let cut = Err(ReplayError::Move {
            number: index + 1,
            fault: ReplayFault::Cut,
        });
        for (whole, next) in encodings(&text[..pair[0]])
            .into_iter()
            .zip(encodings(&text[..pair[1]]))
        {
            for length in whole.len() + 1..next.len() {
                assert_eq!(Replay::from_bytes(&next[..length]), cut);
            }
        }
        assert_eq!(
            Replay::from_bytes(&replay.to_bytes()[..12 + 3 * index + 2]),
            cut
        );
    }
}

#[test]
fn an_impossible_move_is_refused_with_its_number() {
    for (last, fault) in [
        ("002", ReplayFault::Occupied(Cell::new(0, 0).unwrap())),
        ("010", ReplayFault::Illegal(Direction::Up)),
        ("01b", ReplayFault::SpawnTile),
        ("043", ReplayFault::OffBoard),
        ("0?3", ReplayFault::Character('?')),
    ] {
        let error = format!("4x4-1_00000g00O{last}")
            .parse::<Replay>()
            .unwrap_err();
        assert_eq!(error, ReplayError::Move { number: 2, fault });
        assert!(error.to_string().starts_with("move 2: "));
    }
    assert_eq!(
        "4x4-1_000".parse::<Replay>(),
        Err(ReplayError::Opening(ReplayFault::Cut))
    );
    assert_eq!("2 4 / 8 16".parse::<Replay>(), Err(ReplayError::Header));
    assert!(matches!(
        "5x5-1_00000g".parse::<Replay>(),
        Err(ReplayError::Size(_))
    ));
}
