//! Questions about a 2048 position.
