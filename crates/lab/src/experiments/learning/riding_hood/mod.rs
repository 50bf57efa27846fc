//! Red Riding Hood's reactions, from a net without a hidden layer and from one with it.

mod display;

use super::common::*;

choices!(enum Wiring { Book: "book" "Set by hand", Learned: "learned" "Learned" });

settings! {
    /// Whose features are seen, counted from 1: the wolf, the grandmother, the woodcutter.
    character: usize = Setting::whole("Character", 1, 1..=10).live();
    /// Whether the three-layer net has a unit wired for each character, or learns the task from random weights.
    wiring: Wiring = Setting::choice("Three-layer weights", Wiring::CHOICES).primary();
    /// The number of hidden units in the net that learns.
    units: usize = Setting::whole("Units to learn", 3, 1..=10).primary();
    /// How far each update moves the weights of the net that learns.
    rate: f64 = Setting::real("Learning rate", 0.05, 0.0..=10.0).logarithmic().live().primary();
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "riding-hood",
    title: "Red Riding Hood",
    prose: prose!("riding_hood"),
    step: "epoch",
    settings: Settings::ALL,
    data: &[
        Datum::new("inputs", Shape::Free, "For each of up to 10 characters, a row of up to 10 features, 0 or 1."),
        Datum::new("targets", Shape::Free, "For each character a row of up to 10 actions, 0 or 1, or a text label."),
        rows::NAMES.reset_by(&["inputs"]),
        rows::OTHERS,
        Datum::new("seen", Shape::Free, "The features in view: a list of 0 and 1, or text such as `110100`.")
            .instead_of("your data", &["character"])
            .reset_by(&["inputs"])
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

const MOST: usize = 10;
const CAST: [(&str, &str, &str); 3] =
    [("wolf", "111000", "1110000"), ("grandmother", "010110", "0001110"), ("woodcutter", "100101", "0000111")];
const NAMES: &str =
    "big ears,big eyes,big teeth,kind,wrinkled,handsome,run,scream,seek help,kiss,approach,offer food,flirt";

#[derive(Clone)]
struct Encounter {
    learns: bool,
    characters: Vec<String>,
    two_layers: Net,
    seen: Vec<f32>,
}

fn digits(text: &str) -> Vec<f64> {
    text.chars().map(|digit| digit.to_digit(10).map_or(-1.0, f64::from)).collect()
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let given = Rows::given(&setup.data, [1, MOST], [1, MOST])?;
    let characters =
        given.as_ref().map_or(texts(&CAST.map(|it| it.0)), |rows| numbered("row ", rows.count().min(MOST)));
    let rows = given.unwrap_or_else(|| {
        let mut rows = Rows { names: NAMES.split(',').map(String::from).collect(), ..Rows::new(6, 7) };
        CAST.iter().for_each(|(_, features, actions)| rows.push(&digits(features), &digits(actions)));
        rows
    });
    Value::from(rows.count()).whole("The number of rows, one for each character,", 1..=MOST as u32)?;
    rows.expect_inputs(&[0.0, 1.0], "0 or 1")?;
    let learns = settings.wiring == Wiring::Learned;
    let mut data = Data::new(
        rows,
        Plan { binary: true, head: Some(if learns { Head::Logistic } else { Head::Step }), ..Plan::whole(true) },
    )?;
    Value::from(data.sizes()[1]).whole("The number of actions", 1..=MOST as u32)?;
    data.scales.fill([0.0, 1.0]);
    let data = data.prepared();
    let [two_layers, three_layers] = wired(&data);
    let net = if learns { data.net(&[settings.units], Activation::Logistic, setup.seed) } else { three_layers };
    let learner = Learner::new(data, net, Training::new(Optimizer::Adam, 0.0, MOST), setup.seed);
    course(setup, learner, Box::new(Encounter { learns, characters, two_layers, seen: vec![] }))
}

/// Without a hidden layer, an action listens to every feature of the characters that call for it. With one, a unit
/// waits for all the features of its character, and switches on that character's actions.
fn wired(data: &Data) -> [Net; 2] {
    let ([features, actions], characters) = (data.sizes(), data.rows.count());
    let calls_for = |character: usize, action: usize| data.net_targets[character * actions + action];
    let bias = |character: usize| 0.5 - data.inputs_of(character).iter().sum::<f32>();
    let callers = |action: usize| (0..characters).filter(move |&character| calls_for(character, action) == 1.0);
    let heard =
        |at: usize| callers(at / features).fold(0.0, |any: f32, caller| any.max(data.inputs_of(caller)[at % features]));
    let direct = (0..actions * features)
        .map(heard)
        .chain((0..actions).map(|action| callers(action).map(bias).reduce(f32::max).unwrap_or(-0.5)));
    let hidden = data.net_inputs.iter().copied().chain((0..characters).map(bias));
    let outputs = (0..actions * characters)
        .map(|at| calls_for(at % characters, at / characters))
        .chain((0..actions).map(|_| -0.5));
    [
        Net::wired(&[features, actions], Activation::Step, Head::Step, &Vec::from_iter(direct)),
        Net::wired(
            &[features, characters, actions],
            Activation::Step,
            Head::Step,
            &Vec::from_iter(hidden.chain(outputs)),
        ),
    ]
}

/// The features of the input with this number.
fn features(input: usize, count: usize) -> impl Iterator<Item = f32> {
    (0..count).rev().map(move |bit| (input >> bit & 1) as f32)
}

impl Encounter {
    /// Those of the two-layer and of the three-layer net, `[inputs][actions]`.
    fn actions(&self, learner: &Learner, inputs: &[f32]) -> [Vec<u8>; 2] {
        [&self.two_layers, &learner.net]
            .map(|net| net.predict(inputs).into_iter().map(|output| u8::from(output > 0.5)).collect())
    }

    /// For every possible input, the number of actions on which the nets differ.
    fn differences(&self, learner: &Learner) -> Vec<usize> {
        let [count, actions] = learner.data.sizes();
        let [two, three] =
            self.actions(learner, &Vec::from_iter((0..1 << count).flat_map(|input| features(input, count))));
        two.chunks(actions)
            .zip(three.chunks(actions))
            .map(|(a, b)| a.iter().zip(b).filter(|(a, b)| a != b).count())
            .collect()
    }
}

impl Lesson for Encounter {
    fn tune(&mut self, learner: &mut Learner, setup: &Setup) -> Result<()> {
        let (settings, data) = (Settings::read(setup), &learner.data);
        self.seen = match setup.data.get("seen") {
            Some(seen) => {
                let listed = seen.text("").map_or(seen.clone(), |text| digits(text).into());
                let allowed =
                    |_| Error::invalid("seen", seen, &format!("{} of 0 or 1", counted(data.sizes()[0], "digit")));
                listed
                    .cells("seen", [data.sizes()[0], 1], &[0, 1])
                    .map_err(allowed)?
                    .into_iter()
                    .map(f32::from)
                    .collect()
            }
            None => data.inputs_of(settings.character.min(data.rows.count()) - 1).to_vec(),
        };
        learner.retune(Training::new(Optimizer::Adam, if self.learns { settings.rate } else { 0.0 }, MOST));
        Ok(())
    }

    fn is_settled(&self, learner: &Learner) -> bool {
        !self.learns || learner.is_solved()
    }

    fn act(&mut self, learner: &mut Learner, action: &Action) -> Result<Effect> {
        match action.name.as_str() {
            "toggle" => {
                let feature = display::feature_at(self, learner, action.ends()?[0]);
                self.seen[feature] = 1.0 - self.seen[feature];
            }
            "pick" => {
                self.seen = features(display::input_at(self.seen.len(), action.ends()?[1]), self.seen.len()).collect()
            }
            _ => return Err(action.unknown(&["toggle", "pick", "weight"])),
        }
        Ok(Effect::Keep(map! { "seen" => Value::singles(&self.seen) }))
    }

    fn read(&self, learner: &Learner, name: &str) -> Option<Reading> {
        let sum = |weights: &[f32]| weights.iter().zip(&self.seen).map(|(weight, seen)| weight * seen).sum();
        match name {
            "sums" => {
                let matrix = &self.two_layers.weights()[self.two_layers.layers()[0].matrix.clone()];
                Some(Reading::Singles(matrix.chunks(self.seen.len()).map(sum).collect()))
            }
            "actions" => Some(Reading::Bytes(self.actions(learner, &self.seen).concat())),
            "disagreements" => {
                let inputs = (0..).zip(self.differences(learner)).filter(|input| input.1 > 0);
                Some(Reading::Indices(inputs.map(|input| input.0).collect()))
            }
            _ => None,
        }
    }

    fn verdict(&self, learner: &Learner, outcome: Outcome) -> Verdict {
        if outcome == Outcome::Running {
            let (right, all) =
                ((learner.marks().scores[0] * self.characters.len() as f64).round(), self.characters.len());
            let doubt = if right == all as f64 { ", but is not sure yet" } else { "" };
            let state = if learner.is_stuck() { "Stuck on a plateau" } else { "Learning" };
            return Verdict::new(
                "learning",
                format!("{state}: the three-layer net treats {right} of {all} characters correctly{doubt}."),
            );
        }
        let [_, names] = learner.data.names();
        let [two, three] = self.actions(learner, &self.seen).map(|actions| {
            let taken = Vec::from_iter(names.iter().zip(actions).filter(|it| it.1 == 1).map(|it| it.0.as_str()));
            if taken.is_empty() { "nothing".into() } else { taken.join(", ") }
        });
        let known = (0..self.characters.len()).find(|&row| learner.data.inputs_of(row) == self.seen);
        let (learned, who) =
            (if self.learns { "Learned. " } else { "" }, known.map_or("a stranger", |row| &self.characters[row]));
        let hint = if known.is_some() && !self.learns { " Toggle a feature to meet a stranger." } else { "" };
        let verdict = match two == three {
            true => Verdict::new("agree", format!("{learned}Seen: {who}. Both nets answer: {two}.{hint}")),
            false => Verdict::new(
                "disagree",
                format!("{learned}Seen: {who}. The nets disagree. Two layers: {two}. Three: {three}."),
            ),
        };
        verdict.rest(if self.learns { Rest::Pause } else { Rest::End })
    }

    fn display(&self, learner: &Learner, context: &Context) -> Display {
        display::display(self, learner, context)
    }
}
