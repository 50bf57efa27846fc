//! A layered net that learns from points while the user watches and interferes.

mod arithmetic;
mod datasets;
mod display;
mod walk;

use super::common::*;
use datasets::Dataset;

choices!(Activation { Tanh: "tanh" "Tanh", Logistic: "logistic" "Logistic", Rectifier: "rectifier" "Rectifier", Linear: "linear" "Linear" });
choices!(Optimizer { Adam: "adam" "Adam", Sgd: "sgd" "Plain descent (SGD)", Momentum: "momentum" "With momentum" });
choices!(Penalty { None: "none" "None", L1: "l1" "L1: on size", L2: "l2" "L2: on the square" });
choices!(enum Task { Classify: "classify" "Classify", Regress: "regress" "Fit a quantity" });

settings! {
    /// The number of units in each hidden layer.
    layers: Vec<usize> = Setting::sizes("Hidden layers", &[8, 8], 256, 8).primary();
    /// The function of the hidden units.
    activation: Activation = Setting::choice("Activation", Activation::CHOICES).primary();
    /// How far each update moves the weights.
    rate: f64 = Setting::real("Learning rate", 0.003, 0.0..=100.0).logarithmic().live().primary();
    /// How gradients are turned into updates.
    optimizer: Optimizer = Setting::choice("Optimizer", Optimizer::CHOICES).live().primary();
    /// Examples per update.
    batch: usize = Setting::whole("Batch size", 10, 1..=100_000).live();
    /// The share of its last update that each weight repeats, for the optimizer with momentum.
    momentum: f64 = Setting::real("Momentum", 0.9, 0.0..=0.999).live();
    /// A cost for large weights. L1 drives needless ones to zero, and L2 shrinks them all.
    penalty: Penalty = Setting::choice("Weight penalty", Penalty::CHOICES).live();
    /// How much the penalty counts beside the loss.
    strength: f64 = Setting::real("Penalty strength", 0.003, 0.0..=10.0).logarithmic().live();
    /// The share of points kept out of training, to validate it. With fewer than ten points, none is.
    holdout: f64 = Setting::real("Kept for validation", 0.25, 0.0..=0.9).unit("%");
    /// The built-in points.
    dataset: Dataset = Setting::choice("Data", Dataset::CHOICES);
    /// How many built-in points there are.
    points: usize = Setting::whole("Points", 240, 4..=10_000);
    /// How far the built-in points are scattered.
    noise: f64 = Setting::share("Noise", 0.0);
    /// Whether the targets are labels or quantities.
    task: Task = Setting::choice("Task", Task::CHOICES);
    /// Gives the net the inputs themselves. If it would get nothing else, it always does.
    plain: bool = Setting::flag("Feature x", true);
    /// Gives it the square of each scaled input.
    squares: bool = Setting::flag("Feature x²", false);
    /// Gives it the product of each pair of scaled inputs.
    products: bool = Setting::flag("Feature x₁·x₂", false);
    /// Gives it the sine of five times each scaled input.
    sines: bool = Setting::flag("Feature sin 5x", false);
    /// Draws the points that are kept for validation, hollow.
    tests: bool = Setting::flag("Show validation points", true).live();
    /// Colours each place by the net's decision alone, however unsure it is.
    hard: bool = Setting::flag("Hard decisions", false).live();
    /// Walks each example forward and its error backward, a layer at a time. The batch size is then 1.
    slow: bool = Setting::flag("Slow motion", false);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "backprop",
    title: "Backpropagation",
    prose: prose!("backprop"),
    step: "epoch",
    settings: Settings::ALL,
    data: &[
        rows::INPUTS.instead_of(rows::TABLE, BUILT_IN),
        rows::TARGETS.instead_of(rows::TABLE, BUILT_IN),
        rows::NAMES.instead_of(rows::TABLE, BUILT_IN).reset_by(&["inputs"]),
        rows::OTHERS.instead_of(rows::TABLE, BUILT_IN),
    ],
    readings: &[lesson::STATE, lesson::LOSS, lesson::VALIDATION, lesson::LABELS, csv::WEIGHTS, csv::PREDICTIONS],
    presets: &[
        Preset { id: "circle", title: "Circle", settings: "" },
        Preset { id: "xor", title: "XOR", settings: "dataset=xor&layers=6&rate=0.01" },
        Preset {
            id: "spirals",
            title: "Two spirals",
            settings: "dataset=spirals&points=300&noise=0.02&rate=0.02&batch=300",
        },
        Preset {
            id: "curve",
            title: "Curve fitting",
            settings: "dataset=curve&task=regress&points=80&noise=0.1&rate=0.01",
        },
        Preset { id: "classes", title: "Three classes", settings: "dataset=pinwheel&points=300&noise=0.04&rate=0.005" },
        Preset {
            id: "features",
            title: "Features",
            settings: "layers=none&squares=true&products=true&sines=true&rate=0.03",
        },
        Preset {
            id: "encoder",
            title: "8-3-8 encoder",
            settings: "dataset=encoder&layers=3&activation=logistic&rate=0.15&batch=2",
        },
        Preset {
            id: "slow",
            title: "Slow motion",
            settings: "dataset=blobs&points=8&layers=2&optimizer=sgd&rate=0.3&slow=true",
        },
        Preset {
            id: "seeds",
            title: "XOR over 100 seeds",
            settings: "dataset=xor&points=40&holdout=0&layers=3&rate=0.05&sweep=settled,layers:1/2/3/4/6/8,seeds:100,within:300",
        },
    ],
    cover: ("spirals", 400),
    warm_up: 0,
    start,
};

/// The settings that only shape the built-in points.
const BUILT_IN: &[&str] = &["dataset", "points", "noise"];
const COLUMNS: [usize; 2] = [1, rows::MAX_COLUMNS];

#[derive(Clone)]
struct Backprop {
    settings: Settings,
    confusion: Confusion,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let Settings { plain, squares, products, sines, .. } = settings;
    let rows = Rows::given(&setup.data, COLUMNS, COLUMNS)?.unwrap_or_else(|| datasets::built_in(&settings, setup.seed));
    let features = Features { only: !plain, squares, products, sines, gate: false };
    let plan = Plan::new(Split::share(settings.holdout, setup.seed), settings.task == Task::Classify);
    let data = Data::new(rows, Plan { features, ..plan })?;
    let net = data.net(&settings.layers, settings.activation, setup.seed);
    let mut learner = Learner::new(data, net, settings.training(), setup.seed);
    if settings.slow {
        (learner.slices, learner.phases) = (learner.order.len() as u32, walk::phases(&learner.net));
    }
    course(setup, learner, Box::new(Backprop { settings, confusion: Confusion::default() }))
}

impl Settings {
    fn training(&self) -> Training {
        let plain = Training::new(self.optimizer, self.rate, if self.slow { 1 } else { self.batch });
        Training { momentum: self.momentum as f32, penalty: self.penalty, strength: self.strength as f32, ..plain }
    }
}

impl Lesson for Backprop {
    fn tune(&mut self, learner: &mut Learner, setup: &Setup) -> Result<()> {
        self.settings = Settings::read(setup);
        learner.retune(self.settings.training());
        Ok(())
    }

    fn speed(&self, learner: &Learner) -> f64 {
        if self.settings.slow { 1.0 / round_interval(1.5 * f64::from(learner.slices * learner.phases)) } else { 50.0 }
    }

    fn import(&self, mut table: Map, classifies: bool) -> Result<Map> {
        table.extend(map! { "task" => if classifies { "classify" } else { "regress" } });
        Ok(table)
    }

    fn act(&mut self, learner: &mut Learner, action: &Action) -> Result<Effect> {
        match plane::edit(learner, action)? {
            // Slow motion has a slice for each example, and their number is fixed for the run.
            Effect::Keep(changes) if self.settings.slow => Ok(Effect::Restart(changes)),
            effect => Ok(effect),
        }
    }

    fn refine(&self, learner: &Learner) -> bool {
        !self.settings.slow && self.confusion.refine(learner)
    }

    fn verdict(&self, learner: &Learner, outcome: Outcome) -> Verdict {
        if self.settings.slow && outcome == Outcome::Running {
            walk::Walk::new(learner).verdict()
        } else {
            learner.verdict(outcome)
        }
    }

    fn display(&self, learner: &Learner, context: &Context) -> Display {
        let help = "Choose the columns that the net gets, and those that it should predict.";
        Display { files: vec![File::table(help, COLUMNS, COLUMNS, true)], ..display::display(self, learner, context) }
    }
}
