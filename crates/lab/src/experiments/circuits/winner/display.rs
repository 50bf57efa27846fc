//! The outputs as bars in front of their inputs.

use super::*;

const TRACED_STEPS: u32 = 12;

pub fn display(contest: &Contest, context: &Context) -> Display {
    let (count, top) = (contest.inputs.len(), contest.top());
    let unit = contest.circuit.blueprint.pointed(context, "net", contest.first_output());
    let outputs = contest.outputs();
    let bars = outputs.iter().map(|output| output.min(top)).collect();
    let mut stage = Space::bars("unit", bars, [0.0, top]).aspect(1.25).cursor([1.0, top / 2.0], [1.0, -0.05]);
    let mut handles = vec![];
    for (index, (&input, &output)) in contest.inputs.iter().zip(&outputs).enumerate() {
        let x = index as f64 + 1.0;
        stage.marks.insert(index, Area::block([x - 0.45, 0.0, x + 0.45, input], Colour::Muted, 0.16).into());
        stage = stage.mark(Label::ink([x, output.min(0.92 * top) + 0.05 * top], &short(hundredths(output))));
        handles.push([x, input]);
    }
    let stage = stage.mark(Points::new(handles, Colour::Ink, Glyph::Diamond, 8.0).grab("drag").label("input")).tool(
        "drag",
        "Set inputs",
        "Drag an input up or down",
    );
    let table = || {
        DataTable::counting("unit", 1, count).numbers("input", contest.inputs.iter().copied()).numbers("state", outputs)
    };
    let panels = vec![
        Panel::space("bars", "Outputs, as bars", stage).data(context, table),
        traces(contest, context),
        Panel::space("net", "The net", contest.circuit.diagram(unit))
            .data(context, || contest.circuit.unit_table("value")),
    ];
    contest.circuit.display(
        panels,
        vec![Verb::new("more", "Add a unit", ""), Verb::new("fewer", "Remove one", "")],
        unit,
    )
}

fn traces(contest: &Contest, context: &Context) -> Panel {
    let (states, axis) = contest.circuit.recent(TRACED_STEPS);
    let names = &contest.circuit.blueprint.names[contest.first_output()..];
    let mut series: Vec<Series> = names.iter().map(|name| (name.as_str(), vec![])).collect();
    for (step, state) in states {
        for ((_, points), output) in series.iter_mut().zip(contest.outputs_in(state)) {
            points.push([step.into(), output]);
        }
    }
    Panel::space("traces", "Outputs over time", line_plot(axis, false, series.clone()))
        .data(context, || DataTable::curves("step", &series))
}
