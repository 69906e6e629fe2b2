//! The library, through its public API.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "book")]
mod books;
mod configuration;
mod containers;
mod effort;
mod formats;
mod front_ends;
mod generator;
mod hints;
mod layouts;
mod limits;
mod neighbours;
mod other_programs;
mod outlines;
mod pictures;
mod rater;
mod read_back;
mod se_scale;
mod setter;
mod short_path;
mod sizes;
mod solver;
mod symmetry;
mod targets;
mod variants;
mod writing;
