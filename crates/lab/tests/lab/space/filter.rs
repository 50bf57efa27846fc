use crate::*;

#[test]
fn the_built_in_weights_have_their_gains_edges_and_verdicts() {
    let filters: [(_, _, [f64; 4], &[f64]); 5] = [
        ("low", "low-pass", [1.0, 0.905, 0.5, 0.0], &[0.25, 0.75, 1.0]),
        ("widelow", "low-pass", [1.0, 0.655, 0.1, 0.0], &[0.05, 0.15, 0.35, 0.65, 0.85, 0.95, 1.0]),
        ("high", "high-pass", [0.0, 0.191, 1.0, 2.0], &[-0.5, 0.5, 0.0]),
        ("widehigh", "high-pass", [0.0, 0.403, 1.2, 1.6], &[-0.05, -0.15, -0.5, 0.5, 0.15, 0.05, 0.0]),
        ("band", "band-pass", [0.0, 0.25, 0.4, 0.0], &[-0.05, -0.15, -0.1, 0.1, 0.15, 0.05, 0.0]),
    ];
    for (weights, kind, gains, edge) in filters {
        let run = open(format!("#filter?weights={weights}"));
        assert_close(&[0, 50, 125, 250].map(|at| read(&run, "gain")[at]), &gains, 1e-3);
        assert_close(&read(&run, "edge")[2..2 + edge.len()], edge, 1e-12);
        assert_eq!(verdict(&run), kind);
    }
    for (weights, figure) in [("low", "0.182"), ("widelow", "0.090"), ("band", "0.474")] {
        let text = open(format!("#filter?weights={weights}")).status().verdict.text;
        assert!(text.contains(figure), "{text}");
    }
}

#[test]
fn a_script_gets_the_plain_sum_with_the_kernel_not_flipped() {
    let mut run = open(json!({ "experiment": "filter", "data": { "signal": [1, 2, 3], "kernel": [100, 10, 1] } }));
    for (edge, output) in
        [("zero", [12.0, 123.0, 230.0]), ("wrap", [312.0, 123.0, 231.0]), ("repeat", [112.0, 123.0, 233.0])]
    {
        edit(&mut run, json!({ "set": { "edge": edge } }));
        assert_eq!(state(&run), output);
    }
    let refused = try_edit(&mut run, json!({ "set": { "kernel": [1, 1] } })).unwrap_err().to_string();
    assert_eq!(refused, "kernel cannot be a list of 2: it must be a list of an odd number of weights, at most 255.");
    assert_eq!(state(&run), [112.0, 123.0, 233.0]);
}

#[test]
fn the_things_to_try_do_what_they_say() {
    let mach = state(&open("#filter?preset=mach"));
    assert!(mach.iter().any(|&output| output < 0.15) && mach.iter().any(|&output| output > 0.85));

    let [chain, low, high] = ["preset=chain", "weights=low", "weights=high"].map(|it| open(format!("#filter?{it}")));
    let products = read(&low, "gain").into_iter().zip(read(&high, "gain")).map(|(low, high)| low * high);
    assert_close(&read(&chain, "gain"), &Vec::from_iter(products), 1e-12);
    assert_close(&read(&chain, "point")[2..7], &[-0.125, 0.0, 0.25, 0.0, -0.125], 1e-12);
    assert_eq!(verdict(&chain), "band-pass");

    let mut run = open("#filter?weights=widehigh&recurrent=true&cells=8");
    assert_ne!(verdict(&run), "unstable");
    edit(&mut run, json!({ "set": { "weights": "high" } }));
    assert_eq!(verdict(&run), "unstable");
    let remedy = json!(run.status().verdict.remedy.unwrap().edit);
    edit(&mut run, remedy);
    assert_eq!(verdict(&run), "high-pass");
}

#[test]
fn weights_are_dragged_typed_and_pasted_and_the_input_drawn() {
    let mut run = open("#filter?weights=low&cells=5&input=point");
    edit(&mut run, json!({ "act": "drag", "path": [2.1, 0, 1.2, -0.4] }));
    edit(&mut run, json!({ "act": "type", "item": 127, "value": 2 }));
    assert_eq!(state(&run), [-0.4, 0.25, 2.0, 0.25, 0.0]);
    edit(&mut run, json!({ "act": "paste", "value": "0; 1; 0" }));
    edit(&mut run, json!({ "act": "draw", "path": [0.5, 0.76, 4.5, 0.96] }));
    assert_eq!(state(&run), [0.0, 0.25, 0.5, 0.75, 1.0]);
}
