//! The input: a pattern or a drawing, with the damage that the settings and the Kill tool have done to it.

use super::*;

#[derive(Clone)]
pub struct Input {
    /// ±1 for every input, before any damage. A dead input comes back from here.
    picture: Vec<i8>,
    /// 1 for each input that was killed by hand.
    killed: Vec<i8>,
    /// How many of the last inputs the settings kill, and how many before those they flip.
    dead: usize,
    flipped: usize,
}

impl Input {
    /// `pattern` is the one that `memory` names.
    pub fn new(setup: &Setup, settings: &Settings, pattern: &[i8]) -> Result<Self> {
        let size = [settings.width, settings.height];
        let picture = setup.cells("drawing", size, &[-1, 1])?.unwrap_or_else(|| pattern.to_vec());
        let killed = setup.cells("killed", size, &[0, 1])?.unwrap_or_else(|| vec![0; pattern.len()]);
        let Some(cue) = setup.cells("cue", size, &[-1, 0, 1])? else {
            return Ok(Self { picture, killed, dead: settings.dead, flipped: settings.flipped });
        };
        // A cue does not say what its dead inputs were, so they come back as the pattern has them.
        let picture =
            cue.iter().zip(pattern).map(|(&given, &stored)| if given == 0 { stored } else { given }).collect();
        Ok(Self { picture, killed: cue.iter().map(|&given| i8::from(given == 0)).collect(), dead: 0, flipped: 0 })
    }

    /// −1, 0 or +1 for each input.
    pub fn values(&self) -> Vec<i8> {
        (0..self.picture.len()).map(|unit| if self.is_dead(unit) { 0 } else { self.sign(unit) }).collect()
    }

    pub fn has_killed(&self) -> bool {
        self.killed.contains(&1)
    }

    fn places_from_last(&self, unit: usize) -> usize {
        self.picture.len() - 1 - unit
    }

    pub fn is_dead(&self, unit: usize) -> bool {
        self.killed[unit] == 1 || self.places_from_last(unit) < self.dead
    }

    /// The value of an input while it is alive.
    fn sign(&self, unit: usize) -> i8 {
        let is_flipped = (self.dead..self.dead + self.flipped).contains(&self.places_from_last(unit));
        if is_flipped { -self.picture[unit] } else { self.picture[unit] }
    }

    pub fn flip(&mut self, unit: usize) {
        self.picture[unit] *= -1;
    }

    pub fn kill(&mut self, unit: usize) {
        self.killed[unit] = 1;
    }

    pub fn revive(&mut self, unit: usize) {
        if self.places_from_last(unit) < self.dead {
            // The settings cannot leave a gap, so their damage becomes damage by hand.
            let units = 0..self.picture.len();
            *self = Self {
                picture: units.clone().map(|unit| self.sign(unit)).collect(),
                killed: units.map(|unit| i8::from(self.is_dead(unit))).collect(),
                dead: 0,
                flipped: 0,
            };
        }
        self.killed[unit] = 0;
    }

    /// Leaves the damage that the settings do.
    pub fn revive_killed(&mut self) {
        self.killed.fill(0);
    }

    /// The changes that make this the input. `pattern` is the one that `memory` names.
    pub fn to_setup(&self, pattern: &[i8]) -> Map {
        map! {
            "drawing" => if self.picture == pattern { Value::Null } else { self.picture.as_slice().into() },
            "killed" => if self.has_killed() { self.killed.as_slice().into() } else { Value::Null },
            "cue" => Value::Null,
            "dead" => self.dead,
            "flipped" => self.flipped,
        }
    }
}
