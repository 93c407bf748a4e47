//! The ring walk against known answers, slow twins and its own laws.

mod advice;
mod boards;
mod known_answers;
#[cfg(feature = "proptest")]
mod optimal;
mod properties;
mod refusals;
mod simulation;
mod support;
