use super::*;
use crate::claims::sampled_runs;
use crate::tables::{column, table};
use neuroid_core::random::{Random, Stream};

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

#[test]
fn a_sealed_wall_stays_sealed_at_any_size_and_comes_back_whole() {
    let mut random = Random::new(1, Stream::Data);
    let diagonals = [vec![-1.0, 14.0, 22.0, 40.0], vec![9.0, -1.0, 27.0, 40.0], vec![-1.0, 3.0, 42.0, 36.0]];
    let tight_ring = vec![2.0, 29.0, 5.0, 26.0, 8.0, 29.0, 5.0, 32.0, 2.0, 29.0];
    for wall in diagonals.into_iter().chain([tight_ring]) {
        let mut run = open("#diffusion");
        act(&mut run, "wall", &wall);
        let drawn = link(&run);
        let sizes = (0..80).map(|_| [3 + random.below(70), 3 + random.below(70)]);
        for [width, height] in [[41, 43], [41, 50]].into_iter().chain(sizes) {
            set(&mut run, json!({ "width": width, "height": height }));
            assert_eq!(read(&run, "shortest"), [f64::INFINITY], "{wall:?} at {width} × {height}");
        }
        set(&mut run, json!({ "width": 41, "height": 43 }));
        assert_eq!(link(&run), drawn);
    }
}

#[test]
fn an_edited_maze_keeps_its_way_when_it_grows() {
    let mut run = open("#diffusion?preset=maze");
    act(&mut run, "wall", &[0.0, 0.0]);
    for [width, height] in [[32, 33], [31, 34], [45, 50], [100, 71]] {
        set(&mut run, json!({ "width": width, "height": height }));
        assert!(read(&run, "shortest")[0].is_finite(), "{width} × {height}");
    }
}

#[test]
fn tables_give_the_excitation_and_name_its_logarithm() {
    let data = json!({ "start": 2, "goal": 0 });
    let mut run =
        open(json!({ "experiment": "diffusion", "settings": { "width": 4, "height": 1 }, "data": data, "step": 3 }));
    let field = table(&mut run, "field");
    assert_close(&column(&field, "excitation"), &[1.0 + 1.0 / 36.0, 1.0 / 6.0, 1.0 / 36.0, 0.0], 1e-15);
    assert_close(&column(&field, "log10 of excitation")[1..2], &[-6f64.log10()], 1e-15);
    assert_close(&column(&table(&mut run, "profile"), "excitation"), &[1.0 / 36.0, 1.0 / 6.0, 37.0 / 36.0], 1e-15);
}

/// The fewest moves from the goal to each cell, by relaxing links between centres that are one unit apart.
fn distances(walls: &[f64], width: usize, goal: usize) -> Vec<f64> {
    let centre = |cell: usize| [(cell % width) as f64 + (cell / width % 2) as f64 / 2.0, (cell / width) as f64 * 0.866];
    let mut distances = vec![f64::INFINITY; walls.len()];
    let mut front = vec![goal];
    for moves in 0..walls.len() {
        front.retain(|&cell| walls[cell] == 0.0 && distances[cell].is_infinite());
        front.iter().for_each(|&cell| distances[cell] = moves as f64);
        let touch = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]) < 1.1;
        front =
            Vec::from_iter((0..walls.len()).filter(|&cell| front.iter().any(|&it| touch(centre(it), centre(cell)))));
    }
    distances
}

#[test]
fn verdicts_agree_with_a_graph_search() {
    for (index, mut run) in sampled_runs("diffusion", 200, json!({ "width": [1, 14], "height": [1, 14] })).enumerate() {
        act(&mut run, ["wall", "erase"][index % 2], &[(index % 13) as f64, 0.0, 5.0, (index % 17) as f64]);
        let [start, goal] = ["start", "goal"].map(|key| setting(&run, key) as usize);
        let distances = distances(&column(&table(&mut run, "field"), "wall"), size(&run)[0], goal);
        for steps in [0, 1, 3, 200] {
            step(&mut run, steps);
            let (now, sentence) = (f64::from(run.status().step), text(&run));
            assert_eq!(verdict(&run) == "path found", distances[start] < now, "{}", link(&run));
            match verdict(&run) {
                "path found" => assert_eq!(number_after(&sentence, "shortest has "), distances[start]),
                "no path" => assert!(distances[start].is_infinite()),
                _ if now > 1.0 => {
                    let reached = largest(distances.iter().copied().filter(|&distance| distance < now));
                    assert_eq!(number_after(&sentence, "has spread "), reached);
                }
                _ => assert_eq!(count(&state(&run), f64::is_finite), now as usize),
            }
        }
    }
}
