//! Makes the Rust samples of the README and the manual into doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("arena.md")]
mod arena {}

#[cfg(doctest)]
#[doc = include_str!("boards.md")]
mod boards {}

#[cfg(doctest)]
#[doc = include_str!("bounds.md")]
mod bounds {}

#[cfg(doctest)]
#[doc = include_str!("chains.md")]
mod chains {}

#[cfg(doctest)]
#[doc = include_str!("coach.md")]
mod coach {}

#[cfg(doctest)]
#[doc = include_str!("dice.md")]
mod dice {}

#[cfg(doctest)]
#[doc = include_str!("formats.md")]
mod formats {}

#[cfg(doctest)]
#[doc = include_str!("games.md")]
mod games {}

#[cfg(doctest)]
#[doc = include_str!("learning.md")]
mod learning {}

#[cfg(doctest)]
#[doc = include_str!("neural.md")]
mod neural {}

#[cfg(doctest)]
#[doc = include_str!("review.md")]
mod review {}

#[cfg(doctest)]
#[doc = include_str!("rings.md")]
mod rings {}

#[cfg(doctest)]
#[doc = include_str!("search.md")]
mod search {}

#[cfg(doctest)]
#[doc = include_str!("solving.md")]
mod solving {}

#[cfg(doctest)]
#[doc = include_str!("solving-games.md")]
mod solving_games {}

#[cfg(doctest)]
#[doc = include_str!("tuning.md")]
mod tuning {}
