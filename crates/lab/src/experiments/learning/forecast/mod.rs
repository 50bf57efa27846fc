//! A net that maps the last few values of a series to the next, and is then fed its own answers.

mod display;

use super::common::*;
use std::f64::consts::TAU;

choices!(enum Series { Periodic: "periodic" "Two waves", Logistic: "logistic" "Logistic map", Delay: "delay" "Mackey-Glass", Walk: "walk" "Random walk" });

settings! {
    /// The built-in series. The logistic map and Mackey-Glass are chaotic.
    series: Series = Setting::choice("Series", Series::CHOICES).primary();
    /// How many of the latest values the net is given.
    window: usize = Setting::whole("Window", 8, 1..=32).primary();
    /// The number of units in each hidden layer.
    layers: Vec<usize> = Setting::sizes("Hidden layers", &[10], 64, 4).primary();
    /// How far each update moves the weights.
    rate: f64 = Setting::real("Learning rate", 0.002, 0.0..=10.0).logarithmic().live().primary();
    /// The share of the series that is the past. Nothing later is used for training or for scaling.
    past: f64 = Setting::real("Past", 0.7, 0.2..=0.95).unit("%");
    /// How many steps ahead the net predicts from its own answers.
    horizon: usize = Setting::whole("Horizon", 60, 2..=200).live();
    /// How many steps into the future the shown forecast begins.
    origin: usize = Setting::whole("Forecast from", 0, 0..=100_000).live();
    /// The size of the measuring error that is added to the built-in series.
    noise: f64 = Setting::share("Noise", 0.0);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "forecast",
    title: "Forecasting",
    prose: prose!("forecast"),
    step: "epoch",
    settings: Settings::ALL,
    data: &[Datum::new("values", Shape::Free, "The series: up to 100,000 numbers, oldest first.")
        .instead_of("your data", &["series", "noise"])],
    readings: &[
        lesson::STATE,
        ("forecast", "The net's values for each step of the horizon, from the origin on."),
        ("errors", "The root mean square error at 1, 2, … steps ahead, over up to 64 origins in the future."),
        ("baseline", "The same for repeating the last value."),
        lesson::LOSS,
        lesson::VALIDATION,
        csv::WEIGHTS,
        ("predictions", "CSV: each value with the net's answer one step ahead, and the forecast from the origin."),
        ("future", "CSV: the forecast beyond the end of the series."),
    ],
    presets: &[
        Preset { id: "periodic", title: "Two waves", settings: "" },
        Preset { id: "logistic", title: "Logistic map", settings: "series=logistic&window=1&horizon=20&rate=0.01" },
        Preset { id: "delay", title: "Mackey-Glass", settings: "series=delay&layers=16&rate=0.0004" },
        Preset { id: "walk", title: "Random walk", settings: "series=walk" },
    ],
    cover: ("periodic", 200),
    warm_up: 200,
    start,
};

const LENGTH: usize = 600;
const MOST_VALUES: u32 = 100_000;
const MOST_ORIGINS: usize = 64;
const TRAINED_EPOCHS: u32 = 300;

#[derive(Clone)]
struct Forecast {
    settings: Settings,
    values: Rc<[f64]>,
    /// The place of the first value that was not trained on.
    present: usize,
}

fn built_in(settings: &Settings, seed: u32) -> Vec<f64> {
    let mut random = Random::new(seed, Stream::Data);
    let mut x = random.uniform(0.1, 0.9);
    // Mackey and Glass's equation with a delay of 17, in steps of 0.1, sampled every 3 after it has settled.
    let mut delayed = vec![0.8 + x / 2.0; 171];
    for now in (170..170 + 30 * (LENGTH + 100)).filter(|_| settings.series == Series::Delay) {
        let (value, old) = (delayed[now], delayed[now - 170]);
        delayed.push(value + 0.1 * (0.2 * old / (1.0 + libm::pow(old, 10.0)) - 0.1 * value));
    }
    let value = |time: usize| {
        let [step, error, angle] = [random.normal(), random.normal(), TAU * time as f64];
        x = match settings.series {
            Series::Periodic => 0.65 * libm::sin(angle / 24.0) + 0.35 * libm::sin(angle / 8.0 + 1.0),
            Series::Logistic => 4.0 * x * (1.0 - x),
            Series::Delay => delayed[170 + 30 * (time + 100)],
            Series::Walk => x + 0.1 * step,
        };
        x + settings.noise / 2.0 * error
    };
    (0..LENGTH).map(value).collect()
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let values = setup.reals("values", None)?.unwrap_or_else(|| built_in(&settings, setup.seed));
    Value::from(values.len()).whole("The length of the series", 10..=MOST_VALUES)?;
    let (window, present) =
        (settings.window, ((settings.past * values.len() as f64).round() as usize).min(values.len() - 1));
    if present < window + 2 {
        return Err(Error::invalid(
            "window",
            &window,
            &format!("at most {} with only {present} values in the past", present - 2),
        ));
    }
    let names = (1..=window).rev().map(|lag| format!("t−{lag}")).chain(["t".into()]).collect();
    let mut rows = Rows { names, ..Rows::new(window, 1) };
    values.windows(window + 1).for_each(|run| rows.push(&run[..window], &run[window..]));
    let mut data = Data::new(rows, Plan::new(Split::From(present - window), false))?;
    // Every column is the same quantity, so all share one scale. That of a series within ±1 is stretched too.
    let [low, high] = span(&values[..present], values[0]);
    let scale =
        if high - low > 1e-14 * high.abs() + 1e-29 { [(low + high) / 2.0, (high - low) / 2.0] } else { data.scales[0] };
    data.scales.fill(scale);
    let (data, training) = (data.prepared(), Training::new(Optimizer::Adam, settings.rate, 16));
    let net = data.net(&settings.layers, Activation::Tanh, setup.seed);
    course(
        setup,
        Learner::new(data, net, training, setup.seed),
        Box::new(Forecast { settings, values: values.into(), present }),
    )
}

impl Forecast {
    /// The place of the first value that the shown forecast predicts. It may be the one after the last.
    fn origin(&self) -> usize {
        (self.present + self.settings.origin).min(self.values.len())
    }

    fn window(&self, origin: usize) -> &[f64] {
        &self.values[origin - self.settings.window..origin]
    }

    /// The net's values `[steps ahead][origins]`, each fed back as its newest input.
    fn run(&self, learner: &Learner, origins: &[usize]) -> Vec<Vec<f64>> {
        let mut windows = Vec::from_iter(origins.iter().flat_map(|&origin| self.window(origin)).copied());
        let step = |_| {
            let answers = learner.answer(&windows);
            for (window, &answer) in windows.chunks_mut(self.settings.window).zip(&answers) {
                window.copy_within(1.., 0);
                window[self.settings.window - 1] = answer;
            }
            answers
        };
        (0..self.settings.horizon).map(step).collect()
    }

    fn forecast(&self, learner: &Learner, origin: usize) -> Vec<f64> {
        self.run(learner, &[origin]).concat()
    }

    /// Of the net and of repeating the last value, for each step ahead that the future has room for.
    fn errors(&self, learner: &Learner) -> [Vec<f64>; 2] {
        let future = self.values.len() - self.present;
        let steps = self.settings.horizon.min(future.div_ceil(2));
        let (room, most) =
            (future + 1 - steps, (20_000_000 / (steps * learner.net.weights().len())).clamp(4, MOST_ORIGINS));
        let origins = Vec::from_iter((0..room.min(most)).map(|index| self.present + index * room / room.min(most)));
        let answers = self.run(learner, &origins);
        let error = |ahead: usize, guess: &dyn Fn(usize) -> f64| {
            let misses = origins.iter().enumerate().map(|(index, origin)| guess(index) - self.values[origin + ahead]);
            (misses.map(|miss| miss * miss).sum::<f64>() / origins.len() as f64).sqrt()
        };
        [
            (0..steps).map(|ahead| error(ahead, &|index| answers[ahead][index])).collect(),
            (0..steps).map(|ahead| error(ahead, &|index| self.values[origins[index] - 1])).collect(),
        ]
    }

    /// The series from `first` on, beside the net's answers.
    fn table(&self, learner: &Learner, first: usize, origin: usize) -> Reading {
        let (forecast, answers) =
            (self.forecast(learner, origin), learner.data.answers(&learner.net.predict(&learner.data.net_inputs)));
        let mut csv = csv::Csv::new(&["time", "value", "one step ahead", "forecast", "used for"]);
        for time in first..self.values.len().max(origin + forecast.len()) {
            let one_step = time.checked_sub(self.settings.window).and_then(|row| answers.get(row));
            csv.number(&time);
            for cell in
                [self.values.get(time), one_step, time.checked_sub(origin).and_then(|ahead| forecast.get(ahead))]
            {
                csv.value(&cell.map_or("".into(), |&number| number.into()));
            }
            csv.text(if time < self.present {
                "training"
            } else if time < self.values.len() {
                "test"
            } else {
                ""
            })
            .end();
        }
        csv.reading()
    }
}

impl Lesson for Forecast {
    fn tune(&mut self, learner: &mut Learner, setup: &Setup) -> Result<()> {
        self.settings = Settings::read(setup);
        learner.retune(Training::new(Optimizer::Adam, self.settings.rate, 16));
        Ok(())
    }

    fn speed(&self, _: &Learner) -> f64 {
        100.0
    }

    /// Stopping when the future looks good would be a way of training on it.
    fn is_settled(&self, learner: &Learner) -> bool {
        learner.epoch >= TRAINED_EPOCHS
    }

    fn import(&self, mut table: Map, _: bool) -> Result<Map> {
        let values = table.remove("inputs").unwrap_or_default();
        let longest = (self.settings.past * values.count().unwrap_or(0) as f64 / 3.0) as usize;
        Ok(map! { "values" => values, "window" => self.settings.window.min(longest.max(1)), "origin" => 0u32 })
    }

    fn act(&mut self, _: &mut Learner, action: &Action) -> Result<Effect> {
        let time = match action.name.as_str() {
            "origin" => (action.ends()?[1][0] + 1.5) as usize,
            "beyond" => self.values.len(),
            _ => return Err(action.unknown(&["origin", "beyond", "weight"])),
        };
        self.settings.origin = time.clamp(self.present, self.values.len()) - self.present;
        Ok(Effect::Keep(map! { "origin" => self.settings.origin }))
    }

    fn read(&self, learner: &Learner, name: &str) -> Option<Reading> {
        match name {
            "forecast" => Some(Reading::Doubles(self.forecast(learner, self.origin()))),
            "errors" | "baseline" => {
                Some(Reading::Doubles(self.errors(learner)[usize::from(name == "baseline")].clone()))
            }
            "predictions" => Some(self.table(learner, 0, self.origin())),
            "future" => Some(self.table(learner, self.values.len(), self.values.len())),
            _ => None,
        }
    }

    fn verdict(&self, learner: &Learner, outcome: Outcome) -> Verdict {
        let [errors, baseline] = self.errors(learner);
        let first = format!(
            "One step ahead the net misses by {}, the last value by {}.",
            number(errors[0]),
            number(baseline[0])
        );
        // About half the spread of a series that fills its range.
        let useful = errors.iter().take_while(|&&error| error < 0.25 * learner.data.scales[0][1]).count();
        let verdict = match useful {
            _ if errors[0] >= 0.9 * baseline[0] => {
                Verdict::new("no better", format!("No better than repeating. {first}"))
            }
            0 => Verdict::new("loses track", format!("{first} Even that is too far off to follow the series.")),
            all if all == errors.len() => {
                Verdict::new("tracks", format!("{first} It stays on course for all {}.", counted(all, "step")))
            }
            few => Verdict::new(
                "loses track",
                format!("{first} On its own it loses the series after {}.", counted(few, "step")),
            ),
        };
        verdict.rest_if(outcome == Outcome::Settled, Rest::Pause)
    }

    fn display(&self, learner: &Learner, context: &Context) -> Display {
        display::display(self, learner, context)
    }
}
