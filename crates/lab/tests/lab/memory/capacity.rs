//! The sentences and numbers of the studies of capacity.

use super::*;
use crate::claims::{sampled_runs, sentence};
use crate::tables::{column, table};

/// The load that the sentence of the study `load` names.
pub fn named_load(run: &Run) -> f64 {
    let text = run.status().verdict.text;
    text.split("a load of ").nth(1).unwrap().split(' ').next().unwrap().trim_end_matches('.').parse().unwrap()
}

fn check_load(run: &mut Run) {
    let numbers = table(run, "curves");
    let all = column(&numbers, "loads").into_iter().zip(column(&numbers, "share recalled: within 5%"));
    let tried = Vec::from_iter(all.filter(|(_, share)| !share.is_nan()));
    let text = run.status().verdict.text;
    let load = named_load(run);
    // The sentence gives three digits.
    let lies_between = |low: f64, high: f64| (0.994 * low..=1.006 * high).contains(&load);
    let good = tried.iter().take_while(|(_, share)| *share >= 0.5).count();
    let is_true = if good == 0 {
        text.starts_with("Most recalls fail") && lies_between(tried[0].0, tried[0].0)
    } else if good == tried.len() {
        text.starts_with("At least half") && lies_between(tried[good - 1].0, tried[good - 1].0)
    } else {
        text.starts_with("Half of the recalls fail") && lies_between(tried[good - 1].0, tried[good].0)
    };
    assert!(is_true, "{text} {tried:?}");
}

fn check_census(run: &mut Run) {
    let basins = column(&table(run, "basins"), "states in its basin");
    let units = number(run, "units");
    assert_eq!(basins.iter().sum::<f64>(), units.exp2());
    let start = format!("The {} states of {units} units end in {} attractor", units.exp2(), basins.len());
    assert!(sentence(run).starts_with(&start), "{}", sentence(run));
}

/// Each share in the sentence is that of a histogram that has been tried.
fn check_errors(run: &mut Run) {
    let numbers = table(run, "errors");
    let shares = numbers.columns[1..].iter().map(|it| column(&numbers, &it.name)[0]).filter(|share| !share.is_nan());
    let text = run.status().verdict.text;
    let named = text.split(' ').filter_map(|word| word.trim_start_matches(['<', '>']).strip_suffix('%'));
    let named = Vec::from_iter(named.map(|number| number.parse::<f64>().unwrap() / 100.0));
    if number(run, "memories") > 1.0 {
        assert_close(&named, &Vec::from_iter(shares), 0.01);
    }
}

#[test]
fn sentences_agree_with_the_numbers() {
    for mut run in sampled_runs("capacity", 200, json!({ "units": [4, 11], "memories": [1, 12] })) {
        assert_eq!(sentence(&run) == "No net has been tried yet.", setting(&run, "study") != "census");
        for steps in [1, 4, 25] {
            step(&mut run, steps);
            match setting(&run, "study").as_str().unwrap() {
                "load" => check_load(&mut run),
                "census" => check_census(&mut run),
                "errors" => check_errors(&mut run),
                _ => assert!(sentence(&run).contains("so far") && !sentence(&run).contains("NaN")),
            }
        }
    }
}

#[test]
fn a_finished_study_gives_its_result_and_says_why_that_is_not_the_famous_one() {
    let cases = [
        ("activity=0.2", "only for patterns with half of their units on."),
        ("rule=projection", "only for Hebb's rule."),
        ("diagonal=true&coding=bits", "only for units of −1 and +1 and nets without self-connections."),
        ("activity=0.5", "the limit for an infinite net"),
    ];
    for (settings, reason) in cases {
        let mut run = relaxed(format!("#capacity?units=80&{settings}"));
        check_load(&mut run);
        assert_eq!(verdict(&run), "measured");
        assert!(sentence(&run).contains(reason) && !sentence(&run).contains("so far"), "{}", sentence(&run));
    }
    assert!(sentence(&open("#capacity?study=asymmetric")).contains("at most 200 units"));
}

#[test]
fn a_small_chance_is_printed_with_its_digits() {
    let mut run = open("#capacity?preset=flips&step=400");
    let numbers = table(&mut run, "numbers");
    for (place, name) in [(1, "chance of a flip: measured"), (2, "chance of a flip: theory")] {
        let chances = column(&numbers, name);
        assert!(chances[1] > 0.0 && chances[1] < 0.002);
        for (text, chance) in printed(&run, "numbers", place).iter().zip(chances) {
            assert!((text.replace('−', "-").parse::<f64>().unwrap() - chance).abs() <= 0.005 * chance, "{text}");
        }
    }
}
