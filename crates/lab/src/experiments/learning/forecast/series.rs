//! The values to forecast, built in or the user's, with their name and their dates.

use super::*;
use dates::Dates;
use neuroid_core::mackey_glass;
use std::f64::consts::TAU;
use std::ops::Range;

/// Of a built-in series.
const LENGTH: usize = 600;
const MAX_VALUES: u32 = 100_000;

/// A *time* is a place in the series, counted from 0. It may lie up to [`MAX_HORIZON`] past the end.
pub struct Series {
    pub values: Vec<f64>,
    pub name: Option<String>,
    pub dates: Option<Dates>,
    pub others: Others,
    pub is_built_in: bool,
}

impl Series {
    pub fn new(setup: &Setup, settings: &Settings) -> Result<Self> {
        let given = setup.reals("values", None)?;
        let is_built_in = given.is_none();
        let values = given.unwrap_or_else(|| built_in(settings, setup.seed));
        Value::from(values.len()).whole("The length of the series", 10..=MAX_VALUES)?;
        let name = match setup.data.get("names") {
            Some(names) if names.count() == Some(1) => Some(names.item(0).text("names[0]")?.to_string()),
            Some(names) => return Err(Error::invalid("names", names, "a list of 1, the name of the series")),
            None => None,
        };
        let dates = setup.data.get("dates").map(|dates| Dates::read(dates, values.len())).transpose()?;
        let others = Others::given(&setup.data, values.len())?;
        Ok(Self { values, name, dates, others, is_built_in })
    }

    /// Where a time lies on [`Self::axis`].
    pub fn place(&self, time: usize) -> f64 {
        self.dates.as_ref().map_or(time as f64, |dates| dates.milliseconds(time))
    }

    /// The time of the value that lies nearest to a place on the axis.
    pub fn time_at(&self, place: f64) -> usize {
        let distance = |&time: &usize| (self.place(time) - place).abs();
        let end = self.values.len() - 1;
        // So far out, all distances would round to the same.
        if place >= self.place(end) {
            return end;
        }
        // A tie goes to the later.
        (0..=end).rev().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }

    pub fn axis(&self, first: usize, last: usize) -> Axis {
        let from = self.place(first);
        // Dates may repeat.
        let to = self.place(last).max(from + 1.0);
        match &self.dates {
            Some(dates) => Axis { date_length: Some(dates.length), ..Axis::new("date", from, to) },
            None => Axis::new("time", from, to),
        }
    }

    /// As in "time 420" or "1958-03".
    pub fn moment(&self, time: usize) -> String {
        self.dates.as_ref().map_or(format!("time {time}"), |dates| dates.text(time))
    }

    /// Some times, each with its unused columns and its value.
    pub fn table(&self, times: Range<usize>) -> DataTable {
        let table = match &self.dates {
            Some(dates) => DataTable::default().texts("date", times.clone().map(|time| dates.text(time))),
            None => DataTable::counting("time", times.start, times.len()),
        };
        let table = self.others.add_to(table, &Vec::from_iter(times.clone().map(|time| time as u32)));
        let values = times.map(|time| self.values.get(time).copied().unwrap_or(f64::NAN));
        table.numbers(self.name.as_deref().unwrap_or("value"), values)
    }
}

/// Mackey and Glass's series is sampled every 3 units of time, once it has settled.
const STEPS_PER_SAMPLE: usize = 30;
const TRANSIENT_SAMPLES: usize = 100;

fn built_in(settings: &Settings, seed: u32) -> Vec<f64> {
    let mut random = Random::new(seed, Stream::Data);
    let mut x = random.uniform(0.1, 0.9);
    let delayed = match settings.series {
        Source::Delay => mackey_glass::series(0.8 + x / 2.0, STEPS_PER_SAMPLE * (TRANSIENT_SAMPLES + LENGTH)),
        _ => vec![],
    };
    let value = |time: usize| {
        let [step, error, angle] = [random.normal(), random.normal(), TAU * time as f64];
        x = match settings.series {
            Source::Periodic => 0.65 * libm::sin(angle / 24.0) + 0.35 * libm::sin(angle / 8.0 + 1.0),
            Source::Logistic => 4.0 * x * (1.0 - x),
            Source::Delay => delayed[STEPS_PER_SAMPLE * (TRANSIENT_SAMPLES + time)],
            Source::Walk => x + 0.1 * step,
        };
        x + settings.noise / 2.0 * error
    };
    (0..LENGTH).map(value).collect()
}
