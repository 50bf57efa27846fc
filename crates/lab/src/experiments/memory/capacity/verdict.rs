//! What a study has measured, and why that differs from the well-known 0.138 N.

use super::display::{COLLAPSE, Series, series};
use super::*;

pub fn verdict(laboratory: &Laboratory, outcome: Outcome) -> Verdict {
    let is_done = outcome == Outcome::Settled;
    let mut verdict = Verdict::new(if is_done { "measured" } else { "measuring" }, findings(laboratory));
    let Settings { study, units, .. } = laboratory.settings;
    if study != Study::Census && laboratory.nets > 0 && !is_done {
        verdict.text += &format!(" That is from {} so far.", counted(laboratory.nets as usize, "net"));
    }
    if laboratory.asked_units > units {
        verdict = verdict.because(format!("This study takes at most {units} units with these settings."));
    }
    if study == Study::Load && laboratory.nets > 0 {
        verdict = with_reason(verdict, &laboratory.settings);
    }
    if study == Study::Census && is_done {
        verdict = verdict.suggest(Needs::Transport, "Step for another net.");
    }
    verdict.rest_if(is_done, Rest::Pause)
}

fn findings(laboratory: &Laboratory) -> String {
    let Settings { study, units, .. } = laboratory.settings;
    let series = series(laboratory, 0);
    let measured = series.iter().filter(|series| !series.points.is_empty());
    match study {
        Study::Census if laboratory.is_busy() => format!("Following all {} states of {units} units…", 1 << units),
        Study::Census => {
            let Census { attractors, spurious, .. } = &*laboratory.census;
            let attractors = counted(attractors.len(), "attractor");
            format!("The {} states of {units} units end in {attractors}, {spurious} of them spurious.", 1 << units)
        }
        _ if laboratory.nets == 0 => "No net has been tried yet.".into(),
        Study::Errors => {
            let tried = FEWEST_FIRST.iter().map(|&index| &laboratory.tallies[index]).filter(|it| it.trials > 0.0);
            let share = |tally: &Tally| {
                format!("{} with {}", honest_percent(tally.counts[0] / tally.trials), counted_memories(tally.memories))
            };
            format!("Recalled without error in {units} units: {}.", listed(&Vec::from_iter(tried.map(share))))
        }
        Study::Load => {
            let at = |load: f64| {
                format!(
                    "{} in {units} units, a load of {}",
                    counted_memories(laboratory.memories_at(load)),
                    short(load)
                )
            };
            match Collapse::of(&series[0]) {
                Collapse::Before(load) => format!("Most recalls fail already at {}.", at(load)),
                Collapse::At(load) => format!("Half of the recalls fail at {}.", at(load)),
                Collapse::Beyond(load) => format!("At least half of the recalls succeed up to {}.", at(load)),
            }
        }
        Study::Rules => {
            let describe = |series: &Series| match Collapse::of(series) {
                Collapse::Before(load) => format!("{} already at {load:.2} N", series.name),
                Collapse::At(load) => format!("{} at {load:.2} N", series.name),
                Collapse::Beyond(load) => format!("{} at no load up to {load:.2} N", series.name),
            };
            let rules = Vec::from_iter(measured.map(describe)).join(", ");
            format!("In {units} units, half of the recalls or more fail: {rules}.")
        }
        Study::Flips => {
            let [load, share] = series[0].points.last().copied().unwrap_or_default();
            let memories = counted_memories(laboratory.memories_at(load));
            format!("With {memories} in {units} units, the first update flips {}% of a memory.", short(100.0 * share))
        }
        Study::Asymmetric => {
            let Tally { counts: [soon, late, cycle, wandering, ..], trials, .. } = laboratory.tallies[0];
            let [fixed, cycle, wandering] = [soon + late, cycle, wandering].map(|count| honest_percent(count / trials));
            format!(
                "Of nets with {units} units, {fixed} reached a fixed point, {cycle} a cycle, and {wandering} kept wandering."
            )
        }
    }
}

/// Where a curve of recall first falls below one half. Each holds a load.
enum Collapse {
    /// It is below at the lowest load that was tried.
    Before(f64),
    At(f64),
    /// It is nowhere below, up to the highest load that was tried.
    Beyond(f64),
}

impl Collapse {
    fn of(curve: &Series) -> Self {
        let points = &curve.points;
        match points.iter().position(|&[_, share]| share < 0.5) {
            None => Self::Beyond(points.last().map_or(0.0, |&[load, _]| load)),
            Some(0) => Self::Before(points[0][0]),
            Some(index) => {
                let [[low, above], [high, below]] = [points[index - 1], points[index]];
                Self::At(between([low, high], (above - 0.5) / (above - below)))
            }
        }
    }
}

fn with_reason(verdict: Verdict, settings: &Settings) -> Verdict {
    let Settings { rule, coding, activity, diagonal, .. } = *settings;
    let mut unmet = vec![];
    if rule != Learning::Hebb {
        unmet.push("Hebb's rule".into());
    }
    if coding == Coding::Bits {
        unmet.push("units of −1 and +1".into());
    }
    if activity != 0.5 {
        unmet.push("patterns with half of their units on".into());
    }
    if diagonal {
        unmet.push("nets without self-connections".into());
    }
    if unmet.is_empty() {
        verdict
            .because(format!("The famous {COLLAPSE} is the limit for an infinite net. Smaller ones hold out longer."))
    } else {
        verdict.because(format!("The famous {COLLAPSE} holds only for {}.", listed(&unmet)))
    }
}
