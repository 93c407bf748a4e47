//! The ring walk against known answers, slow twins and its own laws.

mod advice;
mod boards;
#[cfg(feature = "proptest")]
mod counting;
mod dice_versions;
mod files;
mod games;
mod known_answers;
#[cfg(feature = "proptest")]
mod optimal;
mod properties;
mod races;
mod refusals;
mod simulation;
mod support;
