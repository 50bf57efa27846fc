//! The outputs as bars in front of their inputs.

use super::*;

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
    let units = Vec::from_iter((contest.first_output()..).take(count.min(6)));
    let panels = vec![
        Panel::space("bars", "Outputs, as bars", stage),
        Panel::space("traces", "Outputs over time", contest.circuit.traces(&units, 12)),
        Panel::space("net", "The net", contest.circuit.diagram(unit)),
    ];
    contest.circuit.display(
        panels,
        vec![Verb::new("more", "Add a unit", ""), Verb::new("fewer", "Remove one", "")],
        unit,
    )
}
