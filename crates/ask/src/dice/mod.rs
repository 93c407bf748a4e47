//! Questions about rolls of dice.
