//! A net that maps the last few values of a series to the next, and is then fed its own answers.

mod dates;
mod display;
mod series;
mod windows;

use super::common::*;
use series::Series;
use std::ops::Range;
use windows::Windows;

choices!(enum Source { Periodic: "periodic" "Two waves", Logistic: "logistic" "Logistic map", Delay: "delay" "Mackey-Glass", Walk: "walk" "Random walk" });
choices!(enum Predicts { Automatic: "auto" "Automatic", Values: "values" "The next value", Changes: "changes" "The next change" });

settings! {
    /// The built-in series. The logistic map and Mackey-Glass are chaotic.
    series: Source = Setting::choice("Series", Source::CHOICES).primary();
    /// How many of the latest values the net is given. At 0 it is chosen for you: 8 to predict values, and to
    /// predict changes as many as help in the past.
    window: usize = Setting::whole("Window (0: auto)", 0, 0..=MAX_WINDOW).primary().in_version_1("8");
    /// The number of units in each hidden layer.
    layers: Vec<usize> = Setting::sizes("Hidden layers", &[10], 64, 4).primary();
    /// How far each update moves the weights. For changes it fades from epoch 200 on.
    rate: f64 = Setting::real("Learning rate", 0.002, 0.0..=10.0).logarithmic().live().primary();
    /// The share of the series that is the past. Nothing later is used for training or for scaling.
    past: f64 = Setting::real("Past", 0.7, 0.2..=0.95).unit("%");
    /// How many steps ahead the net predicts from its own answers.
    horizon: usize = Setting::whole("Horizon", 60, 2..=MAX_HORIZON as u32).live();
    /// How many steps into the future the shown forecast begins.
    origin: usize = Setting::whole("Forecast from", 0, 0..=100_000).live();
    /// The size of the measuring error that is added to the built-in series.
    noise: f64 = Setting::share("Noise", 0.0);
    /// A net that predicts changes can follow a trend to values that it has never seen. Automatic means changes for
    /// your own series, and values for the built-in ones.
    predicts: Predicts = Setting::choice("The net predicts", Predicts::CHOICES).in_version_1("values");
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "forecast",
    title: "Forecasting",
    prose: prose!("forecast"),
    step: "epoch",
    settings: Settings::ALL,
    data: &[
        series_datum("values", "The series: up to 100,000 numbers, oldest first."),
        series_datum("names", "A list of one text: the name of the series.").reset_by(&["values"]),
        series_datum(
            "dates",
            "An ISO date for each value, such as `1958`, `1958-03`, `1958-03-29` or `1958-03-29T14:00:00`.",
        )
        .reset_by(&["values"]),
        series_datum("others", rows::OTHERS.help).reset_by(&["values"]),
    ],
    readings: &[
        lesson::STATE,
        ("forecast", "The net's values for each step of the horizon, from the origin on."),
        (
            "errors",
            "The root mean square error at 1, 2, … steps ahead, over up to 64 origins in the future. For the changes of your own series, the first is over up to 4,096.",
        ),
        ("baseline", "The same for the naive forecast, which repeats the last value."),
        ("lags", "How many of the latest values the net is given. It is `window`, unless that is 0."),
        lesson::LOSS,
        lesson::VALIDATION,
        csv::WEIGHTS,
        ("predictions", "CSV: each value with the net's answer one step ahead, and both forecasts from the origin."),
        ("future", "CSV: both forecasts beyond the end of the series."),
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

const MAX_WINDOW: u32 = 64;
const MAX_HORIZON: usize = 200;
const MAX_ORIGINS: usize = 64;
/// Enough for the whole future of all but very long series.
const MAX_ONE_STEP_ORIGINS: usize = 4096;
/// The errors are measured for every frame, so a large net is tried from fewer origins.
const MAX_PRODUCTS: usize = 20_000_000;
const TRAINED_EPOCHS: u32 = 300;
/// When changes are predicted, the rate then falls by a constant factor each epoch, until the training ends.
const FULL_RATE_EPOCHS: u32 = 200;
const LAST_RATE_FACTOR: f32 = 0.002;
const BATCH: usize = 16;

const fn series_datum(key: &'static str, help: &'static str) -> Datum {
    Datum::new(key, Shape::Free, help).private("your series").instead_of("your series", &["series", "noise"])
}

#[derive(Clone)]
struct Forecast {
    settings: Settings,
    series: Rc<Series>,
    windows: Windows,
    /// The time of the first value that was not trained on.
    present: usize,
    /// The least and the greatest value before that.
    past_range: [f64; 2],
}

/// Root mean square errors at 1, 2, … steps ahead.
struct Errors {
    net: Vec<f64>,
    /// Of repeating the last value.
    naive: Vec<f64>,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let series = Series::new(setup, &settings)?;
    let present = settings.present(series.values.len());
    let past = &series.values[..present];
    let past_range = span(past, past[0]);
    let windows = Windows::choose(&settings, series.is_built_in, past)?;
    let data = windows.examples(&series.values, present)?;
    let net = data.net(&settings.layers, Activation::Tanh, setup.seed);
    let learner = Learner::new(data, net, settings.training(), setup.seed);
    course(setup, learner, Box::new(Forecast { settings, series: Rc::new(series), windows, present, past_range }))
}

impl Settings {
    fn training(&self) -> Training {
        Training::new(Optimizer::Adam, self.rate, BATCH)
    }

    /// How many of so many values are the past. At least one is left for the future.
    fn present(&self, count: usize) -> usize {
        ((self.past * count as f64).round() as usize).min(count.saturating_sub(1))
    }
}

impl Forecast {
    /// The time of the first value that the shown forecast predicts. It may be the one after the last.
    fn origin(&self) -> usize {
        (self.present + self.settings.origin).min(self.series.values.len())
    }

    /// The share of the learning rate that an epoch uses. At a constant rate the weights never stop shivering. A
    /// forecast adds up changes, so even a slight bias in them would become a false trend.
    fn rate_factor(&self, epoch: u32) -> f32 {
        if !self.windows.predicts_changes {
            return 1.0;
        }
        let progress = epoch.saturating_sub(FULL_RATE_EPOCHS) as f32 / (TRAINED_EPOCHS - FULL_RATE_EPOCHS) as f32;
        libm::powf(LAST_RATE_FACTOR, progress.min(1.0))
    }

    fn window(&self, origin: usize) -> &[f64] {
        &self.series.values[origin - self.windows.length..origin]
    }

    /// The net's values `[steps ahead][origins]`, each fed back as its newest input.
    fn run(&self, learner: &Learner, origins: &[usize], steps: usize) -> Vec<Vec<f64>> {
        let length = self.windows.length;
        let mut windows = Vec::from_iter(origins.iter().flat_map(|&origin| self.window(origin)).copied());
        let mut forecasts = vec![];
        for _ in 0..steps {
            let values = self.windows.next_values(learner, windows.chunks(length));
            for (window, &value) in windows.chunks_mut(length).zip(&values) {
                window.copy_within(1.., 0);
                window[length - 1] = value;
            }
            forecasts.push(values);
        }
        forecasts
    }

    fn forecast(&self, learner: &Learner, origin: usize) -> Vec<f64> {
        self.run(learner, &[origin], self.settings.horizon).concat()
    }

    /// For each step ahead that the future has room for, over origins that are spread evenly.
    fn errors(&self, learner: &Learner) -> Errors {
        let values = &self.series.values;
        let future = values.len() - self.present;
        let steps = self.settings.horizon.min(future.div_ceil(2));
        let room = future + 1 - steps;
        let count = (MAX_PRODUCTS / (steps * learner.net.weights().len())).clamp(4, MAX_ORIGINS).min(room);
        let spread = |count, room| Vec::from_iter((0..count).map(|index| self.present + index * room / count));
        let origins = spread(count, room);
        let error = |origins: &[usize], ahead: usize, guesses: &[f64]| {
            let misses = origins.iter().zip(guesses).map(|(origin, guess)| guess - values[origin + ahead]);
            (misses.map(|miss| miss * miss).sum::<f64>() / origins.len() as f64).sqrt()
        };
        let forecasts = self.run(learner, &origins, steps);
        let last_values = |origins: &[usize]| Vec::from_iter(origins.iter().map(|origin| values[origin - 1]));
        let mut errors = Errors {
            net: (0..steps).map(|ahead| error(&origins, ahead, &forecasts[ahead])).collect(),
            naive: (0..steps).map(|ahead| error(&origins, ahead, &last_values(&origins))).collect(),
        };
        // A real series beats the naive forecast narrowly if at all, and a few origins could get that verdict wrong.
        if self.windows.predicts_changes && !self.series.is_built_in {
            let count = (MAX_PRODUCTS / learner.net.weights().len()).min(MAX_ONE_STEP_ORIGINS).min(future);
            let origins = spread(count, future);
            errors.net[0] = error(&origins, 0, &self.run(learner, &origins, 1)[0]);
            errors.naive[0] = error(&origins, 0, &last_values(&origins));
        }
        errors
    }

    /// Some times of the series, beside the net's answer one step ahead and both forecasts from an origin.
    fn forecast_table(&self, learner: &Learner, times: Range<usize>, origin: usize) -> DataTable {
        let values = &self.series.values;
        let known = times.start.max(self.windows.length)..times.end.min(values.len());
        let one_step = self.windows.next_values(learner, known.clone().map(|time| self.window(time)));
        let forecast = self.forecast(learner, origin);
        let naive = vec![values[origin - 1]; forecast.len()];
        // A column that begins at some time, and is empty elsewhere.
        let placed = |first: usize, numbers: &[f64]| {
            let cell = |time: usize| time.checked_sub(first).and_then(|index| numbers.get(index).copied());
            Vec::from_iter(times.clone().map(|time| cell(time).unwrap_or(f64::NAN)))
        };
        let table = self
            .series
            .table(times.clone())
            .numbers("one step ahead", placed(known.start, &one_step))
            .numbers("forecast", placed(origin, &forecast))
            .numbers("naive forecast", placed(origin, &naive));
        self.with_roles(table, times)
    }

    fn with_roles(&self, table: DataTable, times: Range<usize>) -> DataTable {
        let role = |time: usize| match time {
            _ if time < self.present => "training",
            _ if time < self.series.values.len() => "test",
            _ => "",
        };
        table.texts("used for", times.map(role))
    }

    /// The series from `first` on, and as far as the forecast reaches.
    fn export(&self, learner: &Learner, first: usize, origin: usize) -> Reading {
        let end = self.series.values.len().max(origin + self.settings.horizon);
        Reading::Text(self.forecast_table(learner, first..end, origin).to_csv())
    }

    fn compared_with_naive(&self, errors: &Errors) -> Verdict {
        let misses = told_apart(&[errors.net[0], errors.naive[0]]);
        let first = format!("One step ahead the net misses by {}, the last value by {}.", misses[0], misses[1]);
        if errors.net[0] >= errors.naive[0] {
            return Verdict::new("no better", format!("No better than repeating. {first}"));
        }
        if errors.net[0] >= 0.9 * errors.naive[0] {
            return Verdict::new("no better", format!("Only a little better than repeating. {first}"));
        }
        // About half the spread of a series that fills its range.
        let limit = (self.past_range[1] - self.past_range[0]) / 8.0;
        match errors.net.iter().take_while(|&&error| error < limit).count() {
            0 => Verdict::new("loses track", format!("{first} That is over an eighth of the past's range.")),
            all if all == errors.net.len() => {
                let steps = counted(all, "step");
                Verdict::new(
                    "tracks",
                    format!("{first} Up to {steps} ahead, its error is under an eighth of the past's range."),
                )
            }
            few => {
                let steps = counted(few, "step");
                Verdict::new(
                    "loses track",
                    format!("{first} After {steps} on its own, its error passes an eighth of the past's range."),
                )
            }
        }
    }
}

impl Lesson for Forecast {
    fn tune(&mut self, learner: &mut Learner, setup: &Setup) -> Result<()> {
        self.settings = Settings::read(setup);
        learner.retune(self.settings.training());
        Ok(())
    }

    fn speed(&self, _: &Learner) -> f64 {
        100.0
    }

    fn advance(&self, learner: &mut Learner, ticks: u32) -> u32 {
        let full_rate = learner.training.rate;
        for done in 0..ticks {
            learner.training.rate = full_rate * self.rate_factor(learner.epoch);
            let is_done = learner.advance(1, &Learner::due) == 1;
            learner.training.rate = full_rate;
            if !is_done {
                return done;
            }
        }
        ticks
    }

    /// Stopping when the future looks good would be a way of training on it.
    fn is_settled(&self, learner: &Learner) -> bool {
        learner.epoch >= TRAINED_EPOCHS
    }

    fn import(&self, mut table: Map, _: bool) -> Result<Map> {
        let values = table.remove("inputs").unwrap_or_default();
        let longest = self.settings.present(values.count().unwrap_or(0)) / 3;
        table.remove("targets");
        table.extend(map! { "values" => values, "origin" => 0u32 });
        if self.settings.window > longest {
            table.insert("window".into(), longest.into());
        }
        Ok(table)
    }

    fn act(&mut self, _: &mut Learner, action: &Action) -> Result<Effect> {
        let time = match action.name.as_str() {
            "origin" => {
                let [_, [place, _]] = action.ends()?;
                self.series.time_at(place) + 1
            }
            "beyond" => self.series.values.len(),
            _ => return Err(action.unknown(&["origin", "beyond", "weight"])),
        };
        self.settings.origin = time.saturating_sub(self.present);
        Ok(Effect::Keep(map! { "origin" => self.settings.origin }))
    }

    fn read(&self, learner: &Learner, name: &str) -> Option<Reading> {
        let end = self.series.values.len();
        match name {
            "forecast" => Some(Reading::Doubles(self.forecast(learner, self.origin()))),
            "errors" => Some(Reading::Doubles(self.errors(learner).net)),
            "baseline" => Some(Reading::Doubles(self.errors(learner).naive)),
            "lags" => Some(Reading::Number(self.windows.length as f64)),
            "predictions" => Some(self.export(learner, 0, self.origin())),
            "future" => Some(self.export(learner, end, end)),
            _ => None,
        }
    }

    fn predict(&self, learner: &Learner, rows: &Value) -> Result<Vec<f64>> {
        let length = self.windows.length;
        Ok(self.windows.next_values(learner, rows::flat(rows, length)?.chunks(length)))
    }

    fn verdict(&self, learner: &Learner, outcome: Outcome) -> Verdict {
        let is_trained = outcome == Outcome::Settled;
        let verdict = self.compared_with_naive(&self.errors(learner)).rest_if(is_trained, Rest::Pause);
        let is_automatic = self.windows.predicts_changes && self.settings.window == 0;
        if is_trained && verdict.name == "no better" && !self.series.is_built_in && !is_automatic {
            return verdict
                .remedy("Try the automatic settings", Edit::Set(map! { "predicts" => "auto", "window" => 0u32 }));
        }
        verdict
    }

    fn display(&self, learner: &Learner, context: &Context) -> Display {
        display::display(self, learner, context)
    }
}
