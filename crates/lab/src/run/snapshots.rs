//! Saved moments that shorten rewinding and undoing. They are only a cache: a recipe can always be followed again.

use super::recipe::{Recipe, State};

const MAX_BYTES: usize = 40 << 20;
const MAX_STATES: usize = 64;

/// Oldest first.
#[derive(Default)]
pub struct Snapshots(Vec<State>);

impl Snapshots {
    /// The last state of the recipe, among these and `now`, that is not past its goal.
    pub fn nearest<'a>(&'a self, recipe: &Recipe, now: &'a State) -> Option<&'a State> {
        let usable =
            self.0.iter().chain([now]).filter(|state| state.tick <= recipe.goal && recipe.leads_through(state));
        usable.max_by_key(|state| (state.tick, state.applied))
    }

    pub fn keep(&mut self, state: State, recipe: &Recipe) {
        let bytes = |states: &[State]| states.iter().map(|state| state.model.bytes()).sum::<usize>();
        while self.0.len() >= MAX_STATES || !self.0.is_empty() && bytes(&self.0) + state.model.bytes() > MAX_BYTES {
            self.0.remove(self.least_useful(recipe, state.tick));
        }
        self.0.push(state);
    }

    /// States of other recipes, which only undo needs, get half of the room. The rest thin out with distance from now.
    fn least_useful(&self, recipe: &Recipe, now: u64) -> usize {
        let (own, others): (Vec<usize>, Vec<usize>) =
            (0..self.0.len()).partition(|&index| recipe.leads_through(&self.0[index]));
        if others.len() >= own.len() {
            return others[0];
        }
        let worth = |&index: &usize| {
            let tick = self.0[index].tick;
            let ticks = own.iter().filter(|&&other| other != index).map(|&other| self.0[other].tick);
            let saved = tick - ticks.filter(|&other| other <= tick).max().unwrap_or(0);
            saved as f64 / (tick.abs_diff(now) + 1) as f64
        };
        let worths = own.iter().map(|index| (worth(index), *index));
        worths.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, index)| index)
    }
}
