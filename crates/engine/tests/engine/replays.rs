//! Replays in every format.

use std::time::Duration;

use oddsmith_engine::{
    Board, Cell, Direction, FourChance, Game, GameId, Replay, ReplayError, ReplayFault, Rules, Size,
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
    for size in Size::all().filter(|size| size.fits_bitboard()) {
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
        Err(ReplayError::UnsupportedSize(_))
    ));
}

#[test]
fn the_older_text_holds_the_same_game() {
    let digits: Vec<char> = (' '..='~')
        .chain("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá".chars())
        .collect();
    for (size, prefix) in [
        ("4x4", "replay_"),
        ("4x4", "My game\nreplay:"),
        ("2x4", "replay_2x4"),
        ("3x3", "replay3x3_"),
        ("3x4", "replay:3x4"),
    ] {
        let (_, replay) = played(size.parse().unwrap());
        let digit = |turns: usize, cell: Cell, value: u32| {
            digits[32 * turns + 4 * (cell.column() + value as usize / 4 * 4) + cell.row()]
        };
        let start = replay.steps().next().unwrap().board;
        let opening = start
            .size()
            .cells()
            .filter(|&cell| !start.tile(cell).is_empty());
        let opening = opening.map(|cell| digit(0, cell, start.tile(cell).value()));
        let moves = replay.steps().map(|step| {
            digit(
                [0, 2, 3, 1][step.direction.index()],
                step.spawn.cell,
                step.spawn.tile.value(),
            )
        });
        let text = format!("{prefix}{}\r\n", String::from_iter(opening.chain(moves)));
        let windows = text
            .chars()
            .map(|c| if c == 'ƒ' { 0x83 } else { c as u8 })
            .collect::<Vec<_>>();
        for bytes in [text.as_bytes(), &windows] {
            let read = Replay::from_bytes(bytes).unwrap();
            assert_eq!(
                (read.board(), read.score()),
                (replay.board(), replay.score())
            );
        }
    }
    assert_eq!(
        "replay: my best\n4x4-1.0_00000g00O"
            .parse::<Replay>()
            .unwrap()
            .score(),
        4
    );
}

fn next_file(body: &[u8]) -> Result<Replay, ReplayError> {
    let body = [b"RPL1\x44", body].concat();
    Replay::from_bytes(&[&body[..], &crc32fast::hash(&body).to_le_bytes()].concat())
}

#[test]
fn the_records_of_2048next() {
    // A start time, two tiles, an extension, a move that is undone, and the move left in 300 ms.
    let replay =
        next_file(b"\x01\x02\x81\x01\x00\x01\x83\x02\x04pow2\x3D\x00\x80\x00\x7F\xAC\x02\x84")
            .unwrap();
    assert_eq!(
        replay.board().rows(),
        [[4, 0, 0, 0], [0; 4], [0; 4], [0, 0, 0, 4]]
    );
    assert_eq!(
        replay.steps().map(|step| step.time).collect::<Vec<_>>(),
        [Some(Duration::from_millis(298))]
    );
    for (body, cause) in [
        (&b"\0\x02\x00\x01\x3F"[..], "ends within"),
        (b"\0\x02\x00\x01\x84\x3F\0", "past its end"),
        (b"\0\x02\x00\x01\x80\0", "undoes"),
        (b"\0\x02\x00\x01\x83\x02\x09fibonacci", "Fibonacci"),
        (b"\0\x02\x00\x01\x3C\0", "move 1: moving up"),
    ] {
        let error = next_file(body).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let damaged = "REPLAY_v1RPL_B64_UlBMMUQAAgABP2QBZISHkEKi".parse::<Replay>();
    assert!(damaged.unwrap_err().to_string().contains("checksum"));
}

#[test]
fn a_game_from_a_set_position_reads_back() {
    // 65536 in the first cell and 2 in the second, at five bits each.
    let replay = next_file(b"\x04\0\x82\x30\0\0\0\0\0\0\0\0\0").unwrap();
    assert_eq!(
        replay.board(),
        &"g100000000000000".parse::<Board>().unwrap()
    );
    for size in Size::all().filter(|size| size.fits_bitboard()) {
        let steps: Vec<_> = played(size).1.steps().skip(1).collect();
        let mut replay = Replay::from_board(steps[0].board).unwrap();
        steps
            .iter()
            .for_each(|step| replay.push(step.direction, step.spawn, step.time).unwrap());
        assert_eq!(Replay::from_bytes(&replay.to_bytes()), Ok(replay));
    }
}
