//! A model's measurements over time, thinned so that a run of any length keeps a few hundred.

use std::rc::Rc;

const MAX_SAMPLES: u64 = 256;

#[derive(Clone, Default)]
pub struct Trace {
    /// Ticks, in order, with what was measured then.
    pub samples: Vec<(u64, Rc<[f64]>)>,
}

/// The ticks between two samples of a run that has come this far.
fn stride(ticks: u64) -> u64 {
    ticks.div_ceil(MAX_SAMPLES).next_power_of_two()
}

impl Trace {
    /// When the next sample is due, on the way to `goal`.
    pub fn due(&self, goal: u64) -> u64 {
        self.samples.last().map_or(0, |&(last, _)| (last + 1).next_multiple_of(stride(goal)))
    }

    pub fn record(&mut self, tick: u64, values: Vec<f64>) {
        // Two samples of one tick, before and after the edits there, show the jump.
        if self.samples.iter().rev().take_while(|sample| sample.0 == tick).count() == 2 {
            self.samples.pop();
        }
        if self.samples.len() > MAX_SAMPLES as usize * 3 / 2 {
            let (first, mut last) = (self.samples[0].0, None);
            self.samples.retain(|&(at, _)| (at == first || at % stride(tick) == 0) && last.replace(at) != Some(at));
        }
        self.samples.push((tick, values.into()));
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.samples.retain(|sample| sample.0 <= tick);
    }
}
