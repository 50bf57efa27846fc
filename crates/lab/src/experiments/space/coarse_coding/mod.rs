//! A population of broad fields holds a position far more finely than its units are spaced.

mod display;
mod fitting;
mod survey;
mod tables;

use super::layer::peak;
use crate::experiments::prelude::*;
use neuroid_core::coarse_coding::{Decoder, Population, distance};
use std::cell::OnceCell;
use survey::Survey;

/// How many times the stimulus is shown, each time with fresh noise.
const TRIALS: u32 = 16;

choices!(Decoder { Template: "template" "Best match", Centroid: "centroid" "Centre of mass", Strongest: "strongest" "Strongest unit" });
choices!(enum Layout { Row: "row" "A row", Grid: "grid" "A grid" });

settings! {
    /// The σ of each field, in spacings of the units.
    spread: f64 = Setting::real("Field width", 1.5, 0.1..=8.0).primary();
    /// The standard deviation of the noise in each unit. A field's peak is 1.
    noise: f64 = Setting::real("Noise", 0.05, 0.0..=0.5).primary();
    /// The chance that a unit is dead. The seed decides which.
    dead: f64 = Setting::share("Dead units", 0.0).primary();
    /// How the position is read from the activities.
    decoder: Decoder = Setting::choice("Decoder", Decoder::CHOICES).primary();
    /// One dimension or two.
    layout: Layout = Setting::choice("Units in", Layout::CHOICES);
    /// How many units the row has.
    units: usize = Setting::whole("Units in a row", 41, 1..=81);
    /// How many units each side of the grid has.
    side: usize = Setting::whole("Side of a grid", 11, 2..=15);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "coarse-coding",
    title: "Coarse coding",
    prose: prose!("coarse_coding"),
    step: "",
    settings: Settings::ALL,
    data: &[
        Datum::new("stimulus", Shape::Free, "Its position, `[x]` or `[x, y]`. The units are at 0, 1, 2, …")
            .adapted_by(fitting::fit_stimulus),
        Datum::new("killed", Shape::Free, "The indices of units that are dead for certain.")
            .adapted_by(fitting::fit_killed),
    ],
    readings: &[
        ("state", "Each unit's activity; 0 if it is dead."),
        ("decoded", "The position that the decoder reads from that, as `[x, y]`."),
        ("error", "The mean error over repeated readings of the present stimulus, in spacings."),
        ("widths", "The field widths of the error plot."),
        ("errors", "The mean error at each of them over stimuli everywhere, in spacings."),
        ("overall", "The same at the present field width."),
    ],
    presets: &[
        Preset { id: "row", title: "A row of fields", settings: "" },
        Preset { id: "grid", title: "Two dimensions", settings: "layout=grid" },
        Preset { id: "narrow", title: "Too narrow", settings: "spread=0.15" },
        Preset { id: "damaged", title: "Half of them dead", settings: "dead=0.5&spread=2" },
        Preset { id: "strongest", title: "Winner only", settings: "decoder=strongest&spread=1" },
    ],
    cover: ("grid", 0),
    warm_up: 0,
    start,
};

/// The activity of each unit, row by row. A dead one has none.
type Activities = Vec<Option<f64>>;

#[derive(Clone)]
struct Code {
    settings: Settings,
    population: Rc<Population>,
    stimulus: [f64; 2],
    /// The units that the user has killed.
    killed: Vec<bool>,
    /// Of the first trial.
    activities: Activities,
    guesses: Vec<[f64; 2]>,
    survey: Rc<Survey>,
    /// The mean error over stimuli everywhere, once it has been asked for.
    overall_error: OnceCell<f64>,
}

/// All that the error depends on, apart from the width.
#[derive(Clone, PartialEq)]
struct Conditions {
    seed: u32,
    size: [usize; 2],
    noise: f64,
    alive: Vec<bool>,
    decoder: Decoder,
}

impl Settings {
    /// Units across and down.
    fn size(&self) -> [usize; 2] {
        match self.layout {
            Layout::Row => [self.units, 1],
            Layout::Grid => [self.side; 2],
        }
    }
}

fn start(setup: &Setup, replaced: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let Settings { spread, noise, dead, decoder, .. } = settings;
    let size = settings.size();
    let mut stimulus = size.map(|side| (((side - 1) / 2) as f64 + 0.45).min((side - 1) as f64));
    let given = setup.reals("stimulus", Some(1 + usize::from(size[1] > 1)))?;
    for (axis, place) in given.unwrap_or_default().into_iter().enumerate() {
        stimulus[axis] = Value::from(place).real(&format!("stimulus[{axis}]"), 0.0..=(size[axis] - 1) as f64)?;
    }
    let mut killed = vec![false; size[0] * size[1]];
    if let Some(given) = setup.data.get("killed") {
        for unit in killed_units(given, size)? {
            killed[unit] = true;
        }
    }
    let mut deaths = Random::new(setup.seed, Stream::Weights);
    let alive = Vec::from_iter(killed.iter().map(|killed| deaths.uniform(0.0, 1.0) >= dead && !killed));

    let population = Rc::new(Population::new((size[1], size[0]), spread)?);
    // Each position has noise of its own, so that a drag shows how much it varies.
    let mut random = Random::nth(setup.seed, Stream::Noise, (1e3 * stimulus[0] + 1e7 * stimulus[1]) as u32);
    let mut trials = Vec::from_iter((0..TRIALS).map(|_| {
        into_flat(population.respond(stimulus, as_rows(&alive, size[0]), noise, &mut random).expect(SHAPES_FIT))
    }));
    let guesses = trials
        .iter()
        .map(|activities| population.decode(as_rows(activities, size[0]), decoder).expect(SHAPES_FIT))
        .collect();
    let conditions = Conditions { seed: setup.seed, size, noise, alive, decoder };
    let known = former::<Code>(replaced).filter(|old| old.survey.conditions == conditions);
    let survey = known.map_or_else(|| Rc::new(Survey::new(conditions)), |old| old.survey.clone());
    let activities = trials.swap_remove(0);
    let overall_error = OnceCell::new();
    Ok(Box::new(Code { settings, population, stimulus, killed, activities, guesses, survey, overall_error }))
}

fn killed_units(given: &Value, [width, height]: [usize; 2]) -> Result<Vec<usize>> {
    let last = (width * height - 1) as u32;
    given.items("killed")?.map(|unit| Ok(unit.whole("Each unit in killed", 0..=last)? as usize)).collect()
}

impl Code {
    fn size(&self) -> [usize; 2] {
        self.survey.conditions.size
    }

    fn is_grid(&self) -> bool {
        self.size()[1] > 1
    }

    fn unit_at(&self, [x, y]: [f64; 2]) -> usize {
        Lattice::Square(self.size()).cell_at([x + 0.5, y + 0.5])
    }

    fn levels(&self) -> Vec<f64> {
        self.activities.iter().map(|activity| activity.unwrap_or(0.0)).collect()
    }

    fn mean_error(&self) -> f64 {
        self.guesses.iter().map(|&guess| distance(guess, self.stimulus)).sum::<f64>() / f64::from(TRIALS)
    }

    fn words(&self, point: [f64; 2]) -> String {
        if self.is_grid() { format!("({:.2}, {:.2})", point[0], point[1]) } else { format!("{:.2}", point[0]) }
    }
}

impl Model for Code {
    timeless!();

    fn outcome(&self) -> Outcome {
        Outcome::Settled
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let [first, last] = action.ends()?;
        Ok(Effect::Restart(match action.name.as_str() {
            "move" => {
                let place = |axis: usize| {
                    (100.0 * last[axis]).round().clamp(0.0, 100.0 * (self.size()[axis] - 1) as f64) / 100.0
                };
                map! { "stimulus" => Vec::from_iter((0..=usize::from(self.is_grid())).map(place)) }
            }
            "kill" => {
                let mut killed = self.killed.clone();
                let kills = !killed[self.unit_at(first)];
                let path = Vec::from_iter(action.path.iter().map(|point| point.map(|place| place + 0.5)));
                Lattice::Square(self.size()).stroke(&path, 100).into_iter().for_each(|unit| killed[unit] = kills);
                map! { "killed" => Value::from_iter((0..killed.len()).filter(|&unit| killed[unit]).map(Value::from)) }
            }
            _ => return Err(action.unknown(&["move", "kill"])),
        }))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        Some(Reading::Doubles(match name {
            "state" => self.levels(),
            "decoded" => self.guesses[0].to_vec(),
            "error" => return Some(Reading::Number(self.mean_error())),
            "overall" => {
                let error = self.overall_error.get_or_init(|| self.survey.conditions.mean_error(&self.population));
                return Some(Reading::Number(*error));
            }
            "widths" => survey::WIDTHS.to_vec(),
            "errors" => {
                while self.survey.extend() {}
                self.survey.errors()
            }
            _ => return None,
        }))
    }

    fn verdict(&self, _: Outcome) -> Verdict {
        if self.activities.iter().all(Option::is_none) {
            return Verdict::new("all dead", "Every unit is dead, so the decoder can only guess the middle.")
                .rest(Rest::End);
        }
        let (name, judgement) = match self.mean_error() {
            error if error < 0.005 => ("exact", "as good as exact".into()),
            error if error < 0.2 => ("fine", format!("off by only 1/{:.0} of the spacing", 1.0 / error)),
            error if error < 1.0 => ("coarse", format!("off by {} of the spacing", percent(error))),
            error => ("lost", format!("off by {} spacings", number(error))),
        };
        let [stimulus, guess] = [self.stimulus, self.guesses[0]].map(|point| self.words(point));
        Verdict::new(
            name,
            format!("Stimulus at {stimulus}, read as {guess}. On average, a reading here is {judgement}."),
        )
        .rest(Rest::End)
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn refine(&self) -> bool {
        self.survey.extend()
    }

    fn bytes(&self) -> usize {
        1 << 19
    }
}
