//! The four programs, run as a user runs them.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
mod run;

mod assignment;
mod assignment_errors;
mod batches;
mod convert;
mod explain;
mod generate;
mod manual;
mod nonetto;
mod print;
mod reference;
mod trace;
