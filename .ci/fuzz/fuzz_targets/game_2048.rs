//! 2048 boards and replays. Whatever is read must read back equal once it is written.

#![no_main]

use oddsmith::engine::{Board, Replay, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A replay of 2048next is read only if its checksum is right.
    let sealed = [b"RPL1", bytes].concat();
    let sealed = [&sealed[..], &crc32fast::hash(&sealed).to_le_bytes()].concat();
    for replay in [bytes, &sealed].into_iter().flat_map(Replay::from_bytes) {
        let again = Replay::from_bytes(&replay.to_bytes()).unwrap();
        assert_eq!(again.board(), replay.board());
    }
    let text = String::from_utf8_lossy(bytes);
    let boards = [text.parse(), Board::from_text(&text, Size::STANDARD)];
    for board in boards.into_iter().flatten() {
        assert_eq!(
            Board::from_text(&board.to_string(), board.size()),
            Ok(board)
        );
    }
});
