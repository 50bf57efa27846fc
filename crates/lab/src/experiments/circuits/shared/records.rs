//! What a circuit has done: its traces, its table of values, and one unit's last update.

use super::*;

const MAX_TERMS: usize = 12;

impl Circuit {
    /// How many steps back the table of values goes.
    pub const LISTED_STEPS: u32 = 5;

    /// The states of the last `steps` steps, oldest first, and the steps that a plot of them spans.
    pub fn recent(&self, steps: u32) -> (Vec<(u32, &[f64])>, Axis) {
        let first = self.simulation.time().saturating_sub(steps);
        let states = self.simulation.past().rev().filter(|state| state.0 >= first).collect();
        (states, Axis::new("step", first.into(), (first + steps).into()))
    }

    /// One unit's values over the last `steps` steps.
    pub fn trace(&self, unit: usize, steps: u32) -> Vec<[f64; 2]> {
        self.recent(steps).0.iter().map(|(time, state)| [(*time).into(), state[unit]]).collect()
    }

    pub fn traces(&self, units: &[usize], steps: u32) -> Space {
        let series = units.iter().map(|&unit| (self.blueprint.names[unit].as_str(), self.trace(unit, steps)));
        line_plot(self.recent(steps).1, false, series.collect())
    }

    /// A row for each of the first `units` units, and a column for each step. Without `names`, rows are numbered.
    pub fn raster(&self, units: usize, names: &[&str], steps: u32) -> Space {
        let (states, axis) = self.recent(steps);
        let shown = Vec::from_iter(states.iter().map(|(_, state)| self.shown(&state[..units])));
        let cell = |unit: usize| shown.iter().map(move |state| state[unit] as f32);
        let raster = Raster::singles(
            [states.len(), units],
            Scale::Sign { limit: 1.0, pale: false },
            (0..units).flat_map(cell).collect(),
        );
        let width = (axis.to - axis.from) / f64::from(steps + 1) * states.len() as f64;
        // An axis counts its names from 0.
        let top = if names.is_empty() { 0.5 } else { -0.5 };
        let area = Some([axis.from, top, axis.from + width, top + units as f64]);
        let names = names.iter().map(|&name| name.into()).collect();
        Space::new(axis, Axis { names, ..Axis::new("", top + units as f64, top) }).mark(Raster { area, ..raster })
    }

    /// These units over the last `steps` steps, oldest first.
    pub fn history(&self, units: impl IntoIterator<Item = usize>, steps: u32) -> DataTable {
        let (states, _) = self.recent(steps);
        let mut table = DataTable::default().numbers("step", states.iter().map(|(time, _)| *time));
        for unit in units {
            table = table.numbers(&self.blueprint.names[unit], states.iter().map(|(_, state)| state[unit]));
        }
        table
    }

    /// A row for each unit: its present value under the heading `value`, its offset, and the weights into it.
    pub fn unit_table(&self, value: &str) -> DataTable {
        let Blueprint { network, names, .. } = &*self.blueprint;
        let mut table = DataTable::default()
            .texts("unit", names)
            .numbers(value, self.state().iter().copied())
            .numbers("offset", network.units.iter().map(|unit| unit.offset));
        for (from, name) in names.iter().enumerate() {
            let weights = (0..names.len()).map(|to| network.weights.get(to, from));
            table = table.numbers(format!("weight from {name}"), weights);
        }
        table
    }

    /// The last few steps of these units, the latest first.
    pub fn values(&self, units: &[usize]) -> Table {
        let columns =
            Vec::from_iter(["Step"].into_iter().chain(units.iter().map(|&unit| self.blueprint.names[unit].as_str())));
        let row = |(time, state): (u32, &[f64])| {
            number_row(&time.to_string(), &Vec::from_iter(units.iter().map(|&unit| state[unit])), number)
        };
        Table::new(&columns, self.simulation.past().take(Self::LISTED_STEPS as usize + 1).map(row).collect())
    }

    /// The unit's last update or, if it has had none since it was disturbed, the one that it would make now.
    pub fn inspect(&self, index: usize) -> Inspection {
        let (network, names) = (self.simulation.network(), &self.blueprint.names);
        let Some(unit) = network.units.get(index) else {
            return Inspection::new("No units yet".into(), vec![]);
        };
        let (seen, time, when) = match self.simulation.seen_by(index) {
            Some(seen) => (seen, self.simulation.time() - 1, "last"),
            None => (self.state().to_vec(), self.simulation.time(), "next"),
        };
        let links =
            network.weights.sources(index).into_iter().map(|(from, weight)| (names[from].as_str(), seen[from], weight));
        let extras = [
            ("offset", 1.0, unit.offset),
            ("input", network.input(index, time), f64::from(unit.signal.shape != Wave::None)),
        ];
        let terms = Vec::from_iter(extras.into_iter().filter(|term| term.2 != 0.0).chain(links));
        let sum: f64 = terms.iter().map(|term| term.1 * term.2).sum();
        let (function, target) = (id_of(unit.function), unit.function.apply(sum));
        let mut lines = vec![format!("Sum {sum}; {function}({sum}) = {}.", number(target), sum = number(sum))];
        let [old, new] = [seen[index], network.response(index, &seen, time).expect(SHAPES_FIT)].map(number);
        lines.extend(match unit.hold {
            Hold::Free if unit.time_constant == 1.0 => None,
            Hold::Free => {
                Some(format!("It goes 1/{} of the way there: from {old} to {new}.", short(unit.time_constant)))
            }
            hold => Some(format!("But it is {}, and stays at {new}.", id_of(hold))),
        });
        lines.extend((terms.len() > MAX_TERMS).then(|| format!("The first {MAX_TERMS} of {} terms:", terms.len())));
        let row = |&(name, value, weight): &(&str, f64, f64)| {
            text_row(&[name, &number(value), &short(weight), &number(value * weight)])
        };
        Inspection::new(format!("Unit {}, {when} update", names[index]), lines)
            .table(&["From", "Value", "Weight", "Product"], terms.iter().take(MAX_TERMS).map(row).collect())
    }
}
