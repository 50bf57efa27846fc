//! What the net has learned so far: over the inputs, unit by unit, and over time.

use super::*;
use walk::Walk;

/// With no more examples than this, each gets a row in the hidden code.
const FEW_ROWS: usize = 16;

pub fn display(settings: &Settings, learner: &Learner, context: &Context) -> Display {
    let data = &learner.data;
    let walk = settings.slow.then(|| Walk::new(learner));
    let is_flat = data.rows.columns() <= 2;
    let code = (!is_flat && data.rows.count() <= FEW_ROWS)
        .then(|| views::code(learner, numbered("example ", data.rows.count())));
    let code = code.flatten();
    let chosen = code.as_ref().zip(context.focus("code")).map_or(0, |((matrix, _), point)| matrix.cell_at(point)[0]);
    let row = walk.as_ref().map_or(chosen, |walk| walk.row);
    let pointed = context.focus("data").filter(|_| is_flat && walk.is_none());
    let inputs = pointed.map_or(data.rows.inputs[row].to_vec(), |point| plane::inputs_at(data, point).collect());
    let probe = Probe::of(learner, &inputs, context);

    let mut panels = vec![];
    if is_flat {
        let sets: &[bool] = if settings.tests && data.validates() { &[false, true] } else { &[false] };
        let space =
            plane::points(learner, plane::answers(learner, settings.hard), sets, &|row| plane::point(data, row));
        let marked = pointed.or(walk.as_ref().map(|_| plane::point(data, row)));
        let space = if settings.slow { space } else { plane::tools(data, space) };
        let space = space.mark(Points { radius: 11.0, ..Points::cursor(marked) });
        panels.extend([Panel::space("data", plane::title(data, "What the net answers"), space), probe.pictures(data)]);
    } else if let Some((matrix, space)) = code {
        let space = matrix.pointable(space).mark(matrix.frame([row, 0], [row, matrix.cell_at([f64::MAX; 2])[1]]));
        let title = "The hidden code. Point at an example to send it through the net";
        panels.extend([probe.values(&format!("Example {} in the net", row + 1)), Panel::space("code", title, space)]);
    } else {
        panels.extend([
            views::results(learner, 300.0),
            probe.values("The first example in the net. Drag a link to change its weight"),
        ]);
    }
    panels.push(views::loss_plot(learner, context, "validation"));
    if is_flat && data.classifies() {
        panels.push(views::results(learner, 104.0));
    }
    if let Some(walk) = walk {
        panels.retain(|panel| panel.id != "net" && panel.id != "results");
        panels.splice(0..0, [walk.net(&probe), walk.table(&probe)]);
    }
    Display::new(panels, probe.inspection(&views::at(&inputs)))
}
