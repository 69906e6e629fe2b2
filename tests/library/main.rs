//! The library, through its public API.

#[path = "../common/mod.rs"]
mod common;

mod configuration;
mod formats;
mod generator;
mod layouts;
mod rater;
mod solver;
mod symmetry;
mod writing;
