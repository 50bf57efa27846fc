//! A blueprint in motion.

use super::*;

#[derive(Clone)]
pub struct Circuit {
    pub blueprint: Rc<Blueprint>,
    pub simulation: Simulation,
    future: Rc<Future>,
}

/// What becomes of a simulation that is left alone. Each part is worked out when it is first asked for.
struct Future {
    start: Simulation,
    forecast: OnceCell<Forecast>,
    final_stability: OnceCell<Stability>,
}

impl Future {
    fn of(simulation: &Simulation) -> Rc<Self> {
        Rc::new(Self { start: simulation.clone(), forecast: OnceCell::new(), final_stability: OnceCell::new() })
    }
}

/// The methods of [`Model`] that are the same for every experiment with a field `circuit`. With `own_steps`, the
/// experiment supplies `advance` and `outcome`. With `own_wiring`, it supplies `wiring`.
macro_rules! circuit_model {
    ($speed:expr) => {
        circuit_model!($speed, own_steps);
        circuit_model!(@steps);
    };
    ($speed:expr, own_wiring) => {
        circuit_model!(@costs $speed);
        circuit_model!(@steps);
    };
    ($speed:expr, own_steps) => {
        circuit_model!(@costs $speed);

        fn wiring(&self) -> Option<Value> {
            Some(self.circuit.scene())
        }
    };
    (@steps) => {
        fn advance(&mut self, ticks: u32) -> u32 {
            self.circuit.advance(ticks)
        }

        fn outcome(&self) -> Outcome {
            self.circuit.outcome()
        }
    };
    (@costs $speed:expr) => {
        fn pace(&self) -> Pace {
            Pace { parts: 1, speed: $speed, cost: self.circuit.simulation.network().cost(), patience: 20_000 }
        }

        fn bytes(&self) -> usize {
            // A large matrix is also held as the data that it was read from.
            3 * self.circuit.simulation.bytes()
        }
    };
}
pub(crate) use circuit_model;

impl Circuit {
    pub fn new(blueprint: Blueprint) -> Self {
        let simulation = Simulation::new(blueprint.network.clone(), blueprint.start.clone()).expect(SHAPES_FIT);
        Self { blueprint: Rc::new(blueprint), future: Future::of(&simulation), simulation }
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
        self.simulation.rewire(self.blueprint.network.clone()).expect(SHAPES_FIT);
        self.future = Future::of(&self.simulation);
    }

    pub fn outcome(&self) -> Outcome {
        match self.simulation.motion() {
            Motion::Moving => Outcome::Running,
            Motion::Settled => Outcome::Settled,
            Motion::Period(period) => Outcome::Cycle(period),
            Motion::Diverged => Outcome::Diverged,
        }
    }

    /// The time from which the inputs are constant, if they ever are.
    pub fn steady_from(&self) -> Option<u32> {
        let (from, period) = self.simulation.network().input_rhythm()?;
        (period == 1).then_some(from)
    }

    /// From the last disturbance on.
    pub fn forecast(&self) -> &Forecast {
        self.future.forecast.get_or_init(|| Forecast::new(&self.future.start))
    }

    /// That of the fixed point at which the net ends, if it does and is small enough to analyse.
    pub fn final_stability(&self) -> Option<Stability> {
        let network = self.simulation.network();
        if self.blueprint.count() > fixed_points::MAX_SEARCHED_UNITS || self.steady_from().is_none() {
            return None;
        }
        let forecast = self.forecast();
        let classify = || {
            // The run stops short of the point, perhaps beside a bend that the point itself lies on.
            let exact = network.find_rest(forecast.end.clone(), forecast.last_step).expect(SHAPES_FIT);
            network
                .classify(exact.unwrap_or_else(|| forecast.end.clone()), forecast.last_step)
                .expect(SHAPES_FIT)
                .stability()
        };
        (forecast.trend == Trend::Settles).then(|| *self.future.final_stability.get_or_init(classify))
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
        Reading::Number(self.forecast().exponent.unwrap_or(f64::INFINITY))
    }

    /// Adds the inspector on one unit, and the way into the editor.
    pub fn display(&self, panels: Vec<Panel>, mut verbs: Vec<Verb>, unit: usize) -> Display {
        verbs.push(Verb::editor());
        Display { verbs, ..Display::new(panels, self.inspect(unit)) }
    }
}
