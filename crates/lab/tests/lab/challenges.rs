use super::*;

fn is_solved(run: &Run, conditions: &str) -> bool {
    run.challenge(Some(conditions)).unwrap().unwrap().solved
}

#[test]
fn conditions_are_about_outcomes_readings_their_items_and_settings() {
    // Two units that each push the other away, updated together, alternate between -- and ++.
    let data = json!({ "patterns": [[1, -1]], "cue": [-1, -1] });
    let settings = json!({ "width": 2, "height": 1, "update": "synchronous" });
    let run = relaxed(json!({ "experiment": "hopfield", "settings": settings, "data": data }));
    let first = state(&run)[0];
    for met in [
        "outcome:cycle,period:2",
        "outcome:not:settled, period:min:2, period:max:2",
        "verdict:period-2",
        "update:synchronous,width:max:2,diagonal:false",
        "state.count:2,overlap:0,stable:1,step:min:1",
        &format!("state:{first},state.1:not:{}", -first),
    ] {
        assert!(is_solved(&run, met), "{met}");
    }
    for unmet in ["period:4", "outcome:cycle,period:3", "update:random", "state.2:not:5", "overlap:min:0.01", "step:0"]
    {
        assert!(!is_solved(&run, unmet), "{unmet}");
    }
}

#[test]
fn a_list_must_pass_in_every_value() {
    let lone = |on: usize| Vec::from_iter((0..8).map(|unit| if unit == on { 1 } else { -1 }));
    let data = json!({ "patterns": [lone(0), lone(1), lone(2)] });
    let mut run = open(json!({ "experiment": "hopfield", "settings": { "width": 8, "height": 1 }, "data": data }));
    let report = run.challenge(Some("stable:1")).unwrap().unwrap();
    assert_eq!([&report.conditions[0].text, &report.conditions[0].now], ["each value of stable is 1", "0 of 3"]);
    edit(&mut run, json!({ "set": { "rule": "projection" } }));
    assert!(is_solved(&run, "stable:1"));
}

#[test]
fn a_challenge_travels_with_the_solution() {
    let mut run = open("#chaos?challenge=period:4");
    assert!(!run.challenge(None).unwrap().unwrap().solved);
    edit(&mut run, json!({ "set": { "growth": 3.5 } }));
    run.relax();
    for source in [link(&run), run.scene().to_json()] {
        let report = open(source).challenge(None).unwrap().unwrap();
        assert_eq!((&*report.text, report.solved), ("period:4", true));
    }
    assert!(open("#chaos").challenge(None).unwrap().is_none());
}

#[test]
fn a_bad_challenge_is_refused_by_name() {
    for (conditions, cause) in [
        ("enrgy:1", "no subject for a challenge called \"enrgy\""),
        ("energy", "name:min:value"),
        ("energy:below:1", "name:min:value"),
        ("energy:max:low", "energy cannot be \"low\""),
        ("energy:NaN", "energy cannot be NaN"),
        ("outcome:done", "no outcome called \"done\""),
        ("rule:min:hebb", "not a number"),
        ("period:0", "from 1 to"),
        ("noise:7", "from 0 to 1"),
        ("noise.3:0", "called \"noise.3\""),
        ("patterns:1", "which is text"),
        ("verdict:<b>", "the name of a verdict"),
        (&"step:1,".repeat(13), "up to 12 conditions"),
    ] {
        let message = refusal(json!({ "experiment": "hopfield", "presentation": { "challenge": conditions } }));
        assert!(message.contains(cause), "{conditions}: {message}");
    }
}

#[test]
fn every_subject_on_offer_makes_a_condition_that_its_present_value_meets() {
    for experiment in neuroid_lab::catalogue() {
        let run = open(format!("#{}?step=2", experiment.id));
        for subject in
            run.challenge_subjects().iter().filter(|it| it.now.parse::<f64>().is_ok_and(|it| it.abs() < 1e12))
        {
            let condition = format!("{}{}:{}", subject.name, if subject.is_list { ".0" } else { "" }, subject.now);
            assert!(is_solved(&run, &condition), "{} {condition}", experiment.id);
        }
    }
}
