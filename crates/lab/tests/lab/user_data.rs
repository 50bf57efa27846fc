//! No setting replaces what the user drew, typed or imported.

use super::*;
use neuroid_lab::{Author, THEMES};

fn as_reader(run: &mut Run, edit: serde_json::Value) -> Result<()> {
    run.edit_as(Author::Reader, Edit::read(value(edit))?)?;
    run.finish()
}

/// After each gesture that the view offers, each setting keeps the data that it made, or is refused by name.
fn check_theme(theme: usize) {
    for experiment in THEMES[theme].experiments {
        let mut run = open(format!("#{}", experiment.id));
        let given = |run: &Run| Vec::from_iter(experiment.data.iter().filter(|it| run.get(it.key) != Ok(Value::Null)));
        let mut seen = vec![];
        for gesture in catalogue::offered_edits(&run.view(Value::Null).unwrap(), [0.3, 0.4, 0.6, 0.7]) {
            if gesture["act"] == "editor" || as_reader(&mut run, gesture.clone()).is_err() {
                continue;
            }
            let data = given(&run);
            let keys = Vec::from_iter(data.iter().map(|datum| datum.key));
            let changes =
                if keys.is_empty() || seen.contains(&keys) { vec![] } else { catalogue::quick_extremes(experiment) };
            seen.push(keys);
            let disabled =
                Vec::from_iter(run.view(Value::Null).unwrap().overrides.into_iter().flat_map(|it| it.settings));
            for change in changes {
                let key = change["set"].as_object().unwrap().keys().next().unwrap().as_str();
                let place = format!("{}: {gesture}, then {change}", experiment.id);
                if let Err(error) = as_reader(&mut run, change.clone()) {
                    assert_eq!(error.to_string().contains("does not apply to"), disabled.contains(&key), "{place}");
                    continue;
                }
                assert!(!disabled.contains(&key), "{place}");
                for datum in data.iter().filter(|datum| !datum.reset_by.contains(&key)) {
                    assert_ne!(run.get(datum.key), Ok(Value::Null), "{place} lost {}", datum.key);
                }
                run.undo();
            }
            run.undo();
        }
    }
}

for_each_theme!(check_theme);

fn with_table() -> Run {
    let data = json!({ "inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": ["a", "b", "b", "a"] });
    open(json!({ "experiment": "backprop", "data": data }))
}

#[test]
fn a_setting_for_built_in_data_is_refused_while_a_table_is_in_use() {
    let mut run = with_table();
    for change in [json!({ "noise": 0.2 }), json!({ "sweep": "loss,noise:0/0.1" }), json!({ "compare": "noise:0.2" })] {
        let message = try_edit(&mut run, json!({ "set": change })).unwrap_err().to_string();
        assert_eq!(message, "noise does not apply to your table. To discard that, set inputs to null as well.");
    }
    assert!(as_reader(&mut run, json!({ "set": { "dataset": "xor" } })).is_err());
    assert_eq!(link(&run), link(&with_table()));
}

#[test]
fn the_table_goes_only_when_that_is_asked_for() {
    let mut run = with_table();
    let discard = run.view(Value::Null).unwrap().overrides.remove(0).discard;
    run.edit_as(Author::Reader, discard).unwrap();
    assert_eq!(link(&run), link(&open("#backprop")));

    let mut run = with_table();
    edit(&mut run, json!({ "set": { "dataset": "xor" } }));
    assert_eq!(link(&run), link(&open("#backprop?dataset=xor")));
}
