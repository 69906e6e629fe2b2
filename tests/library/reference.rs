//! Keeps the catalogue in `docs/techniques.md` equal to the registry. `UPDATE_DOCS=1` rewrites it.

use std::fmt::Write;

use nonetto::{Preset, Registry, Uniqueness};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/techniques.md");
const MARKER: &str = "<!-- From here on, the page is generated from the registry. -->\n";

fn catalogue() -> String {
    let mut text = String::new();
    for it in Registry::new().definitions() {
        let proviso = if it.assumes > Uniqueness::Unproved { "; assumes one solution" } else { "" };
        writeln!(
            text,
            "\n### {}\n\n`{}`; {}{proviso}.\n\n{}",
            it.name, it.id, it.level, it.description
        )
        .unwrap();
        for setting in &it.settings {
            let default = setting.default.map_or("no limit".into(), |value| value.to_string());
            let (name, (min, max)) = (setting.name, setting.range.clone().into_inner());
            writeln!(
                text,
                "\nOption `{name}`: {} From {min} to {max}; default {default}.",
                setting.description
            )
            .unwrap();
        }
    }
    text
}

#[test]
fn the_reference_page_is_current() {
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let expected = format!("{}{MARKER}{}", page.split_once(MARKER).unwrap().0, catalogue());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, &expected).unwrap();
    }
    assert!(page == expected, "docs/techniques.md is stale; run the tests with UPDATE_DOCS=1");
}

#[test]
fn the_standard_preset_uses_every_technique() {
    for id in crate::common::all_ids() {
        assert!(Preset::Standard.toml().contains(&format!("\"{id}\"")), "it lacks {id}");
    }
}
