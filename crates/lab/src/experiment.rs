//! What an experiment supplies: a description, and a model that the frame steps, edits, copies and draws.

use crate::edit::{Action, Effect};
use crate::setting::Setting;
use crate::setup::{SEED, Setup};
use crate::user_data::Datum;
use crate::view::{Context, Display, Rest, Verdict};
use crate::{Error, Map, Result, Value};
use dyn_clone::DynClone;
use serde::Serialize;
use std::any::Any;

/// Builds the model at step 0. It may share what is costly with the model that it replaces.
pub type Start = fn(&Setup, Option<&dyn Any>) -> Result<Box<dyn Model>>;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct Experiment {
    pub id: &'static str,
    pub title: &'static str,
    pub prose: Prose,
    /// What one step is called. Empty if nothing happens in time, and then there is no transport.
    pub step: &'static str,
    pub settings: &'static [Setting],
    #[serde(skip)]
    pub data: &'static [Datum],
    /// The names that [`Model::read`] answers to, each with its meaning.
    #[serde(skip)]
    pub readings: &'static [(&'static str, &'static str)],
    pub presets: &'static [Preset],
    /// The preset that the gallery shows, and the step at which it does.
    pub cover: (&'static str, u32),
    /// How many steps a paused embed takes first, to have something to show.
    pub warm_up: u32,
    #[serde(skip)]
    pub start: Start,
}

impl Experiment {
    pub(crate) fn settings_and_seed(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        self.settings.iter().chain([&SEED])
    }
}

/// From the experiment's Markdown file.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "protocol.ts"))]
pub struct Prose {
    pub question: &'static str,
    /// HTML, like `tries`.
    pub explanation: &'static str,
    pub tries: &'static str,
}

macro_rules! prose {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"))
    };
}
pub(crate) use prose;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "protocol.ts"))]
pub struct Preset {
    pub id: &'static str,
    pub title: &'static str,
    /// Written as in a link: `noise=0.3&rule=hebb`.
    #[serde(skip)]
    pub settings: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome", content = "period", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "protocol.ts"))]
pub enum Outcome {
    Running,
    Settled,
    Cycle(u32),
    Diverged,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    Number(f64),
    Signs(Vec<i8>),
    Bytes(Vec<u8>),
    Indices(Vec<u32>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
    Text(String),
}

impl Reading {
    /// Text has none.
    pub fn into_numbers(self) -> Vec<f64> {
        match self {
            Self::Number(number) => vec![number],
            Self::Signs(values) => values.into_iter().map(f64::from).collect(),
            Self::Bytes(values) => values.into_iter().map(f64::from).collect(),
            Self::Indices(values) => values.into_iter().map(f64::from).collect(),
            Self::Singles(values) => values.into_iter().map(f64::from).collect(),
            Self::Doubles(values) => values,
            Self::Text(_) => vec![],
        }
    }
}

/// How a model's time passes. `parts` stays the same until the next restart.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// How many ticks make a step: more than one if a step can be watched unit by unit.
    pub parts: u32,
    /// Steps per second at which the run is best watched.
    pub speed: f64,
    /// Roughly the nanoseconds that a step takes. It bounds the work that one call may ask for.
    pub cost: f64,
    /// The most steps that relaxing waits for an outcome.
    pub patience: u32,
}

impl Pace {
    /// For a model in which nothing happens in time.
    pub const TIMELESS: Self = Self { parts: 1, speed: 1.0, cost: 1.0, patience: 0 };

    /// Roughly the nanoseconds that so many ticks take.
    pub fn cost_of(self, ticks: u64) -> f64 {
        ticks as f64 * self.cost / f64::from(self.parts)
    }

    /// How many ticks take about so many nanoseconds: at least one, and few enough for one call of [`Model::advance`].
    pub fn ticks_in(self, nanoseconds: f64) -> u64 {
        ((nanoseconds / self.cost_of(1)) as u64).clamp(1, 1 << 30)
    }
}

/// A clone is a snapshot, so a model holds all of its state, its random generators included.
pub trait Model: Any + DynClone {
    fn pace(&self) -> Pace;

    /// Returns how many ticks were done: fewer only if the model diverged, and then it stays at its last finite state.
    /// The result must not depend on how the ticks are split between calls.
    fn advance(&mut self, ticks: u32) -> u32;

    /// Whether starting, an edit or a tick has left work that would have held the page up. A busy model can be
    /// copied, edited and shown, but its readings may be out of date, and it is not advanced.
    fn is_busy(&self) -> bool {
        false
    }

    /// Does about a millisecond of that work. The result must not depend on when this is called.
    fn catch_up(&mut self) {}

    fn outcome(&self) -> Outcome;

    /// Takes up changed live settings and data.
    fn retune(&mut self, _setup: &Setup) -> Result<()> {
        Ok(())
    }

    /// Carries out one of the experiment's own verbs or tools.
    fn act(&mut self, action: &Action) -> Result<Effect>;

    /// What the user has drawn or picked by hand and Restart would remove, as changes to the set-up. A setting that
    /// restarts the run makes these changes too, so that it applies to the user's work instead of replacing it.
    fn handiwork(&self) -> Map {
        Map::new()
    }

    /// What the readings are about, where the settings do not say it in words, as in "the memory “face”". The plot of
    /// a sweep names it.
    fn subject(&self) -> Option<String> {
        None
    }

    fn read(&self, name: &str) -> Option<Reading>;

    /// Numbers to plot against time. The frame samples them and hands them back through [`Context`].
    fn measure(&self) -> Vec<f64> {
        vec![]
    }

    fn verdict(&self, outcome: Outcome) -> Verdict;

    /// The verdict's rest. Playing asks for it after every step, so a model whose verdict is costly answers directly.
    fn rest(&self) -> Option<Rest> {
        self.verdict(self.outcome()).rest
    }

    fn display(&self, context: &Context) -> Display;

    /// Does about a millisecond's work on pictures that take long, such as maps of basins, and returns whether it
    /// found any to do. The page calls this while the run is in sight. It must change no result.
    fn refine(&self) -> bool {
        false
    }

    /// Roughly the heap memory that a snapshot holds.
    fn bytes(&self) -> usize;

    /// Learned numbers, for a scene to store in place of the way they were reached.
    fn save(&self) -> Option<Value> {
        None
    }

    fn restore(&mut self, _saved: Value, _step: u32) -> Result<()> {
        Err(Error::Refused("This experiment has no checkpoints.".into()))
    }

    /// The scene of the same net in the editor, if it is made of ordinary units. [`crate::view::Verb::editor`] opens it.
    fn wiring(&self) -> Option<Value> {
        None
    }

    fn learns(&self) -> bool {
        false
    }

    fn predict(&self, _rows: &Value) -> Result<Vec<f64>> {
        Err(Error::Refused("predict does not apply here: only feedforward nets map inputs to outputs.".into()))
    }
}

dyn_clone::clone_trait_object!(Model);

/// [`Model::rest`] for a model that rests only once it has settled or diverged.
pub(crate) fn rest_once_still(model: &dyn Model) -> Option<Rest> {
    match model.outcome() {
        Outcome::Running | Outcome::Cycle(_) => None,
        outcome => model.verdict(outcome).rest,
    }
}
