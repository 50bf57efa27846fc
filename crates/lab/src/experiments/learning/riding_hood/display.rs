//! The stage, a chart of all inputs, and the hidden units' code.

use super::*;

/// The features of an input as text, such as `110100`.
fn digits_of(input: usize, count: usize) -> String {
    features(input, count).map(|feature| if feature > 0.0 { '1' } else { '0' }).collect()
}

/// All inputs: the first half of the features picks the row, and the rest the column.
fn chart(count: usize) -> Matrix {
    let codes = |bits: usize| (0..1 << bits).map(|input| digits_of(input, bits)).collect();
    Matrix::new(codes(count / 2), codes(count - count / 2), 200.0)
}

pub fn input_at(count: usize, point: [f64; 2]) -> usize {
    let [row, column] = chart(count).cell_at(point);
    row << (count - count / 2) | column
}

fn disagreements(encounter: &Encounter, learner: &Learner, context: &Context) -> Panel {
    let count = encounter.seen.len();
    let differences = encounter.differences(learner);
    let matrix = chart(count);
    let columns = 1 << (count - count / 2);
    let look = |[row, column]: [usize; 2]| match differences[row * columns + column] {
        0 => (0.0, String::new()),
        actions => (-1.0, actions.to_string()),
    };
    let seen = encounter.seen.iter().fold(0, |input, &feature| 2 * input + feature as usize);
    let cell = [seen / columns, seen % columns];
    let space =
        matrix.pointable(matrix.draw(&look)).mark(matrix.frame(cell, cell)).tap_tool("pick", "Pick", "Show this input");
    let differing = differences.iter().filter(|&&actions| actions > 0).count();
    let title = format!(
        "The nets disagree on {differing} of {} inputs, in this many actions. Rows give the first {}",
        differences.len(),
        counted(count / 2, "feature")
    );
    Panel::space("inputs", title, space).invite("Tap an input to see it.").data(context, || {
        let mut table = DataTable::counting("input", 0, differences.len());
        let [names, _] = learner.data.names();
        for (feature, name) in names.iter().enumerate() {
            let bit = count - 1 - feature;
            table = table.numbers(name, (0..differences.len()).map(|input| (input >> bit & 1) as f64));
        }
        table.numbers("actions that differ", differences.iter().map(|&actions| actions as f64))
    })
}

/// `unit` counts as the layout does.
fn inspection(encounter: &Encounter, learner: &Learner, unit: usize, context: &Context) -> Inspection {
    let [features, actions] = learner.data.sizes();
    let probe = |net| Probe::new(net, learner.data.names(), &encounter.seen, context);
    if unit < actions {
        Probe { unit: features + unit, scrub: None, ..probe(&encounter.two_layers) }.inspection("of the two-layer net")
    } else {
        Probe { unit: unit - actions, ..probe(&learner.net) }.inspection("of the three-layer net")
    }
}

pub fn display(encounter: &Encounter, learner: &Learner, context: &Context) -> Display {
    let layout = Layout::new(learner);
    let first_output = learner.data.sizes()[1] + learner.net.outputs().start;
    let chosen = context.focus("nets").map_or(first_output, |point| layout.unit_at(point));
    let mut panels = vec![
        Panel::space("nets", "What she sees, and what each net makes her do", layout.draw(encounter, learner, chosen))
            .data(context, || stage::table(encounter, learner)),
        disagreements(encounter, learner, context),
    ];
    if let Some(code) = views::code(learner, encounter.characters.clone()) {
        let title = "What the hidden units stand for: their answers to each character";
        panels.push(Panel::space("code", title, code.space).data(context, || code.table));
    }
    if encounter.learns {
        panels.push(views::loss_plot(learner, context, ""));
    }
    let help = "Each of up to 10 rows is a character. Choose its features and its actions, all 0 or 1.";
    Display {
        files: vec![File::table(help, [1, MAX_UNITS], [1, MAX_UNITS], false)],
        ..Display::new(panels, inspection(encounter, learner, chosen, context))
    }
}
