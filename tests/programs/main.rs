//! The four programs, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;
mod run;

mod assignment;
mod assignment_errors;
mod batches;
mod book;
mod convert;
mod explain;
mod folder;
mod generate;
mod hint;
mod manual;
mod measure;
mod nonetto;
mod output;
mod print;
mod reading;
mod reference;
mod setter;
mod trace;
mod variants;
