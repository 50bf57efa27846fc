//! Competitive learning and Kohonen's map. The unit nearest to an example wins, and moves toward it with its neighbours.
//!
//! ```text
//! c = argmin_i |x − w_i|        w_i ← w_i + η exp(−d(i, c)² / 2σ²) (x − w_i)
//! ```
//!
//! `d` is the distance on the units' own grid, which for a chain has one row. With σ = 0 only the winner moves.

#[derive(Clone, Debug)]
pub struct Units {
    /// `[units][inputs]`, with the units row by row.
    pub weights: Vec<f32>,
    pub inputs: usize,
    /// Units in a row of the grid.
    pub across: usize,
}

pub fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

impl Units {
    pub fn count(&self) -> usize {
        self.weights.len() / self.inputs
    }

    pub fn unit(&self, unit: usize) -> &[f32] {
        &self.weights[unit * self.inputs..][..self.inputs]
    }

    /// The nearest unit and its squared distance. The first wins a tie.
    pub fn winner(&self, example: &[f32]) -> (usize, f32) {
        let distances = self.weights.chunks(self.inputs).map(|unit| squared_distance(unit, example)).enumerate();
        distances.fold((0, f32::INFINITY), |best, next| if next.1 < best.1 { next } else { best })
    }

    /// The share of the winner's move that a unit makes.
    pub fn pull(&self, unit: usize, winner: usize, reach: f32) -> f32 {
        let apart =
            [(unit % self.across).abs_diff(winner % self.across), (unit / self.across).abs_diff(winner / self.across)];
        let square = (apart[0] * apart[0] + apart[1] * apart[1]) as f32;
        // Beyond four times the reach, the pull is too weak to matter.
        if square < 16.0 * reach * reach {
            libm::expf(-square / (2.0 * reach * reach))
        } else {
            f32::from(unit == winner)
        }
    }

    /// `rate` is η and `reach` is σ.
    pub fn learn(&mut self, example: &[f32], rate: f32, reach: f32) {
        let winner = self.winner(example).0;
        for unit in 0..self.count() {
            let share = rate * self.pull(unit, winner, reach);
            let weights = &mut self.weights[unit * self.inputs..][..self.inputs];
            weights.iter_mut().zip(example).for_each(|(weight, input)| *weight += share * (input - *weight));
        }
    }
}
