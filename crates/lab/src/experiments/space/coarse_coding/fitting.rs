//! The stimulus and the killed units keep their relative places when the population changes its size or layout.

use super::*;

// Each leaves data that it cannot read for the experiment to refuse.

pub fn fit_stimulus(stimulus: &Value, old: &Setup, new: &Setup) -> Value {
    let [from, to] = [old, new].map(|setup| Settings::read(setup).size());
    let Some(places) = stimulus.reals("", None).ok().filter(|_| from != to) else { return stimulus.clone() };
    let fitted = |axis: usize| {
        let share = match places.get(axis) {
            Some(place) if from[axis] > 1 => place / (from[axis] - 1) as f64,
            _ => 0.5,
        };
        rounded(share * (to[axis] - 1) as f64, 2)
    };
    let axes = if to[1] > 1 { 2 } else { 1 };
    Vec::from_iter((0..axes).map(fitted)).into()
}

pub fn fit_killed(killed: &Value, old: &Setup, new: &Setup) -> Value {
    let [from, to] = [old, new].map(|setup| Settings::read(setup).size());
    let Some(units) = killed_units(killed, from).ok().filter(|_| from != to) else { return killed.clone() };
    let fitted = std::collections::BTreeSet::from_iter(units.into_iter().map(|unit| matching_cell(unit, from, to)));
    fitted.into_iter().map(Value::from).collect()
}
