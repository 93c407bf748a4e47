//! Slides on the bitboard and on the wide board.

fn main() {}
