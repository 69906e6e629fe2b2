//! Running `nonetto` in a folder of its own, and reading what it prints there.

use std::fs;

use tempfile::TempDir;

use crate::run::{NONETTO, Ran, command, finish};

pub fn run_in(folder: &TempDir, args: &[&str], input: &str) -> Ran {
    finish(command(NONETTO, args).current_dir(folder), input)
}

pub fn names_in(folder: &TempDir) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().display().to_string();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

/// The contents of an SVG's text elements, as written.
pub fn texts(folder: &TempDir, name: &str) -> Vec<String> {
    let svg = fs::read_to_string(folder.path().join(name)).unwrap();
    let content = |line: &str| Some(line.strip_suffix("</text>")?.split_once('>')?.1.to_owned());
    svg.lines().filter_map(content).collect()
}

pub fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

pub fn write(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) {
    fs::write(folder.path().join(name), contents).unwrap();
}
