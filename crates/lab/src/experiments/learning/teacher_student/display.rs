//! The error and the overlaps over time, and the student as a net.

use super::*;
use neuroid_core::teacher_student::response;
use neuroid_core::vector::dot;

/// The time axis's label, and the least that it shows.
const TIME: (&str, f64) = ("examples per input", 250.0);

pub fn display(school: &School, context: &Context) -> Display {
    let example = Example::next(school);
    let diagram = diagram(school);
    let chosen = context.focus("net").map_or(example.values.len() - 1, |point| diagram.unit_at(point));
    let net = diagram.values(chosen, None, &|unit| (example.values[unit] as f32, String::new()));
    let panels = vec![
        error_plot(school, context),
        overlap_plot(school, context),
        overlap_matrix(school, context),
        Panel::space("net", format!("The student{}", diagram.omission()), net).data(context, || example.table(school)),
    ];
    let help = "Each of up to 6 rows holds the weights of one teacher unit.";
    let files = vec![File::table(help, [1, MAX_INPUTS as usize], [0, 0], false), File::export(&csv::EXPORTS[1..])];
    Display { files, ..Display::new(panels, example.inspection(school, chosen)) }
}

fn error_plot(school: &School, context: &Context) -> Panel {
    let series = vec![("error", school.history.line(context, 0))];
    let mut plot = time_plot(context, TIME, true, series.clone());
    plot.y.from = plot.y.from.min(LEARNED / 2.0);
    plot.y.to = plot.y.to.max(1.0);
    if let Some(Mark::Line(line)) = plot.marks.first_mut() {
        line.colour = Colour::Positive;
        line.stroke = Stroke::Bold;
    }
    Panel::space("error", "Generalisation error", plot.aspect(1.2))
        .data(context, || DataTable::curves(TIME.0, &series).with_past())
}

fn overlap_plot(school: &School, context: &Context) -> Panel {
    let teachers = school.teachers();
    let pairs = 0..school.students() * teachers;
    let curve = |pair: usize| school.history.line(context, 1 + pair);
    let mut plot = time_plot(context, TIME, false, pairs.clone().map(|pair| ("", curve(pair))).collect());
    for (pair, mark) in plot.marks.iter_mut().enumerate() {
        if let Mark::Line(line) = mark {
            let student = pair / teachers;
            line.colour = plane::colour(student);
            line.stroke = if student.is_multiple_of(2) { Stroke::Solid } else { Stroke::Dashed };
            line.label = (pair % teachers == 0).then(|| format!("student {}", student + 1));
        }
    }
    Panel::space("overlaps", "Overlaps with the teacher's units", plot.aspect(2.2)).data(context, || {
        let name = |pair: usize| format!("student {} with teacher {}", pair / teachers + 1, pair % teachers + 1);
        let names = Vec::from_iter(pairs.clone().map(name));
        let series = Vec::from_iter(pairs.map(|pair| (names[pair].as_str(), curve(pair))));
        DataTable::curves(TIME.0, &series).with_past()
    })
}

fn overlap_matrix(school: &School, context: &Context) -> Panel {
    let overlaps = school.overlaps();
    let overlap = |student: usize, teacher: usize| overlaps[student * school.teachers() + teacher];
    let students = numbered("student ", school.students());
    let teachers = numbered("teacher ", school.teachers());
    let matrix = Matrix::new(students.clone(), teachers.clone(), 104.0)
        .draw(&|[student, teacher]| (overlap(student, teacher), decimals(overlap(student, teacher))));
    Panel::space("now", "The overlaps now", matrix)
        .data(context, || DataTable::matrix("overlaps (student \\ teacher)", &students, &teachers, overlap))
}

fn diagram(school: &School) -> Diagram {
    let inputs = school.student.inputs();
    let output = inputs + school.students();
    let mut diagram = Diagram::new(&[inputs, school.students(), 1], &[vec![], vec![]]);
    for (unit, weights) in (inputs..).zip(school.student.units()) {
        for (input, weight) in weights.iter().enumerate() {
            // Weights shrink as 1/√N, and would be too faint to see.
            diagram.connect([input, unit], 0, weight * (inputs as f64).sqrt());
        }
        diagram.connect([unit, output], 0, 1.0);
    }
    diagram
}

/// The next example on its way through the student.
struct Example {
    /// Of the inputs, the hidden units and the output.
    values: Vec<f64>,
    /// The teacher's answer.
    target: f64,
}

impl Example {
    fn next(school: &School) -> Self {
        let mut inputs = vec![0.0; school.student.inputs()];
        school.examples()(&mut inputs);
        let mut values = inputs.clone();
        values.extend(school.student.units().map(|weights| response(dot(weights, &inputs))));
        values.push(school.student.output(&inputs).expect(SHAPES_FIT));
        Self { values, target: school.teacher.output(&inputs).expect(SHAPES_FIT) }
    }

    /// A row for each weight, in the order of the reading `state`, and then for each link to the output.
    fn table(&self, school: &School) -> DataTable {
        let inputs = school.student.inputs();
        let output = self.values.len() - 1;
        let names = [numbered("x", inputs), numbered("student ", school.students()), texts(&["output"])].concat();
        let mut links = Vec::from_iter((inputs..output).flat_map(|unit| (0..inputs).map(move |input| [input, unit])));
        links.extend((inputs..output).map(|unit| [unit, output]));
        DataTable::default()
            .texts("from", links.iter().map(|&[from, _]| &names[from]))
            .texts("to", links.iter().map(|&[_, to]| &names[to]))
            .numbers("weight", as_flat(school.student.weights()).iter().copied().chain(vec![1.0; school.students()]))
            .numbers("value of the sender", links.iter().map(|&[from, _]| self.values[from]))
            .numbers("value of the receiver", links.iter().map(|&[_, to]| self.values[to]))
    }

    fn inspection(&self, school: &School, unit: usize) -> Inspection {
        let (inputs, later) = self.values.split_at(school.student.inputs());
        let value = number(self.values[unit]);
        let about = |name: String, line: String| Inspection::new(format!("{name}, for the next example"), vec![line]);
        let Some(student) = unit.checked_sub(inputs.len()) else {
            return about(format!("Input {}", unit + 1), format!("It is drawn at random: {value}."));
        };
        if let Some(weights) = school.student.units().nth(student) {
            let sum = number(dot(weights, inputs));
            let length = number(dot(weights, weights).sqrt());
            let line = format!("Sum J·x = {sum}; output g({sum}) = {value}. Its weights have length {length}.");
            return about(format!("Student unit {}", student + 1), line);
        }
        let terms = Vec::from_iter(later[..student].iter().map(|&term| signed(term))).join(" ");
        about("The output".into(), format!("{terms} = {value}, where the teacher says {}.", number(self.target)))
    }
}
