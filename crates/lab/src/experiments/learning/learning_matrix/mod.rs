//! Steinbuch's learning matrix: each pattern is a row of weights, and the largest sum names the input.

mod display;

use super::common::*;
use crate::import;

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
            .instead_of("your data", &["store"]),
        Datum::new("names", Shape::Free, "A name for each of `patterns`.")
            .instead_of("your data", &["store"])
            .reset_by(&["patterns"]),
        Datum::new("cue", Shape::Grids, "The input, of −1, 0 and +1, used as given.")
            .instead_of("your data", &["memory", "dead", "flipped"]),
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
const MOST_PATTERNS: u32 = 64;

#[derive(Clone)]
struct Recogniser {
    settings: Settings,
    names: Vec<String>,
    patterns: Vec<Vec<i8>>,
    net: Net,
    input: Vec<i8>,
    /// The pattern that the input was made from, until it is changed by hand.
    source: Option<usize>,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let (size, units) = ([settings.width, settings.height], settings.width * settings.height);
    let drawn = |text: &str, drawn_size| {
        let stretched = |signs: &str| {
            (0..units)
                .map(|cell| if signs.as_bytes()[matching_cell(cell, size, drawn_size)] == b'+' { 1 } else { -1 })
                .collect()
        };
        text.split(' ').map(stretched).collect()
    };
    let (names, patterns): (_, Vec<Vec<i8>>) = match (setup.data.get("patterns"), settings.store) {
        (Some(patterns), _) => import::given(patterns, setup.data.get("names"), size)?,
        (None, Store::Book) => (numbered("P", 4), drawn(BOOK, [6, 1])),
        (None, Store::Digits) => ("0123456789".chars().map(String::from).collect(), drawn(DIGITS, [3, 5])),
    };
    Value::from(patterns.len()).whole("The number of patterns", 1..=MOST_PATTERNS)?;
    let given = setup.cells("cue", size, &[-1, 0, 1])?;
    let source = settings.memory.min(patterns.len()) - 1;
    let mut damaged = patterns[source].clone();
    for (place, input) in damaged.iter_mut().rev().enumerate().take(settings.dead + settings.flipped) {
        *input = if place < settings.dead { 0 } else { -*input };
    }
    let weights = patterns.iter().flatten().map(|&sign| f32::from(sign)).chain(patterns.iter().map(|_| 0.0));
    let net = Net::wired(&[units, patterns.len()], Activation::Linear, Head::Linear, &Vec::from_iter(weights));
    let source = given.is_none().then_some(source);
    Ok(Box::new(Recogniser { settings, names, patterns, net, input: given.unwrap_or(damaged), source }))
}

fn as_singles(signs: &[i8]) -> Vec<f32> {
    signs.iter().map(|&sign| sign.into()).collect()
}

impl Recogniser {
    fn size(&self) -> [usize; 2] {
        [self.settings.width, self.settings.height]
    }

    fn sums(&self) -> Vec<f32> {
        self.net.predict(&as_singles(&self.input))
    }

    fn winners(&self, sums: &[f32]) -> Vec<usize> {
        let top = sums[largest(sums)];
        let wins = |&output: &usize| match self.settings.decision {
            Decision::Largest => sums[output] == top,
            Decision::Threshold => f64::from(sums[output]) > self.settings.threshold,
        };
        (0..sums.len()).filter(wins).collect()
    }

    /// Right, tied and wrong answers for 1, 2 and 3 dead inputs, then for as many flipped ones.
    fn damage(&self) -> Vec<[u32; 3]> {
        let units = self.input.len();
        let mut counts = vec![[0; 3]; if units <= 16 { 6 } else { return vec![] }];
        let masks = Vec::from_iter((1..1u32 << units).filter(|mask| mask.count_ones() <= 3));
        for (first, factor) in [(0, 0.0), (3, -1.0)] {
            for (index, pattern) in self.patterns.iter().enumerate() {
                let damaged = |mask: u32| {
                    (0..units)
                        .map(move |unit| f32::from(pattern[unit]) * if mask >> unit & 1 == 1 { factor } else { 1.0 })
                };
                let sums = self.net.predict(&Vec::from_iter(masks.iter().flat_map(|&mask| damaged(mask))));
                for (mask, sums) in masks.iter().zip(sums.chunks(self.patterns.len())) {
                    let winners = self.winners(sums);
                    let result = if winners.contains(&index) { usize::from(winners.len() > 1) } else { 2 };
                    counts[first + mask.count_ones() as usize - 1][result] += 1;
                }
            }
        }
        counts
    }

    fn shelf(&self) -> Shelf<'_> {
        Shelf {
            size: self.size(),
            names: &self.names,
            patterns: &self.patterns,
            chosen: self.settings.memory.min(self.patterns.len()) - 1,
            shown: &self.input,
            own_cue: if self.source.is_some() { Map::new() } else { map! { "cue" => self.input.as_slice() } },
        }
    }

    fn unit_names(&self) -> [Vec<String>; 2] {
        [rows::symbols('x', self.input.len()), self.names.clone()]
    }
}

/// A table's rows as patterns, named by its target column.
fn from_table(table: &Value) -> Result<Map> {
    let rows = Rows::given(&rows::imported(table)?.0, [1, 128], [1, 1])?.unwrap_or_default();
    rows.expect_inputs(&[-1.0, 0.0, 1.0], "1 for on, and 0 or -1 for off")?;
    let pattern =
        |row: &Rc<[f64]>| Vec::from_iter(row.iter().map(|&input| if input > 0.0 { 1.0 } else { -1.0 })).into();
    let names =
        Value::from_iter(rows.targets.iter().map(|&target| crate::spelled(&rows.shown(0, target)).as_str().into()));
    let patterns = Value::from_iter(rows.inputs.iter().map(pattern));
    Ok(map! { "patterns" => patterns, "names" => names, "width" => rows.columns(), "height" => 1u32, "memory" => 1u32 })
}

impl Model for Recogniser {
    timeless!();

    fn outcome(&self) -> Outcome {
        Outcome::Settled
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        if let Some(effect) = self.shelf().act(action, &format!("P{}", self.patterns.len() + 1))? {
            return Ok(effect);
        }
        let mut input = self.input.clone();
        Ok(match action.name.as_str() {
            name @ ("flip" | "kill" | "paint") => {
                let point = action.ends()?[0];
                let (row, unit) = if name == "paint" {
                    (None, Lattice::Square(self.size()).cell_at(point))
                } else {
                    display::cell_at(self, point)
                };
                let intact = self.source.map_or(1, |source| self.patterns[source][unit]);
                match (row, name, input[unit]) {
                    (Some(row), "flip", _) => {
                        let mut patterns = self.patterns.clone();
                        patterns[row][unit] *= -1;
                        return Ok(Shelf { patterns: &patterns, ..self.shelf() }.restart());
                    }
                    (.., 0) => input[unit] = intact,
                    (_, "kill", _) => input[unit] = 0,
                    _ => input[unit] *= -1,
                }
                Effect::Restart(map! { "cue" => input.as_slice() })
            }
            "table" => Effect::Restart(from_table(&action.value)?),
            _ => return Err(action.unknown(&["flip", "kill", "paint", "store", "choose", "rename", "remove"])),
        })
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
        let (winners, top) = (self.winners(&sums), number(sums[largest(&sums)].into()));
        let names = listed(&Vec::from_iter(winners.iter().take(5).map(|&winner| self.names[winner].clone())));
        let verdict = match (&winners[..], self.source) {
            ([], _) => {
                Verdict::new("silent", format!("No answer: the largest sum, {top}, does not exceed the threshold."))
            }
            ([_, _, ..], _) if winners.len() <= 5 => Verdict::new("tie", format!("A tie: {names} answer at once.")),
            ([_, _, ..], _) => Verdict::new(
                "tie",
                format!("A tie: {} answer at once, among them {names}.", counted(winners.len(), "output")),
            ),
            (&[winner], Some(source)) if winner != source => Verdict::new(
                "mistaken",
                format!("Mistaken: the damaged {} now fits {names} best, with a sum of {top}.", self.names[source]),
            ),
            _ => Verdict::new(
                "recognised",
                format!("Recognised: {names}, with a sum of {top} out of {}.", self.input.len()),
            ),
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
        let inputs = Vec::from_iter(rows::flat(rows, self.input.len())?.into_iter().map(|input| input as f32));
        Ok(self.net.predict(&inputs).into_iter().map(f64::from).collect())
    }
}
