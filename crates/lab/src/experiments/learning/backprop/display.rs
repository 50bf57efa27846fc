//! What the net has learned so far: over the inputs, unit by unit, and over time.

use super::*;
use walk::Walk;

/// With no more examples than this, each gets a row in the hidden code.
const FEW_ROWS: usize = 16;
/// Of the confusion matrix, in the pixels of a phone.
const STAGE_HEIGHT: f64 = 300.0;
const COMPANION_HEIGHT: f64 = 104.0;

pub fn display(lesson: &Backprop, learner: &Learner, context: &Context) -> Display {
    let data = &learner.data;
    let walk = lesson.settings.slow.then(|| Walk::new(learner));
    let is_flat = data.rows.columns() <= 2;
    let has_code = !is_flat && data.rows.count() <= FEW_ROWS;
    let code = if has_code { views::code(learner, numbered("example ", data.rows.count())) } else { None };
    let row = match (&walk, &code, context.focus("code")) {
        (Some(walk), ..) => walk.row,
        (None, Some(code), Some(point)) => code.matrix.cell_at(point)[0],
        _ => 0,
    };
    let pointed = context.focus("data").filter(|_| is_flat && walk.is_none());
    let inputs = pointed.map_or(data.rows.inputs[row].to_vec(), |point| plane::inputs_at(data, point).collect());
    let probe = Probe::of(learner, &inputs, context);

    let mut panels = vec![];
    let mut class_list = vec![];
    if let Some(walk) = &walk {
        panels.extend([walk.net(&probe, context), walk.table(&probe, context)]);
        if is_flat {
            panels.push(plane_panel(&lesson.settings, learner, Some(plane::point(data, row)), context));
        }
    } else if is_flat {
        panels.extend([plane_panel(&lesson.settings, learner, pointed, context), probe.pictures(data)]);
    } else if code.is_some() {
        panels.push(probe.values(&format!("Example {} in the net", row + 1)));
    } else {
        if data.labels[0].is_empty() {
            panels.push(views::fit(learner, context));
        } else {
            panels = lesson.confusion.panels(learner, context, STAGE_HEIGHT);
            class_list = panels.split_off(1);
        }
        panels.push(probe.values("The first example in the net"));
    }
    panels.extend(code.map(|code| code_panel(code, row, context)));
    panels.push(views::loss_plot(learner, context, "validation"));
    panels.extend(class_list);
    if is_flat && data.classifies() && walk.is_none() {
        panels.extend(lesson.confusion.panels(learner, context, COMPANION_HEIGHT));
    }
    Display::new(panels, probe.inspection(&views::at(&inputs)))
}

/// The examples on the plane, over the net's answers, with a ring round the `marked` place.
fn plane_panel(settings: &Settings, learner: &Learner, marked: Option<[f64; 2]>, context: &Context) -> Panel {
    let data = &learner.data;
    let sets: &[bool] = if settings.tests && data.validates() { &[false, true] } else { &[false] };
    let mut space =
        plane::points(learner, plane::answers(learner, settings.hard), sets, &|row| plane::point(data, row));
    if !settings.slow {
        space = plane::tools(data, space);
    }
    let space = space.mark(Points { radius: 11.0, ..Points::cursor(marked) });
    Panel::space("data", plane::title(data, "What the net answers"), space)
        .data(context, || tables::predictions(learner, &data.rows.all()))
}

fn code_panel(code: views::Code, row: usize, context: &Context) -> Panel {
    let [_, last_unit] = code.matrix.cell_at([f64::MAX; 2]);
    let space = code.matrix.pointable(code.space).mark(code.matrix.frame([row, 0], [row, last_unit]));
    Panel::space("code", "The hidden code", space)
        .invite("Point at an example to send it through the net.")
        .data(context, || code.table)
}
