//! A net with its examples and its training: epochs in slices, the guard against divergence, and checkpoints.

use super::*;
use neuroid_core::feedforward::Trainer;
use neuroid_core::jobs::QUANTUM;
use std::cell::OnceCell;

/// No useful weight comes near this.
const LARGEST_WEIGHT: f32 = 1e6;
/// An epoch that takes more nanoseconds than this is cut into slices, so that the page stays responsive.
const LONGEST_SLICE: f64 = 2e6;

#[derive(Clone)]
pub struct Learner {
    pub data: Rc<Data>,
    pub net: Net,
    pub training: Training,
    pub seed: u32,
    pub epoch: u32,
    /// Ticks into the epoch. It has `slices`, each of which takes `phases` ticks and trains on the last.
    pub part: u32,
    pub slices: u32,
    pub phases: u32,
    /// The training rows, as this epoch visits them.
    pub order: Vec<u32>,
    /// The training and the held rows that are measured while the run is watched: all, unless they are many.
    pub sample: Rc<[Vec<u32>; 2]>,
    /// When the user last interfered. Earlier losses say nothing about progress since.
    pub changed_at: u32,
    /// Of [`Self::measure`].
    pub history: History,
    pub diverged: bool,
    pub trainer: Trainer,
    marks: OnceCell<Rc<Marks>>,
}

/// How the net does on the sample of the training rows, and on that of the held rows if there are any.
pub struct Marks {
    pub losses: [f64; 2],
    /// The share of labels that is right, or of the variance that is explained.
    pub scores: [f64; 2],
    pub answers: [Vec<f64>; 2],
}

impl Learner {
    pub fn new(data: Data, net: Net, training: Training, seed: u32) -> Self {
        let mut learner = Self {
            data: Rc::new(data),
            trainer: Trainer::new(&net),
            net,
            training,
            seed,
            epoch: 0,
            part: 0,
            slices: 1,
            phases: 1,
            order: vec![],
            sample: Rc::default(),
            changed_at: 0,
            history: History::new(3),
            diverged: false,
            marks: OnceCell::new(),
        };
        learner.slices = (learner.cost() / LONGEST_SLICE).ceil() as u32;
        learner.teach(learner.data.clone());
        learner.history.record(0, &learner.measure());
        learner
    }

    /// Goes on with other examples of the same shape.
    pub fn teach(&mut self, data: Rc<Data>) {
        let most = (10_000_000 / self.net.weights().len()).clamp(200, 3000);
        self.sample = Rc::new(data.split.clone().map(|mut rows| {
            if rows.len() > most {
                Random::new(self.seed, Stream::Noise).shuffle(&mut rows);
                rows = rows[..most].to_vec();
            }
            rows
        }));
        self.data = data;
        self.shuffle();
        self.interfere();
    }

    fn shuffle(&mut self) {
        self.order.clone_from(&self.data.split[0]);
        Random::nth(self.seed, Stream::Order, self.epoch).shuffle(&mut self.order);
    }

    pub fn interfere(&mut self) {
        (self.changed_at, self.diverged, self.marks) = (self.epoch, false, OnceCell::new());
        self.trainer.drop_begun();
    }

    pub fn retune(&mut self, training: Training) {
        if std::mem::replace(&mut self.training, training) != training {
            self.interfere();
        }
    }

    /// Roughly the nanoseconds that an epoch takes.
    pub fn cost(&self) -> f64 {
        self.data.split[0].len() as f64 * self.example_cost()
    }

    pub fn example_cost(&self) -> f64 {
        20.0 + self.net.weights().len() as f64 / 4.0
    }

    /// The net's answers `[rows][target columns]` for rows in the user's units.
    pub fn answer(&self, rows: &[f64]) -> Vec<f64> {
        self.data.answers(&outputs_for(&self.net, &self.data.encoded(&mut rows.chunks(self.data.rows.columns()))))
    }

    /// The values of the output units for some of the examples.
    pub fn outputs(&self, rows: &[u32]) -> Vec<f32> {
        into_flat(self.net.activities_in(self.data.input_matrix(), rows, self.net.outputs()).expect(SHAPES_FIT))
    }

    /// Whether [`Self::marks`] leave out some of the training rows (0) or of the held rows (1).
    pub fn is_sampled(&self, set: usize) -> bool {
        self.sample[set].len() < self.data.split[set].len()
    }

    pub fn marks(&self) -> &Marks {
        self.marks.get_or_init(|| {
            let sets = [0, usize::from(self.data.validates())].map(|set| &self.sample[set]);
            let answers = sets.map(|rows| self.data.answers(&self.outputs(rows)));
            let scores = [0, 1].map(|set| verdict::score(&self.data, sets[0], sets[set], &answers[set]));
            Rc::new(Marks {
                losses: sets.map(|rows| self.net.loss(&self.data.examples(rows)).expect(SHAPES_FIT)),
                scores,
                answers,
            })
        })
    }

    /// Both losses, and the share of the training rows that is missed.
    pub fn measure(&self) -> Vec<f64> {
        let Marks { losses, scores, .. } = self.marks();
        vec![losses[0], losses[1], 1.0 - scores[0]]
    }

    fn is_sound(&self) -> bool {
        let is_within = |limit: f32| self.net.weights().iter().fold(true, |all, weight| all & (weight.abs() <= limit));
        // Only unbounded units let the signal itself overflow, and only through large weights.
        let may_overflow =
            || matches!(self.net.activation(), Activation::Rectifier | Activation::Linear) && !is_within(30.0);
        is_within(LARGEST_WEIGHT) && (!may_overflow() || self.marks().losses.iter().all(|&loss| loss < 1e20))
    }

    /// The place in the order at which a slice begins.
    fn edge(&self, slice: u32) -> usize {
        (u64::from(slice) * self.order.len() as u64 / u64::from(self.slices)) as usize
    }

    /// The places in the order of the batches that end in a slice.
    pub fn due(&self, slice: u32) -> std::ops::Range<usize> {
        let batch_at = |slice: u32| self.edge(slice) / self.training.batch * self.training.batch;
        batch_at(slice)..if slice + 1 == self.slices { self.order.len() } else { batch_at(slice + 1) }
    }

    /// How many examples of the unfinished batch the slices have passed, without the trainer having seen them.
    pub fn arrears(&self) -> usize {
        let passed = self.edge(self.part / self.phases) % self.training.batch;
        passed / Trainer::GROUP * Trainer::GROUP - self.trainer.begun()
    }

    /// As [`Model::catch_up`]. It spreads a large batch over all the slices that it spans.
    pub fn catch_up(&mut self) {
        let most = ((QUANTUM / self.example_cost()) as usize + 1).next_multiple_of(Trainer::GROUP);
        let rest = &self.order[self.due(self.part / self.phases).start..];
        let batch = self.data.examples(&rest[..rest.len().min(self.training.batch)]);
        self.trainer.begin(&self.net, &batch, most.min(self.arrears())).expect(SHAPES_FIT);
    }

    /// As [`Model::advance`]. `choose` says which rows of the order a slice trains on.
    pub fn advance(&mut self, ticks: u32, choose: &dyn Fn(&Self, u32) -> std::ops::Range<usize>) -> u32 {
        let (mut weights, mut memory) = (vec![], vec![]);
        for done in 0..ticks {
            let trains = (self.part + 1).is_multiple_of(self.phases);
            let rows = &self.order[if trains { choose(self, self.part / self.phases) } else { 0..0 }];
            if !rows.is_empty() {
                self.net.weights().clone_into(&mut weights);
                memory.clone_from(&self.trainer.memory);
                self.trainer.train(&mut self.net, &self.data.examples(rows), self.training).expect(SHAPES_FIT);
                self.marks.take();
                self.diverged = !self.is_sound() || !self.trainer.is_finite();
                if self.diverged {
                    self.net.weights_mut().copy_from_slice(&weights);
                    (self.trainer.memory, self.marks) = (memory, OnceCell::new());
                    return done;
                }
            }
            self.part += 1;
            if self.part == self.slices * self.phases {
                (self.epoch, self.part) = (self.epoch + 1, 0);
                self.shuffle();
                if History::is_due(self.epoch, 2) {
                    self.history.record(self.epoch, &self.measure());
                }
            }
        }
        ticks
    }

    pub fn save(&self) -> Value {
        Value::from(map! {
            "weights" => Value::singles(self.net.weights()),
            "optimizer" => Value::singles(&self.trainer.memory),
            "scales" => self.data.save(),
            "history" => self.history.save(),
            "slices" => self.slices,
            "part" => self.part,
            "changed" => self.changed_at,
            "diverged" => self.diverged,
        })
    }

    pub fn restore(&mut self, saved: Value, step: u32) -> Result<()> {
        let keys = ["weights", "optimizer", "scales", "history", "slices", "part", "changed", "diverged"];
        let [weights, optimizer, scales, history, slices, part, changed, diverged] =
            saved.fields("checkpoint", keys)?;
        let count = self.net.weights().len();
        self.net.weights_mut().copy_from_slice(&singles(&weights, "weights", Some(count))?);
        self.trainer.memory = singles(&optimizer, "optimizer", None)?;
        self.history.restore(&history)?;
        self.epoch = step;
        self.teach(self.data.restored(&scales)?);
        self.slices = slices.whole("slices", 1..=1 << 24)?;
        self.part = part.whole("part", 0..=self.slices * self.phases - 1)?;
        (self.changed_at, self.diverged) = (changed.whole("changed", 0..=step)?, bool::read(&diverged));
        let too_large = || Error::invalid("weights", &"this large", "within ±1000000, with a finite loss");
        self.is_sound().then_some(()).ok_or_else(too_large)
    }
}
