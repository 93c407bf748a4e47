//! Questions about the strength of 2048 players.
