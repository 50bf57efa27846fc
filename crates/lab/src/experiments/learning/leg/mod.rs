//! A stick insect steps with its hind foot where its middle foot stands. A small net turns the one leg's angles into
//! the other's.

mod display;

use super::common::*;
use neuroid_core::leg::{HIND, Leg, MIDDLE};

settings! {
    /// The number of hidden units.
    units: usize = Setting::whole("Hidden units", 3, 1..=24).primary();
    /// How far each update moves the weights.
    rate: f64 = Setting::real("Learning rate", 0.02, 0.0..=10.0).logarithmic().live().primary();
    /// The training points lie on a square grid with this many a side.
    grid: usize = Setting::whole("Training grid", 9, 2..=20).primary();
    /// How far the middle foot stands ahead of its leg's base.
    forward: f64 = Setting::real("Foot forward", -1.0, -14.0..=6.0).unit("mm").live();
    /// How far it stands out from the body.
    outward: f64 = Setting::real("Foot outward", 16.0, 5.0..=20.0).unit("mm").live();
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "leg",
    title: "Insect leg",
    prose: prose!("leg"),
    step: "epoch",
    settings: Settings::ALL,
    data: &[
        Datum::new("inputs", Shape::Free, "Rows of the middle leg's angles α, β and γ, in degrees.")
            .instead_of(rows::TABLE, &["grid"])
            .private(rows::TABLE),
        Datum::new("targets", Shape::Free, "The hind leg's three angles for each of those rows.")
            .instead_of(rows::TABLE, &["grid"])
            .private(rows::TABLE),
        rows::NAMES.instead_of(rows::TABLE, &["grid"]).reset_by(&["inputs"]),
        rows::OTHERS,
    ],
    readings: &[
        lesson::STATE,
        (
            "misses",
            "The distance in mm between the two feet, on a 40×40 grid over the trained area, from the outer edge.",
        ),
        ("angles", "The middle leg's angles for the present foot, then the net's answer for the hind leg, in degrees."),
        lesson::LOSS,
        lesson::VALIDATION,
        csv::WEIGHTS,
        csv::PREDICTIONS,
    ],
    presets: &[
        Preset { id: "book", title: "Three hidden units", settings: "" },
        Preset { id: "one", title: "One hidden unit", settings: "units=1" },
        Preset { id: "twelve", title: "Twelve hidden units", settings: "units=12" },
    ],
    cover: ("book", 300),
    warm_up: 400,
    start,
};

/// The area in which the feet are trained, as left, outer edge, right and inner edge, and the height of the ground.
const AREA: [f64; 4] = [-10.0, 18.0, 2.0, 9.0];
const GROUND: f64 = -8.0;
const TEST_SIDE: usize = 40;
/// A mean miss, in mm, that is far smaller than a foot.
const CLOSE_ENOUGH: f64 = 0.3;
/// A test loss this many times the training loss shows that the training points are too few.
const OVERFITTING: f64 = 10.0;

#[derive(Clone)]
struct Stepping {
    foot: [f64; 2],
    /// The middle leg's angles for each point of the test grid.
    tests: Rc<[f64]>,
    /// How many points a side the training grid has, unless the user gave the examples.
    grid: Option<usize>,
}

fn grid(side: usize) -> impl Iterator<Item = [f64; 3]> {
    let along =
        move |place: usize, axis: usize| AREA[axis] + (AREA[axis + 2] - AREA[axis]) * place as f64 / (side - 1) as f64;
    (0..side * side).map(move |cell| [along(cell % side, 0), along(cell / side, 1), GROUND])
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let given = Rows::given(&setup.data, [3, 3], [3, 3])?;
    let side = given.is_none().then_some(settings.grid);
    let rows = given.unwrap_or_else(|| {
        let mut rows = Rows { names: texts(&["α", "β", "γ", "α hind", "β hind", "γ hind"]), ..Rows::new(3, 3) };
        grid(settings.grid).chain(grid(TEST_SIDE)).for_each(|foot| rows.push(&MIDDLE.angles(foot), &HIND.angles(foot)));
        rows
    });
    if rows.words.iter().any(|words| !words.is_empty()) {
        return Err(Error::Refused("The targets must be angles in degrees, not text.".into()));
    }
    let split = side.map_or(Split::share(0.2, setup.seed), |side| Split::From(side * side));
    let data = Data::new(rows, Plan { head: Some(Head::Bounded), ..Plan::new(split, false) })?;
    let (mut net, mut random) =
        (data.net(&[settings.units], Activation::Logistic, setup.seed), Random::new(setup.seed, Stream::Weights));
    net.weights_mut().fill_with(|| random.uniform(-0.5, 0.5) as f32);
    let tests = grid(TEST_SIDE).flat_map(|foot| MIDDLE.angles(foot)).collect();
    course(
        setup,
        Learner::new(data, net, training(&settings), setup.seed),
        Box::new(Stepping { foot: [0.0; 2], tests, grid: side }),
    )
}

/// The largest grid still fits in one batch.
fn training(settings: &Settings) -> Training {
    Training::new(Optimizer::Adam, settings.rate, 400)
}

impl Stepping {
    fn misses(&self, learner: &Learner) -> Vec<f64> {
        let answers = learner.answer(&self.tests);
        answers.as_chunks().0.iter().zip(grid(TEST_SIDE)).map(|(&angles, foot)| HIND.miss(angles, foot)).collect()
    }

    fn mean_miss(&self, learner: &Learner) -> f64 {
        self.misses(learner).iter().sum::<f64>() / (TEST_SIDE * TEST_SIDE) as f64
    }

    fn target(&self) -> [f64; 3] {
        [self.foot[0], self.foot[1], GROUND]
    }

    /// Where the middle foot is: at the target, unless that is out of its reach.
    fn middle_foot(&self) -> [f64; 3] {
        MIDDLE.joints(MIDDLE.angles(self.target()))[3]
    }

    /// How far apart the feet are, here and over the map.
    fn report(&self, learner: &Learner) -> String {
        let [_, hind] = self.angles(learner);
        let here = decimals(HIND.miss(hind, self.middle_foot()));
        let mean = decimals(self.mean_miss(learner));
        let [left, outer, right, inner] = AREA;
        let is_on_map = (left..=right).contains(&self.foot[0]) && (inner..=outer).contains(&self.foot[1]);
        let place = if is_on_map || self.grid.is_none() { "here" } else { "out here, where it never trained" };
        format!("the hind foot misses by {here} mm {place}, and by {mean} mm on average over the map")
    }

    /// Of the middle leg, and of the hind leg as the net sets it.
    fn angles(&self, learner: &Learner) -> [[f64; 3]; 2] {
        let middle = MIDDLE.angles(self.target());
        [middle, learner.answer(&middle).as_chunks().0[0]]
    }
}

impl Lesson for Stepping {
    fn tune(&mut self, learner: &mut Learner, setup: &Setup) -> Result<()> {
        let settings = Settings::read(setup);
        self.foot = [settings.forward, settings.outward];
        learner.retune(training(&settings));
        Ok(())
    }

    fn speed(&self, _: &Learner) -> f64 {
        200.0
    }

    fn is_settled(&self, learner: &Learner) -> bool {
        if self.grid.is_some() { self.mean_miss(learner) < CLOSE_ENOUGH } else { learner.is_solved() }
    }

    fn act(&mut self, _: &mut Learner, action: &Action) -> Result<Effect> {
        if action.name != "foot" {
            return Err(action.unknown(&["foot", "weight"]));
        }
        let [x, y] = action.ends()?[1];
        self.foot = [x.clamp(-14.0, 6.0), y.clamp(5.0, 20.0)];
        Ok(Effect::Keep(map! { "forward" => self.foot[0], "outward" => self.foot[1] }))
    }

    fn read(&self, learner: &Learner, name: &str) -> Option<Reading> {
        match name {
            "misses" => Some(Reading::Doubles(self.misses(learner))),
            "angles" => Some(Reading::Doubles(self.angles(learner).concat())),
            _ => None,
        }
    }

    fn verdict(&self, learner: &Learner, outcome: Outcome) -> Verdict {
        let report = match self.grid {
            Some(_) => self.report(learner),
            None => format!("{}. With the legs drawn here, {}", learner.report(), self.report(learner)),
        };
        let mut verdict = if outcome == Outcome::Settled {
            Verdict::new("trained", format!("Trained: {report}.")).rest(Rest::Pause)
        } else if learner.is_stuck() {
            Verdict::new("stuck", format!("The loss has stopped falling: {report}."))
        } else {
            Verdict::new("learning", format!("So far {report}."))
        };
        if MIDDLE.miss(MIDDLE.angles(self.target()), self.target()) > 0.005 {
            verdict.text += " The middle leg cannot reach as far as the ring.";
        }
        let [training, test] = learner.marks().losses;
        if outcome != Outcome::Settled && learner.training.rate == 0.0 {
            verdict = verdict.because(RATE_IS_ZERO);
        } else if outcome != Outcome::Settled && test > OVERFITTING * training {
            verdict = verdict.because("The net fits its training points far better than the others.");
        }
        verdict
    }

    fn display(&self, learner: &Learner, context: &Context) -> Display {
        display::display(self, learner, context)
    }
}
