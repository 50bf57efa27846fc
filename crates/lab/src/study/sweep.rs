//! Runs a plan a little at a time, keeping only the results. Each run depends on its point and seed alone.

use super::{Plan, bare};
use crate::experiment::Model;
use crate::setting::spelled;
use crate::setup::Setup;
use crate::view::protocol;
use crate::{Error, Map, Outcome, Reading, Result};
use neuroid_core::jobs::QUANTUM;
use std::any::Any;

#[derive(Clone, Copy)]
enum Ending {
    Value(f64),
    Diverged,
    /// The experiment does not take these settings together, or the reading is not a finite number.
    Failed,
}

pub struct Sweep {
    pub plan: Plan,
    /// At the first point and seed.
    base: Setup,
    /// How each run ended and after how many steps: every point for seed 1, then for seed 2, so the shape shows early.
    results: Vec<(Ending, u32)>,
    /// The last model, with its ticks so far if it is still running.
    trial: Option<(Box<dyn Model>, Option<u64>)>,
    failure: Option<Error>,
    /// The first two different [`Model::subject`]s of its runs.
    subjects: Vec<Option<String>>,
    pub is_cancelled: bool,
}

protocol! {
    pub struct SweepReport {
        pub plan: Plan,
        pub done: usize,
        pub total: usize,
        pub is_cancelled: bool,
    }

    /// One point of a sweep.
    pub struct SweepPoint {
        #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
        pub settings: Map,
        /// For each seed so far: null if it diverged or failed.
        pub results: Vec<Option<f64>>,
        pub mean: Option<f64>,
        /// The standard error of the mean.
        pub error: Option<f64>,
        pub diverged: usize,
        pub failed: usize,
    }
}

impl Sweep {
    /// The sweep that this set-up asks for. `old` goes on if it would give the same results.
    pub fn of(setup: &Setup, old: Option<Self>) -> Result<Option<Self>> {
        let Some(plan) = Plan::of(setup)? else { return Ok(None) };
        let base = Setup { seed: 1, ..bare(setup, &plan.point(0))? };
        let has_same_data = |old: &Setup| {
            old.data.keys().eq(base.data.keys()) && old.data.values().zip(base.data.values()).all(|(a, b)| a.is_same(b))
        };
        let is_same = |old: &Self| {
            old.plan == plan
                && std::ptr::eq(old.base.experiment, base.experiment)
                && old.base.settings == base.settings
                && has_same_data(&old.base)
        };
        Ok(old.filter(is_same).or(Some(Self {
            plan,
            base,
            results: vec![],
            trial: None,
            failure: None,
            subjects: vec![],
            is_cancelled: false,
        })))
    }

    pub fn total(&self) -> usize {
        self.plan.points() * self.plan.seeds as usize
    }

    /// The first reason that a run failed for.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// What all runs so far were about, if that is one thing.
    pub fn subject(&self) -> Option<&str> {
        match &self.subjects[..] {
            [subject] => subject.as_deref(),
            _ => None,
        }
    }

    /// The changes and the steps that give the run of a point and a seed, if that is done.
    pub fn run_of(&self, point: usize, seed: u32) -> Option<(Map, u32)> {
        let (_, steps) = self.results.get((seed as usize - 1) * self.plan.points() + point)?;
        let mut changes = self.plan.point(point);
        changes.insert("seed".into(), seed.into());
        Some((changes, *steps))
    }

    /// Does about a millisecond's work, and returns whether there was any to do.
    pub fn work(&mut self) -> bool {
        let has_work = !self.is_cancelled && self.results.len() < self.total();
        let mut spent = 0.0;
        while has_work && spent < QUANTUM && self.results.len() < self.total() {
            match self.advance() {
                Ok(work) => spent += work,
                Err(error) => {
                    self.results.push((Ending::Failed, 0));
                    self.failure.get_or_insert(error);
                    (self.trial, spent) = (None, spent + QUANTUM / 10.0);
                }
            }
        }
        if self.results.len() == self.total() {
            self.trial = None;
        }
        has_work
    }

    /// Begins, continues or ends one run. Returns roughly the nanoseconds that it took.
    fn advance(&mut self) -> Result<f64> {
        let Some((model, Some(ticks))) = &mut self.trial else {
            let (point, seed) = (self.results.len() % self.plan.points(), self.results.len() / self.plan.points() + 1);
            let setup = Setup { seed: seed as u32, ..self.base.changed(&self.plan.point(point))? };
            let model = (setup.experiment.start)(&setup, self.trial.as_ref().map(|last| &*last.0 as &dyn Any))?;
            let subject = model.subject();
            if self.subjects.len() < 2 && !self.subjects.contains(&subject) {
                self.subjects.push(subject);
            }
            self.trial = Some((model, Some(0)));
            // Nothing says what a start costs, so the caller gets to look at its clock.
            return Ok(QUANTUM);
        };
        if model.is_busy() {
            model.catch_up();
            return Ok(QUANTUM);
        }
        let (pace, stops) = (model.pace(), self.plan.stops);
        let parts = u64::from(pace.parts);
        let left = u64::from(self.plan.steps.unwrap_or(pace.patience)) * parts - *ticks;
        if left > 0 && !(stops && *ticks % parts == 0 && model.outcome() != Outcome::Running) {
            let count = pace.ticks_in(QUANTUM).min(if stops { parts - *ticks % parts } else { left });
            let done = u64::from(model.advance(count as u32));
            *ticks += done;
            if done == count {
                // Looking for an outcome can mean trying a step, and going through all that the model remembers.
                let looking = if stops { pace.cost + model.bytes() as f64 / 8.0 } else { 0.0 };
                return Ok(pace.cost_of(count) + looking);
            }
        }
        let (outcome, steps) = (model.outcome(), (*ticks / parts) as u32);
        let ending = match (self.plan.reading.as_str(), model.read(&self.plan.reading)) {
            _ if outcome == Outcome::Diverged => Ending::Diverged,
            (_, Some(Reading::Number(value))) if value.is_finite() => Ending::Value(value),
            ("settled", _) => Ending::Value((outcome == Outcome::Settled).into()),
            ("steps", _) => Ending::Value(steps.into()),
            (name, _) => {
                self.plan.check_reading(&**model)?;
                return Err(Error::Refused(format!("{name} is not one finite number.")));
            }
        };
        self.results.push((ending, steps));
        self.trial = self.trial.take().map(|(model, _)| (model, None));
        Ok(pace.cost)
    }

    pub fn report(&self) -> SweepReport {
        SweepReport {
            plan: self.plan.clone(),
            done: self.results.len(),
            total: self.total(),
            is_cancelled: self.is_cancelled,
        }
    }

    /// Without its settings, which a plot of many points has no time for.
    pub(super) fn point(&self, point: usize) -> SweepPoint {
        let endings = || self.results.iter().skip(point).step_by(self.plan.points()).map(|result| result.0);
        let results =
            Vec::from_iter(endings().map(|ending| if let Ending::Value(value) = ending { Some(value) } else { None }));
        let (values, diverged) =
            (|| results.iter().flatten(), endings().filter(|ending| matches!(ending, Ending::Diverged)).count());
        let count = values().count() as f64;
        let mean = Some(values().sum::<f64>() / count + 0.0).filter(|mean| mean.is_finite());
        let error = mean.map(|mean| {
            (values().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0) / count).sqrt()
        });
        let (error, failed) = (error.filter(|error| error.is_finite()), results.len() - count as usize - diverged);
        SweepPoint { settings: Map::new(), results, mean, error, diverged, failed }
    }

    pub fn points(&self) -> Vec<SweepPoint> {
        (0..self.plan.points())
            .map(|point| SweepPoint { settings: self.plan.point(point), ..self.point(point) })
            .collect()
    }

    /// One line for each run that is done. It holds only the experiment's own words, and numbers.
    pub fn to_csv(&self) -> String {
        let keys: String = self.plan.axes.iter().map(|axis| format!("{},", axis.key)).collect();
        let line = |(run, &(ending, steps)): (usize, &(Ending, u32))| {
            let settings = self.plan.point(run % self.plan.points());
            let values: String =
                self.plan.axes.iter().map(|axis| spelled(&settings[axis.key]).replace(',', " ") + ",").collect();
            let ending = match ending {
                Ending::Value(value) => format!("{value},done"),
                Ending::Diverged => ",diverged".into(),
                Ending::Failed => ",failed".into(),
            };
            format!("{values}{},{steps},{ending}\n", run / self.plan.points() + 1)
        };
        let header = format!("{keys}seed,steps taken,{},ending\n", self.plan.reading);
        [header].into_iter().chain(self.results.iter().enumerate().map(line)).collect()
    }
}
