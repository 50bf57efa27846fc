//! Red Riding Hood's reactions, from a net without a hidden layer and from one with it.

mod display;
mod stage;
mod verdict;
mod wiring;

use super::common::*;
use stage::Layout;

choices!(enum Wiring { Book: "book" "Set by hand", Learned: "learned" "Learned" });

settings! {
    /// Whose features are seen, counted from 1: the wolf, the grandmother, the woodcutter. If there are fewer, the last.
    character: usize = Setting::whole("Character", 1, 1..=10).live();
    /// Whether the three-layer net has a unit wired for each character, or learns the task from random weights.
    wiring: Wiring = Setting::choice("Three-layer weights", Wiring::CHOICES).primary();
    /// The number of hidden units in the net that learns. Weights that are set by hand ignore it.
    units: usize = Setting::whole("Units to learn", 3, 1..=10).primary();
    /// How far each update moves the weights of the net that learns. Weights that are set by hand ignore it.
    rate: f64 = Setting::real("Learning rate", 0.05, 0.0..=10.0).logarithmic().live().primary();
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "riding-hood",
    title: "Red Riding Hood",
    prose: prose!("riding_hood"),
    step: "epoch",
    settings: Settings::ALL,
    data: &[
        Datum::new("inputs", Shape::Free, "For each of up to 10 characters, a row of up to 10 features, 0 or 1.")
            .private(rows::TABLE),
        Datum::new("targets", Shape::Free, "For each character a row of up to 10 actions, 0 or 1, or a text label.")
            .private(rows::TABLE),
        rows::NAMES.reset_by(&["inputs"]),
        rows::OTHERS,
        Datum::new("seen", Shape::Free, "The features in view: a list of 0 and 1, or text such as `110100`.")
            .reset_by(&["character", "inputs"])
            .live(),
    ],
    readings: &[
        ("state", "The three-layer net's weights: for each layer its matrix, a row per unit, then its biases."),
        ("sums", "The two-layer net's weighted sums for the features in view, before the threshold."),
        ("actions", "The actions for those features, 0 or 1: the two-layer net's, then the three-layer net's."),
        ("disagreements", "The inputs on which the nets differ, as binary numbers with the first feature highest."),
        lesson::LOSS,
        csv::WEIGHTS,
        csv::PREDICTIONS,
    ],
    presets: &[
        Preset { id: "wolf", title: "Wolf", settings: "" },
        Preset { id: "grandmother", title: "Grandmother", settings: "character=2" },
        Preset { id: "woodcutter", title: "Woodcutter", settings: "character=3" },
        Preset { id: "learn", title: "Learn the task", settings: "wiring=learned" },
    ],
    cover: ("wolf", 0),
    warm_up: 0,
    start,
};

/// Of characters, of features and of actions.
const MAX_UNITS: usize = 10;
/// Each character's name, features and actions.
const CAST: [(&str, &str, &str); 3] =
    [("wolf", "111000", "1110000"), ("grandmother", "010110", "0001110"), ("woodcutter", "100101", "0000111")];
const FEATURES: [&str; 6] = ["big ears", "big eyes", "big teeth", "kind", "wrinkled", "handsome"];
const ACTIONS: [&str; 7] = ["run", "scream", "seek help", "kiss", "approach", "offer food", "flirt"];

#[derive(Clone)]
struct Encounter {
    learns: bool,
    characters: Vec<String>,
    /// The one that the setting `character` names.
    chosen: usize,
    two_layers: Net,
    seen: Vec<f32>,
}

fn digits(text: &str) -> Vec<f64> {
    text.chars().map(|digit| digit.to_digit(10).map_or(-1.0, f64::from)).collect()
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let learns = settings.wiring == Wiring::Learned;
    let given = Rows::given(&setup.data, [1, MAX_UNITS], [1, MAX_UNITS])?;
    let is_given = given.is_some();
    let data = prepared(given.unwrap_or_else(cast), if learns { Head::Logistic } else { Head::Step })?;
    let characters = if is_given { row_names(&data.rows) } else { texts(&CAST.map(|(name, ..)| name)) };
    let encounter = Encounter { learns, characters, chosen: 0, two_layers: wiring::two_layers(&data), seen: vec![] };
    let net = if learns {
        data.net(&[settings.units], Activation::Logistic, setup.seed)
    } else {
        wiring::three_layers(&data)
    };
    course(setup, Learner::new(data, net, training(0.0), setup.seed), Box::new(encounter))
}

fn cast() -> Rows {
    let mut rows = Rows::new(FEATURES.len(), ACTIONS.len());
    rows.names = [texts(&FEATURES), texts(&ACTIONS)].concat();
    for (_, features, actions) in CAST {
        rows.push(&digits(features), &digits(actions));
    }
    rows
}

fn prepared(rows: Rows, head: Head) -> Result<Data> {
    Value::from(rows.count()).whole("The number of rows, one for each character,", 1..=MAX_UNITS as u32)?;
    rows.expect_inputs(&[0.0, 1.0], "0 or 1")?;
    let mut data = Data::new(rows, Plan { binary: true, head: Some(head), ..Plan::whole(true) })?;
    Value::from(data.sizes()[1]).whole("The number of actions", 1..=MAX_UNITS as u32)?;
    // Even a feature that all characters share reaches the nets as it is.
    data.scales.fill([0.0, 1.0]);
    Ok(data.prepared())
}

/// From the first unused column that has a different text in every row, or else "row 1", "row 2", …
fn row_names(rows: &Rows) -> Vec<String> {
    for column in rows.others.add_to(DataTable::default(), &rows.all()).columns {
        if let ColumnValues::Texts(names) = column.values
            && names.iter().enumerate().all(|(row, name)| !name.is_empty() && !names[..row].contains(name))
        {
            return names;
        }
    }
    numbered("row ", rows.count())
}

/// All characters fit in one batch.
fn training(rate: f64) -> Training {
    Training::new(Optimizer::Adam, rate, MAX_UNITS)
}

/// The features of the input with this number.
fn features(input: usize, count: usize) -> impl Iterator<Item = f32> {
    (0..count).rev().map(move |bit| (input >> bit & 1) as f32)
}

/// 1 for each action that a net takes, `[inputs][actions]`.
fn actions(net: &Net, inputs: &[f32]) -> Vec<u8> {
    outputs_for(net, inputs).into_iter().map(|output| u8::from(output > 0.5)).collect()
}

fn read_seen(seen: &Value, count: usize) -> Result<Vec<f32>> {
    let list = seen.text("").map_or(seen.clone(), |text| digits(text).into());
    match list.cells("seen", [count, 1], &[0, 1]) {
        Ok(features) => Ok(features.into_iter().map(f32::from).collect()),
        Err(_) => Err(Error::invalid("seen", seen, &format!("{} of 0 or 1", counted(count, "digit")))),
    }
}

impl Encounter {
    /// The two-layer net, then the three-layer net.
    fn nets<'a>(&'a self, learner: &'a Learner) -> [&'a Net; 2] {
        [&self.two_layers, &learner.net]
    }

    /// For every possible input, the number of actions on which the nets differ.
    fn differences(&self, learner: &Learner) -> Vec<usize> {
        let [count, outputs] = learner.data.sizes();
        let inputs = Vec::from_iter((0..1 << count).flat_map(|input| features(input, count)));
        let [two, three] = self.nets(learner).map(|net| actions(net, &inputs));
        let differing = |(two, three): (&[u8], &[u8])| two.iter().zip(three).filter(|(a, b)| a != b).count();
        two.chunks(outputs).zip(three.chunks(outputs)).map(differing).collect()
    }
}

impl Lesson for Encounter {
    fn tune(&mut self, learner: &mut Learner, setup: &Setup) -> Result<()> {
        let settings = Settings::read(setup);
        self.chosen = settings.character.min(self.characters.len()) - 1;
        self.seen = match setup.data.get("seen") {
            Some(seen) => read_seen(seen, learner.data.sizes()[0])?,
            None => learner.data.inputs_of(self.chosen).to_vec(),
        };
        learner.retune(training(if self.learns { settings.rate } else { 0.0 }));
        Ok(())
    }

    fn is_settled(&self, learner: &Learner) -> bool {
        !self.learns || learner.is_solved()
    }

    fn act(&mut self, learner: &mut Learner, action: &Action) -> Result<Effect> {
        match action.name.as_str() {
            "toggle" => {
                let feature = Layout::new(learner).feature_at(action.ends()?[0]);
                self.seen[feature] = 1.0 - self.seen[feature];
            }
            "pick" => {
                let input = display::input_at(self.seen.len(), action.ends()?[1]);
                self.seen = features(input, self.seen.len()).collect();
            }
            _ => return Err(action.unknown(&["toggle", "pick", "weight"])),
        }
        // Back at the chosen character there is nothing to keep.
        let is_chosen = self.seen == learner.data.inputs_of(self.chosen);
        Ok(Effect::Keep(map! { "seen" => if is_chosen { Value::Null } else { Value::singles(&self.seen) } }))
    }

    fn read(&self, learner: &Learner, name: &str) -> Option<Reading> {
        match name {
            "sums" => {
                let matrix = &self.two_layers.weights()[self.two_layers.layers()[0].matrix.clone()];
                let sums = matrix.chunks(self.seen.len()).map(|weights| wiring::weighted_sum(weights, &self.seen));
                Some(Reading::Singles(sums.collect()))
            }
            "actions" => Some(Reading::Bytes(self.nets(learner).map(|net| actions(net, &self.seen)).concat())),
            "disagreements" => {
                let differing = (0..).zip(self.differences(learner)).filter(|&(_, actions)| actions > 0);
                Some(Reading::Indices(differing.map(|(input, _)| input).collect()))
            }
            _ => None,
        }
    }

    fn verdict(&self, learner: &Learner, outcome: Outcome) -> Verdict {
        verdict::verdict(self, learner, outcome)
    }

    fn display(&self, learner: &Learner, context: &Context) -> Display {
        display::display(self, learner, context)
    }
}
