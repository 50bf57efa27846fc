//! The assignment against brute force, for both aims.

use super::*;
use crate::claims::sampled_runs;
use crate::tables::{cells, column, table};
use neuroid_lab::view::Mark;

/// The sum of every assignment of these rows to the columns that are not taken.
fn all_sums(rows: &[&[f64]], taken: &[usize]) -> Vec<f64> {
    let Some((row, rest)) = rows.split_first() else { return vec![0.0] };
    let mut sums = vec![];
    for task in (0..row.len()).filter(|task| !taken.contains(task)) {
        sums.extend(all_sums(rest, &[taken, &[task]].concat()).iter().map(|sum| sum + row[task]));
    }
    sums
}

pub fn pick(run: &mut Run, tasks: &[usize]) {
    for (person, &task) in tasks.iter().enumerate() {
        edit(run, json!({ "act": "pick", "path": [task as f64 + 0.5, person as f64 + 0.5] }));
    }
}

fn with_table(rows: serde_json::Value, aim: &str) -> Run {
    open(json!({ "experiment": "assignment", "settings": { "aim": aim }, "data": { "qualities": rows } }))
}

#[test]
fn the_optimum_the_verdict_and_the_tables_follow_the_aim() {
    for mut run in sampled_runs("assignment", 200, json!({ "size": [2, 6] })) {
        let entries = cells(&table(&mut run, "qualities"));
        let size = entries.len().isqrt();
        let sums = all_sums(&Vec::from_iter(entries.chunks(size)), &[]);
        let sign = if setting(&run, "aim") == "least" { -1.0 } else { 1.0 };
        let best = sign * sums.iter().map(|sum| sign * sum).fold(f64::MIN, f64::max);
        assert_eq!(read(&run, "optimum"), [best]);
        assert_eq!(verdict(&run), "ready");

        pick(&mut run, &Vec::from_iter(0..size));
        let own: f64 = (0..size).map(|person| entries[person * (size + 1)]).sum();
        let better = sums.iter().filter(|&&sum| sign * sum > sign * own).count();
        assert_eq!(column(&table(&mut run, "scores"), "rank")[1], (better + 1) as f64);
        step(&mut run, 999);
        assert_eq!(verdict(&run), "deciding");

        run.relax();
        let activities = state(&run);
        let on = Vec::from_iter((0..entries.len()).filter(|&unit| activities[unit] > 0.5));
        let fills = |line| on.iter().any(|unit| unit / size == line) && on.iter().any(|unit| unit % size == line);
        let reached: f64 = on.iter().map(|&unit| entries[unit]).sum();
        let text = run.status().verdict.text;
        if on.len() != size || !(0..size).all(fills) {
            assert_eq!(verdict(&run), "invalid");
        } else if reached == best {
            assert!(verdict(&run) == "optimal" && text.contains(&format!(" {best}, and nothing")), "{text}");
            assert_eq!(text.contains("costs less"), sign < 0.0);
        } else {
            assert!(verdict(&run) == "stuck" && text.contains(&format!(" {reached}, but {best} is")), "{text}");
        }
        assert!(text.ends_with(&format!("You have {own} with {size} of {size}.")), "{text}");
    }
}

#[test]
fn every_method_seeks_the_least_cost_as_it_seeks_the_most_of_the_opposite() {
    let costs = [[4, 1, 3], [2, 0, 5], [3, 2, 2]];
    for method in ["fading", "plain", "noisy", "boltzmann"] {
        let mut least = with_table(json!(costs), "least");
        let mut most = with_table(json!(costs.map(|row| row.map(|cost| -cost))), "most");
        for run in [&mut least, &mut most] {
            set(run, "method", method);
            run.relax();
        }
        assert_eq!(state(&least), state(&most));
        // Greedy takes the 0, then a 2, and is left with the 4.
        assert_eq!(printed(&least, "scores", 1)[2..], ["6", "5"]);
    }
    let is_solved =
        |seed: &u32| verdict(&relaxed(format!("#assignment?aim=least&table=random&seed={seed}"))) == "optimal";
    assert!((1..=20).filter(is_solved).count() >= 18);
}

#[test]
fn numbers_keep_their_digits() {
    let mut run = with_table(json!([[100.1, 100], [23.9, 24.1]]), "most");
    pick(&mut run, &[1, 0]);
    assert_eq!(printed(&run, "scores", 1)[1..], ["123.9", "124.2", "124.2"]);
    assert_eq!(column(&table(&mut run, "units"), "quality"), [100.1, 100.0, 23.9, 24.1]);
    assert_eq!(column(&table(&mut run, "all"), "solutions").iter().sum::<f64>(), 2.0);

    edit(&mut run, json!({ "act": "quality", "item": 1, "value": 12345 }));
    let Body::Space(stage) = panel(&run, "units").body else { panic!("no stage") };
    let labels = stage.marks.iter().filter_map(|mark| if let Mark::Label(it) = mark { Some(&it.text) } else { None });
    assert_eq!(Vec::from_iter(labels), ["100.1", "12345", "23.9", "24.1"]);
    assert_eq!(printed(&with_table(json!([[100.1, 0], [0, -100]]), "most"), "scores", 1)[3], "0.1");
}

#[test]
fn a_prohibitive_cost_hides_no_small_difference() {
    let mut run = with_table(json!([[1, 1.5, 1e12], [1, 1, 1e12], [1e12, 1e12, 1]]), "least");
    pick(&mut run, &[1, 0, 2]);
    assert_eq!(printed(&run, "scores", 2)[1], "2");
}

#[test]
fn picks_and_a_typed_table_outlast_the_settings() {
    let mut run = open("#assignment?table=random");
    pick(&mut run, &[5, 4, 3, 2, 1, 0]);
    let yours = read(&run, "yours");
    for (key, other) in [("method", json!("plain")), ("aim", json!("least")), ("size", json!(3)), ("size", json!(6))] {
        set(&mut run, key, other);
    }
    edit(&mut run, json!({ "act": "quality", "item": 0, "value": 77 }));
    assert!(yours[0] > 0.0 && read(&run, "yours") == yours);
    let refusal = try_as_reader(&mut run, json!({ "set": { "size": 4 } })).unwrap_err();
    assert!(refusal.to_string().ends_with("does not apply to your table."));

    press(&mut run, "unpick");
    set(&mut run, "method", "noisy");
    assert_eq!(read(&run, "yours"), [0.0]);
    assert!(
        try_edit(&mut run, json!({ "set": { "picks": [[0, 16]] } })).unwrap_err().to_string().contains("picks[0][1]")
    );
}
