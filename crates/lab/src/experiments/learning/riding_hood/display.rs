//! Both nets on one stage: the features in the middle, two layers to the left and three to the right.

use super::*;

fn diagram(it: &Encounter, learner: &Learner) -> Diagram {
    let ([features, actions], [_, names]) = (learner.data.sizes(), learner.data.names());
    let mut diagram =
        Diagram::new(&[actions, features, learner.net.layers()[0].to.len(), actions], &[names.clone(), names]);
    diagram.captions = texts(&["two layers", "features", "hidden", "three layers"]);
    diagram.narrow(0.76);
    diagram.add(&it.two_layers, &|unit| if unit < features { actions + unit } else { unit - features });
    diagram.add(&learner.net, &|unit| actions + unit);
    diagram.drop_silent();
    diagram
}

pub fn feature_at(it: &Encounter, learner: &Learner, [_, y]: [f64; 2]) -> usize {
    let (diagram, [features, actions]) = (diagram(it, learner), learner.data.sizes());
    let nearness = |feature| diagram.place(actions + feature).map_or(f32::MIN, |at| -(at[1] - y).abs() as f32);
    largest(&Vec::from_iter((0..features).map(nearness)))
}

/// All inputs: the first half of the features picks the row, and the rest the column.
fn chart(count: usize) -> Matrix {
    let codes = |bits: usize| {
        (0..1 << bits).map(|input| features(input, bits).map(|it| if it > 0.0 { '1' } else { '0' }).collect()).collect()
    };
    Matrix::new(codes(count / 2), codes(count - count / 2), 200.0)
}

pub fn input_at(count: usize, point: [f64; 2]) -> usize {
    let [row, column] = chart(count).cell_at(point);
    row << (count - count / 2) | column
}

fn disagreements(it: &Encounter, learner: &Learner) -> Panel {
    let (count, differences) = (it.seen.len(), it.differences(learner));
    let (matrix, across) = (chart(count), 1 << (count - count / 2));
    let look = |[row, column]: [usize; 2]| match differences[row * across + column] {
        0 => (0.0, String::new()),
        actions => (-1.0, actions.to_string()),
    };
    let seen = it.seen.iter().fold(0, |input, &feature| 2 * input + feature as usize);
    let cell = [seen / across, seen % across];
    let space =
        matrix.pointable(matrix.draw(&look)).mark(matrix.frame(cell, cell)).tool("pick", "Pick", "Show this input");
    let differing = differences.iter().filter(|&&actions| actions > 0).count();
    let title = format!(
        "The nets disagree on {differing} of {} inputs, in this many actions. Pick one: the first {} give its row",
        differences.len(),
        counted(count / 2, "feature")
    );
    Panel::space("inputs", title, space)
}

pub fn display(it: &Encounter, learner: &Learner, context: &Context) -> Display {
    let ([features, actions], names, diagram) = (learner.data.sizes(), learner.data.names(), diagram(it, learner));
    let [mut two, mut three] =
        [&it.two_layers, &learner.net].map(|net| Probe::new(net, names.clone(), &it.seen, context));
    let chosen = context.focus("nets").map_or(actions + learner.net.outputs().start, |point| diagram.unit_at(point));
    let hidden = learner.net.layers()[0].to.clone();
    let look = |unit: usize| match unit.checked_sub(actions) {
        None => (two.activities[features + unit], String::new()),
        Some(unit) if unit < features => (it.seen[unit], shortened(&names[0][unit], 12)),
        Some(unit) if hidden.contains(&unit) => {
            let wired = it.characters.get(unit - features).filter(|_| !it.learns).cloned();
            (three.activities[unit], wired.unwrap_or_else(|| views::unit_name(&learner.net, &names, unit)))
        }
        Some(unit) => (three.activities[unit], String::new()),
    };
    let stage = diagram.values(chosen, None, &look).tool("toggle", "Toggle a feature", "Switch a feature on or off");
    let mut panels =
        vec![Panel::space("nets", "What she sees, and what each net makes her do", stage), disagreements(it, learner)];
    let code = views::code(learner, it.characters.clone());
    panels.extend(code.map(|code| {
        Panel::space("code", "What the hidden units stand for: their answers to each character", code.space).data(context, || code.table)
    }));
    panels.extend(it.learns.then(|| views::loss_plot(learner, context, "")));
    (two.unit, two.scrub, three.unit) = (features + chosen, None, chosen.saturating_sub(actions));
    let inspection = if chosen < actions {
        two.inspection("of the two-layer net")
    } else {
        three.inspection("of the three-layer net")
    };
    let help = "Each of up to 10 rows is a character. Choose its features and its actions, all 0 or 1.";
    Display { files: vec![File::table(help, [1, MOST], [1, MOST], false)], ..Display::new(panels, inspection) }
}
