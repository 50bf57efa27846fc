//! Each experiment's page under `docs/experiments/` ends in tables that are made from its declarations.

use neuroid_lab::{Datum, Experiment, Kind, catalogue, spelled};
use std::{env, fs};

const HEADING: &str = "## Reference\n";

fn table(columns: &[&str], rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| format!("| {row} |\n")).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("\n| {} |\n|{}\n{rows}", columns.join(" | "), "---|".repeat(columns.len()))
    }
}

fn describe(datum: &Datum) -> String {
    let disabled = Vec::from_iter(datum.instead_of.iter().map(|key| format!("`{key}`"))).join(", ");
    let note = if disabled.is_empty() { String::new() } else { format!(" Disables {disabled}.") };
    format!("`{}` | {}{note}", datum.key, datum.help)
}

fn reference(experiment: &Experiment) -> String {
    let settings = experiment.settings.iter().map(|setting| {
        let allowed = match setting.kind {
            Kind::Whole { min, max, .. } => format!("whole, {min} to {max}"),
            Kind::Real { min, max, .. } => format!("{min} to {max}"),
            Kind::Flag { .. } => "`true`, `false`".into(),
            Kind::Choice { choices, .. } => Vec::from_iter(choices.iter().map(|it| format!("`{}`", it.0))).join(", "),
            Kind::Sizes { max, most, .. } => format!("up to {most} sizes of 1 to {max}"),
        };
        let live = if setting.live { " Applies without a restart." } else { "" };
        format!("`{}` | `{}` | {allowed} | {}{live}", setting.key, spelled(&setting.default_value()), setting.help)
    });
    let presets = experiment.presets.iter().map(|it| {
        let settings = if it.settings.is_empty() { "the defaults".into() } else { format!("`{}`", it.settings) };
        format!("`{}` | {} | {settings}", it.id, it.title)
    });
    [
        table(&["setting", "default", "allowed", "meaning"], settings),
        table(&["preset", "title", "settings"], presets),
        table(&["data", "meaning"], experiment.data.iter().map(describe)),
        table(&["reading", "meaning"], experiment.readings.iter().map(|it| format!("`{}` | {}", it.0, it.1))),
    ]
    .concat()
}

/// `npm run format` sets `UPDATE_DOCS`, and so rewrites them.
#[test]
fn reference_tables_are_current() {
    for experiment in catalogue() {
        let path = format!("../../docs/experiments/{}.md", experiment.id);
        let page = fs::read_to_string(&path).unwrap_or(format!("# {}\n\n", experiment.title)).replace('\r', "");
        let current = format!("{}{HEADING}{}", page.split(HEADING).next().unwrap(), reference(experiment));
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, current).unwrap();
        } else {
            assert!(page == current, "{path} is out of date: run `npm run format`");
        }
    }
}
