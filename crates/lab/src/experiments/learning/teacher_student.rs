//! A student net copies a teacher from random examples, and lingers on a plateau until its units share out the work.

use super::common::*;
use neuroid_core::teacher_student::{Committee, response};
use neuroid_core::vector::dot;

settings! {
    /// The student's hidden units, K.
    students: usize = Setting::whole("Student units", 2, 1..=6).primary();
    /// The teacher's hidden units, M.
    teachers: usize = Setting::whole("Teacher units", 2, 1..=6).primary();
    /// η. Each example moves the weights by η/N times its gradient.
    rate: f64 = Setting::real("Learning rate", 0.5, 0.0..=5.0).live().primary();
    /// The number of inputs, N. A step is N examples.
    size: usize = Setting::whole("Inputs", 100, 10..=300).primary();
    /// Starts all of the student's units with the same weights.
    twins: bool = Setting::flag("Identical units", false);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "teacher-student",
    title: "Teacher and student",
    prose: prose!("teacher_student"),
    step: "round",
    settings: Settings::ALL,
    data: &[Datum::new(
        "teacher",
        Shape::Free,
        "The teacher's weights: a row for each of up to 6 units, over up to 300 inputs.",
    )
    .replaces(&["teachers", "size"])],
    readings: &[
        ("state", "The student's weights, a row per unit."),
        ("error", "The generalisation error: half the mean squared difference from the teacher, over all inputs."),
        ("overlaps", "R: the dot product of each student unit (rows) with each teacher unit."),
        ("weights", "CSV: the weights of the student and of the teacher, a row per unit."),
    ],
    presets: &[
        Preset { id: "two", title: "Two units", settings: "" },
        Preset { id: "three", title: "Three units", settings: "students=3&teachers=3" },
        Preset { id: "small", title: "Too small a student", settings: "students=1" },
        Preset { id: "spare", title: "A spare unit", settings: "students=3&rate=1" },
    ],
    cover: ("two", 250),
    warm_up: 250,
    start,
};

const LEARNED: f64 = 1e-4;
const TEACHER: [[usize; 2]; 2] = [[1, 6], [1, 300]];

#[derive(Clone)]
struct School {
    rate: f64,
    seed: u32,
    teacher: Rc<Committee>,
    student: Committee,
    round: u32,
    history: History,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let Settings { students, teachers, rate, size, twins } = Settings::read(setup);
    let teacher = match setup.data.get("teacher").map(|teacher| teacher.table("teacher", None)).transpose()? {
        Some((weights, inputs)) => {
            Value::from(inputs).whole("The teacher's number of inputs", 1..=TEACHER[1][1] as u32)?;
            Value::from(weights.len() / inputs).whole("The teacher's number of rows", 1..=TEACHER[0][1] as u32)?;
            weights
                .iter()
                .try_for_each(|&weight| Value::from(weight).real("A teacher's weight", -100.0..=100.0).map(drop))?;
            Committee { weights, inputs }
        }
        None => Committee::random(teachers, size, 1.0, &mut Random::new(setup.seed, Stream::Data)).orthonormal(),
    };
    let mut student = Committee::random(students, teacher.inputs, 0.1, &mut Random::new(setup.seed, Stream::Weights));
    if twins {
        student.weights = student.weights[..teacher.inputs].repeat(students);
    }
    let history = History::new(1 + student.overlaps(&teacher).len());
    let mut school = School { rate, seed: setup.seed, teacher: Rc::new(teacher), student, round: 0, history };
    school.history.record(0, &school.measure());
    Ok(Box::new(school))
}

impl School {
    fn error(&self) -> f64 {
        self.student.error(&self.teacher)
    }

    /// The examples of the present round, which nobody has seen before.
    fn examples(&self) -> impl FnMut(&mut [f64]) + use<> {
        let mut random = Random::nth(self.seed, Stream::Order, self.round);
        move |example| example.fill_with(|| random.normal())
    }

    /// Whether the student's units still all overlap the teacher's in about the same way.
    fn is_symmetric(&self) -> bool {
        let (overlaps, count) = (self.student.overlaps(&self.teacher), self.teacher.units().len());
        overlaps.iter().enumerate().all(|(at, overlap)| (overlap - overlaps[at % count]).abs() < 0.4)
    }

    fn overlap_plot(&self, context: &Context) -> Space {
        let (count, teachers) = (self.student.overlaps(&self.teacher).len(), self.teacher.units().len());
        let mut plot = time_plot(
            context,
            ("examples per input", 250.0),
            false,
            (0..count).map(|at| ("", self.history.line(context, 1 + at))).collect(),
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
    fn net(&self, context: &Context) -> (Space, Inspection) {
        let (inputs, units) = (self.student.inputs, Vec::from_iter(self.student.units()));
        let mut example = vec![0.0; inputs];
        self.examples()(&mut example);
        let mut diagram = Diagram::new(&[inputs, units.len(), 1], &[vec![], vec![]]);
        for (unit, weights) in (inputs..).zip(&units) {
            (0..inputs).for_each(|input| diagram.connect([input, unit], 0, weights[input] * (inputs as f64).sqrt()));
            diagram.connect([unit, inputs + units.len()], 0, 1.0);
        }
        let chosen = context.focus("net").map_or(inputs + units.len(), |point| diagram.unit_at(point));
        let [answer, target] = [&self.student, &*self.teacher].map(|net| net.output(&example));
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
                (
                    "The output".into(),
                    format!("{terms} = {}, where the teacher says {}.", number(answer), number(target)),
                )
            }
        };
        let space = diagram.values(chosen, None, &|unit| (values[unit] as f32, String::new()));
        (space, Inspection::new(format!("{name}, for the next example"), vec![line]))
    }
}

impl Model for School {
    fn pace(&self) -> Pace {
        Pace { parts: 1, speed: 50.0, cost: 50.0 * (self.student.inputs * self.student.inputs) as f64, patience: 2000 }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        let mut example = vec![0.0; self.student.inputs];
        for _ in 0..ticks {
            let mut draw = self.examples();
            for _ in 0..example.len() {
                draw(&mut example);
                self.student.learn(&example, self.teacher.output(&example), self.rate);
            }
            self.round += 1;
            if History::is_due(self.round, 4) {
                self.history.record(self.round, &self.measure());
            }
        }
        ticks
    }

    fn outcome(&self) -> Outcome {
        if self.error() < LEARNED { Outcome::Settled } else { Outcome::Running }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        self.rate = Settings::read(setup).rate;
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        if action.name != "table" {
            return Err(action.unknown(&["table"]));
        }
        Ok(Effect::Restart(map! { "teacher" => rows::imported(&action.value)?.0.remove("inputs").unwrap_or_default() }))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Doubles(self.student.weights.clone())),
            "error" => Some(Reading::Number(self.error())),
            "overlaps" => Some(Reading::Doubles(self.student.overlaps(&self.teacher))),
            "weights" => {
                let units = [("student ", &self.student), ("teacher ", &*self.teacher)]
                    .map(|(name, net)| numbered(name, net.units().len()));
                let weights = [&self.student.weights[..], &self.teacher.weights].concat();
                Some(csv::vectors(&units.concat(), &numbered("x", self.student.inputs), &weights))
            }
            _ => None,
        }
    }

    fn measure(&self) -> Vec<f64> {
        [vec![self.error()], self.student.overlaps(&self.teacher)].concat()
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        let examples = u64::from(self.round) * self.student.inputs as u64;
        let state = format!("the error is {} after {examples} examples", number(self.error()));
        let earlier = self.history.entries().rfind(|entry| entry[0] >= 8.0 && entry[0] * 1.3 <= self.round as f32);
        let is_level = earlier.is_some_and(|earlier| self.error() > 0.7 * f64::from(earlier[1]));
        let (name, text) = match (self.student.units().len(), self.teacher.units().len()) {
            _ if outcome == Outcome::Settled => {
                return Verdict::new("learned", format!("Learned: {state}.")).rest(Rest::Pause);
            }
            _ if !is_level && self.is_symmetric() => ("learning", format!("Learning: {state}.")),
            (students, teachers) if students < teachers => {
                ("too small", format!("The student has too few units to copy the teacher: {state}."))
            }
            (students, _) if self.rate * students as f64 > 4.5 => {
                ("restless", format!("At this rate each example undoes the last: {state}."))
            }
            _ if self.is_symmetric() => (
                "plateau",
                format!("On the plateau: {state}. Every student unit imitates all of the teacher's at once."),
            ),
            _ => ("specialising", format!("The units are specialising: {state}.")),
        };
        Verdict::new(name, text)
    }

    fn display(&self, context: &Context) -> Display {
        let mut error =
            time_plot(context, ("examples per input", 250.0), true, vec![("error", self.history.line(context, 0))]);
        (error.y.from, error.y.to) = (error.y.from.min(LEARNED / 2.0), error.y.to.max(1.0));
        if let Some(Mark::Line(line)) = error.marks.first_mut() {
            (line.colour, line.stroke) = (Colour::Positive, Stroke::Bold);
        }
        let (overlaps, [students, teachers]) =
            (self.student.overlaps(&self.teacher), [&self.student, &*self.teacher].map(|net| net.units().len()));
        let look = |[student, teacher]: [usize; 2]| {
            (overlaps[student * teachers + teacher], decimals(overlaps[student * teachers + teacher]))
        };
        let matrix = Matrix::new(numbered("student ", students), numbered("teacher ", teachers), 104.0).draw(&look);
        let (net, inspection) = self.net(context);
        let panels = vec![
            Panel::space("error", "Generalisation error", error.aspect(1.2)),
            Panel::space("overlaps", "Overlaps with the teacher's units", self.overlap_plot(context)),
            Panel::space("now", "The overlaps now", matrix),
            Panel::space("net", "The student", net),
        ];
        let table =
            File::table("Each of up to 6 rows holds the weights of one teacher unit.", TEACHER[1], [0, 0], false);
        Display { files: vec![table, File::export(&csv::EXPORTS[1..])], ..Display::new(panels, inspection) }
    }

    fn bytes(&self) -> usize {
        16 * self.student.weights.len()
    }

    fn save(&self) -> Option<Value> {
        Some(map! { "weights" => self.student.weights.clone(), "history" => self.history.save() }.into())
    }

    fn restore(&mut self, saved: Value, step: u32) -> Result<()> {
        let [weights, history] = saved.fields("checkpoint", ["weights", "history"])?;
        (self.student.weights, self.round) = (weights.reals("weights", Some(self.student.weights.len()))?, step);
        self.history.restore(&history)
    }

    fn learns(&self) -> bool {
        true
    }

    fn predict(&self, rows: &Value) -> Result<Vec<f64>> {
        Ok(rows::flat(rows, self.student.inputs)?
            .chunks(self.student.inputs)
            .map(|row| self.student.output(row))
            .collect())
    }
}
