//! The leg's tables and sentences, against the geometry of its two feet.

use super::*;

pub const TRIES: Tries = ("leg", [one_unit_gives_a_curve, it_fails_outside_the_map, corners_are_not_enough]);

/// Forward, outward and up, for a leg whose femur and tibia are equally long.
fn foot(base: f64, segment: f64, angles: &[f64]) -> [f64; 3] {
    let [swing, lift, knee] = [0, 1, 2].map(|joint| angles[joint].to_radians());
    let reach = 1.5 + segment * (lift.cos() + (lift - knee).cos());
    [base + reach * swing.sin(), reach * swing.cos(), segment * (lift.sin() + (lift - knee).sin())]
}

fn feet(run: &Run) -> [[f64; 3]; 2] {
    let angles = read(run, "angles");
    [foot(0.0, 11.5, &angles[..3]), foot(-10.0, 14.5, &angles[3..])]
}

fn distance([a, b]: [[f64; 3]; 2]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

fn one_unit_gives_a_curve(mut run: Run) {
    step(&mut run, 2000);
    assert!(number_after(&sentence(&run), "and by ") > 2.0);
    // On a curve, feet with nearly the same forward place are nearly the same in all else.
    let map = table(&mut run, "above");
    let mut places = Vec::from_iter(first_columns(&map, 5).into_iter().map(|row| [row[2], row[3], row[4]]));
    places.sort_by(|a, b| a[0].total_cmp(&b[0]));
    assert!(places.windows(2).all(|pair| distance([pair[0], pair[1]]) < 0.3));
}

fn it_fails_outside_the_map(mut run: Run) {
    run.relax();
    assert_eq!(verdict(&run), "trained");
    assert!(read(&run, "misses").iter().sum::<f64>() < 0.3 * 1600.0 && distance(feet(&run)) > 2.0);
    assert!(sentence(&run).contains("where it never trained"));
}

fn corners_are_not_enough(mut run: Run) {
    step(&mut run, 2000);
    assert!(read(&run, "loss")[0] < 1e-6 && read(&run, "validation")[0] > 1e-4);
    let misses = read(&run, "misses");
    assert!(misses[0] < 0.05 && misses[20 * 40 + 20] > 0.6, "{}", misses[20 * 40 + 20]);
    assert!(sentence(&run).contains("fits its training points far better"));
}

#[test]
fn the_tables_hold_millimetres_and_degrees() {
    let mut run = open("#leg?forward=-4&outward=13.5&step=50");
    let angles = cells(&table(&mut run, "angles"));
    assert_eq!(angles[..6], read(&run, "angles"));
    assert_close(&angles[6..], &[23.962, 26.618, 115.393], 1e-3);
    let joints = cells(&table(&mut run, "behind"));
    assert_close(&joints[9..12], &[-4.0, 13.5, -8.0], 1e-9);
    assert_close(&joints[21..], &feet(&run)[1], 1e-9);
    for row in first_columns(&table(&mut run, "above"), 6) {
        assert_near(row[5], distance([[row[0], row[1], 0.0], [row[2], row[3], row[4]]]), 1e-9);
    }
}

#[test]
fn verdicts_give_the_distance_between_the_feet() {
    for (case, mut run) in sampled_runs("leg", 200, json!({ "grid": [2, 10] })).enumerate() {
        for steps in [0, 5, 123, 77] {
            let earlier_loss = read(&run, "loss")[0];
            step(&mut run, steps);
            let said = sentence(&run);
            let average = mean(&read(&run, "misses"));
            assert_near(number_after(&said, "misses by "), distance(feet(&run)), 0.0051);
            assert_near(number_after(&said, "and by "), average, 0.0051);
            assert_eq!(verdict(&run) == "trained", average < 0.3, "{said}");
            let [forward, outward] = ["forward", "outward"].map(|key| json!(run.get(key).unwrap()).as_f64().unwrap());
            let is_on_map = (-10.0..=2.0).contains(&forward) && (9.0..=18.0).contains(&outward);
            assert_eq!(said.contains("never trained"), !is_on_map, "{said}");
            assert_eq!(said.contains("cannot reach"), (forward.hypot(outward) - 1.5).hypot(8.0) > 23.005, "{said}");
            if verdict(&run) == "stuck" {
                assert!(read(&run, "loss")[0] > 0.97 * earlier_loss, "{}", link(&run));
            }
            edit(&mut run, json!({ "act": "foot", "path": [(case % 24) as f64 - 16.0, (case % 19) as f64 + 3.0] }));
        }
    }
}
