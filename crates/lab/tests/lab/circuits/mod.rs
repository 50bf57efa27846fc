mod analysis;
mod book;
mod editing;
mod net;
pub mod tries;
mod verdicts;
mod winner;

use crate::*;

/// A reading at each of the next steps.
fn course(run: &mut Run, name: &str, steps: usize) -> Vec<Vec<f64>> {
    let next = |_| {
        step(run, 1);
        read(run, name)
    };
    (0..steps).map(next).collect()
}

fn period(link: &str) -> Option<u32> {
    if let neuroid_lab::Outcome::Cycle(period) = relaxed(link).status().outcome { Some(period) } else { None }
}

#[test]
fn every_circuit_goes_on_alike_in_the_editor() {
    let circuits = ["neuroid", "attractor", "winner", "ring", "temporal-filter", "wing", "chaos"];
    for experiment in neuroid_lab::catalogue().filter(|experiment| circuits.contains(&experiment.id)) {
        for preset in experiment.presets {
            let source = json!({ "experiment": experiment.id, "preset": preset.id, "settings": {} });
            let (mut own, mut carried) = (open(source.clone()), open(source));
            _ = try_edit(&mut own, json!({ "set": { "normalise": false } }));
            edit(&mut carried, json!({ "act": "editor" }));
            step(&mut own, 30);
            step(&mut carried, 30);
            // The editor shows helper units too, and chaos has a twin that it does not.
            let own = &state(&own)[..if experiment.id == "chaos" { 1 } else { state(&own).len() }];
            assert!(
                carried.experiment().id == "net" && state(&carried).windows(own.len()).any(|units| units == own),
                "{}",
                preset.id
            );
        }
    }
}
