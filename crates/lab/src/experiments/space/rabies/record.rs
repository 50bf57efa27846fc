//! The history of one place, since it was chosen.

use super::*;
use std::collections::VecDeque;

/// How many years of it are kept for the plot.
pub const YEARS: f64 = 20.0;
/// Outbreaks have stopped recurring once none has come for this many of their mean intervals.
const MAX_WAIT: f64 = 2.0;

#[derive(Clone)]
pub struct Record {
    pub place: usize,
    /// I and R at each of the latest steps.
    pub levels: VecDeque<[f32; 2]>,
    watch: OutbreakWatch,
    pub outbreaks: u32,
    /// The steps of the first outbreak and the latest.
    span: [u32; 2],
}

impl Record {
    pub fn new(place: usize, epidemic: &Epidemic, step: u32) -> Self {
        let mut record =
            Self { place, levels: VecDeque::new(), watch: OutbreakWatch::default(), outbreaks: 0, span: [0; 2] };
        record.note(epidemic, step);
        record
    }

    pub fn note(&mut self, epidemic: &Epidemic, step: u32) {
        if self.levels.len() > (YEARS * STEPS_A_YEAR) as usize {
            self.levels.pop_front();
        }
        self.levels.push_back(epidemic.at(self.place));
        if self.watch.breaks_out(epidemic.at(self.place)[0]) {
            self.span = [if self.outbreaks == 0 { step } else { self.span[0] }, step];
            self.outbreaks += 1;
        }
    }

    pub fn last_outbreak_step(&self) -> u32 {
        self.span[1]
    }

    /// The period, unless the next outbreak is long overdue at this step.
    pub fn current_period(&self, step: u32) -> Option<f64> {
        let waited = f64::from(step - self.last_outbreak_step()) / STEPS_A_YEAR;
        self.period().filter(|period| waited <= MAX_WAIT * period)
    }

    /// The mean years from one outbreak to the next.
    pub fn period(&self) -> Option<f64> {
        (self.outbreaks > 1)
            .then(|| f64::from(self.span[1] - self.span[0]) / f64::from(self.outbreaks - 1) / STEPS_A_YEAR)
    }
}
