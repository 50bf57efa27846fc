//! A layered net that learns from points while the user watches and interferes.

mod data;
mod display;
mod verdict;

use crate::experiments::prelude::*;
use data::{Data, Dataset, Task};
use neuroid_core::feedforward::{Activation, Net, Optimizer, Trainer, Training};

choices!(Activation { Tanh: "tanh" "Tanh", Logistic: "logistic" "Logistic", Rectifier: "rectifier" "Rectifier" });
choices!(Optimizer { Adam: "adam" "Adam", Sgd: "sgd" "Plain descent (SGD)" });

settings! {
    /// The number of units in each hidden layer.
    layers: Vec<usize> = Setting::sizes("Hidden layers", &[8, 8], 256, 8).primary();
    /// The function of the hidden units.
    activation: Activation = Setting::choice("Activation", Activation::CHOICES).primary();
    /// How far each update moves the weights.
    rate: f64 = Setting::real("Learning rate", 0.003, 0.0..=100.0).logarithmic().live().primary();
    /// How gradients are turned into updates.
    optimizer: Optimizer = Setting::choice("Optimizer", Optimizer::CHOICES).live().primary();
    /// Examples per update.
    batch: usize = Setting::whole("Batch size", 10, 1..=100_000).live();
    /// The share of points kept out of training, to validate it. With fewer than ten points, none is.
    holdout: f64 = Setting::real("Kept for validation", 0.25, 0.0..=0.9).unit("%");
    /// The built-in points.
    dataset: Dataset = Setting::choice("Data", Dataset::CHOICES);
    /// How many built-in points there are.
    points: usize = Setting::whole("Points", 240, 4..=10_000);
    /// How far the built-in points are scattered.
    noise: f64 = Setting::share("Noise", 0.0);
    /// Whether the targets are labels or quantities.
    task: Task = Setting::choice("Task", Task::CHOICES);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "backprop",
    title: "Backpropagation",
    prose: prose!("backprop"),
    step: "epoch",
    settings: Settings::ALL,
    data: &[
        Datum::new("inputs", Shape::Free, "One row of numbers for each example.")
            .replaces(&["dataset", "points", "noise"]),
        Datum::new("targets", Shape::Free, "One label or quantity for each row of `inputs`.")
            .replaces(&["dataset", "points", "noise"]),
    ],
    readings: &[
        ("state", "All weights: for each layer its matrix, a row per unit, then its biases."),
        ("loss", "The mean loss over the training points: cross-entropy, or half the squared error."),
        ("validation", "The same over the points kept for validation; the training loss if there are none."),
    ],
    presets: &[
        Preset { id: "circle", title: "Circle", settings: "" },
        Preset { id: "xor", title: "XOR", settings: "dataset=xor&layers=6&rate=0.01" },
        Preset {
            id: "spirals",
            title: "Two spirals",
            settings: "dataset=spirals&points=300&noise=0.02&rate=0.02&batch=300",
        },
        Preset {
            id: "curve",
            title: "Curve fitting",
            settings: "dataset=curve&task=regress&points=80&noise=0.1&rate=0.01",
        },
    ],
    cover: ("spirals", 400),
    warm_up: 0,
    start,
};

/// No useful weight comes near this.
const LARGEST_WEIGHT: f32 = 1e6;

#[derive(Clone)]
struct Learner {
    settings: Settings,
    seed: u32,
    data: Rc<Data>,
    net: Net,
    trainer: Trainer,
    epoch: u32,
    /// When the user last interfered. Earlier losses say nothing about progress since.
    changed_at: u32,
    /// Epoch, training loss and validation loss, twice for each doubling of the epoch.
    milestones: Vec<[f32; 3]>,
    diverged: bool,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let data = Rc::new(Data::new(setup, &settings)?);
    let sizes = [&[data.columns()], settings.layers.as_slice(), &[data.outputs()]].concat();
    let net = Net::new(&sizes, settings.activation, data.head(), setup.seed);
    let (seed, trainer) = (setup.seed, Trainer::new(&net));
    let mut learner =
        Learner { settings, seed, data, net, trainer, epoch: 0, changed_at: 0, milestones: vec![], diverged: false };
    learner.pass_milestone();
    Ok(Box::new(learner))
}

impl Learner {
    /// On the training points and on the validation points.
    fn losses(&self) -> [f64; 2] {
        let training = self.net.loss(self.data.examples(false));
        [training, if self.data.validates() { self.net.loss(self.data.examples(true)) } else { training }]
    }

    fn pass_milestone(&mut self) {
        let [training, validation] = self.losses().map(|loss| loss.min(1e29) as f32);
        self.milestones.push([self.epoch as f32, training, validation]);
    }

    fn is_sound(&self) -> bool {
        let is_within = |limit: f32| self.net.weights().iter().fold(true, |all, weight| all & (weight.abs() <= limit));
        // Only rectifiers let the signal itself overflow, and only through large weights.
        let may_overflow = || self.settings.activation == Activation::Rectifier && !is_within(30.0);
        is_within(LARGEST_WEIGHT) && (!may_overflow() || self.losses().iter().all(|&loss| loss < 1e20))
    }

    fn interfere(&mut self) {
        (self.changed_at, self.diverged) = (self.epoch, false);
    }
}

impl Model for Learner {
    fn pace(&self) -> Pace {
        let cost = self.data.rows() as f64 * (20.0 + self.net.weights().len() as f64 / 4.0);
        Pace { parts: 1, speed: 50.0, cost, patience: 10_000 }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        let Settings { optimizer, rate, batch, .. } = self.settings;
        let (mut weights, mut memory) = (vec![], vec![]);
        for done in 0..ticks {
            self.net.weights().clone_into(&mut weights);
            memory.clone_from(&self.trainer.memory);
            let order = Random::nth(self.seed, Stream::Order, self.epoch);
            self.trainer.epoch(
                &mut self.net,
                self.data.examples(false),
                Training { optimizer, rate: rate as f32, batch },
                order,
            );
            self.diverged = !self.is_sound() || !self.trainer.is_finite();
            if self.diverged {
                self.net.weights_mut().copy_from_slice(&weights);
                self.trainer.memory = memory;
                return done;
            }
            self.epoch += 1;
            if self.epoch >= 8 && matches!(self.epoch >> self.epoch.trailing_zeros(), 1 | 3) {
                self.pass_milestone();
            }
        }
        ticks
    }

    fn outcome(&self) -> Outcome {
        match self.diverged {
            true => Outcome::Diverged,
            false if verdict::is_solved(self) => Outcome::Settled,
            false => Outcome::Running,
        }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        self.settings = Settings::read(setup);
        self.interfere();
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        self.interfere();
        if action.name == "weight" {
            let weight = action.item(self.net.weights().len())?;
            self.net.weights_mut()[weight] = action.value.real("A weight", -1000.0..=1000.0)? as f32;
            return Ok(Effect::Poke);
        }
        self.data = Rc::new(self.data.edited(action)?);
        Ok(Effect::Keep(self.data.to_setup()))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Singles(self.net.weights().to_vec())),
            "loss" => Some(Reading::Number(self.losses()[0])),
            "validation" => Some(Reading::Number(self.losses()[1])),
            _ => None,
        }
    }

    fn measure(&self) -> Vec<f64> {
        self.losses().to_vec()
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        verdict::verdict(self, outcome)
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        16 * self.net.weights().len() + 16 * self.data.rows() * (self.data.columns() + self.data.outputs())
    }

    fn save(&self) -> Option<Value> {
        Some(Value::from(map! {
            "weights" => Value::singles(self.net.weights()),
            "optimizer" => Value::singles(&self.trainer.memory),
            "scales" => self.data.scales.as_flattened().to_vec(),
            "milestones" => Value::singles(self.milestones.as_flattened()),
            "changed" => self.changed_at,
            "diverged" => self.diverged,
        }))
    }

    fn restore(&mut self, saved: Value, step: u32) -> Result<()> {
        let [weights, optimizer, scales, milestones, changed, diverged] =
            saved.fields("checkpoint", ["weights", "optimizer", "scales", "milestones", "changed", "diverged"])?;
        let singles = |value: &Value, field, count| -> Result<Vec<f32>> {
            Ok(value.reals(field, count)?.into_iter().map(|number| number as f32).collect())
        };
        let count = self.net.weights().len();
        self.net.weights_mut().copy_from_slice(&singles(&weights, "weights", Some(count))?);
        self.trainer.memory =
            singles(&optimizer, "optimizer", (optimizer.count() != Some(0)).then_some(2 + 2 * count))?;
        self.milestones = singles(&milestones, "milestones", None)?.as_chunks().0.to_vec();
        self.data = Rc::new(self.data.rescaled(&scales)?);
        (self.epoch, self.changed_at, self.diverged) =
            (step, changed.whole("changed", 0..=step)?, bool::read(&diverged));
        let too_large = || Error::invalid("weights", &"this large", "within ±1000000, with a finite loss");
        self.is_sound().then_some(()).ok_or_else(too_large)
    }

    fn learns(&self) -> bool {
        true
    }

    fn predict(&self, rows: &Value) -> Result<Vec<f64>> {
        let (inputs, columns) = rows.table("rows", Some(self.data.columns()))?;
        if columns != self.data.columns() && !inputs.is_empty() {
            return Err(Error::invalid("rows[0]", &rows.item(0), &format!("a list of {}", self.data.columns())));
        }
        Ok(self.data.answers(&self.net.predict(&self.data.scaled(&inputs))))
    }
}
