//! A student net copies a teacher from random examples, and lingers on a plateau until its units share out the work.

mod display;
mod verdict;

use super::common::*;
use neuroid_core::teacher_student::Committee;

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
    .instead_of("your teacher", &["teachers", "size"])
    .private("your teacher")],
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

/// The error below which the student has learned.
const LEARNED: f64 = 1e-4;
const MAX_TEACHERS: u32 = 6;
const MAX_INPUTS: u32 = 300;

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
    let teacher = match setup.data.get("teacher") {
        Some(given) => read_teacher(given)?,
        None => Committee::random(teachers, size, 1.0, &mut Random::new(setup.seed, Stream::Data))?.orthonormal()?,
    };
    let mut student =
        Committee::random(students, teacher.inputs(), 0.1, &mut Random::new(setup.seed, Stream::Weights))?;
    if twins {
        let first = &as_flat(student.weights())[..teacher.inputs()];
        student = Committee::new(as_rows(&first.repeat(students), teacher.inputs()))?;
    }
    let history = History::new(1 + student.overlaps(&teacher)?.len());
    let mut school = School { rate, seed: setup.seed, teacher: Rc::new(teacher), student, round: 0, history };
    school.history.record(0, &school.measure());
    Ok(Box::new(school))
}

fn read_teacher(given: &Value) -> Result<Committee> {
    let (weights, inputs) = given.table("teacher", None)?;
    Value::from(inputs).whole("The teacher's number of inputs", 1..=MAX_INPUTS)?;
    Value::from(weights.len() / inputs).whole("The teacher's number of rows", 1..=MAX_TEACHERS)?;
    for &weight in &weights {
        Value::from(weight).real("A teacher's weight", -100.0..=100.0)?;
    }
    Ok(Committee::new(as_rows(&weights, inputs))?)
}

impl School {
    fn students(&self) -> usize {
        self.student.units().len()
    }

    fn teachers(&self) -> usize {
        self.teacher.units().len()
    }

    /// `[students][teachers]`
    fn overlaps(&self) -> Vec<f64> {
        into_flat(self.student.overlaps(&self.teacher).expect(SHAPES_FIT))
    }

    fn error(&self) -> f64 {
        self.student.error(&self.teacher).expect(SHAPES_FIT)
    }

    /// The examples of the present round, which nobody has seen before.
    fn examples(&self) -> impl FnMut(&mut [f64]) + use<> {
        let mut random = Random::nth(self.seed, Stream::Order, self.round);
        move |example| example.fill_with(|| random.normal())
    }
}

impl Model for School {
    fn pace(&self) -> Pace {
        Pace {
            parts: 1,
            speed: 50.0,
            cost: 50.0 * (self.student.inputs() * self.student.inputs()) as f64,
            patience: 2000,
        }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        let mut example = vec![0.0; self.student.inputs()];
        for _ in 0..ticks {
            let mut draw = self.examples();
            for _ in 0..example.len() {
                draw(&mut example);
                self.student
                    .step(&example, self.teacher.output(&example).expect(SHAPES_FIT), self.rate)
                    .expect(SHAPES_FIT);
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
            "state" => Some(Reading::Doubles(as_flat(self.student.weights()).to_vec())),
            "error" => Some(Reading::Number(self.error())),
            "overlaps" => Some(Reading::Doubles(self.overlaps())),
            "weights" => {
                let units = [numbered("student ", self.students()), numbered("teacher ", self.teachers())];
                let weights = [as_flat(self.student.weights()), as_flat(self.teacher.weights())].concat();
                Some(csv::vectors(&units.concat(), &numbered("x", self.student.inputs()), &weights))
            }
            _ => None,
        }
    }

    fn measure(&self) -> Vec<f64> {
        [vec![self.error()], self.overlaps()].concat()
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        verdict::verdict(self, outcome)
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        16 * as_flat(self.student.weights()).len()
    }

    fn save(&self) -> Option<Value> {
        Some(map! { "weights" => as_flat(self.student.weights()).to_vec(), "history" => self.history.save() }.into())
    }

    fn restore(&mut self, saved: Value, step: u32) -> Result<()> {
        let [weights, history] = saved.fields("checkpoint", ["weights", "history"])?;
        let weights = weights.reals("weights", Some(self.student.weights().len()))?;
        self.student = Committee::new(as_rows(&weights, self.student.inputs()))?;
        self.round = step;
        self.history.restore(&history)
    }

    fn learns(&self) -> bool {
        true
    }

    fn predict(&self, rows: &Value) -> Result<Vec<f64>> {
        Ok(rows::flat(rows, self.student.inputs())?
            .chunks(self.student.inputs())
            .map(|row| self.student.output(row).expect(SHAPES_FIT))
            .collect())
    }
}
