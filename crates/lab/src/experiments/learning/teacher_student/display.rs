//! The error and the overlaps over time, and the student as a net.

use super::*;
use neuroid_core::teacher_student::response;
use neuroid_core::vector::dot;

pub fn display(school: &School, context: &Context) -> Display {
    let mut error =
        time_plot(context, ("examples per input", 250.0), true, vec![("error", school.history.line(context, 0))]);
    (error.y.from, error.y.to) = (error.y.from.min(LEARNED / 2.0), error.y.to.max(1.0));
    if let Some(Mark::Line(line)) = error.marks.first_mut() {
        (line.colour, line.stroke) = (Colour::Positive, Stroke::Bold);
    }
    let (overlaps, [students, teachers]) =
        (school.student.overlaps(&school.teacher), [&school.student, &*school.teacher].map(|net| net.units().len()));
    let look = |[student, teacher]: [usize; 2]| {
        (overlaps[student * teachers + teacher], decimals(overlaps[student * teachers + teacher]))
    };
    let matrix = Matrix::new(numbered("student ", students), numbered("teacher ", teachers), 104.0).draw(&look);
    let (student, inspection) = net(school, context);
    let panels = vec![
        Panel::space("error", "Generalisation error", error.aspect(1.2)),
        Panel::space("overlaps", "Overlaps with the teacher's units", overlap_plot(school, context).aspect(2.2)),
        Panel::space("now", "The overlaps now", matrix),
        Panel::space("net", "The student", student),
    ];
    let table = File::table(
        "Each of up to 6 rows holds the weights of one teacher unit.",
        [1, MOST_INPUTS as usize],
        [0, 0],
        false,
    );
    Display { files: vec![table, File::export(&csv::EXPORTS[1..])], ..Display::new(panels, inspection) }
}

fn overlap_plot(school: &School, context: &Context) -> Space {
    let (count, teachers) = (school.student.overlaps(&school.teacher).len(), school.teacher.units().len());
    let mut plot = time_plot(
        context,
        ("examples per input", 250.0),
        false,
        (0..count).map(|at| ("", school.history.line(context, 1 + at))).collect(),
    );
    for (at, mark) in plot.marks.iter_mut().enumerate() {
        if let Mark::Line(line) = mark {
            line.colour = plane::colour(at / teachers);
            line.stroke = if (at / teachers).is_multiple_of(2) { Stroke::Solid } else { Stroke::Dashed };
            line.label = (at % teachers == 0).then(|| format!("student {}", at / teachers + 1));
        }
    }
    plot
}

/// The student with the next example in it, and one unit's response.
fn net(school: &School, context: &Context) -> (Space, Inspection) {
    let (inputs, units) = (school.student.inputs, Vec::from_iter(school.student.units()));
    let mut example = vec![0.0; inputs];
    school.examples()(&mut example);
    let mut diagram = Diagram::new(&[inputs, units.len(), 1], &[vec![], vec![]]);
    for (unit, weights) in (inputs..).zip(&units) {
        (0..inputs).for_each(|input| diagram.connect([input, unit], 0, weights[input] * (inputs as f64).sqrt()));
        diagram.connect([unit, inputs + units.len()], 0, 1.0);
    }
    let chosen = context.focus("net").map_or(inputs + units.len(), |point| diagram.unit_at(point));
    let [answer, target] = [&school.student, &*school.teacher].map(|net| net.output(&example));
    let values =
        [example.clone(), units.iter().map(|unit| response(dot(unit, &example))).collect(), vec![answer]].concat();
    let (name, line) = match chosen.checked_sub(inputs).map(|unit| (unit + 1, units.get(unit))) {
        None => (format!("Input {}", chosen + 1), format!("It is drawn at random: {}.", number(values[chosen]))),
        Some((unit, Some(weights))) => {
            let [sum, value, length] =
                [dot(weights, &example), values[chosen], dot(weights, weights).sqrt()].map(number);
            (
                format!("Student unit {unit}"),
                format!("Sum J·x = {sum}; output g({sum}) = {value}. Its weights have length {length}."),
            )
        }
        Some(_) => {
            let terms = Vec::from_iter(values[inputs..chosen].iter().map(|&value| signed(value))).join(" ");
            ("The output".into(), format!("{terms} = {}, where the teacher says {}.", number(answer), number(target)))
        }
    };
    let space = diagram.values(chosen, None, &|unit| (values[unit] as f32, String::new()));
    (space, Inspection::new(format!("{name}, for the next example"), vec![line]))
}
