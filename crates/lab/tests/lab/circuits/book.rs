//! The trajectories, periods and thresholds of the book's circuits.

use super::*;

#[test]
fn a_neuroid_sums_and_bends() {
    let data = json!({ "inputs": [1, -0.5], "weights": [2, 3] });
    let output = |activation| {
        let settings = json!({ "count": 2, "offset": 0.25, "gain": 2, "activation": activation });
        state(&open(json!({ "experiment": "neuroid", "settings": settings, "data": data })))[2]
    };
    let found = ["linear", "step", "logistic", "tanh", "saturation", "rectifier"].map(output);
    assert_close(&found, &[1.5, 1.0, 1.0 / (1.0 + (-1.5f64).exp()), 1.5f64.tanh(), 1.0, 1.5], 1e-15);
}

#[test]
fn the_attractor_follows_the_books_three_trajectories() {
    let way = |preset, steps| course(&mut open(format!("#attractor?preset={preset}")), "state", steps).concat();
    assert_close(&way("far", 2), &[-0.5, 0.5, -1.0, 1.0], 1e-12);
    assert_close(&way("near", 3), &[-0.4, 0.4, -0.8, 0.8, -1.0, 1.0], 1e-12);
    assert_close(&way("offset", 5), &[0.1, 0.4, 0.2, 0.3, 0.4, 0.1, 0.8, -0.3, 1.0, -1.0], 1e-12);
}

#[test]
fn an_offset_moves_the_border_and_deepens_one_valley() {
    let end = |first: f64| relaxed(format!("#attractor?offset=0.5&first={first}&second=0.2"));
    assert_eq!((state(&end(-0.29)), read(&end(-0.29), "energy")), (vec![1.0, -1.0], vec![-1.5]));
    assert_eq!((state(&end(-0.31)), read(&end(-0.31), "energy")), (vec![-1.0, 1.0], vec![-0.5]));
    let balanced = relaxed("#attractor?first=0.4&second=0.4");
    assert_eq!((state(&balanced), balanced.status().step), (vec![0.0, 0.0], 1));
    assert!(claims::sentence(&balanced).contains("unstable"));
    assert_close(&state(&relaxed("#attractor?own=0.4&mutual=-0.4&first=0.9&second=-0.3")), &[0.0, 0.0], 1e-7);
}

#[test]
fn a_ring_circles_fades_grows_or_jams() {
    assert_eq!(course(&mut open("#ring?preset=three"), "state", 3).concat(), [0., 1., 0., 0., 0., 1., 1., 0., 0.]);
    let periods = ["length=3", "length=64", "weight=0.6&activation=step", "length=5&weight=-1"]
        .map(|it| period(&format!("#ring?{it}")));
    assert_eq!(periods, [3, 64, 8, 10].map(Some));
    let verdicts =
        ["fading", "growing", "jammed"].map(|preset| verdict(&open(format!("#ring?preset={preset}&step=100"))));
    assert_eq!(verdicts, ["fading", "growing", "jammed"]);
    assert_close(&state(&open("#ring?length=40&weight=0.98&step=40"))[..1], &[0.98f64.powi(40)], 1e-12);
}

#[test]
fn the_filters_step_responses_match_their_closed_forms() {
    for (time, units) in (1..).zip(course(&mut open("#temporal-filter"), "state", 30)) {
        assert_close(&units, &[0.9f64.powi(time - 1), 1.0 - 0.9f64.powi(time)], 1e-12);
    }
    let together = course(&mut open("#temporal-filter?together"), "state", 6).concat();
    assert_close(&together, &[1.0, 0.0, 1.0, 0.1, 0.9, 0.2, 0.8, 0.29, 0.71, 0.37, 0.63, 0.441], 1e-12);
    assert_close(&["k=0.25", "k=0.5"].map(|k| peak(&format!("together&{k}"))), &[1.0, 1.25], 1e-9);
    assert_eq!(period("#temporal-filter?together&k=1"), Some(6));
}

fn peak(settings: &str) -> f64 {
    course(&mut open(format!("#temporal-filter?{settings}")), "state", 300)
        .iter()
        .map(|units| units[1])
        .fold(0.0, f64::max)
}

#[test]
fn the_low_pass_gain_matches_its_transfer_function() {
    for (index, gain) in read(&open("#temporal-filter"), "gains").into_iter().enumerate() {
        let angle = std::f64::consts::TAU * 0.002 * 250f64.powf(index as f64 / 59.0);
        assert_close(&[gain], &[0.1 / (1.81 - 1.8 * angle.cos()).sqrt()], 1e-5);
    }
    assert_eq!(read(&open("#temporal-filter"), "gains").len(), 60);
    assert!(read(&open("#temporal-filter?preset=runaway"), "gains").is_empty());
}

#[test]
fn positive_feedback_needs_a_remedy_and_a_high_pass_is_one_only_up_to_a_limit() {
    let end = |settings: &str| relaxed(format!("#temporal-filter?{settings}"));
    assert_eq!(verdict(&end("preset=runaway")), "diverged");
    assert_eq!(state(&end("preset=saturated")), [2.0]);
    assert_close(
        &["0.05", "0.09"].map(|gain| state(&end(&format!("preset=high-pass&gain={gain}")))[1]),
        &[2.0, 10.0],
        1e-5,
    );
    let marginal = course(&mut open("#temporal-filter?preset=high-pass&gain=0.1&step=50"), "state", 2);
    assert_close(&[marginal[1][1] - marginal[0][1]], &[0.1], 1e-12);
    assert_eq!(verdict(&open("#temporal-filter?preset=high-pass&gain=0.13")), "growing");

    assert_close(&[state(&end("circuit=direct&gain=0.5"))[1], peak("circuit=direct&gain=0.5")], &[1.0, 1.73], 0.005);
    assert_eq!(
        ["1", "1.05"].map(|gain| verdict(&open(format!("#temporal-filter?circuit=direct&gain={gain}")))),
        ["oscillating", "growing"]
    );
}

#[test]
fn the_wing_goes_through_the_books_vectors() {
    let words = course(&mut open("#wing"), "state", 56)
        .into_iter()
        .map(|units| units.iter().map(f64::to_string).collect::<String>());
    let words = Vec::from_iter(words);
    let phases = Vec::from_iter(words.chunk_by(|a, b| a == b).map(|same| format!("{}×{}", same[0], same.len())));
    assert_eq!(phases.join(" "), "0010×10 1010×1 1000×1 1100×2 0100×19 0101×1 0001×1 0011×2 0010×19");
    let angles = course(&mut open("#wing"), "angle", 100).concat();
    assert_eq!([angles.iter().copied().fold(0.0, f64::min), angles.iter().copied().fold(0.0, f64::max)], [-11.0, 11.0]);
    let periods =
        ["", "rivalry=false", "upper=11&lower=11", "upper=4&lower=4"].map(|it| period(&format!("#wing?seed=1&{it}")));
    assert_eq!(periods, [46, 44, 50, 22].map(Some));
}

#[test]
fn the_wing_rests_until_kicked_and_runs_away_without_its_sensor() {
    let mut run = open("#wing?preset=resting&step=20");
    assert_eq!(verdict(&run), "resting");
    edit(&mut run, json!({ "act": "kick" }));
    assert!(run.status().verdict.text.contains("period 46"));
    edit(&mut run, json!({ "act": "sensor", "path": [1, 0.5, 1.1, 0.29] }));
    assert!(run.get("upper") == Ok(5u32.into()) && run.status().verdict.text.contains("period 36"));
    (0..2).for_each(|link| edit(&mut run, json!({ "act": "link", "item": link, "value": false })));
    assert_eq!(verdict(&run), "runaway");
}

#[test]
fn the_logistic_neuroid_has_the_known_periods_and_exponents() {
    let cases = [
        (2.8, 1, -0.223),
        (3.2, 2, -0.916),
        (3.5, 4, -0.873),
        (3.55, 8, -0.1),
        (3.6, 0, 0.184),
        (3.7, 0, 0.354),
        (3.74, 5, -0.112),
        (3.83, 3, -0.37),
        (3.9, 0, 0.496),
        (4.0, 0, 0.693),
    ];
    for (growth, cycle, exponent) in cases {
        let link = format!("#chaos?growth={growth}");
        assert_close(&read(&open(link.as_str()), "lyapunov"), &[exponent], 0.012);
        assert_eq!(
            (period(&link), verdict(&open(link)) == "chaotic"),
            ((cycle > 1).then_some(cycle), cycle == 0),
            "{growth}"
        );
    }
    let periods =
        [2.99, 3.01, 3.445, 3.455, 3.54, 3.548].map(|growth| period(&format!("#chaos?growth={growth}")).unwrap_or(1));
    assert_eq!(periods, [1, 2, 2, 4, 4, 8]);
    assert_close(&state(&relaxed("#chaos?growth=2.8&ceiling=2"))[..1], &[1.8 / 1.4], 1e-7);
    assert_eq!(["growth=4.05", "first=1.05"].map(|it| verdict(&relaxed(format!("#chaos?{it}")))), ["diverged"; 2]);
}

#[test]
fn twins_part_at_the_lyapunov_rate() {
    let parting = |gap: &str| {
        let steps = (1..100).map(|first| {
            course(&mut open(format!("#chaos?gap={gap}&first={}", f64::from(first) / 101.0)), "state", 120)
        });
        let mut steps =
            Vec::from_iter(steps.map(|twins| twins.iter().take_while(|x| (x[0] - x[1]).abs() < 0.1).count()));
        steps.sort_unstable();
        steps[49] as f64 + 1.0
    };
    assert_close(&[parting("1e-9"), parting("1e-15") - parting("1e-9")], &[37.0, 28.0], 2.0);
}
