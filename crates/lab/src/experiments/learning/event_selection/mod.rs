//! Signal against background: a box of hard cuts competes with a trained net, and both with the best possible.

mod display;
mod spectrum;

use super::common::*;
use spectrum::Spectrum;
use std::cell::RefCell;

settings! {
    /// The number of units in each hidden layer.
    layers: Vec<usize> = Setting::sizes("Hidden layers", &[4], 64, 4).primary();
    /// How closely the two measurements of a signal event go together.
    correlation: f64 = Setting::real("Signal correlation", 0.95, 0.0..=0.99).primary();
    /// Simulated events of each kind to train on. Another 20,000 of each are kept for testing.
    events: usize = Setting::whole("Training events", 2000, 10..=20_000).primary();
    /// How far each update moves the weights.
    rate: f64 = Setting::real("Learning rate", 0.1, 0.0..=10.0).logarithmic().live().primary();
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "event-selection",
    title: "Event selection",
    prose: prose!("event_selection"),
    step: "epoch",
    settings: Settings::ALL,
    data: &[
        Datum::new("inputs", Shape::Free, "Two or more measurements for each event. The cuts apply to the first two.")
            .private(rows::TABLE)
            .instead_of(rows::TABLE, SIMULATION),
        Datum::new(
            "targets",
            Shape::Free,
            "One of two labels for each event. The signal is the later in sorted order.",
        )
        .private(rows::TABLE)
        .instead_of(rows::TABLE, SIMULATION),
        rows::NAMES.instead_of(rows::TABLE, SIMULATION).reset_by(&["inputs"]),
        rows::OTHERS.instead_of(rows::TABLE, SIMULATION),
        Datum::new("cuts", Shape::Free, "The lower and upper cut on the first measurement, then on the second.")
            .reset_by(&["inputs"])
            .live(),
    ],
    readings: &[
        lesson::STATE,
        (
            "kept",
            "Shares of the test events: the background and the signal inside the cuts, then the signal that the net and the optimum keep at that background. Your own data has no optimum.",
        ),
        lesson::LOSS,
        lesson::VALIDATION,
        lesson::LABELS,
        csv::WEIGHTS,
        csv::PREDICTIONS,
    ],
    presets: &[
        Preset { id: "correlated", title: "Correlated signal", settings: "" },
        Preset { id: "round", title: "Uncorrelated signal", settings: "correlation=0" },
        Preset { id: "one", title: "One hidden unit", settings: "layers=1" },
    ],
    cover: ("correlated", 50),
    warm_up: 50,
    start,
};

/// The settings that only shape the simulated events.
const SIMULATION: &[&str] = &["events", "correlation"];
const COLUMNS: [usize; 2] = [2, rows::MAX_COLUMNS];
const TEST_EVENTS: usize = 20_000;
const SIGNAL_MEAN: f64 = 0.5;
const BACKGROUND_SPREAD: f64 = 1.5;
/// How far the stage reaches, in the net's units.
const RANGE: f64 = 4.0;
const TRAINED_EPOCHS: u32 = 50;
/// A smaller difference between two shares of the signal counts as level.
const LEAST_LEAD: f64 = 0.01;

#[derive(Clone)]
struct Selection {
    cuts: [f64; 4],
    /// The events that all shares are counted on.
    tests: Rc<[u32]>,
    /// Of the true chance that an event is signal, which only the simulation knows.
    optimum: Option<Rc<Spectrum>>,
    /// Counting the test events is most of a frame's work, and both the verdict and the panels need it.
    by_weights: Latest<Vec<f32>, Rc<Spectrum>>,
    by_cuts: Latest<[f64; 4], [f64; 2]>,
}

/// The last result, with what it came from. All snapshots share it.
type Latest<Key, Found> = Rc<RefCell<Option<(Key, Found)>>>;

fn recalled<Key: PartialEq, Found: Clone>(latest: &Latest<Key, Found>, key: Key, find: impl Fn() -> Found) -> Found {
    let mut latest = latest.borrow_mut();
    latest.take_if(|last| last.0 != key);
    latest.get_or_insert_with(|| (key, find())).1.clone()
}

/// Background and signal take turns. The test events come last, and do not depend on how many are trained on.
fn simulate(settings: &Settings, seed: u32) -> Rows {
    let (mut rows, rho) = (Rows::new(2, 1), settings.correlation);
    (rows.words[0], rows.names[2]) = (texts(&["background", "signal"]), "kind".into());
    for (stream, count) in [settings.events, TEST_EVENTS].into_iter().enumerate() {
        let mut random = Random::nth(seed, Stream::Data, stream as u32);
        for _ in 0..count {
            let [a, b, c, d] = [(); 4].map(|()| random.normal());
            rows.push(&[a, b].map(|it| thousandths(BACKGROUND_SPREAD * it)), &[0.0]);
            rows.push(&[c, rho * c + (1.0 - rho * rho).sqrt() * d].map(|it| thousandths(SIGNAL_MEAN + it)), &[1.0]);
        }
    }
    rows
}

/// Bayes's rule on the two normal densities, for an even mix.
fn chance_of_signal(event: &[f64], rho: f64) -> f32 {
    let ([x, y], variance) = ([event[0] - SIGNAL_MEAN, event[1] - SIGNAL_MEAN], BACKGROUND_SPREAD * BACKGROUND_SPREAD);
    let signal = libm::exp(-(x * x - 2.0 * rho * x * y + y * y) / (2.0 - 2.0 * rho * rho)) / (1.0 - rho * rho).sqrt();
    let background = libm::exp(-(event[0] * event[0] + event[1] * event[1]) / (2.0 * variance)) / variance;
    (signal / (signal + background)) as f32
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let given = Rows::given(&setup.data, COLUMNS, [1, 1])?;
    let is_simulated = given.is_none();
    let split = if is_simulated { Split::From(2 * settings.events) } else { Split::share(0.5, setup.seed) };
    let mut data = Data::new(given.unwrap_or_else(|| simulate(&settings, setup.seed)), Plan::new(split, true))?;
    let tested = |class: f32| data.split[1].iter().any(|&row| data.net_targets[row as usize] == class);
    if data.labels[0].len() > 2 || !tested(0.0) || !tested(1.0) {
        return Err(Error::Refused(
            "The target must have exactly two labels, with enough events of each to keep half for testing.".into(),
        ));
    }
    for column in 0..data.rows.columns() {
        data.views[column] = if is_simulated { [0.0, RANGE] } else { data.views[column] };
        data.scales[column] = [data.views[column][0], data.views[column][1] / RANGE];
    }
    let data = data.prepared();
    let (mut net, mut random) =
        (data.net(&settings.layers, Activation::Tanh, setup.seed), Random::new(setup.seed, Stream::Weights));
    for layer in net.layers().to_vec() {
        let deviation = (1.0 / layer.from.len() as f64).sqrt().min(0.5);
        net.weights_mut()[layer.matrix].fill_with(|| (deviation * random.normal()) as f32);
        net.weights_mut()[layer.biases].fill(0.0);
    }
    // Large nets are tested on fewer events, to keep the frame rate.
    let mut tests = data.split[1].clone();
    Random::new(setup.seed, Stream::Noise).shuffle(&mut tests);
    tests.truncate((20_000_000 / net.weights().len()).clamp(2000, 2 * TEST_EVENTS));
    let chances = || {
        Vec::from_iter(tests.iter().map(|&row| chance_of_signal(&data.rows.inputs[row as usize], settings.correlation)))
    };
    let optimum = is_simulated.then(|| Rc::new(Spectrum::new(&data, &tests, &chances())));
    let learner = Learner::new(data, net, Training::new(Optimizer::Sgd, settings.rate, 32), setup.seed);
    let (by_weights, by_cuts) = Default::default();
    course(setup, learner, Box::new(Selection { cuts: [0.0; 4], tests: tests.into(), optimum, by_weights, by_cuts }))
}

impl Selection {
    fn spectrum(&self, learner: &Learner) -> Rc<Spectrum> {
        let count = || Rc::new(Spectrum::new(&learner.data, &self.tests, &learner.outputs(&self.tests)));
        recalled(&self.by_weights, learner.net.weights().to_vec(), count)
    }

    /// The shares of the background and of the signal that lie inside the cuts.
    fn inside(&self, data: &Data) -> [f64; 2] {
        recalled(&self.by_cuts, self.cuts, || self.count_inside(data))
    }

    fn count_inside(&self, data: &Data) -> [f64; 2] {
        let (mut counts, [left, right, bottom, top]) = ([[0.0; 2]; 2], self.cuts);
        for &row in self.tests.iter() {
            let (event, count) =
                (&data.rows.inputs[row as usize], &mut counts[data.net_targets[row as usize] as usize]);
            count[0] += f64::from((left <= event[0]) & (event[0] <= right) & (bottom <= event[1]) & (event[1] <= top));
            count[1] += 1.0;
        }
        counts.map(|[inside, all]| inside / all.max(1.0))
    }

    fn kept(&self, learner: &Learner) -> Vec<f64> {
        let [background, signal] = self.inside(&learner.data);
        let best = self.optimum.as_ref().map(|optimum| optimum.cut(background).signal);
        [background, signal, self.spectrum(learner).cut(background).signal].into_iter().chain(best).collect()
    }

    /// Each moves the cuts that it names, across and up: four sides and four corners.
    fn handles(&self) -> Vec<([Option<usize>; 2], [f64; 2])> {
        let place = |cut: Option<usize>, axis: usize| {
            cut.map_or((self.cuts[2 * axis] + self.cuts[2 * axis + 1]) / 2.0, |cut| self.cuts[cut])
        };
        let pairs =
            [Some(0), Some(1), None].into_iter().flat_map(|across| [Some(2), Some(3), None].map(|up| [across, up]));
        pairs.take(8).map(|[across, up]| ([across, up], [place(across, 0), place(up, 1)])).collect()
    }

    fn set_cuts(&mut self, [a, b, c, d]: [f64; 4]) {
        self.cuts = [a.min(b), a.max(b), c.min(d), c.max(d)];
    }
}

impl Lesson for Selection {
    fn tune(&mut self, learner: &mut Learner, setup: &Setup) -> Result<()> {
        let first =
            [(0, -0.1), (0, 0.45), (1, -0.1), (1, 0.45)].map(|(axis, share)| plane::along(&learner.data, axis, share));
        let given = setup.reals("cuts", Some(4))?;
        self.set_cuts(given.map_or(first, |cuts| cuts.as_chunks().0[0]));
        learner.retune(Training::new(Optimizer::Sgd, Settings::read(setup).rate, 32));
        Ok(())
    }

    fn speed(&self, _: &Learner) -> f64 {
        20.0
    }

    fn is_settled(&self, learner: &Learner) -> bool {
        learner.epoch >= TRAINED_EPOCHS
    }

    fn act(&mut self, learner: &mut Learner, action: &Action) -> Result<Effect> {
        if action.name != "cut" {
            return Err(action.unknown(&["cut", "weight"]));
        }
        let ([first, last], views, handles) = (action.ends()?, &learner.data.views, self.handles());
        let nearness =
            |at: [f64; 2]| -libm::hypot((at[0] - first[0]) / views[0][1], (at[1] - first[1]) / views[1][1]) as f32;
        let (moved, mut cuts) =
            (handles[largest(&Vec::from_iter(handles.iter().map(|it| nearness(it.1))))].0, self.cuts);
        for (cut, place) in moved.into_iter().zip(plane::clamped(&learner.data, last)) {
            cut.into_iter().for_each(|cut| cuts[cut] = place);
        }
        self.set_cuts(cuts);
        Ok(Effect::Keep(map! { "cuts" => self.cuts.to_vec() }))
    }

    fn read(&self, learner: &Learner, name: &str) -> Option<Reading> {
        (name == "kept").then(|| Reading::Doubles(self.kept(learner)))
    }

    fn verdict(&self, learner: &Learner, outcome: Outcome) -> Verdict {
        let kept = self.kept(learner);
        let percents = Vec::from_iter(kept.iter().map(|share| 100.0 * share));
        let background = short(percents[0]);
        // More digits than this would be chance, on so many events.
        let signals = Vec::from_iter(percents[1..].iter().map(|percent| format!("{percent:.1}%")));
        let optimum = signals.get(2).map_or(String::new(), |optimum| format!(", and the optimum {optimum}"));
        let (name, lead) = match kept[2] - kept[1] {
            lead if lead > LEAST_LEAD => ("net leads", "The net leads"),
            lead if lead < -LEAST_LEAD => ("cuts lead", "Your cuts lead"),
            _ => ("level", "Level, within a point"),
        };
        let text = format!(
            "{lead}. With {background}% of the background, your cuts keep {} of the signal, the net {}{optimum}.",
            signals[0], signals[1]
        );
        Verdict::new(name, text).rest_if(outcome == Outcome::Settled, Rest::Pause)
    }

    fn display(&self, learner: &Learner, context: &Context) -> Display {
        display::display(self, learner, context)
    }
}
