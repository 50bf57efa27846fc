//! Steinbuch's learning matrix: each pattern is a row of weights, and the largest sum names the input.

mod display;
mod editing;
mod input;

use super::common::*;
use crate::import;
use input::Input;
use neuroid_core::learning_matrix::{self, Damage, MAX_DAMAGED};

choices!(enum Store { Book: "book" "The book's four", Digits: "digits" "Ten digits" });
choices!(enum Decision { Largest: "largest" "Largest sum", Threshold: "threshold" "Threshold" });

settings! {
    /// How many inputs are silent, counted from the last.
    dead: usize = Setting::whole("Dead inputs", 1, 0..=15).primary();
    /// How many inputs have the wrong sign, counted from the last that is alive.
    flipped: usize = Setting::whole("Flipped inputs", 0, 0..=15).primary();
    /// Whether the largest sum wins, or every sum above the threshold fires.
    decision: Decision = Setting::choice("Decision", Decision::CHOICES).primary();
    /// The sum that an output must exceed, if a threshold decides.
    threshold: f64 = Setting::real("Threshold", 3.0, 0.0..=1000.0).logarithmic().primary();
    /// The built-in patterns, stretched to the width and the height.
    store: Store = Setting::choice("Patterns", Store::CHOICES);
    /// The pattern that the input is made from, counted from 1. If there are fewer, the last.
    memory: usize = Setting::whole("Input from pattern", 1, 1..=64);
    /// Inputs across.
    width: usize = Setting::whole("Width", 6, 1..=128);
    /// Inputs down.
    height: usize = Setting::whole("Height", 1, 1..=128);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "learning-matrix",
    title: "Learning matrix",
    prose: prose!("learning_matrix"),
    step: "",
    settings: Settings::ALL,
    data: &[
        Datum::new("patterns", Shape::Grids, "The rows of weights: 1 to 64 lists of ±1.")
            .instead_of(PATTERNS, &["store"]),
        Datum::new("names", Shape::Free, "A name for each of `patterns`.")
            .instead_of(PATTERNS, &["store"])
            .reset_by(&["patterns"]),
        Datum::new("columns", Shape::Free, "A name for each input, if the patterns came from a table.")
            .instead_of(PATTERNS, &["store"])
            .private(PATTERNS),
        Datum::new("cue", Shape::Grids, "The input, of −1, 0 and +1, used as given.")
            .instead_of("your cue", &["memory", "dead", "flipped"]),
        Datum::new(
            "drawing",
            Shape::Grids,
            "A list of ±1 that the input is made from, in place of a pattern. `dead` and `flipped` apply to it.",
        )
        .instead_of("your drawing", &["memory"]),
        Datum::new("killed", Shape::Grids, "1 for each input that is dead besides those of `dead`, and otherwise 0."),
    ],
    readings: &[
        ("state", "The sum of each output."),
        ("winners", "The outputs that win or fire, from 0."),
        (
            "damage",
            "How often the answer is right, tied or wrong, over all ways to kill 1, 2 and 3 inputs of every pattern, then to flip them. Empty beyond 16 inputs.",
        ),
        import::READING,
        csv::WEIGHTS,
    ],
    presets: &[
        Preset { id: "dead", title: "One dead input", settings: "" },
        Preset { id: "intact", title: "Intact", settings: "dead=0" },
        Preset { id: "flipped", title: "One flipped input", settings: "dead=0&flipped=1" },
        Preset {
            id: "digits",
            title: "Digits",
            settings: "store=digits&width=3&height=5&memory=3&dead=3&threshold=11",
        },
    ],
    cover: ("dead", 0),
    warm_up: 0,
    start,
};

const BOOK: &str = "+++--- ++-++- +-++-+ +---++";
const DIGITS: &str = "++++-++-++-++++ -+-++--+--+-+++ +++--+++++--+++ +++--+-++--++++ +-++-++++--+--+ \
    ++++--+++--++++ ++++--++++-++++ +++--+-+--+--+- ++++-+++++-++++ ++++-++++--++++";
const MAX_PATTERNS: u32 = 64;
/// Beyond this many inputs, there are too many ways to damage a pattern.
const MAX_COUNTED_INPUTS: usize = 16;

const MAX_LISTED: usize = 5;
/// What messages call the user's patterns.
const PATTERNS: &str = "your patterns";

#[derive(Clone)]
struct Recogniser {
    settings: Settings,
    names: Vec<String>,
    input_names: Vec<String>,
    patterns: Vec<Vec<i8>>,
    net: Net,
    input: Input,
    /// The values of `input`.
    values: Vec<i8>,
    /// The data `cue` and `drawing`, where they are given.
    own_input: Map,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let size = [settings.width, settings.height];
    let units = settings.width * settings.height;
    let (names, patterns) = match (setup.data.get("patterns"), settings.store) {
        (Some(patterns), _) => import::given(patterns, setup.data.get("names"), size)?,
        (None, Store::Book) => (numbered("P", 4), stretched(BOOK, [6, 1], size)),
        (None, Store::Digits) => ("0123456789".chars().map(String::from).collect(), stretched(DIGITS, [3, 5], size)),
    };
    Value::from(patterns.len()).whole("The number of patterns", 1..=MAX_PATTERNS)?;
    let input = Input::new(setup, &settings, &patterns[settings.memory.min(patterns.len()) - 1])?;
    let biases = vec![0.0; patterns.len()];
    let weights = [as_singles(&patterns.concat()), biases].concat();
    let net = Net::wired(&[units, patterns.len()], Activation::Linear, Head::Linear, &weights)?;
    let mut own_input = setup.data.clone();
    own_input.retain(|key, _| key == "cue" || key == "drawing");
    let input_names = input_names(setup, units)?;
    Ok(Box::new(Recogniser { settings, names, input_names, patterns, net, values: input.values(), input, own_input }))
}

/// Patterns that are written with `+` and `-` for one size, at another.
fn stretched(text: &str, written_size: [usize; 2], size: [usize; 2]) -> Vec<Vec<i8>> {
    let pattern = |signs: &str| {
        let sign = |cell| if signs.as_bytes()[matching_cell(cell, size, written_size)] == b'+' { 1 } else { -1 };
        (0..size[0] * size[1]).map(sign).collect()
    };
    text.split(' ').map(pattern).collect()
}

/// A table's names no longer fit once its patterns have been stretched.
fn input_names(setup: &Setup, units: usize) -> Result<Vec<String>> {
    let mut names = vec![];
    if let Some(columns) = setup.data.get("columns") {
        for name in columns.items("columns")? {
            names.push(name.text("Each of columns")?.to_string());
        }
    }
    Ok(if names.len() == units { names } else { rows::symbols('x', units) })
}

fn as_singles(signs: &[i8]) -> Vec<f32> {
    signs.iter().map(|&sign| sign.into()).collect()
}

impl Recogniser {
    fn size(&self) -> [usize; 2] {
        [self.settings.width, self.settings.height]
    }

    fn sums(&self) -> Vec<f32> {
        outputs_for(&self.net, &as_singles(&self.values))
    }

    fn decision(&self) -> learning_matrix::Decision {
        match self.settings.decision {
            Decision::Largest => learning_matrix::Decision::Largest,
            Decision::Threshold => learning_matrix::Decision::Threshold(self.settings.threshold),
        }
    }

    fn winners(&self, sums: &[f32]) -> Vec<usize> {
        self.decision().winners(sums)
    }

    /// Right, tied and wrong answers for 1, 2 and 3 dead inputs, then for as many flipped ones.
    fn damage(&self) -> Vec<[u32; 3]> {
        if self.values.len() > MAX_COUNTED_INPUTS {
            return vec![];
        }
        let patterns = stacked(&self.patterns, self.values.len());
        let mut rows = vec![];
        for damage in [Damage::Dead, Damage::Flipped] {
            let counts = learning_matrix::count_answers(&self.net, patterns.view(), self.decision(), damage);
            rows.extend(counts.expect(SHAPES_FIT).map(|answers| [answers.right, answers.tied, answers.wrong]));
        }
        rows
    }

    /// The index of the pattern that `memory` names.
    fn chosen(&self) -> usize {
        self.settings.memory.min(self.patterns.len()) - 1
    }

    /// The pattern that the input is made from, unless it is the user's own.
    fn source(&self) -> Option<usize> {
        self.own_input.is_empty().then(|| self.chosen())
    }

    fn unit_names(&self) -> [Vec<String>; 2] {
        [self.input_names.clone(), self.names.clone()]
    }

    fn tie(&self, winners: &[usize], top: &str) -> Verdict {
        let names = listed(&Vec::from_iter(winners.iter().take(MAX_LISTED).map(|&winner| self.names[winner].clone())));
        let who =
            if winners.len() > MAX_LISTED { format!("{} outputs, among them {names},", winners.len()) } else { names };
        match self.settings.decision {
            Decision::Largest => Verdict::new("tie", format!("A tie: {who} share the largest sum, {top}.")),
            Decision::Threshold => Verdict::new("tie", format!("No single answer: {who} exceed the threshold.")),
        }
    }
}

impl Model for Recogniser {
    timeless!();

    fn outcome(&self) -> Outcome {
        Outcome::Settled
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        editing::act(self, action)
    }

    fn subject(&self) -> Option<String> {
        Some(self.source().map_or("your own input".into(), |source| format!("the pattern “{}”", self.names[source])))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Singles(self.sums())),
            "winners" => Some(indices(&self.winners(&self.sums()))),
            "damage" => Some(Reading::Indices(self.damage().concat())),
            "patterns" => Some(import::text(self.settings.width, &self.names, &self.patterns)),
            "weights" => Some(csv::weights(&self.net, &self.unit_names(), None)),
            _ => None,
        }
    }

    fn verdict(&self, _: Outcome) -> Verdict {
        let sums = self.sums();
        let best = largest(&sums);
        let name = &self.names[best];
        let top = exact(sums[best].into());
        let verdict = match self.winners(&sums)[..] {
            [] => Verdict::new("silent", format!("No answer: the largest sum, {top}, does not exceed the threshold.")),
            [_] => match self.source().filter(|&source| source != best) {
                Some(source) => Verdict::new(
                    "mistaken",
                    format!("Mistaken: the damaged {} now fits {name} best, with a sum of {top}.", self.names[source]),
                ),
                None => {
                    let opening = if sums[best] > 0.0 { "Recognised:" } else { "No pattern fits. The nearest is" };
                    let score = format!("a sum of {top} out of {}", self.values.len());
                    Verdict::new("recognised", format!("{opening} {name}, with {score}."))
                }
            },
            ref winners => self.tie(winners, &top),
        };
        verdict.rest(Rest::End)
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        5 * self.net.weights().len()
    }

    fn predict(&self, rows: &Value) -> Result<Vec<f64>> {
        let inputs = Vec::from_iter(rows::flat(rows, self.values.len())?.into_iter().map(|input| input as f32));
        Ok(outputs_for(&self.net, &inputs).into_iter().map(f64::from).collect())
    }
}
