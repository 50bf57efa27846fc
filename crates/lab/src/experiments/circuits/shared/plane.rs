//! The plane of two units' values: flow, nullclines, energy and trajectories. Other units stay as they are now.

use super::*;
use neuroid_core::network::FixedPoint;

const ARROWS: usize = 13;
const SAMPLES: usize = 56;

#[derive(Clone, Copy, PartialEq)]
pub struct Plane {
    pub units: [usize; 2],
    pub ranges: [[f64; 2]; 2],
}

impl Circuit {
    /// Of any state, with the present inputs. NaN if the net has none.
    pub fn energy(&self, state: &[f64]) -> f64 {
        self.simulation
            .network()
            .energy(state, self.simulation.time())
            .expect(SHAPES_FIT)
            .map_or(f64::NAN, |energy| energy + 0.0)
    }

    /// The values worth showing for a unit: all that it can take, or else a round range about those that it does.
    pub fn range(&self, unit: usize) -> [f64; 2] {
        let forecast = self.forecast();
        let ends = self.blueprint.network.units[unit].function.range();
        let reach = forecast.extents[unit].iter().fold(1.0, |most: f64, end| most.max(1.2 * end.abs()));
        let reach = if forecast.is_growing() { 5.0 } else { round_interval(reach) };
        let [low, high] = ends.map(|end| if end.is_finite() { end } else { end.signum() * reach });
        [-0.08, 1.08].map(|share| between([low, high], share))
    }
}

impl Plane {
    pub fn new(circuit: &Circuit, units: [usize; 2]) -> Self {
        Self { units, ranges: units.map(|unit| circuit.range(unit)) }
    }

    /// The middle of a cell of a square grid over the plane, counted from the top left.
    pub fn point(&self, cell: usize, side: usize) -> [f64; 2] {
        let share = |place: usize| (place as f64 + 0.5) / side as f64;
        [between(self.ranges[0], share(cell % side)), between(self.ranges[1], 1.0 - share(cell / side))]
    }

    pub fn put(&self, state: &mut [f64], point: [f64; 2]) {
        (state[self.units[0]], state[self.units[1]]) = (point[0], point[1]);
    }

    pub fn project(&self, state: &[f64]) -> [f64; 2] {
        self.units.map(|unit| state[unit])
    }

    /// The nearest point in the plane that both units can take.
    pub fn nearest(&self, circuit: &Circuit, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let [low, high] = circuit.blueprint.network.units[self.units[axis]].function.range();
            hundredths(point[axis].clamp(self.ranges[axis][0], self.ranges[axis][1])).clamp(low, high)
        })
    }

    /// Empty axes, on which the action `place` chooses the start.
    pub fn space(&self) -> Space {
        let [[left, right], [bottom, top]] = self.ranges;
        Space::new(Axis::new("", left, right), Axis::new("", bottom, top))
            .aspect(1.0)
            .cursor(self.ranges.map(|range| between(range, 0.5)), [(right - left) / 23.2, (bottom - top) / 23.2])
            .tool("place", "Drop a start", "Start the net from here")
    }

    fn sample<Found>(&self, circuit: &Circuit, side: usize, find: impl Fn(&[f64]) -> Found) -> Vec<Found> {
        let mut state = circuit.state().to_vec();
        let at = |cell| {
            self.put(&mut state, self.point(cell, side));
            find(&state)
        };
        (0..side * side).map(at).collect()
    }

    /// How far each of the two units would move.
    fn moves(&self, circuit: &Circuit, side: usize) -> Vec<[f64; 2]> {
        let (network, time) = (circuit.simulation.network(), circuit.simulation.time());
        self.sample(circuit, side, |state| {
            self.units.map(|unit| network.response(unit, state, time).expect(SHAPES_FIT) - state[unit])
        })
    }

    /// Arrows that show the direction of a step, and roughly its length.
    pub fn flow(&self, circuit: &Circuit) -> Line {
        let spans = self.ranges.map(|[from, to]| to - from);
        let moves = Vec::from_iter(self.moves(circuit, ARROWS).iter().map(|by| [by[0] / spans[0], by[1] / spans[1]]));
        let longest = moves.iter().fold(1e-12, |most: f64, by| most.max(libm::hypot(by[0], by[1])));
        let arrow = |(cell, by): (usize, &[f64; 2])| {
            let length = libm::hypot(by[0], by[1]).max(1e-300);
            let [across, up] = by.map(|part| part / length * 0.4 * (length / longest).sqrt().sqrt() / ARROWS as f64);
            let [x, y] = self.point(cell, ARROWS);
            let at = |along: f64, side: f64| {
                [x + (along * across - side * up) * spans[0], y + (along * up + side * across) * spans[1]]
            };
            [at(-1.0, 0.0), at(1.0, 0.0), at(0.35, 0.35), at(1.0, 0.0), at(0.35, -0.35), at(1.0, 0.0)]
        };
        Line::new(moves.iter().enumerate().flat_map(arrow).collect(), Colour::Ink, Stroke::Segments)
    }

    /// The points of a square grid, row by row from the top left.
    fn grid_table(&self, circuit: &Circuit, side: usize) -> DataTable {
        let mut table = DataTable::default();
        for (axis, &unit) in self.units.iter().enumerate() {
            let values = (0..side * side).map(|cell| self.point(cell, side)[axis]);
            table = table.numbers(&circuit.blueprint.names[unit], values);
        }
        table
    }

    /// The step that each arrow of [`Plane::flow`] stands for.
    pub fn flow_table(&self, circuit: &Circuit) -> DataTable {
        let moves = self.moves(circuit, ARROWS);
        let mut table = self.grid_table(circuit, ARROWS);
        for (axis, &unit) in self.units.iter().enumerate() {
            let name = format!("change of {} in a step", circuit.blueprint.names[unit]);
            table = table.numbers(name, moves.iter().map(|by| by[axis]));
        }
        table
    }

    /// For each unit, where it would not move.
    pub fn nullclines(&self, circuit: &Circuit) -> [Mark; 2] {
        let moves = self.moves(circuit, SAMPLES);
        [(0, Colour::Positive), (1, Colour::Negative)].map(|(axis, colour)| {
            let values = Vec::from_iter(moves.iter().map(|by| by[axis].clamp(-1e20, 1e20) as f32));
            let line = contours(&values, SAMPLES, 1e30, &|cell| self.point(cell, SAMPLES));
            Line { colour, stroke: Stroke::Pieces, ..line }
                .label(format!("{} at rest", circuit.blueprint.names[self.units[axis]]))
                .into()
        })
    }

    /// The side of a square grid, and the energy at its points. There is none at a point that a unit cannot take.
    fn energies(&self, circuit: &Circuit) -> (usize, Vec<f64>) {
        let network = circuit.simulation.network();
        let ranges = self.units.map(|unit| network.units[unit].function.range());
        let energy = |state: &[f64]| {
            let is_possible =
                self.project(state).iter().zip(ranges).all(|(value, [low, high])| (low..=high).contains(value));
            if is_possible { circuit.energy(state) } else { f64::NAN }
        };
        let side = if circuit.blueprint.count() > 12 { 29 } else { 87 };
        (side, self.sample(circuit, side, energy))
    }

    pub fn energy_table(&self, circuit: &Circuit) -> DataTable {
        let (side, energies) = self.energies(circuit);
        self.grid_table(circuit, side).numbers("energy there", energies)
    }

    /// Bands of equal energy, the deepest the strongest.
    pub fn landscape(&self, circuit: &Circuit) -> Space {
        let (side, energies) = self.energies(circuit);
        let depths = Vec::from_iter(energies.iter().map(|energy| -energy as f32));
        let (low, high) =
            depths.iter().fold((f32::MAX, f32::MIN), |(low, high), &depth| (low.min(depth), high.max(depth)));
        let (low, high) = if high > low && (high - low).is_finite() { (low.into(), high.into()) } else { (-1.0, 1.0) };
        // Ridges often lie at a round value, where a line would break up into specks.
        let interval = round_interval((high - low) / 14.0) as f32;
        let shifted = Vec::from_iter(depths.iter().map(|depth| depth + interval / 2.0));
        let lines = contours(&shifted, side, interval, &|cell| self.point(cell, side));
        let raster =
            Raster::singles([side, side], Scale::Ramp { low, high, bands: 120 }, depths).texture(Texture::Smooth);
        self.space().mark(raster).mark(lines).key(short(hundredths(-low)), short(hundredths(-high)))
    }

    /// Filled if stable, hollow if not.
    pub fn fixed_points(&self, points: &[&FixedPoint]) -> [Mark; 2] {
        [(true, "stable"), (false, "not stable")].map(|(is_stable, label)| {
            let alike = points.iter().filter(|point| (point.stability() == Stability::Stable) == is_stable);
            let places = Vec::from_iter(alike.map(|point| self.project(&point.state)));
            let label = (!places.is_empty()).then_some(label);
            Points { hollow: !is_stable, label, ..Points::new(places, Colour::Ink, Glyph::Circle, 5.5) }.into()
        })
    }

    /// The way so far, with its start and its end.
    pub fn trajectory(&self, circuit: &Circuit) -> [Mark; 4] {
        let way = Vec::from_iter(circuit.recent(300).0.iter().map(|(_, state)| self.project(state)));
        let start = Points::new(vec![self.project(&circuit.blueprint.start)], Colour::Accent, Glyph::Diamond, 8.0);
        [
            Line::new(way.clone(), Colour::Accent, Stroke::Solid).into(),
            Points::new(way, Colour::Accent, Glyph::Circle, 2.0).into(),
            start.grab("place").label("start").into(),
            Points::new(vec![self.project(circuit.state())], Colour::Accent, Glyph::Circle, 4.5).into(),
        ]
    }
}
