//! A row of neuroids that all have the same weights, and up to two more rows after it.

mod display;
mod editing;
mod inputs;
mod tables;

use super::layer::*;
use crate::experiments::prelude::*;
use crate::setup::resized;
use inputs::{Input, Weights};
use neuroid_core::convolution::{Edge, Feedback, Kernel};
use neuroid_core::jobs::Job;

const MAX_CELLS: usize = 100_000;
const MAX_WEIGHTS: usize = 255;
/// The gain is measured every 0.002 cycles per cell.
const GAIN_INTERVALS: usize = 250;
/// The data that holds each layer's own weights.
const KERNELS: [&str; 3] = ["kernel", "kernel2", "kernel3"];
const LATER: Setting = Setting::choice("Then", Weights::CHOICES);

settings! {
    /// The built-in weights of the first layer.
    weights: Weights = Setting::choice("Weights", Weights::CHOICES.split_at(1).1).primary();
    /// The weights of a second layer, which filters the output of the first.
    second: Weights = LATER.primary();
    /// The built-in signal.
    input: Input = Setting::choice("Input", Input::CHOICES).primary();
    /// Whether the first layer's side weights take its own outputs, instead of its inputs.
    recurrent: bool = Setting::flag("Recurrent side links", false).primary();
    /// The weights of a third layer.
    third: Weights = Setting { label: "And then", ..LATER };
    /// The length of the row. An input of your own is stretched to it when it changes.
    cells: usize = Setting::whole("Cells", 40, 1..=1000);
    /// What a weight meets past the end of the row.
    edge: Edge = EDGE;
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "filter",
    title: "Spatial filters",
    prose: prose!("filter"),
    step: "",
    settings: Settings::ALL,
    data: &[
        Datum::new("signal", Shape::Free, "The input: 1 to 100,000 numbers.")
            .instead_of("your input", &["input"])
            .adapted_by(fit_signal),
        Datum::new(
            "kernel",
            Shape::Free,
            "The first layer's weights: an odd number up to 255, centred and not flipped.",
        )
        .instead_of("your weights", &["weights"]),
        Datum::new("kernel2", Shape::Free, "The same for the second layer.")
            .instead_of("your second layer", &["second"]),
        Datum::new("kernel3", Shape::Free, "The same for the third layer.").instead_of("your third layer", &["third"]),
    ],
    readings: &[
        ("state", "The output of the last layer."),
        ("gain", "The gain of all layers together at 0, 0.002, … 0.5 cycles per cell."),
        ("point", "The output round a single input of 1, which is in the middle."),
        ("edge", "The output round a step from 0 to 1, whose first 1 is in the middle."),
    ],
    presets: &[
        Preset { id: "lateral", title: "Lateral inhibition", settings: "" },
        Preset { id: "low", title: "Low-pass", settings: "weights=low" },
        Preset { id: "high", title: "High-pass", settings: "weights=high" },
        Preset { id: "band", title: "Band-pass", settings: "weights=band&input=sweep&cells=64" },
        Preset { id: "mach", title: "Mach bands", settings: "input=ramp&edge=repeat" },
        Preset { id: "chain", title: "Two in a chain", settings: "weights=low&second=high" },
        Preset { id: "recurrent", title: "Recurrent", settings: "recurrent=true&input=stairs&edge=repeat" },
    ],
    cover: ("lateral", 0),
    warm_up: 0,
    start,
};

#[derive(Clone)]
struct Layer {
    /// Its place in [`KERNELS`].
    slot: usize,
    kernel: Kernel,
    is_recurrent: bool,
}

#[derive(Clone)]
struct Row {
    layers: Vec<Layer>,
    edge: Edge,
    /// The input, and then each layer's output.
    signals: Rc<Vec<Vec<f64>>>,
    /// The frequency that keeps a recurrent layer from coming to rest.
    unstable: Option<f64>,
    /// Close to instability, coming to rest takes long. Until then the outputs are shown as zeros.
    pending: Option<Rc<Job<Passage>>>,
    /// To a point and to an edge.
    responses: Rc<[Job<Vec<f64>>; 2]>,
}

/// The signal before and after each layer, and the frequency that keeps one from resting.
type Passage = (Vec<Vec<f64>>, Option<f64>);

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let Settings { weights, second, third, input, recurrent, cells, edge } = Settings::read(setup);
    let signal = match setup.data.get("signal") {
        Some(signal) => signal.reals("signal", Some(length(signal, "signal", 1..=MAX_CELLS, "numbers")?))?,
        None => input.signal(cells),
    };
    let mut layers = vec![];
    for (slot, built_in) in [weights, second, third].into_iter().enumerate() {
        let given = setup.data.get(KERNELS[slot]).map(|kernel| checked_kernel(KERNELS[slot], kernel)).transpose()?;
        let kernel = given.or(built_in.values()).map(Kernel::row).transpose()?;
        layers.extend(kernel.map(|kernel| Layer { slot, kernel, is_recurrent: recurrent && slot == 0 }));
    }
    let mut signals = vec![vec![0.0; signal.len()]; layers.len() + 1];
    signals[0].clone_from(&signal);
    let pending = Some(Rc::new(Job::new(pass(layers.clone(), signal, edge))));
    let responses = Rc::new([false, true].map(|to_edge| Job::new(response(layers.clone(), to_edge))));
    let mut row = Row { layers, edge, signals: Rc::new(signals), unstable: None, pending, responses };
    row.catch_up();
    Ok(Box::new(row))
}

fn fit_signal(signal: &Value, old: &Setup, new: &Setup) -> Value {
    let cells = Settings::read(new).cells;
    match signal.count() {
        Some(count @ 1..) if cells != Settings::read(old).cells => {
            resized(signal, Shape::Grids, [count, 1], [cells, 1])
        }
        _ => signal.clone(),
    }
}

fn checked_kernel(key: &str, kernel: &Value) -> Result<Vec<f64>> {
    if kernel.count().is_none_or(|count| count % 2 == 0 || count > MAX_WEIGHTS) {
        return Err(Error::invalid(key, kernel, &format!("a list of an odd number of weights, at most {MAX_WEIGHTS}")));
    }
    kernel.reals(key, None)
}

async fn pass(layers: Vec<Layer>, signal: Vec<f64>, edge: Edge) -> Passage {
    let (mut signals, mut unstable) = (vec![signal], None);
    for (Layer { kernel, is_recurrent, .. }, input) in layers.iter().zip(0..) {
        let input: &Vec<f64> = &signals[input];
        let output = if *is_recurrent {
            Feedback::new(kernel).expect(SHAPES_FIT).relax(input, edge).await
        } else {
            Ok(kernel.filter_row(input, edge).expect(SHAPES_FIT))
        };
        signals.push(output.unwrap_or_else(|failure| {
            unstable = Some(failure.frequency);
            failure.outputs
        }));
    }
    (signals, unstable)
}

/// The output near a point or an edge, in a row whose ends are too far away to matter.
async fn response(layers: Vec<Layer>, to_edge: bool) -> Vec<f64> {
    let echo = if layers[0].is_recurrent { 6 } else { 0 };
    let shown = layers.iter().map(Layer::reach).sum::<usize>() + 2 + echo;
    let (middle, last) = (shown + 20 * echo, layers.len());
    let input = (0..=2 * middle).map(|cell| f64::from(cell == middle || to_edge && cell > middle)).collect();
    pass(layers, input, Edge::Repeat).await.0[last][middle - shown..=middle + shown].to_vec()
}

impl Layer {
    fn gain(&self, frequency: f64) -> f64 {
        if self.is_recurrent {
            Feedback::new(&self.kernel).expect(SHAPES_FIT).gain(frequency)
        } else {
            self.kernel.gain([frequency, 0.0])
        }
    }

    fn reach(&self) -> usize {
        self.kernel.width() / 2
    }

    fn weight_at(&self, offset: isize) -> f64 {
        as_flat(self.kernel.weights()).get(self.reach().wrapping_add_signed(offset)).copied().unwrap_or(0.0)
    }

    /// How far a weight can be dragged. The plot's scale must hold still meanwhile, so there are few sizes.
    fn drag_limit(&self) -> f64 {
        let top = magnitude(as_flat(self.kernel.weights()));
        if top <= 1.25 { 1.25 } else { 2.5 * libm::exp10(libm::log10(top / 2.5).ceil().max(0.0)) }
    }

    /// The factor is that of an endless row. A short one with open ends feeds back less, and may rest all the same.
    fn unstable_verdict(&self, frequency: f64) -> Verdict {
        let factor = Feedback::new(&self.kernel).expect(SHAPES_FIT).factor(frequency);
        let consequence = if factor < Feedback::UNSTABLE_FACTOR {
            "dies away too slowly to follow"
        } else {
            "never dies away in an endless row"
        };
        let text = format!(
            "The side links feed a ripple of {} cycles per cell back with a factor of {}, so it {consequence}. \
             The outputs are shown where the calculation stopped.",
            short(frequency),
            told_apart(&[factor, 1.0])[0]
        );
        let mut halved = Vec::from_iter(as_flat(self.kernel.weights()).iter().map(|weight| weight / 2.0));
        halved[self.reach()] = as_flat(self.kernel.weights())[self.reach()];
        Verdict::new("unstable", text).remedy("Halve the side weights", Edit::Set(self.with_weights(halved)))
    }

    fn with_weights(&self, weights: Vec<f64>) -> Map {
        map! { KERNELS[self.slot] => weights }
    }
}

impl Row {
    fn spectrum(&self) -> Spectrum {
        Spectrum::new(GAIN_INTERVALS, &|frequency| self.layers.iter().map(|layer| layer.gain(frequency)).product())
    }

    /// How many weights the editors offer on either side of the centre: one more than is in use.
    fn editable_reach(&self) -> usize {
        self.layers.iter().map(|layer| layer.reach() + 1).fold(3, usize::max).min(MAX_WEIGHTS / 2)
    }
}

impl Model for Row {
    timeless!();

    fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    fn catch_up(&mut self) {
        if let Some((signals, unstable)) = self.pending.as_ref().and_then(|pending| pending.work(1)).cloned() {
            (self.signals, self.unstable, self.pending) = (Rc::new(signals), unstable, None);
        }
    }

    fn outcome(&self) -> Outcome {
        match self.unstable {
            _ if self.is_busy() => Outcome::Running,
            Some(_) => Outcome::Diverged,
            None => Outcome::Settled,
        }
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        editing::act(self, action)
    }

    fn read(&self, name: &str) -> Option<Reading> {
        Some(Reading::Doubles(match name {
            "state" => self.signals[self.layers.len()].clone(),
            "gain" => self.spectrum().0,
            "point" | "edge" => self.responses[usize::from(name == "edge")].work(usize::MAX)?.clone(),
            _ => return None,
        }))
    }

    fn verdict(&self, _: Outcome) -> Verdict {
        if self.is_busy() {
            return Verdict::new("preparing", "Working out where the row comes to rest…");
        }
        match self.unstable {
            Some(frequency) => self.layers[0].unstable_verdict(frequency).rest(Rest::End),
            None => self.spectrum().verdict().rest(Rest::End),
        }
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn refine(&self) -> bool {
        self.responses.iter().any(Job::refine)
    }

    /// Counted generously, to leave room for the signals that undo holds.
    fn bytes(&self) -> usize {
        40 * self.signals.len() * self.signals[0].len()
    }
}
