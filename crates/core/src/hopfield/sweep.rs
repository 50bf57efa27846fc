//! Updating the units in their order. Most updates change nothing, so the work is a search for the next one that does.

use super::fields::GROUP;
use super::{Hopfield, Order, TIE, Update};
use crate::ising::chance_of_up;
use crate::random::Random;
use std::ops::Range;

impl Hopfield {
    /// Updates the next `count` units. Synchronous updates take effect together, when their sweep is complete.
    pub fn update(&mut self, mut count: usize) {
        while count > 0 {
            if self.done == 0 && self.order == Order::Random {
                self.shuffler.shuffle(&mut self.queue);
            }
            let end = self.queue.len().min(self.done + count);
            self.update_queue(self.done..end);
            count -= end - self.done;
            self.done = end;
            if self.done == self.queue.len() {
                self.finish_sweep();
            }
        }
    }

    fn finish_sweep(&mut self) {
        self.done = 0;
        while let Some(unit) = self.pending.pop() {
            self.commit(unit);
        }
    }

    fn update_queue(&mut self, mut places: Range<usize>) {
        while let Some(place) = self.next_change(places.clone()) {
            let unit = self.queue[place] as usize;
            if self.order == Order::Synchronous {
                self.pending.push(unit);
            } else {
                self.commit(unit);
            }
            places.start = place + 1;
        }
    }

    /// Records the updates at these places of the queue, up to the first that changes its unit.
    #[inline(never)]
    fn next_change(&mut self, places: Range<usize>) -> Option<usize> {
        self.clear_backlog();
        let state = &self.state[..];
        let levels = &self.levels[..];
        let last_updates = &mut self.last_updates[..];
        let ties = self.ties;
        let temperature = self.dynamics.temperature * self.weights.divisor();
        let noise = &mut self.noise;
        let mut changes = |unit: usize, field: f64| {
            let before = state[unit];
            let after = match field * f64::from(before) {
                _ if temperature > 0.0 => noisy_response(field, temperature, noise),
                support if support > TIE => before,
                _ => ties.sign(field, before),
            };
            last_updates[unit] = Update { field, before, after };
            after != before
        };
        let (groups, rest) = self.queue[places.clone()].as_chunks::<GROUP>();
        for (group, units) in groups.iter().enumerate() {
            let units = units.map(|unit| unit as usize);
            let fields = self.fields.of(units, levels);
            if let Some(index) = (0..GROUP).find(|&index| changes(units[index], fields[index])) {
                return Some(places.start + GROUP * group + index);
            }
        }
        let index = rest.iter().position(|&unit| changes(unit as usize, self.fields.at(unit as usize, levels)))?;
        Some(places.end - rest.len() + index)
    }

    fn commit(&mut self, unit: usize) {
        self.flips += 1;
        self.set(unit, self.last_updates[unit].after);
    }
}

#[cold]
fn noisy_response(field: f64, temperature: f64, noise: &mut Random) -> i8 {
    if noise.uniform(0.0, 1.0) < chance_of_up(field, temperature) { 1 } else { -1 }
}
