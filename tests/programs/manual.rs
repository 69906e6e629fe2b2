//! What the README and the help say is what the programs do.

use crate::run::{GENERA, NONETTO, RISOLVI, VALUTA, nonetto, run};

const README: &str = include_str!("../../README.md");

/// Each `$` line of a `console` block runs in a shell, and must print the lines under it.
#[cfg(unix)]
#[test]
fn the_readmes_examples_print_what_it_shows() {
    use crate::run::{command, finish};

    let folder = tempfile::tempdir().unwrap();
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
    std::os::unix::fs::symlink(examples, folder.path().join("examples")).unwrap();
    let programs = std::path::Path::new(NONETTO).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let blocks = README.split("```console").skip(1).map(|it| it.split_once("```").unwrap().0);
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 8);
    for example in examples {
        let example = example.replace("\\\n", "") + "\n";
        let (line, shown) = example.split_once('\n').unwrap();
        let ran = finish(command("sh", &["-c", line]).current_dir(&folder).env("PATH", &path), "");
        assert_eq!(ran.quiet_output().trim_end(), shown.trim_end(), "{line}");
    }
}

fn subcommands() -> Vec<String> {
    let help = nonetto("--help", "").quiet_output();
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(str::to_owned).collect()
}

#[test]
fn every_help_has_an_example() {
    for program in [NONETTO, RISOLVI, GENERA, VALUTA] {
        assert!(run(program, &["--help"], "").quiet_output().contains("\nExample"), "{program}");
    }
    assert_eq!(subcommands().len(), 18);
    for name in subcommands() {
        let help = nonetto(&format!("{name} --help"), "").quiet_output();
        assert!(
            help.split_once("\nExample").unwrap().1.contains(&format!("nonetto {name}")),
            "{name}"
        );
    }
}

#[test]
fn every_shell_completes_every_subcommand() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = nonetto(&format!("completions {shell}"), "").quiet_output();
        assert!(
            subcommands().iter().all(|name| script.contains(name)) && script.contains("per-page")
        );
    }
}

#[test]
fn the_readme_lists_every_page_of_the_manual() {
    for page in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
        let name = page.unwrap().file_name().into_string().unwrap();
        assert!(!name.ends_with(".md") || README.contains(&format!("](docs/{name}) |")), "{name}");
    }
}
