//! Each thing to try does what its text promises.

use super::*;
use crate::claims::Tries;
use crate::tables::{column, table};

pub const ALL: &[Tries] = &[
    ("hopfield", [flip_most_units, store_letters, cut_links]),
    ("capacity", [use_many_units, use_zero_and_one, make_patterns_sparse]),
    ("ising", [warm_slowly, push_against_the_order, recall_without_a_hint]),
    ("assignment", [beat_the_net, watch_the_plain_net, go_to_sixteen]),
];

fn flip_most_units(mut run: Run) {
    assert_eq!(read(&run, "overlap"), [-0.5]);
    run.relax();
    assert_eq!(run.status().verdict.text, "The inverse of face.");
}

fn store_letters(mut run: Run) {
    let endings = |run: &mut Run| {
        let ending = |letter| {
            edit(run, json!({ "act": "choose", "item": letter }));
            run.relax();
            (state(run), read(run, "recalled")[0])
        };
        Vec::from_iter((0..10).map(ending))
    };
    let blobs = endings(&mut run);
    assert!(blobs.iter().all(|(_, recalled)| *recalled == 0.0));
    let alike = blobs.iter().filter(|(blob, _)| mean(&products(blob, &blobs[0].0)) > 0.9).count();
    assert!(alike >= 8, "{alike}");
    set(&mut run, "rule", "projection");
    assert!(endings(&mut run).iter().all(|(_, recalled)| *recalled == 1.0));
}

fn cut_links(mut run: Run) {
    assert_eq!(number(&run, "cut"), 0.7);
    run.relax();
    assert!(run.status().verdict.text.starts_with("Recalled: face."));
}

/// How many loads have a share of recalls that is neither nearly all nor nearly none.
fn loads_on_the_slope(run: &mut Run) -> usize {
    let shares = column(&table(run, "curves"), "share recalled: within 5%");
    shares.iter().filter(|share| (0.1..0.9).contains(*share)).count()
}

fn use_many_units(mut run: Run) {
    let mut usual = open("#capacity?step=400");
    step(&mut run, 100);
    assert!((0.138..capacity::named_load(&usual)).contains(&capacity::named_load(&run)));
    assert!(loads_on_the_slope(&mut run) < loads_on_the_slope(&mut usual));
}

fn use_zero_and_one(mut run: Run) {
    step(&mut run, 400);
    let ratio = capacity::named_load(&run) / capacity::named_load(&open("#capacity?step=400"));
    assert!((0.4..0.6).contains(&ratio), "{ratio}");
}

fn make_patterns_sparse(mut run: Run) {
    step(&mut run, 180);
    let numbers = table(&mut run, "curves");
    assert!(column(&numbers, "share recalled: Hebb")[1..].iter().all(|&share| share < 0.5));
    assert!(column(&numbers, "share recalled: Projection")[..18].iter().all(|&share| share > 0.9));
}

fn warm_slowly(mut run: Run) {
    for tenths in 15..=28 {
        set(&mut run, "temperature", f64::from(tenths) / 10.0);
        step(&mut run, 200);
    }
    let numbers = table(&mut run, "curve");
    let all = column(&numbers, "temperature").into_iter().zip(column(&numbers, "recent order"));
    let dots = Vec::from_iter(all.filter(|(_, order)| !order.is_nan()));
    assert_eq!(dots.len(), 14);
    // Just past the edge, order takes thousands of sweeps to fade.
    for (temperature, order) in dots.into_iter().filter(|(temperature, _)| !(2.25..2.45).contains(temperature)) {
        assert!((order - ising::onsager(temperature)).abs() < 0.12, "{order} at {temperature}");
    }
}

fn push_against_the_order(mut run: Run) {
    let mut helped = open(link(&run));
    edit(&mut helped, json!({ "act": "down", "path": [64, 64] }));
    step(&mut run, 30);
    assert!(read(&run, "magnetisation")[0] > 0.85);
    step(&mut run, 70);
    step(&mut helped, 100);
    assert!(read(&helped, "magnetisation")[0] < read(&run, "magnetisation")[0] - 0.1);
    step(&mut run, 3000);
    assert!(read(&run, "magnetisation")[0] < -0.9);
}

fn recall_without_a_hint(mut run: Run) {
    let face = state(&open("#ising?picture=true&begin=up"));
    step(&mut run, 100);
    let agreement = products(&state(&run), &face);
    let block = |corner: usize| {
        let rows = (0..16).map(|row| mean(&agreement[corner + 128 * row..][..16]));
        mean(&Vec::from_iter(rows))
    };
    let blocks = Vec::from_iter((0..64).map(|index| block(index / 8 * 16 * 128 + index % 8 * 16)));
    assert!(blocks.iter().any(|&overlap| overlap > 0.9) && blocks.iter().any(|&overlap| overlap < -0.9));
}

fn beat_the_net(mut run: Run) {
    assert_eq!(verdict(&run), "ready");
    assignment::pick(&mut run, &[0, 3, 5, 2, 4, 1]);
    assert_eq!(read(&run, "yours"), [44.0]);
}

fn watch_the_plain_net(mut run: Run) {
    let stops_short = |&seed: &u32| {
        set(&mut run, "seed", seed);
        run.relax();
        verdict(&run) == "stuck"
    };
    assert!((1..=40).filter(stops_short).count() >= 36);
}

fn go_to_sixteen(mut run: Run) {
    run.relax();
    assert_eq!(read(&run, "choice").len(), 16);
    assert_eq!(run.status().step, relaxed("#assignment").status().step);
}
