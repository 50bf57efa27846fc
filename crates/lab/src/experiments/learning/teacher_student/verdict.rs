//! Says how the error has moved, and whether the student's units still do the same job.

use super::*;

/// Before this round, a slow start cannot be told from a plateau.
const FIRST_PLATEAU_ROUND: f32 = 8.0;
/// The error is level if it keeps this share of itself while the number of rounds grows by this factor.
const LEVEL_SHARE: f64 = 0.7;
const LEVEL_SPAN: f32 = 1.3;
/// Student units are alike while their overlaps with each teacher unit lie this close to the first one's.
const ALIKE: f64 = 0.4;
/// Learning breaks down at a rate of 4/√3 for one unit, and at about 4.5/K for K of them.
const MAX_RATE: f64 = 2.31;
const MAX_TOTAL_RATE: f64 = 4.5;

pub fn verdict(school: &School, outcome: Outcome) -> Verdict {
    let examples = u64::from(school.round) * school.student.inputs() as u64;
    let state = format!("the error is {} after {examples} examples", number(school.error()));
    if outcome == Outcome::Settled {
        return Verdict::new("learned", format!("Learned: {state}.")).rest(Rest::Pause);
    }
    if school.rate == 0.0 {
        return Verdict::new("learning", format!("So far {state}.")).because(RATE_IS_ZERO);
    }
    let are_alike = units_are_alike(school);
    let specialising = || Verdict::new("specialising", format!("The student's units have grown apart: {state}."));
    let Some([round, earlier]) = level_since(school) else {
        return if are_alike { Verdict::new("learning", format!("So far {state}.")) } else { specialising() };
    };
    let state = format!("{state}, and was {} at round {round}", number(earlier));
    if is_too_fast(school) {
        Verdict::new("restless", format!("Little or no progress: {state}."))
            .because("At so high a rate, each example can disturb as much as it teaches.")
            .suggest(Needs::Setting("rate"), "Try a lower one.")
    } else if school.students() < school.teachers() {
        Verdict::new("too small", format!("Little or no progress: {state}."))
            .because("The student has fewer units than the teacher.")
    } else if are_alike {
        plateau(school, &state)
    } else {
        specialising()
    }
}

fn plateau(school: &School, state: &str) -> Verdict {
    let verdict = Verdict::new("plateau", format!("On a plateau: {state}."));
    let first = &as_flat(school.student.weights())[..school.student.inputs()];
    if school.students() == 1 {
        verdict
    } else if school.student.units().all(|weights| weights == first) {
        verdict.because("The student's units are identical, so they get identical updates.")
    } else {
        verdict.because("The student's units all overlap the teacher's in much the same way.")
    }
}

fn is_too_fast(school: &School) -> bool {
    school.rate > MAX_RATE || school.rate * school.students() as f64 > MAX_TOTAL_RATE
}

/// An earlier round with its error, if the error has hardly fallen since.
fn level_since(school: &School) -> Option<[f64; 2]> {
    let is_early_enough = |round: f32| round >= FIRST_PLATEAU_ROUND && round * LEVEL_SPAN <= school.round as f32;
    let mut entries = school.history.entries().filter(|entry| is_early_enough(entry[0]));
    // At too high a rate the error leaps up and down, so only a new low is progress.
    let entry = if is_too_fast(school) { entries.min_by(|a, b| a[1].total_cmp(&b[1])) } else { entries.next_back() }?;
    let [round, error] = [entry[0], entry[1]].map(f64::from);
    (school.error() > LEVEL_SHARE * error).then_some([round, error])
}

fn units_are_alike(school: &School) -> bool {
    let overlaps = school.overlaps();
    let first = &overlaps[..school.teachers()];
    overlaps.iter().zip(first.iter().cycle()).all(|(overlap, first)| (overlap - first).abs() < ALIKE)
}
