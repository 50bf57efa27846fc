//! What any input must survive. A refusal is a good result; a panic, a hang or a run that changes in a link is not.

use neuroid_lab::{Reading, Run, Scene, Value};

/// Enough to pass through the first edits of a scene, and few enough to be quick at any allowed size.
const TICKS: u64 = 6;

pub fn open(text: &str) -> Option<Run> {
    Run::open(Scene::read(text.into()).ok()?, true).ok()
}

/// Works a little, looks at the run as the page does, and opens its link again.
pub fn exercise(run: &mut Run) {
    run.work(TICKS);
    run.halt();
    run.aim_ahead(2);
    run.work(2);
    run.refine();
    run.view(Value::Null).expect("a view without a focus is never refused");

    // A model may have put some of its work off, which the page would now let it catch up on.
    run.halt();
    run.finish().expect("it is at its goal");
    let link = run.scene().to_link();
    let mut copy = Scene::read(link.as_str().into())
        .and_then(|scene| Run::open(scene, false))
        .unwrap_or_else(|error| panic!("its own link is refused: {error}"));
    copy.finish().expect("the replay is short");
    assert!(state_bits(&copy) == state_bits(run), "its own link gives another state");
}

fn state_bits(run: &Run) -> Vec<u64> {
    let state = run.read("state").map(Reading::into_numbers).expect("every experiment has a state");
    state.into_iter().map(f64::to_bits).collect()
}
