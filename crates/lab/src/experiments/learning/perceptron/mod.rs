//! One threshold unit, which moves its line after each mistake.

mod display;

use super::common::*;
use display::{flat, is_truth_table, net, sums, truth_table};
use neuroid_core::perceptron::inseparable;
use std::cell::OnceCell;

choices!(enum Dataset {
    Clouds: "clouds" "Two clouds",
    Crossed: "crossed" "Four crossed clouds",
    And: "and" "AND",
    Or: "or" "OR",
    Xor: "xor" "XOR",
    Majority: "majority" "Majority of three",
    Parity: "parity" "Parity of three",
});
choices!(enum Start { Random: "random" "Random", Zero: "zero" "Zero", Book: "book" "The book's" });

settings! {
    /// The built-in points or truth table.
    dataset: Dataset = Setting::choice("Data", Dataset::CHOICES).primary();
    /// How much of a wrongly answered input is added to the weights, or taken from them.
    rate: f64 = Setting::real("Learning rate", 0.1, 0.0..=10.0).logarithmic().live().primary();
    /// Adds a fixed threshold unit that fires when all inputs are on, as one more input to the output.
    helper: bool = Setting::flag("Hidden AND unit", false).primary();
    /// The weights to begin with. The book's compute AND, or with the hidden unit and two inputs XOR.
    start: Start = Setting::choice("Starting weights", Start::CHOICES).primary();
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "perceptron",
    title: "Perceptron",
    prose: prose!("perceptron"),
    step: "correction",
    settings: Settings::ALL,
    data: &[
        rows::INPUTS.instead_of(rows::TABLE, &["dataset"]),
        Datum::new("targets", Shape::Free, "For each row of `inputs`, one of two labels.")
            .private(rows::TABLE)
            .instead_of(rows::TABLE, &["dataset"]),
        rows::NAMES.instead_of(rows::TABLE, &["dataset"]).reset_by(&["inputs"]),
        rows::OTHERS.instead_of(rows::TABLE, &["dataset"]),
    ],
    readings: &[
        ("state", "The weight of each input, then of the hidden unit if there is one, then the bias."),
        ("mistakes", "How many points are answered wrongly."),
        ("separable", "1 if some weights answer every point correctly, else 0."),
        lesson::LABELS,
        csv::WEIGHTS,
        csv::PREDICTIONS,
    ],
    presets: &[
        Preset { id: "clouds", title: "Two clouds", settings: "" },
        Preset { id: "and", title: "AND", settings: "dataset=and" },
        Preset { id: "xor", title: "XOR", settings: "dataset=xor" },
        Preset { id: "hidden", title: "XOR with a hidden unit", settings: "dataset=xor&helper=true" },
    ],
    cover: ("clouds", 200),
    warm_up: 0,
    start,
};

const COLUMNS: [usize; 2] = [1, 64];
/// Each correction looks at every point, and so does the test for separability.
const MAX_POINTS: usize = 3000;

#[derive(Clone, Default)]
struct Rule {
    /// Rows that no plane separates, if there are any.
    conflict: OnceCell<Option<Vec<usize>>>,
}

fn built_in(dataset: Dataset, seed: u32) -> Rows {
    let columns = if matches!(dataset, Dataset::Majority | Dataset::Parity) { 3 } else { 2 };
    let (mut rows, mut random) = (Rows::new(columns, 1), Random::new(seed, Stream::Data));
    let is_table = !matches!(dataset, Dataset::Clouds | Dataset::Crossed);
    for index in 0..if is_table { 1usize << columns } else { 28 } {
        let corner = Vec::from_iter((0..columns).rev().map(|bit| (index >> bit & 1) as f64));
        let on: f64 = corner.iter().sum();
        let [a, b] = [(); 2].map(|()| random.uniform(-1.0, 1.0));
        let (point, is_on) = match dataset {
            Dataset::Clouds => {
                let across = (2.0 * corner[1] - 1.0) * (0.24 + 0.18 * b);
                (vec![0.5 + 0.5 * a - 0.6 * across, 0.5 + 0.35 * a + 0.9 * across], corner[1] == 1.0)
            }
            Dataset::Crossed => (vec![corner[0] + 0.2 * a, corner[1] + 0.2 * b], on == 1.0),
            Dataset::And | Dataset::Majority => (corner, on >= 2.0),
            Dataset::Or => (corner, on >= 1.0),
            Dataset::Xor | Dataset::Parity => (corner, on % 2.0 == 1.0),
        };
        rows.push(&Vec::from_iter(point.into_iter().map(thousandths)), &[f64::from(is_on)]);
    }
    rows
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let rows = Rows::given(&setup.data, COLUMNS, [1, 1])?.unwrap_or_else(|| built_in(settings.dataset, setup.seed));
    Value::from(rows.count()).whole("The number of rows for a perceptron", 1..=MAX_POINTS as u32)?;
    let features = Features { gate: settings.helper, ..Features::default() };
    let mut data = Data::new(rows, Plan { features, binary: true, head: Some(Head::Step), ..Plan::whole(true) })?;
    if data.labels[0].len() > 2 {
        return Err(Error::invalid("The number of classes", &data.labels[0].len(), "2 for a single threshold unit"));
    }
    // Inputs are off at 0 and on at 1. Columns that lie around there are used as they are.
    for column in 0..data.rows.names.len() {
        let [centre, half] = data.scales[column];
        let fits = (0..data.rows.count()).all(|row| (data.rows.cell(row, column) - 0.5).abs() <= 0.8);
        data.scales[column] = if fits && half >= 0.25 { [0.0, 1.0] } else { [centre - half, 2.0 * half] };
        data.views[column] = [data.to_user(0.5, column), 0.8 * data.scales[column][1]];
    }
    let (data, mut random) = (data.prepared(), Random::new(setup.seed, Stream::Weights));
    let (mut net, count) = (data.net(&[], Activation::Step, setup.seed), data.rows.columns());
    for (item, weight) in net.weights_mut().iter_mut().enumerate() {
        *weight = match (settings.start, item.checked_sub(count), settings.helper) {
            // The odd bias keeps a truth table's sums clear of zero, where rounding would decide.
            (Start::Random, ..) => {
                (random.uniform(-5.0, 5.0).round() / 10.0 + 0.05 * f64::from(item == data.sizes()[0])) as f32
            }
            (Start::Zero, ..) => 0.0,
            (Start::Book, None, _) => 1.0,
            (Start::Book, Some(_), false) => 0.5 - count as f32,
            (Start::Book, Some(place), true) => [-2.0, -0.5][place],
        };
    }
    let learner = Learner::new(data, net, Training::new(Optimizer::Sgd, settings.rate, 1), setup.seed);
    course(setup, learner, Box::new(Rule::default()))
}

/// The places in the epoch's order of the points that are answered wrongly. The first is corrected next.
fn mistakes(learner: &Learner) -> Vec<usize> {
    let outputs = learner.outputs(&learner.order);
    let is_wrong = |&place: &usize| outputs[place] != learner.data.net_targets[learner.order[place] as usize];
    (0..outputs.len()).filter(is_wrong).collect()
}

impl Rule {
    fn conflict(&self, data: &Data) -> Option<&[usize]> {
        self.conflict.get_or_init(|| inseparable(data.input_matrix(), &data.net_targets).expect(SHAPES_FIT)).as_deref()
    }
}

impl Lesson for Rule {
    fn tune(&mut self, learner: &mut Learner, setup: &Setup) -> Result<()> {
        learner.retune(Training::new(Optimizer::Sgd, Settings::read(setup).rate, 1));
        Ok(())
    }

    fn speed(&self, learner: &Learner) -> f64 {
        if learner.order.len() > 50 { 50.0 } else { 5.0 }
    }

    fn advance(&self, learner: &mut Learner, ticks: u32) -> u32 {
        learner.advance(ticks, &|learner, _| mistakes(learner).first().map_or(0..0, |&place| place..place + 1))
    }

    fn is_settled(&self, learner: &Learner) -> bool {
        mistakes(learner).is_empty()
    }

    fn act(&mut self, learner: &mut Learner, action: &Action) -> Result<Effect> {
        self.conflict.take();
        if action.name != "target" || !is_truth_table(&learner.data) {
            return plane::edit(learner, action);
        }
        let mut data = Data::clone(&learner.data);
        let row = action.item(data.rows.count())?;
        data.rows.targets[row] = f64::from(bool::read(&action.value));
        learner.teach(Rc::new(data.prepared()));
        Ok(Effect::Keep(learner.data.rows.to_setup()))
    }

    fn read(&self, learner: &Learner, name: &str) -> Option<Reading> {
        match name {
            "mistakes" => Some(Reading::Number(mistakes(learner).len() as f64)),
            "separable" => Some(Reading::Number(self.conflict(&learner.data).is_none().into())),
            _ => None,
        }
    }

    /// The learner's share of wrong points would not give their number once points have been added or deleted.
    fn measure(&self, learner: &Learner) -> Vec<f64> {
        [learner.measure(), vec![mistakes(learner).len() as f64]].concat()
    }

    fn verdict(&self, learner: &Learner, _: Outcome) -> Verdict {
        let wrong = mistakes(learner).len();
        let points = counted(learner.order.len(), "point");
        let has_helper = learner.data.plan.features.gate;
        if wrong == 0 {
            let helper = if has_helper { ", with the hidden unit" } else { "" };
            return Verdict::new("separated", format!("Separated{helper}: no mistake on {points}, so the rule rests."))
                .rest(Rest::End);
        }
        let score = format!("Wrong on {wrong} of {points}.");
        if self.conflict(&learner.data).is_none() {
            let verdict = Verdict::new("learning", score);
            if learner.training.rate == 0.0 {
                return verdict.because(RATE_IS_ZERO);
            }
            return verdict.because("The ringed one corrects the weights next.");
        }
        let helper = if has_helper { ", even with the hidden unit" } else { "" };
        let verdict =
            Verdict::new("not linearly separable", format!("{score} The points are not linearly separable{helper}."));
        let verdict = if learner.data.rows.columns() == 2 && !has_helper {
            verdict.because("No line parts the joined ones, so the rule never rests.")
        } else {
            verdict.because("No weights answer every point, so the rule never rests.")
        };
        if has_helper { verdict } else { verdict.remedy("Add a hidden unit", Edit::Set(map! { "helper" => true })) }
    }

    fn display(&self, learner: &Learner, context: &Context) -> Display {
        let data = &learner.data;
        let is_flat = data.rows.columns() == 2;
        let next = mistakes(learner).first().map(|&place| learner.order[place] as usize);
        let pointed = context.focus("data").filter(|_| is_flat);
        let inputs = pointed.map_or(data.rows.inputs[next.unwrap_or(0)].to_vec(), Vec::from);
        let stage = if is_flat { flat(learner, next, self.conflict(data)) } else { sums(learner, next) };
        let (net, inspection) = net(data, Probe::of(learner, &inputs, context), &views::at(&inputs), context);

        let mut panels = vec![stage.data(context, || display::answers(learner))];
        if is_truth_table(data) {
            panels.push(truth_table(learner).data(context, || display::answers(learner)));
        }
        panels.extend([net, display::mistakes_plot(learner, context)]);
        let files = vec![File::table("Choose the inputs, and one column with two classes.", COLUMNS, [1, 1], false)];
        Display { files, ..Display::new(panels, inspection) }
    }
}
