//! Times the crate on each link of its input, and prints a line of JSON for each. `npm run bench -- crate` runs it.

use neuroid_lab::view::{Body, View};
use neuroid_lab::{Edit, Result, Run, Scene, Value};
use serde_json::json;
use std::{hint::black_box, time::Instant};

fn main() -> Result<()> {
    for link in std::io::stdin().lines() {
        println!("{}", timings(&link.expect("links are text"))?);
    }
    Ok(())
}

/// Milliseconds for each of as many units of work as fill 20 ms. `work` does the number that it is given.
fn time_each(mut work: impl FnMut(u32) -> Result<()>) -> Result<f64> {
    let mut count = 1;
    loop {
        let start = Instant::now();
        work(count)?;
        let passed = 1000.0 * start.elapsed().as_secs_f64();
        if passed >= 20.0 || count > 100_000 {
            return Ok(passed / f64::from(count));
        }
        count *= 3;
    }
}

fn time<Output>(mut work: impl FnMut() -> Result<Output>) -> Result<f64> {
    time_each(|count| (0..count).try_for_each(|_| black_box(work()).map(drop)))
}

fn open(source: &str) -> Result<Run> {
    let mut run = Run::open(Scene::read(source.into())?, false)?;
    run.finish().map(|()| run)
}

/// Across the stage, with its first tool.
fn stroke(view: &View) -> Option<Edit> {
    let Body::Space(stage) = &view.display.panels[0].body else { return None };
    let shares = [0.3, 0.4, 0.7, 0.6].into_iter().zip([&stage.x, &stage.y].into_iter().cycle());
    let path = Vec::from_iter(shares.map(|(share, axis)| axis.from + share * (axis.to - axis.from)));
    let tool = stage.tools.first()?;
    Edit::read(Value::from_json(&json!({ "act": tool.act, "item": tool.item, "path": path }).to_string()).ok()?).ok()
}

fn timings(link: &str) -> Result<serde_json::Value> {
    let mut run = open(link)?;
    let mut row = json!({ "open, ms": time(|| open(link))? });
    if !run.experiment().step.is_empty() {
        row["steps/s"] = (1000.0 / time_each(|count| run.step(&count.into()))?).into();
    }
    let step = run.status().step;
    row["seek back and forth, ms"] = time(|| run.seek(&(step / 2).into()).and(run.seek(&step.into())))?.into();
    // The rest would otherwise mostly replay steps.
    run.seek(&step.min(1).into())?;
    row["view, ms"] = time(|| run.view(Value::Null))?.into();
    // A tool may have nothing to act on where the stroke falls.
    if let Some(edit) = stroke(&run.view(Value::Null)?).filter(|edit| run.edit(edit.clone()).is_ok()) {
        row["stroke, ms"] = time(|| run.amend(edit.clone()).and(run.finish()))?.into();
        run.undo();
        run.finish()?;
    }
    let (made, file) = (run.scene().to_link(), run.scene().to_json());
    row["make a link, ms"] = time(|| Ok(run.scene().to_link()))?.into();
    // A link leaves out what is too large, and is then refused.
    if open(&made).is_ok() {
        row["open that link, ms"] = time(|| open(&made))?.into();
    }
    row["export a scene, ms"] = time(|| Ok(run.scene().to_json()))?.into();
    row["import it, ms"] = time(|| open(&file))?.into();
    Ok(row)
}
