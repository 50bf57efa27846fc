//! The editor: any net that a student can draw, with an analysis of what it does.

mod display;
mod editing;
mod examples;
mod importing;
mod study;

use super::shared::*;
use examples::Example;
use study::{Analysis, Study};

choices!(enum Drawing { Diagram: "diagram" "Diagram", Unrolled: "unrolled" "Unrolled in time", Matrix: "matrix" "Matrix" });

/// Every function, after a choice that leaves each unit with its own.
const ACTIVATIONS: &[(&str, &str)] = &{
    let mut choices = [("own", "Each unit's own"); Function::CHOICES.len() + 1];
    choices.split_at_mut(1).1.copy_from_slice(Function::CHOICES);
    choices
};

impl Field for Option<Function> {
    fn read(value: &Value) -> Self {
        chosen(value, "").ok()
    }
}

settings! {
    /// How the net is shown. Past 64 units it is always a matrix.
    show: Drawing = Setting::choice("Show as", Drawing::CHOICES).live().primary();
    /// Which picture of the net's behaviour is drawn.
    analysis: Analysis = Setting::choice("Analysis", Analysis::CHOICES).live().primary();
    /// The function of all units. With `own`, each has its own again, or else tanh.
    activation: Option<Function> = Setting::choice("Activation", ACTIVATIONS).primary();
    /// The order in which units are updated.
    update: Order = Setting::choice("Update", Order::CHOICES).starting_at("synchronous").primary();
    /// The built-in net.
    circuit: Example = Setting::choice("Circuit", Example::CHOICES);
    /// The unit along the plane's horizontal axis, and up the bifurcation diagram, counted from 1.
    across: usize = Setting::whole("Unit across", 1, 1..=MAX_UNITS as u32).live().index();
    /// The unit along the plane's vertical axis.
    up: usize = Setting::whole("Unit up", 2, 1..=MAX_UNITS as u32).live().index();
    /// The bifurcation diagram varies a weight or the offset of this unit.
    target: usize = Setting::whole("Vary a weight of unit", 1, 1..=MAX_UNITS as u32).live().index();
    /// The unit that the varied weight comes from, or 0 for the offset.
    source: usize = Setting::whole("that comes from unit", 0, 0..=MAX_UNITS as u32).live().index();
    /// Where the varied number begins.
    low: f64 = Setting::real("Vary from", -5.0, -100.0..=100.0).live();
    /// Where it ends.
    high: f64 = Setting::real("Vary to", 5.0, -100.0..=100.0).live();
}

const OF_UNITS: &[&str] = &["circuit"];

pub static EXPERIMENT: Experiment = Experiment {
    id: "net",
    title: "Net editor",
    prose: prose!("net"),
    step: "step",
    settings: Settings::ALL,
    data: &[
        Datum::new(
            "weights",
            Shape::Free,
            "A square matrix. Rows are where links go to, columns where they come from.",
        )
        .instead_of("your net", OF_UNITS),
        Datum::new("offsets", Shape::Free, "Added to each unit's sum.").instead_of("your net", OF_UNITS),
        Datum::new("start", Shape::Free, "Each unit's value at step 0.").instead_of("your net", OF_UNITS),
        Datum::new(
            "activations",
            Shape::Free,
            "Each unit's function, by the ids of `activation`. One written as `{ own: id }` gives way to that setting.",
        )
        .instead_of("your net", OF_UNITS)
        .adapted_by(follow_activation),
        Datum::new("taus", Shape::Free, "Each unit's time constant, from 1.").instead_of("your net", OF_UNITS),
        Datum::new("holds", Shape::Free, "For each unit `free`, `clamped` or `silenced`.")
            .instead_of("your net", OF_UNITS),
        Datum::new("inputs", Shape::Free, "For each unit null, or `{ shape, level?, time?, samples? }`.")
            .instead_of("your net", OF_UNITS),
        Datum::new("names", Shape::Free, "Each unit's name.").instead_of("your net", OF_UNITS),
        Datum::new("places", Shape::Free, "Each unit's `[x, y]` on a sheet of 12 by 9.")
            .instead_of("your net", OF_UNITS),
    ],
    readings: &[
        ("state", "The value of each unit."),
        (
            "lyapunov",
            "An estimate of the largest Lyapunov exponent; Infinity if the net blows up, or a step unit on its threshold makes small differences jump.",
        ),
        crate::matrix_text::WEIGHTS,
    ],
    presets: &[
        Preset { id: "oscillator", title: "Oscillator", settings: "" },
        Preset { id: "and", title: "AND", settings: "circuit=and" },
        Preset { id: "xor", title: "XOR", settings: "circuit=xor" },
        Preset { id: "flip-flop", title: "Flip-flop", settings: "circuit=flipflop&analysis=basins" },
        Preset { id: "winner", title: "Winner-take-all", settings: "circuit=winner&up=6" },
        Preset { id: "hat", title: "Mexican hat", settings: "circuit=hat&across=4&up=3" },
        Preset {
            id: "chaos",
            title: "Two chaotic units",
            settings: "circuit=chaos&analysis=bifurcation&low=-8&high=6",
        },
        Preset { id: "blank", title: "Blank sheet", settings: "circuit=blank" },
    ],
    cover: ("winner", 1),
    warm_up: 40,
    start,
};

#[derive(Clone)]
struct Editor {
    settings: Settings,
    circuit: Circuit,
    /// The weights as they were given, unless they are built in.
    matrix: Option<Value>,
    study: Rc<Study>,
}

/// When `activation` changes, the units' own functions are set aside for it, or taken up again.
fn follow_activation(entries: &Value, old: &Setup, new: &Setup) -> Value {
    let activation = Settings::read(new).activation;
    let Some(count) = entries.count().filter(|_| activation != Settings::read(old).activation) else {
        return entries.clone();
    };
    let adapted = |unit: usize| {
        let entry = entries.item(unit);
        let own = set_aside_function(&entry).unwrap_or(entry);
        if activation.is_some() { map! { "own" => own }.into() } else { own }
    };
    (0..count).map(adapted).collect()
}

fn start(setup: &Setup, replaced: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let matrix = setup.data.get("weights").cloned();
    let function = settings.activation.unwrap_or(Function::Tanh);
    let is_alike = |old: &&Editor| old.matrix.as_ref().zip(matrix.as_ref()).is_some_and(|(old, new)| old.is_same(new));
    let mut blueprint = match (&matrix, former(replaced).filter(is_alike)) {
        (None, _) => examples::blueprint(settings.circuit),
        (_, Some(Editor { circuit: Circuit { blueprint, .. }, .. })) => {
            Blueprint::plain(blueprint.count(), function, blueprint.network.weights.clone())
        }
        (Some(rows), None) => {
            let (count, weights) = read_matrix(rows)?;
            Blueprint::plain(count, function, weights)
        }
    };
    if let Some(function) = settings.activation {
        blueprint.impose(function);
    }
    blueprint.read_units(&setup.data)?;
    if settings.activation.is_none() {
        blueprint.restore_own_functions();
    }
    blueprint.network.order = settings.update;
    blueprint.network.seed = setup.seed;
    Ok(Box::new(Editor { settings, circuit: Circuit::new(blueprint), matrix, study: Rc::default() }))
}

impl Model for Editor {
    circuit_model!(10.0);

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        (self.settings, self.study) = (Settings::read(setup), Rc::default());
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        editing::act(self, action)
    }

    fn read(&self, name: &str) -> Option<Reading> {
        let blueprint = &self.circuit.blueprint;
        match name {
            "weights" => {
                crate::matrix_text::write_square(blueprint.count(), &|to, from| blueprint.network.weights.get(to, from))
            }
            "state" => Some(self.circuit.reading()),
            "lyapunov" => Some(self.circuit.lyapunov()),
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        let blueprint = &self.circuit.blueprint;
        if blueprint.count() == 0 {
            return Verdict::new("empty", "No units yet.")
                .suggest(Needs::Tools, "Tap the sheet to add a unit.")
                .rest(Rest::End);
        }
        let verdict = self.circuit.verdict(outcome);
        if blueprint.network.weights.links().next().is_none() {
            verdict.suggest(Needs::Tools, "Choose Link, and drag from one unit to another.")
        } else if outcome == Outcome::Settled
            && magnitude(self.circuit.state()) == 0.0
            && magnitude(&blueprint.start) == 0.0
        {
            verdict
                .because("Every unit started at 0.")
                .suggest(Needs::Panel("unit"), "Give one another Start, an Offset or an Input.")
        } else {
            verdict
        }
    }

    fn rest(&self) -> Option<Rest> {
        if self.circuit.blueprint.count() == 0 { Some(Rest::End) } else { rest_once_still(self) }
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn refine(&self) -> bool {
        self.study.refine(self)
    }
}
