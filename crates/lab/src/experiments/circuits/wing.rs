//! Two sensor neuroids and two motor neuroids make a wing beat.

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
        ("lower sensor", [2.4, 2.6], step(0.5 - settings.lower as f64)),
        ("up", [4.2, 6.4], step(-0.25)),
        ("down", [7.8, 6.4], Unit { signal: kick, ..step(-0.25) }),
        ("upper sensor", [9.6, 2.6], step(0.5 - settings.upper as f64)),
        ("last angle", [6.0, 1.4], Unit::new(Function::Linear, 0.0)),
    ];
    let angle_into = |(to, sign): (usize, f64)| [(to, ANGLE, sign), (to, UP, sign), (to, DOWN, -sign)];
    let body = [(ANGLE, 1.0), (UPPER, 1.0), (LOWER, -1.0)].into_iter().flat_map(angle_into);
    Blueprint::new(units, &Vec::from_iter(nerves(settings, cuts).into_iter().chain(body)))
}

fn nerves(settings: &Settings, cuts: &[i8]) -> Vec<Link> {
    let is_there = |index: &usize| cuts[*index] == 0 && (settings.rivalry || *index < 6);
    (0..LINKS.len()).filter(is_there).map(|index| LINKS[index]).collect()
}

fn angle(state: &[f64]) -> f64 {
    state[ANGLE] + state[UP] - state[DOWN]
}

/// A point of the right wing, by its distance along and across it.
fn on_wing(angle: f64, along: f64, across: f64) -> [f64; 2] {
    let (sine, cosine) = libm::sincos(TURN * angle.clamp(-FURTHEST, FURTHEST));
    [0.1 + along * cosine - across * sine, along * sine + across * cosine]
}

impl Wing {
    /// Takes up changed settings, cuts or a kick, without a restart.
    fn rewire(&mut self, kick: Option<Signal>) {
        let kick = kick.unwrap_or_else(|| self.circuit.blueprint.network.units[DOWN].signal.clone());
        let next = blueprint(&self.settings, &self.cuts, kick);
        self.circuit.disturb(|blueprint, _| *blueprint = next);
    }

    fn insect(&self) -> Space {
        let state = self.circuit.state();
        let mut space = Space::new(Axis::bare(-1.25, 1.25), Axis::bare(-1.02, 1.02))
            .aspect(1.25 / 1.02)
            .cursor([1.1, 0.0], [0.1, -0.06]);
        let angles = Vec::from_iter(self.circuit.simulation.past().take(4).map(|(_, state)| angle(state)));
        for (side, (age, &angle)) in
            [1.0, -1.0].into_iter().flat_map(|side| angles.iter().enumerate().rev().map(move |wing| (side, wing)))
        {
            let mut wing = ellipse([0.0; 2], [1.0; 2]);
            for point in &mut wing {
                let [x, y] = *point;
                let [across, up] = on_wing(angle, 0.46 * (1.0 + x), 0.075 * y * (1.15 + 0.7 * x));
                *point = [side * across, up];
            }
            space = space.mark(Area::new(wing.clone(), Colour::Positive, if age == 0 { 0.3 } else { 0.06 }));
            space.marks.extend((age == 0).then(|| Line::new(wing, Colour::Positive, Stroke::Solid).into()));
        }
        for side in [1.0, -1.0] {
            let legs = [0.0, 0.07, 0.14]
                .map(|out| [[0.05, -0.15], [0.16 + 1.3 * out, -0.27 + out], [0.13 + 1.9 * out, -0.52 + 0.3 * out]]);
            let antenna = [[0.02, 0.2], [0.07, 0.38], [0.19, 0.47]];
            let limb = |joints: [[f64; 2]; 3]| {
                Line::new(joints.map(|[x, y]| [side * x, y]).to_vec(), Colour::Ink, Stroke::Solid)
            };
            space = legs.into_iter().chain([antenna]).map(limb).fold(space, Space::mark);
        }
        let [ink, eye] = [Colour::Ink, Colour::Muted];
        for (x, y, wide, high, colour) in [
            (0.0, -0.04, 0.13, 0.18, ink),
            (0.0, 0.14, 0.1, 0.1, ink),
            (-0.085, 0.15, 0.05, 0.07, eye),
            (0.085, 0.15, 0.05, 0.07, eye),
        ] {
            space = space.mark(Area::new(ellipse([x, y], [wide, high]), colour, 1.0));
        }
        for (unit, angle) in [(UPPER, self.settings.upper as f64), (LOWER, -(self.settings.lower as f64))] {
            let sensor =
                Points::new(vec![on_wing(angle, 1.02, 0.0)], Colour::Accent, Glyph::Diamond, 10.0).grab("sensor");
            let guide =
                Line::new(vec![on_wing(angle, 0.15, 0.0), on_wing(angle, 1.02, 0.0)], Colour::Muted, Stroke::Segments);
            space = space.mark(guide).mark(Points {
                hollow: state[unit] == 0.0,
                label: (unit == UPPER).then_some("sensor"),
                ..sensor
            });
        }
        space
    }
}

impl Model for Wing {
    circuit_model!(20.0);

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
            "sensor" => {
                let [first, [x, y]] = action.ends()?;
                let (sensor, sign) =
                    if first[1] > 0.0 { (&mut self.settings.upper, 1.0) } else { (&mut self.settings.lower, -1.0) };
                *sensor = (sign * libm::atan2(y, (x - 0.1).abs()) / TURN).round().clamp(1.0, 20.0) as usize;
            }
            _ => return Err(action.unknown(&["kick", "link", "sensor"])),
        }
        self.rewire(kick);
        Ok(Effect::Keep(
            map! { "upper" => self.settings.upper, "lower" => self.settings.lower, "cuts" => self.cuts.as_slice() },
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
        let fate = self.circuit.fate();
        match fate.motion {
            _ if outcome == Outcome::Settled => {
                Verdict::new("resting", "At rest: nothing drives the wing. Give it a kick.").rest(Rest::End)
            }
            Motion::Period(period) => {
                Verdict::new("beating", format!("Beating with period {period}. Drag a sensor, or cut a link."))
            }
            _ if fate.is_growing => {
                let is_past = angle(self.circuit.state()).abs() > FURTHEST;
                Verdict::new("runaway", "Nothing stops this stroke: the wing runs past itssensor.")
                    .rest_if(is_past, Rest::Pause)
            }
            _ => Verdict::new("stopping", "The beat cannot keep itself going, and is about to stop."),
        }
    }

    fn display(&self, context: &Context) -> Display {
        let (circuit, blueprint) = (&self.circuit, &self.circuit.blueprint);
        let unit = blueprint.pointed(context, "net", DOWN);
        let mut links = nerves(&self.settings, &self.cuts);
        links.extend([(UPPER, ANGLE, 1.0), (LOWER, ANGLE, -1.0), (ANGLE, UP, 1.0), (ANGLE, DOWN, -1.0)]);
        let net = circuit.cropped(circuit.sheet(Links { labels: vec![], ..blueprint.arrows(links) }, unit, None));
        let switch = |index: usize| {
            let (to, from, weight) = LINKS[index];
            let label = format!(
                "{} {} {}",
                blueprint.names[from],
                if weight > 0.0 { "excites" } else { "inhibits" },
                if to == from { "itself" } else { &blueprint.names[to] }
            );
            [Cell::Text(label.clone()), Control::Flag(self.cuts[index] == 0).cell(label, "link", index)]
        };
        let switches =
            Table::new(&[], (0..LINKS.len() / 2).map(|row| [switch(2 * row), switch(2 * row + 1)].concat()).collect());
        let (states, axis) = circuit.recent(100);
        let angles = states.iter().map(|(time, state)| [(*time).into(), angle(state)]).collect();
        let panels = vec![
            Panel::space("insect", "The insect, from the front", self.insect()),
            Panel::table("links", "Links. Untick one to cut it", switches).below_stage(),
            Panel::space("net", "The net", net),
            Panel::space("raster", "1 lower sensor, 2 up, 3 down, 4 upper sensor", circuit.raster(ANGLE, 100)),
            Panel::space("angle", "Angle", line_plot(axis, false, vec![("angle", angles)])),
        ];
        circuit.display(
            panels,
            vec![Verb::new("kick", "Kick", "Excite the downstroke unit for one step").then_play()],
            unit,
        )
    }
}
