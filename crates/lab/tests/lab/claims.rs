//! What tests of the page's sentences share: settings from across the controls' range, and the things to try.

use super::*;
use neuroid_core::random::{Random, Stream};
use neuroid_lab::{Kind, Setting, THEMES, catalogue};

/// An experiment's id, and a test for each of its three things to try. A test gets the run that the link opens.
pub type Tries = (&'static str, [fn(Run); 3]);

fn check_things_to_try(theme: usize) {
    let tests = [memory::tries::ALL, space::tries::ALL, circuits::tries::ALL, learning::tries::ALL].concat();
    for experiment in THEMES[theme].experiments {
        let found = tests.iter().find(|(id, _)| *id == experiment.id);
        let (_, checks) = found.unwrap_or_else(|| panic!("the things to try of {} have no tests", experiment.id));
        for (link, check) in links_to_try(experiment).into_iter().zip(checks) {
            println!("{link}");
            check(open(link));
        }
    }
}

for_each_theme!(check_things_to_try);

pub fn links_to_try(experiment: &neuroid_lab::Experiment) -> Vec<&'static str> {
    experiment.prose.tries.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

/// The status sentence with all of its hints, as a reader of the site sees it.
pub fn sentence(run: &Run) -> String {
    let verdict = run.status().verdict;
    verdict.hints.iter().fold(verdict.text, |text, hint| format!("{text} {}", hint.text))
}

/// Runs at step 0 with seeded settings from the controls' whole range. About a quarter of the numbers lie at an end,
/// and a quarter at their default. `limits` holds `[min, max]` for a setting whose largest values take too long, or
/// else a fixed value. Settings that the experiment refuses together are drawn again.
pub fn sampled_runs(id: &str, count: usize, limits: serde_json::Value) -> impl Iterator<Item = Run> {
    let experiment = catalogue().find(|experiment| experiment.id == id).unwrap();
    let attempts = (1..=10 * count as u32).filter_map(move |seed| {
        let mut random = Random::new(seed, Stream::Data);
        let mut settings = serde_json::Map::new();
        for setting in experiment.settings {
            settings.insert(setting.key.into(), sampled(setting, &limits[setting.key], &mut random));
        }
        try_open(json!({ "experiment": experiment.id, "seed": seed, "settings": settings })).ok()
    });
    attempts.chain(std::iter::from_fn(|| panic!("nearly all settings were refused"))).take(count)
}

fn sampled(setting: &Setting, limit: &serde_json::Value, random: &mut Random) -> serde_json::Value {
    if !limit.is_null() && !limit.is_array() {
        return limit.clone();
    }
    let mut number = |default: f64, min: f64, max: f64| {
        let min = limit[0].as_f64().unwrap_or(min);
        let max = limit[1].as_f64().unwrap_or(max);
        let share = random.below(1001) as f64 / 1000.0;
        match random.below(8) {
            0 => min,
            1 => max,
            2 | 3 => default.clamp(min, max),
            _ if setting.logarithmic && min >= 0.0 => (max * (min.max(max / 1e5) / max).powf(share)).clamp(min, max),
            _ => (min + share * (max - min)).min(max),
        }
    };
    match setting.kind {
        Kind::Whole { default, min, max } => json!(number(default.into(), min.into(), max.into()).round()),
        Kind::Real { default, min, max } => json!(number(default, min, max)),
        Kind::Flag { .. } => json!(random.below(2) == 1),
        Kind::Choice { choices, .. } => json!(choices[random.below(choices.len())].0),
        Kind::Sizes { max, most, .. } => {
            let sizes = Vec::from_iter((0..most).map(|_| number(4.0, 1.0, max.into()).round()));
            json!(sizes[..random.below(most + 1)])
        }
    }
}
