//! A pulse that circles a ring of units.

use super::shared::*;
use neuroid_core::network::Weights;
use std::f64::consts::{PI, TAU};

settings! {
    /// The number of units.
    length: usize = Setting::whole("Units", 8, 2..=64).primary();
    /// The weight from each unit to the next.
    weight: f64 = Setting::real("Weight", 1.0, -2.0..=2.0).primary();
    /// The weight from each unit to itself.
    own: f64 = Setting::real("Self-excitation", 0.0, -1.0..=1.0).primary();
    /// The function of the units.
    activation: Function = Setting::choice("Activation", Function::CHOICES).starting_at("linear").primary();
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "ring",
    title: "Ring",
    prose: prose!("ring"),
    step: "step",
    settings: Settings::ALL,
    data: &[Datum::new("weights", Shape::Free, "The weight out of each unit.")
        .instead_of("your weights", &["weight", "length"])],
    readings: &[("state", "The value of each unit.")],
    presets: &[
        Preset { id: "circling", title: "Circling", settings: "" },
        Preset { id: "three", title: "Three units", settings: "length=3" },
        Preset { id: "fading", title: "Fading", settings: "weight=0.9" },
        Preset { id: "growing", title: "Growing", settings: "weight=1.1" },
        Preset { id: "jammed", title: "Jamming", settings: "own=0.3&activation=saturation" },
    ],
    cover: ("jammed", 4),
    warm_up: 10,
    start,
};

/// A unit nearer to zero than this is off.
const OFF: f64 = 1e-4;
/// A factor this close to 1 is 1, but for rounding.
const ROUNDING: f64 = 1e-12;

#[derive(Clone)]
struct Ring {
    /// Out of each unit, to the next.
    weights: Vec<f64>,
    own: f64,
    activation: Function,
    circuit: Circuit,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let Settings { length, weight, own, activation } = Settings::read(setup);
    let weights = setup.reals("weights", Some(length))?.unwrap_or(vec![weight; length]);
    let links =
        weights.iter().enumerate().flat_map(|(unit, &weight)| [((unit + 1) % length, unit, weight), (unit, unit, own)]);
    let mut blueprint = Blueprint::plain(length, activation, Weights::new(length, links).expect(SHAPES_FIT));
    blueprint.start[0] = 1.0;
    Ok(Box::new(Ring { weights, own, activation, circuit: Circuit::new(blueprint) }))
}

impl Ring {
    /// What one lap multiplies a pulse by, if the units are linear and do not excite themselves.
    fn lap_factor(&self) -> f64 {
        self.weights.iter().product::<f64>().clamp(-1e300, 1e300)
    }

    /// The geometric mean of the weights' sizes.
    fn link_factor(&self) -> f64 {
        let logarithm: f64 = self.weights.iter().map(|weight| libm::log(weight.abs())).sum();
        libm::exp(logarithm / self.weights.len() as f64)
    }

    /// The factor by which a linear ring's strongest wave grows in a step. Its eigenvalues are the self-excitation
    /// plus each nth root of the lap's factor.
    fn linear_growth(&self) -> Option<f64> {
        let is_excitatory = self.own >= 0.0 && self.weights.iter().all(|&weight| weight >= 0.0);
        if !(self.activation == Function::Linear || self.activation == Function::Rectifier && is_excitatory) {
            return None;
        }
        let link = self.link_factor();
        let lap_angle = if self.lap_factor() < 0.0 { PI } else { 0.0 };
        let size = |wave: usize| {
            let (sine, cosine) = libm::sincos((lap_angle + TAU * wave as f64) / self.weights.len() as f64);
            libm::hypot(self.own + link * cosine, link * sine)
        };
        (0..self.weights.len()).map(size).reduce(f64::max)
    }

    /// Whether the weights alone show that every pulse fades, however slowly.
    fn must_fade(&self) -> bool {
        if let Some(growth) = self.linear_growth() {
            return growth < 1.0 - ROUNDING;
        }
        let bound = self.own.abs() + self.link_factor();
        match self.activation {
            // It gives less than it gets, so even a perfect balance loses.
            Function::Tanh if self.own == 0.0 => bound <= 1.0 + ROUNDING,
            // They give no more than they get.
            Function::Tanh | Function::Saturation | Function::Rectifier | Function::Capped => bound < 1.0 - ROUNDING,
            _ => false,
        }
    }

    /// Adds by how much a pulse changes, where one number says that.
    fn with_factor(&self, verdict: Verdict) -> Verdict {
        let beside_one = |factor: f64| {
            if (0.99..1.01).contains(&factor.abs()) {
                told_apart(&[factor, factor.signum()]).swap_remove(0)
            } else {
                number(factor)
            }
        };
        match self.linear_growth() {
            Some(_) if self.own == 0.0 => {
                verdict.because(format!("One lap multiplies a pulse by {}.", beside_one(self.lap_factor())))
            }
            Some(growth) => {
                verdict.because(format!("In the long run, each step multiplies it by {}.", beside_one(growth)))
            }
            None => verdict,
        }
    }

    /// For a ring that comes to rest, or has.
    fn resting(&self, has_settled: bool) -> Verdict {
        let length = self.weights.len();
        let end = if has_settled { self.circuit.state() } else { &self.circuit.forecast().end };
        let on = end.iter().filter(|value| value.abs() > OFF).count();
        match (on, has_settled) {
            (0, _) => self.fading(has_settled),
            (_, true) if on == length => Verdict::new("jammed", "Jammed: every unit is on, and nothing moves."),
            (_, false) if on == length => Verdict::new("jamming", "On its way to a jam, in which every unit stays on."),
            (_, true) => Verdict::new("stuck", format!("Stuck, with {on} of {length} units on.")),
            (_, false) => Verdict::new("stuck", format!("On its way to rest, with {on} of {length} units on.")),
        }
    }

    fn fading(&self, has_settled: bool) -> Verdict {
        if has_settled && magnitude(self.circuit.state()) < OFF {
            Verdict::new("fading", "Every unit is off.").suggest(Needs::Tools, "Tap a unit to add a pulse.")
        } else {
            self.with_factor(Verdict::new("fading", "The pulse fades away in the end."))
        }
    }
}

impl Model for Ring {
    circuit_model!(5.0);

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let length = self.weights.len();
        match action.name.as_str() {
            "weight" => {
                let (link, weight) = (action.item(length * length)?, action.value.real("A weight", -100.0..=100.0)?);
                if link / length == link % length {
                    return Ok(Effect::Rerun(map! { "own" => weight.clamp(-1.0, 1.0) }));
                }
                self.weights[link % length] = weight;
                Ok(Effect::Rerun(map! { "weights" => self.weights.clone() }))
            }
            "pulse" => {
                let (unit, _) = self.circuit.blueprint.nearest(action.ends()?[0]).unwrap_or_default();
                self.circuit.disturb(|_, simulation| simulation.set(unit, f64::from(simulation.state()[unit] < 0.5)));
                Ok(Effect::Poke)
            }
            _ => Err(action.unknown(&["weight", "pulse"])),
        }
    }

    fn read(&self, name: &str) -> Option<Reading> {
        (name == "state").then(|| self.circuit.reading())
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        let general = self.circuit.verdict(outcome);
        let has_settled = general.name == "settled";
        let trend = self.circuit.forecast().trend;
        let is_closed = !self.weights.contains(&0.0);
        let verdict = match trend {
            _ if outcome == Outcome::Diverged => return general,
            _ if self.must_fade() => self.fading(has_settled),
            _ if has_settled || trend == Trend::Settles => self.resting(has_settled),
            Trend::Cycle(period) if is_closed => {
                let motion = if self.own == 0.0 { "Circling" } else { "Ends up repeating" };
                Verdict::new("circling", format!("{motion} for ever, with period {period}."))
                    .suggest(Needs::Tools, "Tap a unit to turn it on or off.")
            }
            Trend::Cycle(_) => return general,
            _ if self.linear_growth().is_some_and(|growth| growth > 1.0 + ROUNDING) => {
                self.with_factor(Verdict::new("growing", "Growing without limit."))
            }
            _ => return general,
        };
        verdict.rest_if(has_settled, Rest::End)
    }

    fn rest(&self) -> Option<Rest> {
        rest_once_still(self)
    }

    fn display(&self, context: &Context) -> Display {
        let (circuit, length) = (&self.circuit, self.weights.len());
        let unit = circuit.blueprint.pointed(context, "ring", 0);
        // A link dragged to zero stays in view, to be dragged back.
        let mut links =
            Vec::from_iter(self.weights.iter().enumerate().map(|(from, &weight)| ((from + 1) % length, from, weight)));
        links.extend(circuit.blueprint.network.weights.links().filter(|link| link.0 == link.1));
        let stage = circuit.sheet(Links { scrub: Some("weight"), ..circuit.blueprint.arrows(links) }, unit, None);
        let steps = (4 * length as u32).clamp(20, 120);
        let panels = vec![
            Panel::space("ring", "The ring", stage.tap_tool("pulse", "Pulse", "Turn a unit on or off"))
                .invite("Drag a link up or down.")
                .data(context, || {
                    DataTable::counting("unit", 1, length)
                        .numbers("state", circuit.state().iter().copied())
                        .numbers("weight to the next", self.weights.iter().copied())
                        .numbers("weight to itself", vec![self.own; length])
                }),
            Panel::space("raster", "Every unit over time", circuit.raster(length, &[], steps))
                .data(context, || circuit.history(0..length, steps)),
            Panel::space("trace", format!("Unit {}", unit + 1), circuit.traces(&[unit], steps))
                .data(context, || circuit.history([unit], steps)),
        ];
        circuit.display(panels, vec![], unit)
    }
}
