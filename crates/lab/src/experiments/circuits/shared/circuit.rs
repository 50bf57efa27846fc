//! A blueprint in motion, and the verdict on what it does.

use super::*;

/// A Lyapunov exponent above this is chaos, and not an error of the estimate.
const CHAOTIC: f64 = 0.004;
/// The nanoseconds that looking ahead may take.
const FORESIGHT: f64 = 4e6;
const LOOK_AHEAD: [f64; 2] = [300.0, 30_000.0];

#[derive(Clone)]
pub struct Circuit {
    pub blueprint: Rc<Blueprint>,
    pub simulation: Simulation,
    /// The simulation as it was when last disturbed, and what becomes of it, once someone has asked.
    future: Rc<(Simulation, OnceCell<Fate>)>,
}

/// What a net does in the long run, found by running a copy ahead.
pub struct Fate {
    pub motion: Motion,
    pub end: Vec<f64>,
    /// Missing if it blows up.
    pub exponent: Option<f64>,
    /// Each unit's least and greatest value.
    pub extents: Vec<[f64; 2]>,
    /// How often the liveliest unit turns from falling to rising, in steps.
    pub turn: f64,
    pub is_growing: bool,
}

/// The methods of [`Model`] that are the same for every experiment with a field `circuit`. With `own_steps`, the
/// experiment supplies `advance` and `outcome`.
macro_rules! circuit_model {
    ($speed:expr) => {
        circuit_model!($speed, own_steps);

        fn advance(&mut self, ticks: u32) -> u32 {
            self.circuit.advance(ticks)
        }

        fn outcome(&self) -> Outcome {
            self.circuit.outcome()
        }
    };
    ($speed:expr, own_steps) => {
        fn pace(&self) -> Pace {
            Pace { parts: 1, speed: $speed, cost: self.circuit.simulation.network().cost(), patience: 20_000 }
        }

        fn bytes(&self) -> usize {
            // A large matrix is also held as the data that it was read from.
            3 * self.circuit.simulation.bytes()
        }

        fn wiring(&self) -> Option<Value> {
            Some(self.circuit.scene())
        }
    };
}
pub(crate) use circuit_model;

impl Circuit {
    pub fn new(blueprint: Blueprint) -> Self {
        let simulation = Simulation::new(blueprint.network.clone(), blueprint.start.clone());
        Self { blueprint: Rc::new(blueprint), future: Rc::new((simulation.clone(), OnceCell::new())), simulation }
    }

    pub fn state(&self) -> &[f64] {
        self.simulation.state()
    }

    pub fn advance(&mut self, steps: u32) -> u32 {
        (0..steps).take_while(|_| self.simulation.step()).count() as u32
    }

    /// Changes the net or its state without going back to the start.
    pub fn disturb(&mut self, change: impl FnOnce(&mut Blueprint, &mut Simulation)) {
        change(Rc::make_mut(&mut self.blueprint), &mut self.simulation);
        self.simulation.rewire(self.blueprint.network.clone());
        self.future = Rc::new((self.simulation.clone(), OnceCell::new()));
    }

    pub fn outcome(&self) -> Outcome {
        match self.simulation.motion() {
            Motion::Moving => Outcome::Running,
            Motion::Settled => Outcome::Settled,
            Motion::Period(period) => Outcome::Cycle(period),
            Motion::Diverged => Outcome::Diverged,
        }
    }

    pub fn fate(&self) -> &Fate {
        self.future.1.get_or_init(|| {
            let mut ahead = self.future.0.clone();
            let steps = (FORESIGHT / 2.0 / ahead.network().cost()).clamp(LOOK_AHEAD[0], LOOK_AHEAD[1]) as u32;
            let mut extents = Vec::from_iter(ahead.state().iter().map(|&value| [value; 2]));
            let exponent = ahead.lyapunov(steps, &mut |state| {
                extents
                    .iter_mut()
                    .zip(state)
                    .for_each(|(ends, &value)| *ends = [ends[0].min(value), ends[1].max(value)]);
            });
            let past = Vec::from_iter(ahead.past().map(|(_, state)| state));
            let turns = |unit: usize| {
                past.windows(3).filter(|it| it[1][unit] < it[0][unit] && it[1][unit] <= it[2][unit]).count()
            };
            let turn = past.len() as f64 / (0..extents.len()).map(turns).max().unwrap_or(0) as f64;
            let size = |states: &[&[f64]]| magnitude(states.iter().copied().flatten());
            let (later, earlier) = past.split_at(past.len() / 2);
            let is_growing = exponent.is_none()
                || size(later) > 50.0
                    && size(later) > 1.002 * size(earlier)
                    && (turn.is_infinite() || size(later) > 1e6);
            Fate { motion: ahead.motion(), end: ahead.state().to_vec(), exponent, extents, turn, is_growing }
        })
    }

    /// The Lyapunov estimate in words.
    pub fn exponent(&self) -> String {
        match self.fate().exponent {
            None => "none, since the net blows up".into(),
            Some(exponent) if exponent.is_infinite() => "−∞: small differences vanish altogether".into(),
            Some(exponent) => format!("{exponent:+.3} per step").replace('-', "−"),
        }
    }

    pub fn verdict(&self, outcome: Outcome) -> Verdict {
        let network = self.simulation.network();
        match outcome {
            Outcome::Diverged => Verdict::new(
                "diverged",
                "Diverged: feedback made the values grow until they overflowed. This is the last finite state.",
            )
            .rest(Rest::End)
            .pause_at("Back to the start", Edit::Restart(Map::new())),
            Outcome::Settled => {
                let values = Vec::from_iter(
                    self.state().iter().map(|&value| number(if value.abs() < 1e-6 { 0.0 } else { value })),
                );
                let at = if values.len() <= 7 { format!(" at ({})", values.join(", ")) } else { String::new() };
                Verdict::new("settled", format!("Settled{at}.")).rest(Rest::End)
            }
            Outcome::Cycle(period) => {
                Verdict::new("cycle", format!("Period {period}: the net repeats itself every {period} steps."))
            }
            // Looking ahead in a large net is slow, so it waits until the run has cost as much.
            _ if network.cost() * LOOK_AHEAD[0] > FORESIGHT && f64::from(self.simulation.time()) < LOOK_AHEAD[0] => {
                Verdict::new("running", "Running. It is too early to say where this leads.")
            }
            _ => self.forecast(),
        }
    }

    fn forecast(&self) -> Verdict {
        let (fate, network) = (self.fate(), self.simulation.network());
        match fate.motion {
            _ if fate.is_growing => {
                Verdict::new("growing", "Growing without limit: nothing holds this feedback in check.")
            }
            Motion::Settled => Verdict::new("settling", "On its way to a fixed point."),
            Motion::Period(period) => {
                Verdict::new("nearing a cycle", format!("On its way to a cycle of period {period}."))
            }
            _ if fate.exponent > Some(CHAOTIC) => Verdict::new(
                "chaotic",
                format!(
                    "Chaotic: it never repeats, and small differences grow. Lyapunov exponent {}.",
                    self.exponent()
                ),
            ),
            _ if network.input_rhythm().is_none() || network.order == Order::Random => {
                Verdict::new("noisy", "Kept moving by noise or by the random order, so it never repeats.")
            }
            _ if fate.turn.is_finite() => Verdict::new(
                "oscillating",
                format!("Oscillating, about once in {:.0} steps, without repeating exactly.", fate.turn),
            ),
            _ => Verdict::new("drifting", "Drifting slowly, with no end in sight."),
        }
    }

    /// The scene of the same net in the editor.
    pub fn scene(&self) -> Value {
        let mut data = self.blueprint.unit_data();
        data.insert("weights".into(), self.blueprint.matrix());
        let settings = map! { "update" => id_of(self.blueprint.network.order) };
        map! { "experiment" => "net", "seed" => self.blueprint.network.seed, "settings" => settings, "data" => data }
            .into()
    }

    pub fn reading(&self) -> Reading {
        Reading::Doubles(self.state().to_vec())
    }

    pub fn lyapunov(&self) -> Reading {
        Reading::Number(self.fate().exponent.unwrap_or(f64::INFINITY))
    }

    /// Adds the inspector on one unit, and the way into the editor.
    pub fn display(&self, panels: Vec<Panel>, mut verbs: Vec<Verb>, unit: usize) -> Display {
        verbs.push(Verb::editor());
        Display { verbs, ..Display::new(panels, self.inspect(unit)) }
    }
}
