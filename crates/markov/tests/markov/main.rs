//! Chains against known answers and plain arithmetic on fractions.

mod building;
mod properties;
mod support;
