//! Low-pass and high-pass filters from two units, and positive feedback with its remedies.

use super::shared::*;
use std::f64::consts::TAU;

choices!(enum Wiring {
    Filter: "filter" "Low- and high-pass",
    Runaway: "runaway" "Positive feedback",
    Saturated: "saturated" "Feedback with saturation",
    Integrator: "integrator" "Feedback through a high-pass",
    Direct: "direct" "The same, without an integrator",
});
choices!(enum Input { Step: "step" "Step", Pulse: "pulse" "Pulse", Sine: "sine" "Sine" });

settings! {
    /// Which net is shown.
    circuit: Wiring = Setting::choice("Circuit", Wiring::CHOICES).primary();
    /// The share of its input that the filter's integrator takes up in a step. The time constant is about 1/k.
    k: f64 = Setting::real("Rate k", 0.1, 0.0..=1.0).primary();
    /// The gain of the positive feedback.
    gain: f64 = Setting::real("Feedback g", 0.05, 0.0..=1.5).primary();
    /// The input, which begins at step 0.
    input: Input = Setting::choice("Input", Input::CHOICES).primary();
    /// The sine's period, in steps.
    period: usize = Setting::whole("Period", 40, 2..=200);
    /// Whether the units are updated all at once instead of in turn, which adds a delay to the loop.
    together: bool = Setting::flag("Update all at once", false);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "temporal-filter",
    title: "Filters in time",
    prose: prose!("temporal_filter"),
    step: "step",
    settings: Settings::ALL,
    data: &[],
    readings: &[
        (
            "state",
            "The units, in the order of their updates: high-pass and low-pass, or high-pass, output and integrator, or the output alone.",
        ),
        (
            "gains",
            "The output's gain at 60 frequencies from 0.002 to 0.5 cycles a step, in equal ratios; none if the net is not stable and linear.",
        ),
    ],
    presets: &[
        Preset { id: "step", title: "Step response", settings: "" },
        Preset { id: "sine", title: "A sine", settings: "input=sine" },
        Preset { id: "runaway", title: "Positive feedback", settings: "circuit=runaway&input=pulse" },
        Preset { id: "saturated", title: "With saturation", settings: "circuit=saturated&input=pulse" },
        Preset { id: "high-pass", title: "With a high-pass", settings: "circuit=integrator&input=pulse" },
    ],
    cover: ("sine", 80),
    warm_up: 80,
    start,
};

const FREQUENCIES: usize = 60;
const SHOWN_STEPS: u32 = 80;
/// The longest answer to a pulse from which gains are worked out.
const MAX_RESPONSE_STEPS: usize = 4000;

/// Points of frequency and gain.
type Gains = Vec<[f64; 2]>;

#[derive(Clone)]
struct Filter {
    wiring: Wiring,
    k: f64,
    gain: f64,
    circuit: Circuit,
    /// The gains of the first two units, if the net has any.
    responses: Rc<OnceCell<Option<Vec<Gains>>>>,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let Settings { circuit: wiring, k, gain, input, period, together } = Settings::read(setup);
    let signal = match input {
        Input::Step => Signal::new(Wave::Step, 1.0, 0),
        Input::Pulse => Signal::new(Wave::Pulse, 1.0, 0),
        Input::Sine => Signal::new(Wave::Sine, 1.0, period as u32),
    };
    let linear = || Unit::new(Function::Linear, 0.0);
    let fed = |function| Unit { signal: signal.clone(), ..Unit::new(function, 0.0) };
    let blueprint = match wiring {
        Wiring::Filter => {
            let units = vec![("high-pass", [4.0, 4.5], fed(Function::Linear)), ("low-pass", [8.5, 4.5], linear())];
            Blueprint::new(units, &[(0, 1, -1.0), (1, 0, k), (1, 1, 1.0)])
        }
        Wiring::Runaway | Wiring::Saturated => {
            let function = if wiring == Wiring::Runaway { Function::Linear } else { Function::Capped };
            Blueprint::new(vec![("output", [6.0, 4.5], fed(function))], &[(0, 0, 1.0 + gain)])
        }
        Wiring::Integrator | Wiring::Direct => {
            let units = vec![
                ("high-pass", [6.3, 4.5], linear()),
                ("output", [2.6, 4.5], fed(Function::Linear)),
                ("low-pass", [10.0, 4.5], linear()),
            ];
            let own = f64::from(wiring == Wiring::Integrator);
            Blueprint::new(units, &[(0, 1, 1.0), (0, 2, -1.0), (1, 0, gain), (1, 1, own), (2, 0, k), (2, 2, 1.0)])
        }
    };
    let circuit = Circuit::new(blueprint.in_order(if together { Order::Synchronous } else { Order::Sequential }));
    Ok(Box::new(Filter { wiring, k, gain, circuit, responses: Rc::default() }))
}

impl Filter {
    /// The unit that gets the input, and the one that gives the output.
    fn ends(&self) -> [usize; 2] {
        match self.wiring {
            Wiring::Filter => [0, 1],
            Wiring::Runaway | Wiring::Saturated => [0, 0],
            _ => [1, 1],
        }
    }

    fn shown(&self) -> Vec<usize> {
        if self.circuit.blueprint.count() == 1 { vec![0] } else { vec![1, 0] }
    }

    /// The input that led to the state at this step.
    fn input_at(&self, step: u32) -> f64 {
        step.checked_sub(1).map_or(0.0, |time| self.circuit.simulation.network().input(self.ends()[0], time))
    }

    /// How much of a sine of this period a unit passes in the end, and how late, from one turn of the net's cycle.
    fn passed(&self, unit: usize, period: u32) -> String {
        let cycle = &self.circuit.forecast().cycle;
        let mut in_phase = 0.0;
        let mut ahead = 0.0;
        for (step, state) in cycle {
            let (sine, cosine) = libm::sincos(TAU * f64::from((step - 1) % period) / f64::from(period));
            in_phase += 2.0 * state[unit] * sine / cycle.len() as f64;
            ahead += 2.0 * state[unit] * cosine / cycle.len() as f64;
        }
        let gain = libm::hypot(in_phase, ahead);
        let lead = rounded(libm::atan2(ahead, in_phase) / TAU * f64::from(period), 2);
        if gain < 1e-6 {
            return "none of it".into();
        }
        let timing = match lead {
            0.0 => "in step".into(),
            ..0.0 => format!("{} steps late", short(-lead)),
            _ => format!("{} steps early", short(lead)),
        };
        format!("{}%, {timing}", short(100.0 * gain))
    }

    /// What is said of a net that comes to rest, and why it does so there.
    fn resting(&self, name: &'static str) -> Verdict {
        let end = &self.circuit.forecast().end;
        let at = |unit: usize| short(rounded(end[unit], 4));
        if self.wiring == Wiring::Filter {
            let text = format!("The low-pass comes to rest at {}, and the high-pass at {}.", at(1), at(0));
            return Verdict::new(name, text).because(if self.k == 0.0 {
                "With k = 0 the low-pass takes up nothing."
            } else {
                "The high-pass answers only the change."
            });
        }
        let output = self.ends()[1];
        let verdict = Verdict::new(name, format!("The output comes to rest at {}.", at(output)));
        match self.wiring {
            Wiring::Saturated if end[output] == Function::Capped.range()[1] => {
                verdict.because("The unit can give no more.")
            }
            _ if self.gain == 0.0 => verdict.because("With g = 0 nothing amplifies it."),
            Wiring::Integrator | Wiring::Direct if self.k > 0.0 => {
                verdict.because("The feedback fades once nothing changes.")
            }
            _ => verdict,
        }
    }

    fn response_panel(&self, context: &Context) -> Panel {
        let title = "Gain against frequency";
        let Some(responses) = self.responses() else {
            let reason = if self.wiring == Wiring::Saturated {
                "There is none, since this net is not linear.".into()
            } else {
                format!(
                    "None is measured: the answer to a pulse grows large, or lasts over {MAX_RESPONSE_STEPS} steps."
                )
            };
            return Panel::note("response", title, &reason);
        };
        let names = self.shown().into_iter().map(|unit| self.circuit.blueprint.names[unit].as_str());
        let series: Vec<Series> = names.zip(responses.iter().cloned()).collect();
        let axis = Axis::logarithmic("cycles per step", 0.002, 0.5);
        Panel::space("response", title, line_plot(axis, true, series.clone()).aspect(2.0)).data(context, || {
            let mut table = DataTable::default().numbers("cycles per step", responses[0].iter().map(|point| point[0]));
            for (name, gains) in series {
                table = table.numbers(format!("gain of {name}"), gains.iter().map(|point| point[1]));
            }
            table
        })
    }

    /// For each shown unit, frequency against gain, from the Fourier transform of the net's own response to a pulse.
    fn responses(&self) -> Option<&Vec<Gains>> {
        let measure = || {
            let mut network = self.circuit.blueprint.network.clone();
            network.units[self.ends()[0]].signal = Signal::new(Wave::Pulse, 1.0, 0);
            let mut simulation = Simulation::new(network, self.circuit.blueprint.start.clone()).expect(SHAPES_FIT);
            // Its changes die away even where an integrator keeps the response itself.
            let mut changes = vec![];
            while changes.len() < 2 || simulation.motion() != Motion::Settled {
                let before = simulation.state().to_vec();
                (simulation.step()
                    && changes.len() < MAX_RESPONSE_STEPS
                    && before.iter().all(|value| value.abs() < 1e4))
                .then_some(())?;
                changes.push(Vec::from_iter(simulation.state().iter().zip(before).map(|(new, old)| new - old)));
            }
            let gain = |unit: usize, frequency: f64| {
                let (sine, cosine) = libm::sincos(TAU * frequency);
                let sum = changes.iter().rev().fold([0.0; 2], |[re, im], change| {
                    [re * cosine - im * sine + change[unit], re * sine + im * cosine]
                });
                [frequency, libm::hypot(sum[0], sum[1]) / libm::hypot(1.0 - cosine, sine)]
            };
            let frequencies =
                || (0..FREQUENCIES).map(|index| 0.002 * libm::pow(250.0, index as f64 / (FREQUENCIES - 1) as f64));
            Some(Vec::from_iter(
                self.shown().into_iter().map(|unit| frequencies().map(|frequency| gain(unit, frequency)).collect()),
            ))
        };
        self.responses.get_or_init(|| (self.wiring != Wiring::Saturated).then(measure).flatten()).as_ref()
    }
}

impl Model for Filter {
    circuit_model!(20.0);

    fn act(&mut self, action: &Action) -> Result<Effect> {
        if action.name != "push" {
            return Err(action.unknown(&["push"]));
        }
        let unit = self.ends()[1];
        self.circuit.disturb(|_, simulation| simulation.set(unit, simulation.state()[unit] + 1.0));
        Ok(Effect::Poke)
    }

    fn read(&self, name: &str) -> Option<Reading> {
        let gains = || self.responses().map_or(vec![], |responses| responses[0].iter().map(|point| point[1]).collect());
        match name {
            "state" => Some(self.circuit.reading()),
            "gains" => Some(Reading::Doubles(gains())),
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        let general = self.circuit.verdict(outcome);
        let forecast = self.circuit.forecast();
        let signal = &self.circuit.blueprint.network.units[self.ends()[0]].signal;
        match forecast.trend {
            Trend::Cycle(_) if self.wiring == Wiring::Filter && signal.shape == Wave::Sine => {
                let [high, low] = [0, 1].map(|unit| self.passed(unit, signal.time));
                Verdict::new(
                    general.name,
                    format!("Of the sine, the low-pass passes {low}. The high-pass passes {high}."),
                )
            }
            Trend::Settles => {
                // What is left of the approach is too small to see, so playing stops.
                let is_there =
                    outcome == Outcome::Settled || network::distance(self.circuit.state(), &forecast.end) < 3e-4;
                self.resting(general.name).rest_if(is_there && self.circuit.simulation.time() >= SHOWN_STEPS, Rest::End)
            }
            _ => general,
        }
    }

    fn display(&self, context: &Context) -> Display {
        let circuit = &self.circuit;
        let unit = circuit.blueprint.pointed(context, "net", self.ends()[1]);
        let (states, axis) = circuit.recent(SHOWN_STEPS);
        let trace = |unit: usize| (circuit.blueprint.names[unit].as_str(), circuit.trace(unit, SHOWN_STEPS));
        let mut series = Vec::from_iter(self.shown().into_iter().map(trace));
        series.push(("input", states.iter().map(|&(step, _)| [step.into(), self.input_at(step)]).collect()));
        let panels = vec![
            Panel::space("time", "Response", line_plot(axis, false, series.clone()).aspect(1.3))
                .data(context, || DataTable::curves("step", &series)),
            Panel::space("net", "The net", circuit.diagram(unit)).data(context, || circuit.unit_table("state")),
            self.response_panel(context),
        ];
        circuit.display(panels, vec![Verb::new("push", "Push the output", "Add 1 to it now")], unit)
    }
}
