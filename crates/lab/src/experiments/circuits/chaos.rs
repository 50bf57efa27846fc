//! The logistic map as a neuroid that excites itself and is inhibited by its own square.

use super::shared::*;

settings! {
    /// The self-excitation a₁.
    growth: f64 = Setting::real("Growth a₁", 3.9, 0.0..=4.2).primary();
    /// The start, as a share of the ceiling.
    first: f64 = Setting::real("Start", 0.2, -0.1..=1.1).primary();
    /// How far from it the twin starts.
    gap: f64 = Setting::real("Twin's head start", 1e-9, 0.0..=0.1).logarithmic().primary();
    /// a₁ / a₂, the value at which the inhibition cancels the excitation. It only rescales x.
    ceiling: f64 = Setting::real("Ceiling", 1.0, 0.1..=10.0);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "chaos",
    title: "The road to chaos",
    prose: prose!("chaos"),
    step: "step",
    settings: Settings::ALL,
    data: &[Datum::new("window", Shape::Free, "The left, right, bottom and top of the bifurcation diagram.")
        .reset_by(&["ceiling"])],
    readings: &[
        ("state", "x, and the twin's x."),
        ("lyapunov", "An estimate of the Lyapunov exponent; Infinity if x blows up."),
    ],
    presets: &[
        Preset { id: "chaos", title: "Chaos", settings: "" },
        Preset { id: "steady", title: "Steady", settings: "growth=2.8" },
        Preset { id: "two", title: "Period 2", settings: "growth=3.2" },
        Preset { id: "four", title: "Period 4", settings: "growth=3.5" },
        Preset { id: "three", title: "A window of period 3", settings: "growth=3.83" },
    ],
    cover: ("chaos", 0),
    warm_up: 60,
    start,
};

/// The unit that holds x. The one before it squares x.
const X: usize = 1;
const SHOWN_STEPS: u32 = 60;
const COBWEB_STEPS: u32 = 30;
const NARROWEST: f64 = 1e-6;

#[derive(Clone)]
struct Chaos {
    settings: Settings,
    window: [[f64; 2]; 2],
    circuit: Circuit,
    twin: Simulation,
    diagram: Rc<OnceCell<RefCell<Bifurcation>>>,
}

fn blueprint(growth: f64, ceiling: f64, first: f64) -> Blueprint {
    let units =
        vec![("x²", [8.5, 4.5], Unit::new(Function::Square, 0.0)), ("x", [3.5, 4.5], Unit::new(Function::Linear, 0.0))];
    let links = [(0, X, 1.0), (X, X, growth), (X, 0, -growth / ceiling)];
    Blueprint::new(units, &links).starting(&[0.0, first * ceiling]).in_order(Order::Sequential)
}

fn simulation(growth: f64, ceiling: f64, first: f64) -> Simulation {
    let Blueprint { network, start, .. } = blueprint(growth, ceiling, first);
    Simulation::new(network, start).expect(SHAPES_FIT)
}

fn start(setup: &Setup, replaced: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let Settings { growth, first, gap, ceiling } = settings;
    let window = match setup.reals("window", Some(4))?.as_deref() {
        Some(&[left, right, bottom, top]) if (right - left).min(top - bottom) >= NARROWEST / 2.0 => {
            [[left, right], [bottom, top]]
        }
        Some(_) => return Err(Error::invalid("window", &"empty", "wider and higher than 0.000001")),
        None => [[2.5, 4.0], [0.0, ceiling]],
    };
    // The diagram does not depend on the growth, so it lasts while that is dragged.
    let old = former::<Chaos>(replaced).filter(|old| old.window == window && old.settings.ceiling == ceiling);
    let (circuit, twin) = (Circuit::new(blueprint(growth, ceiling, first)), simulation(growth, ceiling, first + gap));
    Ok(Box::new(Chaos {
        settings,
        window,
        circuit,
        twin,
        diagram: old.map_or_else(Rc::default, |old| old.diagram.clone()),
    }))
}

impl Chaos {
    fn diagram(&self) -> &RefCell<Bifurcation> {
        let (ceiling, [bottom, top]) = (self.settings.ceiling, self.window[1]);
        let simulate = Box::new(move |growth| simulation(growth, ceiling, 0.3));
        self.diagram.get_or_init(|| RefCell::new(Bifurcation::new(self.window, ceiling / (top - bottom), X, simulate)))
    }

    fn cobweb_table(&self) -> DataTable {
        let points = self.circuit.trace(X, COBWEB_STEPS);
        DataTable::default()
            .numbers("step", points.windows(2).map(|pair| pair[0][0]))
            .numbers("x", points.windows(2).map(|pair| pair[0][1]))
            .numbers("next x", points.windows(2).map(|pair| pair[1][1]))
    }

    fn cobweb(&self) -> Space {
        let Settings { growth, ceiling, .. } = self.settings;
        let parabola = (0..=60)
            .map(|at| f64::from(at) / 60.0)
            .map(|share| [share * ceiling, growth * share * (1.0 - share) * ceiling]);
        let values = self.circuit.trace(X, COBWEB_STEPS);
        let web = values.windows(2).flat_map(|pair| [[pair[0][1]; 2], [pair[0][1], pair[1][1]], [pair[1][1]; 2]]);
        Space::new(Axis::new("x", 0.0, ceiling), Axis::new("", 0.0, ceiling))
            .mark(Line::new(vec![[0.0; 2], [ceiling; 2]], Colour::Ink, Stroke::Segments))
            .mark(Line::new(
                web.map(|point| point.map(|value| value.clamp(-9.0, 99.0))).collect(),
                Colour::Accent,
                Stroke::Thin,
            ))
            .mark(Line::new(parabola.collect(), Colour::Ink, Stroke::Solid))
    }
}

impl Model for Chaos {
    circuit_model!(10.0, own_steps);

    fn advance(&mut self, ticks: u32) -> u32 {
        let done = self.circuit.advance(ticks);
        (0..done).for_each(|_| _ = self.twin.step());
        done
    }

    fn outcome(&self) -> Outcome {
        self.circuit.outcome()
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let inside = |point: [f64; 2]| [0, 1].map(|axis| point[axis].clamp(self.window[axis][0], self.window[axis][1]));
        Ok(Effect::Rerun(match action.name.as_str() {
            "choose" => map! { "growth" => inside(action.ends()?[1])[0].clamp(0.0, 4.2) },
            "zoom" => {
                let [a, b] = action.ends()?.map(inside);
                let ends = |axis: usize| {
                    let least = ((self.window[axis][1] - self.window[axis][0]) / 20.0).max(NARROWEST);
                    let (middle, width) = ((a[axis] + b[axis]) / 2.0, (a[axis] - b[axis]).abs().max(least));
                    [middle - width / 2.0, middle + width / 2.0]
                };
                map! { "window" => [ends(0), ends(1)].concat() }
            }
            "whole" => map! { "window" => Value::Null },
            _ => return Err(action.unknown(&["choose", "zoom", "whole"])),
        }))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Doubles(vec![self.circuit.state()[X], self.twin.state()[X]])),
            "lyapunov" => Some(self.circuit.lyapunov()),
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        let general = self.circuit.verdict(outcome);
        match outcome {
            Outcome::Settled => {
                Verdict { text: format!("Settled at x = {}.", short(rounded(self.circuit.state()[X], 4))), ..general }
            }
            _ => general,
        }
    }

    fn rest(&self) -> Option<Rest> {
        rest_once_still(self)
    }

    fn display(&self, context: &Context) -> Display {
        let (circuit, diagram, growth) = (&self.circuit, self.diagram().borrow(), self.settings.growth);
        let [across, up] = self.window;
        let mut stage = diagram
            .space("growth a₁", growth)
            .mark(Points::new(vec![[growth, circuit.state()[X]]], Colour::Accent, Glyph::Circle, 5.0))
            .cursor([between(across, 0.5), between(up, 0.5)], [(across[1] - across[0]) / 100.0, (up[0] - up[1]) / 40.0])
            .tool("choose", "Choose growth", "Drag the line");
        stage.tools.push(Tool::new("zoom", "Zoom in", "Drag from corner to corner, or tap both").spanning());

        let (own, axis) = (circuit.trace(X, SHOWN_STEPS), circuit.recent(SHOWN_STEPS).1);
        let twin = Vec::from_iter(
            self.twin.past().rev().map(|(time, state)| [time.into(), state[X]]).filter(|point| point[0] >= axis.from),
        );
        let gaps = Vec::from_iter(own.iter().zip(&twin).map(|(a, b)| [a[0], (a[1] - b[1]).abs()]));
        let logarithms = gaps.iter().map(|&[step, gap]| [step, libm::log10(gap).clamp(-16.0, 1.0)]);
        let gap_plot = Space::new(axis.clone(), Axis::new("", -16.0, 1.0))
            .mark(Line::new(logarithms.collect(), Colour::Ink, Stroke::Solid).label("log₁₀ gap"));
        let runs = vec![("x", own), ("twin", twin)];
        let mut series = line_plot(axis, false, runs.clone());
        // A run that escapes would flatten all that came before.
        let ceiling = self.settings.ceiling;
        if series.y.from < -ceiling {
            series.y = Axis::new("", -0.5 * ceiling, 1.5 * ceiling);
        }
        let panels = vec![
            Panel::space("bifurcation", "The values that x ends up taking", stage)
                .data(context, || diagram.table("growth", "x")),
            Panel::space("exponents", "Lyapunov exponent: above zero is chaos", diagram.exponents("growth a₁", growth))
                .below_stage()
                .data(context, || diagram.exponent_table("growth")),
            Panel::space("series", "Two runs from almost the same start", series)
                .data(context, || DataTable::curves("step", &runs)),
            Panel::space("gap", "The gap between them, log₁₀", gap_plot)
                .data(context, || DataTable::curves("step", &[("gap", gaps)])),
            Panel::space("cobweb", "Cobweb: the next x against this one", self.cobweb().aspect(1.4))
                .data(context, || self.cobweb_table()),
            circuit.exponent_panel(context),
        ];
        circuit.display(panels, vec![Verb::new("whole", "Zoom out", "Show the whole diagram")], X)
    }

    fn refine(&self) -> bool {
        self.diagram().borrow_mut().refine()
    }
}
