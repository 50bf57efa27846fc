//! Where a net can end up: its fixed points, and the basin of each over a plane. Both are found a little at a time.

use super::*;
use neuroid_core::network::{FixedPoint, Stability, distance};

const SIDE: usize = 128;
const COARSEST: usize = 16;
const SEARCHES: usize = 200;
/// Newton's method costs the cube of the units.
pub const MOST_SEARCHED: usize = 24;
const MOST_ENDS: usize = 40;
const PATIENCE: u32 = 400;
const HUES: u8 = 6;

pub struct Landscape {
    plane: Plane,
    network: Network,
    start: Vec<f64>,
    ranges: Vec<[f64; 2]>,
    /// The time from which the inputs are constant, if they ever are.
    steady_from: Option<u32>,
    searches: usize,
    pub fixed_points: Vec<FixedPoint>,
    /// The side of the blocks that basins are being filled with, and the next of them. 0 when done or not wanted.
    progress: [usize; 2],
    ends: Vec<Vec<f64>>,
    basins: Vec<u8>,
}

impl Landscape {
    pub fn new(circuit: &Circuit, plane: Plane, has_basins: bool) -> Self {
        let (network, count) = (circuit.simulation.network().clone(), circuit.blueprint.count());
        let steady_from = network.input_rhythm().filter(|rhythm| rhythm.1 == 1).map(|rhythm| rhythm.0);
        let searches = if steady_from.is_some() && count <= MOST_SEARCHED { 0 } else { SEARCHES };
        let progress = [if has_basins && steady_from.is_some() { COARSEST } else { 0 }, 0];
        let (start, ranges) = (circuit.state().to_vec(), (0..count).map(|unit| circuit.range(unit)).collect());
        let held = |unit: usize| {
            if network.units[unit].hold == Hold::Free { circuit.blueprint.start[unit] } else { start[unit] }
        };
        let (start, basins) = ((0..count).map(held).collect(), vec![0; SIDE * SIDE]);
        Self {
            plane,
            network,
            start,
            ranges,
            steady_from,
            searches,
            fixed_points: vec![],
            progress,
            ends: vec![],
            basins,
        }
    }

    /// Why there is nothing to find, if so.
    pub fn obstacle(&self) -> Option<&'static str> {
        self.steady_from.is_none().then_some("An input keeps changing, so the net has nowhere to rest.")
    }

    pub fn refine(&mut self) -> bool {
        let has_work = self.searches < SEARCHES || self.progress[0] > 0;
        let mut work = 0.0;
        while work < SLICE / 2.0 && self.searches < SEARCHES {
            self.search();
            work += 30.0 * self.start.len() as f64 * self.network.cost();
        }
        while work < SLICE && self.progress[0] > 0 {
            work += f64::from(self.fill_block()) * self.network.cost();
        }
        has_work
    }

    fn search(&mut self) {
        let mut random = Random::nth(0, Stream::Data, self.searches as u32);
        let guess = |((unit, &range), &held): ((&Unit, &[f64; 2]), &f64)| {
            if unit.hold == Hold::Free && self.searches > 0 { between(range, random.uniform(0.0, 1.0)) } else { held }
        };
        let guess = self.network.units.iter().zip(&self.ranges).zip(&self.start).map(guess).collect();
        // Every order has the same fixed points, but a random one has no one stability.
        let found = self.network.fixed_point(guess, self.steady_from.unwrap_or(0));
        let is_new =
            |found: &FixedPoint| self.fixed_points.iter().all(|known| distance(&known.state, &found.state) > 1e-3);
        if let Some(found) = found.filter(is_new).filter(|_| self.fixed_points.len() < MOST_ENDS) {
            self.fixed_points.insert(self.fixed_points.partition_point(|known| known.state < found.state), found);
        }
        self.searches += 1;
    }

    /// Returns the steps that it took.
    fn fill_block(&mut self) -> u32 {
        let [block, index] = self.progress;
        let (across, steady_from) = (SIDE / block, self.steady_from.unwrap_or(0));
        let (mut state, mut next) = (self.start.clone(), self.start.clone());
        // Just off the diagonal, where a symmetric net would balance and so give its border a colour of its own.
        let [x, y] = self.plane.point(index, across);
        self.plane.put(&mut state, [x + 5e-4 * (self.plane.ranges[0][1] - self.plane.ranges[0][0]), y]);
        // Pulses and steps are over by then, so the basins are those of the net left to itself.
        let (mut time, mut is_at_rest) = (steady_from, false);
        while !is_at_rest && time < steady_from + PATIENCE && self.network.step(&state, &mut next, time) {
            is_at_rest = distance(&state, &next) < 1e-5;
            (state, next, time) = (next, state, time + 1);
        }
        let level = if is_at_rest { 15 * self.hue_of(state) + 5 } else { 0 };
        for row in 0..block {
            self.basins[(index / across * block + row) * SIDE + index % across * block..][..block].fill(level);
        }
        let finest = if self.network.cost() > 300.0 { 4 } else { 1 };
        let next_block = if block > finest { block / 2 } else { 0 };
        self.progress = if index + 1 < across * across { [block, index + 1] } else { [next_block, 0] };
        time - steady_from + 2
    }

    fn hue_of(&mut self, end: Vec<f64>) -> u8 {
        let known = self.ends.iter().position(|known| distance(known, &end) < 0.02).unwrap_or(self.ends.len());
        if known == self.ends.len() && known < MOST_ENDS {
            self.ends.push(end);
        }
        [4, 2, 1, 5, 3, 0][known % usize::from(HUES)]
    }

    /// A colour for each place of rest, and none where the net keeps moving.
    pub fn basins(&self) -> Raster {
        Raster::bytes([SIDE, SIDE], Scale::Wheel { hues: HUES }, self.basins.clone()).texture(Texture::Smooth)
    }

    pub fn table(&self, names: &[String]) -> Panel {
        let too_many = format!("The search stops at {MOST_SEARCHED} units, and this net has more.");
        let searching = if self.searches < SEARCHES { "Searching…" } else { "None found from 200 starts." };
        let excuse = self.obstacle().or((names.len() > MOST_SEARCHED).then_some(&too_many));
        if self.fixed_points.is_empty() {
            return Panel::note("fixed", "Fixed points", excuse.unwrap_or(searching));
        }
        let shown = names.len().min(5);
        let columns =
            Vec::from_iter(["Kind"].into_iter().chain(names[..shown].iter().map(String::as_str)).chain(["Growth"]));
        let row = |point: &FixedPoint| {
            let kind = match point.stability() {
                Stability::Stable => "● stable",
                Stability::Marginal => "○ marginal",
                Stability::Unstable => "○ unstable",
            };
            number_row(kind, &[&point.state[..shown], &[point.growth]].concat(), |value| short(rounded(value, 3)))
        };
        let title = "Fixed points, and how much a small push grows in a step";
        Panel::table("fixed", title, Table::new(&columns, self.fixed_points.iter().take(12).map(row).collect()))
    }
}
