//! Questions about a recorded game of 2048.
