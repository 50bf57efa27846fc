//! A few measurements that travel with trained weights, since a shared run has no trace before its checkpoint.

use super::*;

#[derive(Clone)]
pub struct History {
    /// Each entry is a step, then what was measured.
    entries: Vec<f32>,
    width: usize,
}

impl History {
    pub fn new(measurements: usize) -> Self {
        Self { entries: vec![], width: measurements + 1 }
    }

    /// True at step 0, then `density` times for each doubling of the step.
    pub fn is_due(step: u32, density: u32) -> bool {
        step == 0 || step >= 4 && step >> step.trailing_zeros() < 2 * density
    }

    pub fn record(&mut self, step: u32, values: &[f64]) {
        self.entries.push(step as f32);
        self.entries.extend(values.iter().map(|value| value.clamp(-1e29, 1e29) as f32));
    }

    pub fn entries(&self) -> std::slice::Chunks<'_, f32> {
        self.entries.chunks(self.width)
    }

    /// One measurement against the step, from here until the trace begins.
    pub fn line(&self, context: &Context, index: usize) -> Vec<[f64; 2]> {
        let trace = context.trace(index);
        let earlier = self.entries().map(|entry| [entry[0].into(), entry[1 + index].into()]);
        [earlier.filter(|point: &[f64; 2]| point[0] < trace[0][0]).collect(), trace].concat()
    }

    pub fn save(&self) -> Value {
        Value::singles(&self.entries)
    }

    pub fn restore(&mut self, saved: &Value) -> Result<()> {
        self.entries = singles(saved, "history", saved.count().map(|count| count - count % self.width))?;
        Ok(())
    }
}
