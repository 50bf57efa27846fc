//! Two sensor neuroids and two motor neuroids make a wing beat.

mod display;

use super::shared::*;

settings! {
    /// The angle at which the upper sensor fires.
    upper: usize = Setting::whole("Upper sensor", 10, 1..=20).live().primary();
    /// How far below zero the lower sensor fires.
    lower: usize = Setting::whole("Lower sensor", 10, 1..=20).live().primary();
    /// Whether the two motor units inhibit each other.
    rivalry: bool = Setting::flag("Motors inhibit each other", true).live().primary();
    /// Whether the downstroke unit gets a kick at the start.
    kicked: bool = Setting::flag("Kick at the start", true).primary();
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "wing",
    title: "Wing beat",
    prose: prose!("wing"),
    step: "step",
    settings: Settings::ALL,
    data: &[Datum::new(
        "cuts",
        Shape::Free,
        "For each of the eight links in the table, 1 if it is cut and otherwise 0.",
    )],
    readings: &[
        ("state", "The lower sensor, the upstroke, the downstroke and the upper sensor."),
        ("angle", "The wing's position."),
    ],
    presets: &[
        Preset { id: "beating", title: "Beating", settings: "" },
        Preset { id: "resting", title: "At rest", settings: "kicked=false" },
        Preset { id: "quick", title: "Short strokes", settings: "upper=8&lower=2" },
    ],
    cover: ("beating", 29),
    warm_up: 75,
    start,
};

const LOWER: usize = 0;
const UP: usize = 1;
const DOWN: usize = 2;
const UPPER: usize = 3;
/// The angle one step ago. The motors' present values bring it up to date, so all units can be updated at once.
const ANGLE: usize = 4;
/// The links that can be cut.
const LINKS: [Link; 8] = [
    (UP, LOWER, 1.0),
    (DOWN, LOWER, -1.0),
    (DOWN, UPPER, 1.0),
    (UP, UPPER, -1.0),
    (UP, UP, 1.0),
    (DOWN, DOWN, 1.0),
    (UP, DOWN, -1.0),
    (DOWN, UP, -1.0),
];
/// The last two, by which the motors inhibit each other.
const RIVAL_LINKS: std::ops::Range<usize> = 6..8;
/// One unit of angle on the stage, in radians, and the most that is drawn.
const TURN: f64 = 0.058;
const FURTHEST: f64 = 24.0;

#[derive(Clone)]
struct Wing {
    settings: Settings,
    cuts: Vec<i8>,
    circuit: Circuit,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let cuts = setup.cells("cuts", [LINKS.len(), 1], &[0, 1])?.unwrap_or(vec![0; LINKS.len()]);
    let kick = if settings.kicked { Signal::new(Wave::Pulse, 1.0, 0) } else { Signal::default() };
    Ok(Box::new(Wing { circuit: Circuit::new(blueprint(&settings, &cuts, kick)), settings, cuts }))
}

fn blueprint(settings: &Settings, cuts: &[i8], kick: Signal) -> Blueprint {
    let step = |offset| Unit::new(Function::Step, offset);
    let units = vec![
        ("lower sensor", [1.9, 1.8], step(0.5 - settings.lower as f64)),
        ("up", [3.9, 6.0], step(-0.25)),
        ("down", [8.1, 6.0], Unit { signal: kick, ..step(-0.25) }),
        ("upper sensor", [10.1, 1.8], step(0.5 - settings.upper as f64)),
        ("last angle", [6.0, 1.8], Unit::new(Function::Linear, 0.0)),
    ];
    let angle_into = |(to, sign): (usize, f64)| [(to, ANGLE, sign), (to, UP, sign), (to, DOWN, -sign)];
    let body = [(ANGLE, 1.0), (UPPER, 1.0), (LOWER, -1.0)].into_iter().flat_map(angle_into);
    Blueprint::new(units, &Vec::from_iter(nerves(settings, cuts).into_iter().chain(body)))
}

fn is_linked(settings: &Settings, cuts: &[i8], link: usize) -> bool {
    cuts[link] == 0 && (settings.rivalry || !RIVAL_LINKS.contains(&link))
}

fn nerves(settings: &Settings, cuts: &[i8]) -> Vec<Link> {
    (0..LINKS.len()).filter(|&link| is_linked(settings, cuts, link)).map(|link| LINKS[link]).collect()
}

fn angle(state: &[f64]) -> f64 {
    state[ANGLE] + state[UP] - state[DOWN]
}

impl Wing {
    /// Takes up changed settings, cuts or a kick, without a restart.
    fn rewire(&mut self, kick: Option<Signal>) {
        let kick = kick.unwrap_or_else(|| self.circuit.blueprint.network.units[DOWN].signal.clone());
        let next = blueprint(&self.settings, &self.cuts, kick);
        self.circuit.disturb(|blueprint, _| *blueprint = next);
    }
}

impl Model for Wing {
    circuit_model!(20.0, own_wiring);

    /// The editor starts at step 0, so a kick comes then, whenever it was given here.
    fn wiring(&self) -> Option<Value> {
        let kick = Signal { time: 0, ..self.circuit.blueprint.network.units[DOWN].signal.clone() };
        Some(Circuit::new(blueprint(&self.settings, &self.cuts, kick)).scene())
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        self.settings = Settings::read(setup);
        self.rewire(None);
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let mut kick = None;
        match action.name.as_str() {
            "kick" => kick = Some(Signal::new(Wave::Pulse, 1.0, self.circuit.simulation.time())),
            "link" => self.cuts[action.item(LINKS.len())?] = i8::from(!bool::read(&action.value)),
            // Ticks one of the motors' links while their rivalry is off, and leaves the other cut.
            "rival" => {
                let ticked = action.item(LINKS.len())?;
                self.cuts[RIVAL_LINKS].fill(1);
                self.cuts[ticked] = 0;
                self.settings.rivalry = true;
            }
            "sensor" => {
                let [first, [x, y]] = action.ends()?;
                let (sensor, sign) =
                    if first[1] > 0.0 { (&mut self.settings.upper, 1.0) } else { (&mut self.settings.lower, -1.0) };
                *sensor = (sign * libm::atan2(y, (x - 0.1).abs()) / TURN).round().clamp(1.0, 20.0) as usize;
            }
            _ => return Err(action.unknown(&["kick", "link", "rival", "sensor"])),
        }
        self.rewire(kick);
        Ok(Effect::Keep(
            map! { "upper" => self.settings.upper, "lower" => self.settings.lower, "rivalry" => self.settings.rivalry, "cuts" => self.cuts.as_slice() },
        ))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Doubles(self.circuit.state()[..ANGLE].to_vec())),
            "angle" => Some(Reading::Number(angle(self.circuit.state()))),
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        let state = self.circuit.state();
        if outcome == Outcome::Settled {
            let verdict = Verdict::new("resting", "The wing is at rest.").rest(Rest::End);
            return if state[UP] > 0.0 {
                verdict.because("Both motors are on, and cancel each other.")
            } else {
                verdict.because("Neither motor is on.").suggest(Needs::Tools, "Give it a kick.")
            };
        }
        let forecast = self.circuit.forecast();
        let wing_moves = forecast.cycle.iter().any(|(_, state)| state[UP] != state[DOWN]);
        match forecast.trend {
            Trend::Cycle(period) if wing_moves => Verdict::new("beating", format!("Beating with period {period}."))
                .suggest(Needs::Tools, "Drag a sensor to change that.")
                .suggest(Needs::Panel("links"), "Untick a link to cut it."),
            Trend::Cycle(_) | Trend::Settles => {
                Verdict::new("stopping", "No beat keeps going: the wing ends up still.")
            }
            Trend::Grows(_) => Verdict::new("runaway", "Nothing turns the wing round: it runs past its sensor.")
                .rest_if(angle(state).abs() > FURTHEST, Rest::Pause),
            _ => self.circuit.verdict(outcome),
        }
    }

    fn rest(&self) -> Option<Rest> {
        let has_run_away = angle(self.circuit.state()).abs() > FURTHEST;
        if has_run_away { self.verdict(self.outcome()).rest } else { rest_once_still(self) }
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }
}
