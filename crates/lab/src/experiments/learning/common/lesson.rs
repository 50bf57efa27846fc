//! An experiment around a [`Learner`] supplies only what is its own.

use super::*;
use dyn_clone::DynClone;

pub const STATE: (&str, &str) = ("state", "All weights: for each layer its matrix, a row per unit, then its biases.");
pub const LOSS: (&str, &str) = ("loss", "The mean loss over the training rows, without any penalty.");
pub const VALIDATION: (&str, &str) =
    ("validation", "The same over the rows kept out of training; the training loss if there are none.");
pub const LABELS: (&str, &str) =
    ("labels", "JSON: for each target column, its labels in order. For text, `predict` gives a place in that list.");

/// A tenth of a very high learning rate would diverge again.
const MAX_RESTART_RATE: f64 = 0.03;

/// A checkpoint holds only the learner, so whatever else a lesson knows must be in the set-up.
pub trait Lesson: DynClone {
    /// Takes up the live settings and data, at the start and after each change.
    fn tune(&mut self, learner: &mut Learner, setup: &Setup) -> Result<()>;

    /// Steps per second.
    fn speed(&self, _learner: &Learner) -> f64 {
        50.0
    }

    fn advance(&self, learner: &mut Learner, ticks: u32) -> u32 {
        learner.advance(ticks, &Learner::due)
    }

    fn is_settled(&self, learner: &Learner) -> bool {
        learner.is_solved()
    }

    /// The changes to the set-up for an imported table.
    fn import(&self, table: Map, _classifies: bool) -> Result<Map> {
        Ok(table)
    }

    fn act(&mut self, _learner: &mut Learner, action: &Action) -> Result<Effect> {
        Err(action.unknown(&["weight", "table"]))
    }

    fn read(&self, _learner: &Learner, _name: &str) -> Option<Reading> {
        None
    }

    /// As [`Model::measure`]. It begins with the learner's own measurements.
    fn measure(&self, learner: &Learner) -> Vec<f64> {
        learner.measure()
    }

    /// As [`Model::refine`].
    fn refine(&self, _learner: &Learner) -> bool {
        false
    }

    fn predict(&self, learner: &Learner, rows: &Value) -> Result<Vec<f64>> {
        Ok(learner.answer(&rows::flat(rows, learner.data.rows.columns())?))
    }

    /// Of a run that has not diverged.
    fn verdict(&self, learner: &Learner, outcome: Outcome) -> Verdict;

    fn display(&self, learner: &Learner, context: &Context) -> Display;
}

dyn_clone::clone_trait_object!(Lesson);

#[derive(Clone)]
struct Course {
    learner: Learner,
    lesson: Box<dyn Lesson>,
}

/// The model that teaches this learner.
pub fn course(setup: &Setup, learner: Learner, lesson: Box<dyn Lesson>) -> Result<Box<dyn Model>> {
    let mut course = Course { learner, lesson };
    course.retune(setup)?;
    Ok(Box::new(course))
}

impl Model for Course {
    fn pace(&self) -> Pace {
        let Self { learner, lesson } = self;
        Pace {
            parts: learner.slices * learner.phases,
            speed: lesson.speed(learner),
            cost: learner.cost(),
            patience: 10_000,
        }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        self.lesson.advance(&mut self.learner, ticks)
    }

    fn is_busy(&self) -> bool {
        self.learner.arrears() > 0
    }

    fn catch_up(&mut self) {
        self.learner.catch_up();
    }

    fn outcome(&self) -> Outcome {
        match self.learner.diverged {
            true => Outcome::Diverged,
            false if self.lesson.is_settled(&self.learner) => Outcome::Settled,
            false => Outcome::Running,
        }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        self.lesson.tune(&mut self.learner, setup)
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        match action.name.as_str() {
            "weight" => {
                let weights = self.learner.net.weights_mut();
                weights[action.item(weights.len())?] = action.value.real("A weight", -1000.0..=1000.0)? as f32;
                self.learner.interfere();
                Ok(Effect::Poke)
            }
            "table" => {
                let (table, classifies) = rows::imported(&action.value)?;
                self.lesson.import(table, classifies).map(Effect::Restart)
            }
            _ => self.lesson.act(&mut self.learner, action),
        }
    }

    fn read(&self, name: &str) -> Option<Reading> {
        let Learner { net, data, .. } = &self.learner;
        let loss =
            |held: bool| Reading::Number(net.loss(&data.examples(&data.split[usize::from(held)])).expect(SHAPES_FIT));
        let labels = |target: usize| data.labels[target].iter().map(|&label| data.rows.shown(target, label)).collect();
        self.lesson.read(&self.learner, name).or_else(|| match name {
            "state" => Some(Reading::Singles(net.weights().to_vec())),
            "loss" => Some(loss(false)),
            "validation" => Some(loss(data.validates())),
            "labels" => Some(Reading::Text(Value::from_iter((0..data.labels.len()).map(labels)).to_json())),
            "weights" => Some(csv::weights(net, &data.names(), Some(data))),
            "predictions" => Some(Reading::Text(tables::predictions(&self.learner, &data.rows.all()).to_csv())),
            _ => None,
        })
    }

    fn measure(&self) -> Vec<f64> {
        self.lesson.measure(&self.learner)
    }

    fn refine(&self) -> bool {
        self.lesson.refine(&self.learner)
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        if outcome != Outcome::Diverged {
            return self.lesson.verdict(&self.learner, outcome);
        }
        let lower_rate = rounded(f64::from(self.learner.training.rate) / 10.0, 6).min(MAX_RESTART_RATE);
        let text = "Diverged: the next update would make the numbers too large. This is the last sound state.";
        Verdict::new("diverged", text)
            .because("That happens when the learning rate is so high that each update overshoots more.")
            .rest(Rest::End)
            .remedy("Restart at a lower rate", Edit::Restart(map! { "rate" => lower_rate }))
    }

    fn rest(&self) -> Option<Rest> {
        rest_once_still(self)
    }

    fn display(&self, context: &Context) -> Display {
        let mut display = self.lesson.display(&self.learner, context);
        if !display.files.iter().any(|file| matches!(file.kind, FileKind::Export { .. })) {
            display.files.push(File::export(csv::EXPORTS));
        }
        display
    }

    fn bytes(&self) -> usize {
        16 * self.learner.net.weights().len() + 4 * self.learner.order.len() + self.learner.data.bytes()
    }

    fn save(&self) -> Option<Value> {
        Some(self.learner.save())
    }

    fn restore(&mut self, saved: Value, step: u32) -> Result<()> {
        self.learner.restore(saved, step)
    }

    fn learns(&self) -> bool {
        true
    }

    fn predict(&self, rows: &Value) -> Result<Vec<f64>> {
        self.lesson.predict(&self.learner, rows)
    }
}
