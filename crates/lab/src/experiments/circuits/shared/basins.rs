//! Where the net comes to rest from each point of a plane. The picture is filled from coarse to fine.

use super::*;
use neuroid_core::network::distance;

const SIDE: usize = 128;
const COARSEST_BLOCK: usize = 16;
const MAX_ENDS: usize = 40;
const MAX_STEPS: u32 = 400;
/// In the order in which they are given out, so that the first two differ most.
const HUES: [u8; 6] = [4, 2, 1, 5, 3, 0];

pub struct Basins {
    plane: Plane,
    network: Network,
    start: Vec<f64>,
    /// Pulses and steps are over by then, so the basins are those of the net left to itself.
    steady_from: u32,
    /// The side of the blocks that are being filled, or 0 when all is done.
    block: usize,
    /// For each block of that size so far, where the plane's two units came to rest. NaN if they did not.
    block_ends: Vec<[f64; 2]>,
    /// The distinct states of rest, each of which has a colour.
    ends: Vec<Vec<f64>>,
    colours: Vec<u8>,
}

impl Basins {
    /// There are none while an input keeps changing.
    pub fn new(circuit: &Circuit, plane: Plane) -> Option<Self> {
        let network = circuit.simulation.network().clone();
        let first_value = |(index, unit): (usize, &Unit)| {
            if unit.hold == Hold::Free { circuit.blueprint.start[index] } else { circuit.state()[index] }
        };
        Some(Self {
            plane,
            start: network.units.iter().enumerate().map(first_value).collect(),
            network,
            steady_from: circuit.steady_from()?,
            block: COARSEST_BLOCK,
            block_ends: vec![],
            ends: vec![],
            colours: vec![0; SIDE * SIDE],
        })
    }

    pub fn refine(&mut self) -> bool {
        let has_work = self.block > 0;
        let mut work = 0.0;
        while work < SLICE && self.block > 0 {
            work += f64::from(self.fill_block()) * self.network.cost();
        }
        has_work
    }

    fn finest_block(&self) -> usize {
        if self.network.cost() > 300.0 { 4 } else { 1 }
    }

    /// Just off the diagonal, where a symmetric net would balance and so give its border a colour of its own.
    fn start_of(&self, index: usize, side: usize) -> [f64; 2] {
        let [x, y] = self.plane.point(index, side);
        let [left, right] = self.plane.ranges[0];
        [x + 5e-4 * (right - left), y]
    }

    /// Returns about the steps that it took.
    fn fill_block(&mut self) -> u32 {
        let block = self.block;
        let side = SIDE / block;
        let index = self.block_ends.len();
        let mut state = self.start.clone();
        self.plane.put(&mut state, self.start_of(index, side));
        let mut next = state.clone();
        let mut steps = 0;
        let mut is_at_rest = false;
        while !is_at_rest
            && steps < MAX_STEPS
            && self.network.step(&state, &mut next, self.steady_from + steps).expect(SHAPES_FIT)
        {
            is_at_rest = distance(&state, &next) < 1e-5;
            std::mem::swap(&mut state, &mut next);
            steps += 1;
        }
        self.block_ends.push(if is_at_rest { self.plane.project(&state) } else { [f64::NAN; 2] });
        let colour = if is_at_rest { 15 * self.hue_of(state) + 5 } else { 0 };
        for row in 0..block {
            self.colours[(index / side * block + row) * SIDE + index % side * block..][..block].fill(colour);
        }
        if self.block_ends.len() == side * side {
            if block > self.finest_block() {
                self.block /= 2;
                self.block_ends.clear();
            } else {
                self.block = 0;
            }
        }
        steps + 2
    }

    fn hue_of(&mut self, end: Vec<f64>) -> u8 {
        let known = self.ends.iter().position(|known| distance(known, &end) < 0.02).unwrap_or(self.ends.len());
        if known == self.ends.len() && known < MAX_ENDS {
            self.ends.push(end);
        }
        HUES[known % HUES.len()]
    }

    /// What the colours mean.
    pub fn caption(&self) -> &'static str {
        match self.ends.len() {
            0 if self.block == 0 => "No start here comes to rest within 400 steps",
            count if count > HUES.len() => "There are more places of rest than colours",
            _ => "Each colour leads to one place of rest",
        }
    }

    /// A colour for each place of rest, and none where the net keeps moving.
    pub fn raster(&self) -> Raster {
        Raster::bytes([SIDE, SIDE], Scale::Wheel { hues: HUES.len() as u8 }, self.colours.clone())
            .texture(Texture::Smooth)
    }

    /// Once the picture is complete.
    pub fn table(&self, names: &[String]) -> DataTable {
        let side = SIDE / self.finest_block();
        let mut table = DataTable::default();
        for (axis, &unit) in self.plane.units.iter().enumerate() {
            let starts = (0..self.block_ends.len()).map(|index| self.start_of(index, side)[axis]);
            table = table.numbers(format!("{} at the start", names[unit]), starts);
        }
        for (axis, &unit) in self.plane.units.iter().enumerate() {
            table = table.numbers(format!("{} at rest", names[unit]), self.block_ends.iter().map(|end| end[axis]));
        }
        table
    }
}
