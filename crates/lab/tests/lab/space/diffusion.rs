use crate::*;

fn moves(run: &Run) -> f64 {
    read(run, "path").len() as f64 - 1.0
}

#[test]
fn every_layout_but_the_sealed_room_has_a_path_at_any_size() {
    for size in ["width=41&height=43", "width=20&height=64", "width=200&height=131"] {
        for layout in ["open", "trap", "maze", "corridor"] {
            let run = relaxed(format!("#diffusion?layout={layout}&{size}"));
            assert_eq!(verdict(&run), "path found", "{layout} {size}");
            assert!(moves(&run) >= read(&run, "shortest")[0]);
        }
        let sealed = relaxed(format!("#diffusion?layout=sealed&{size}"));
        assert_eq!((verdict(&sealed), moves(&sealed)), ("no path", -1.0));
    }
}

#[test]
fn paths_among_obstacles_are_a_few_percent_longer_than_the_shortest() {
    let runs = (0..60).map(|seed| relaxed(format!("#diffusion?layout=obstacles&width=48&height=48&seed={seed}")));
    let ratios = Vec::from_iter(runs.filter(|run| moves(run) > 0.0).map(|run| moves(&run) / read(&run, "shortest")[0]));
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    assert!(ratios.len() > 50 && (1.0..1.08).contains(&mean), "{mean}");
}

#[test]
fn the_long_corridor_is_as_deep_and_faint_as_the_text_says() {
    let run = relaxed("#diffusion?layout=corridor&width=111&height=111");
    assert!(moves(&run) > 6000.0 && state(&run)[0] < -4000.0 * std::f64::consts::LN_10);
}

#[test]
fn no_edit_leaves_a_false_peak() {
    let mut run = open("#diffusion?preset=trap&step=400");
    for (act, path) in
        [("goal", [5, 5, 4, 4]), ("wall", [8, 0, 8, 30]), ("erase", [20, 18, 30, 18]), ("start", [38, 30, 38, 33])]
    {
        edit(&mut run, json!({ "act": act, "path": path }));
        let data = json!({ "walls": run.get("walls").unwrap(), "goal": run.get("goal").unwrap() });
        let fresh = open(json!({ "experiment": "diffusion", "preset": "trap", "data": data, "step": 400 }));
        assert_eq!((state(&run), verdict(&run)), (state(&fresh), "path found"));
    }
}

#[test]
fn a_fast_stroke_makes_a_wall_without_leaks() {
    for x in [12.0, 14.3, 17.9, 25.0] {
        let mut run = open("#diffusion");
        edit(&mut run, json!({ "act": "wall", "path": [x, -5, 32.0 - x, 99] }));
        run.relax();
        assert_eq!(verdict(&run), "no path");
    }
}

#[test]
fn an_end_inside_a_wall_is_named() {
    let settings = json!({ "width": 3, "height": 1 });
    let run = relaxed(
        json!({ "experiment": "diffusion", "settings": settings, "data": { "walls": [0, 0, 1], "start": 0, "goal": 2 } }),
    );
    assert_eq!(run.status().verdict.text, "No path: the goal is inside a wall.");
    assert_eq!(state(&run), [f64::NEG_INFINITY; 3]);
}
