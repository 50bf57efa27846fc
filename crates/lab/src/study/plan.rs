//! A sweep as text: `recalled,noise:0..0.5:11,update:random/synchronous,seeds:20,within:50`.

use super::SWEEP;
use crate::experiment::Model;
use crate::setting::{Kind, Setting, as_number};
use crate::setup::Setup;
use crate::view::protocol;
use crate::{Error, Map, Reading, Result, Value};

pub const MAX_RUNS: usize = 100_000;
const MAX_VALUES: u32 = 1000;
/// The readings that every experiment has in a sweep.
pub const COMMON_READINGS: [&str; 2] = ["settled", "steps"];

protocol! {
    #[derive(PartialEq)]
    pub struct Plan {
        pub reading: String,
        /// One or two.
        pub axes: Vec<SweptAxis>,
        /// Each point is run with the seeds from 1 to this.
        pub seeds: u32,
        /// Missing for as many as relaxing would take at most.
        pub steps: Option<u32>,
        /// Whether a run ends early at an outcome.
        pub stops: bool,
    }

    #[derive(PartialEq)]
    pub struct SweptAxis {
        pub key: &'static str,
        pub label: &'static str,
        /// The values as they were written.
        pub text: String,
        #[serde(skip)]
        pub values: Vec<Value>,
    }
}

impl Plan {
    pub fn of(setup: &Setup) -> Result<Option<Self>> {
        let Some(given) = setup.data.get(SWEEP) else { return Ok(None) };
        let mut fields = given.text(SWEEP)?.split(',').map(str::trim);
        let reading = fields.next().unwrap_or_default();
        let known =
            || setup.experiment.readings.iter().map(|it| it.0).filter(|&name| name != "state").chain(COMMON_READINGS);
        known().find(|&name| name == reading).ok_or_else(|| Error::unknown("reading for a sweep", reading, known()))?;
        let mut plan = Self { reading: reading.into(), axes: vec![], seeds: 10, steps: None, stops: true };
        for (key, text) in fields.map(|field| field.split_once(':').unwrap_or((field, ""))) {
            match key {
                "seeds" => plan.seeds = as_number(&text.into()).whole(key, 1..=MAX_RUNS as u32)?,
                "after" | "within" => {
                    (plan.steps, plan.stops) =
                        (Some(as_number(&text.into()).whole(key, 0..=1_000_000)?), key == "within")
                }
                _ => plan.axes.push(SweptAxis::new(setup.setting(key)?, text)?),
            }
        }
        let keys = Vec::from_iter(plan.axes.iter().map(|axis| axis.key));
        if !(1..=2).contains(&keys.len()) || keys.first() == keys.get(1) || keys.contains(&"seed") {
            return Err(Error::invalid(SWEEP, given, "over one or two different settings, other than the seed"));
        }
        let runs = plan.points() as u64 * u64::from(plan.seeds);
        if runs > MAX_RUNS as u64 {
            let size = format!("{} points × {} seeds = {runs} runs", plan.points(), plan.seeds);
            return Err(Error::Refused(format!("This sweep has {size}, and the most is {MAX_RUNS}.")));
        }
        Ok(Some(plan))
    }

    /// Refuses a reading that has no mean. Only a model can tell, so a link with such a plan still opens.
    pub fn check_reading(&self, model: &dyn Model) -> Result<()> {
        let kind = match model.read(&self.reading) {
            None | Some(Reading::Number(_)) => return Ok(()),
            Some(Reading::Text(_)) => "text",
            Some(_) => "a list",
        };
        Err(Error::Refused(format!("A sweep needs one number from each run, and {} is {kind}.", self.reading)))
    }

    pub fn points(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    /// The settings of a point. The first axis counts fastest.
    pub fn point(&self, point: usize) -> Map {
        let places = [point % self.axes[0].values.len(), point / self.axes[0].values.len()];
        self.axes.iter().zip(places).map(|(axis, place)| (axis.key.into(), axis.values[place].clone())).collect()
    }
}

impl SweptAxis {
    /// `text` is `from..to:count`, a list with slashes, or nothing for every choice.
    fn new(setting: &Setting, text: &str) -> Result<Self> {
        let given: Vec<Value> = match (text.split_once(".."), setting.kind) {
            (Some((from, rest)), kind) => {
                let (to, count) = rest.split_once(':').unwrap_or((rest, "11"));
                let [from, to] = [from, to].map(|end| as_number(&end.into()).real(setting.key, -1e12..=1e12));
                let (from, to, count) =
                    (from?, to?, as_number(&count.into()).whole("The number of values", 2..=MAX_VALUES)?);
                let tidy = |value: f64| {
                    if matches!(kind, Kind::Real { .. }) { format!("{value:.11e}") } else { value.round().to_string() }
                };
                (0..count)
                    .map(|index| tidy(from + (to - from) * f64::from(index) / f64::from(count - 1)).as_str().into())
                    .collect()
            }
            (None, Kind::Choice { choices, .. }) if text.is_empty() => {
                choices.iter().map(|choice| choice.0.into()).collect()
            }
            (None, Kind::Flag { .. }) if text.is_empty() => vec![false.into(), true.into()],
            _ if text.split('/').count() > MAX_VALUES as usize => {
                return Err(Error::invalid(setting.key, &"so long a list", &format!("up to {MAX_VALUES} values")));
            }
            _ => text.split('/').map(Value::from).collect(),
        };
        let mut values = vec![];
        for value in given {
            let value = setting.check(&value)?;
            if !values.contains(&value) {
                values.push(value);
            }
        }
        Ok(Self { key: setting.key, label: setting.label, text: text.into(), values })
    }
}
