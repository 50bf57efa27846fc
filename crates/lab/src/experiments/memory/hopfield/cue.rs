//! The state that recall starts from: a memory or a drawing, damaged as the settings say, or else a given cue.

use super::*;

const CUE_VALUES: [i8; 3] = [-1, 0, 1];

/// What the set-up makes the cue from.
#[derive(Clone)]
pub enum Source {
    /// The chosen memory, or a blank if there is none.
    Memory,
    /// The datum `drawing`.
    Drawing,
    /// The datum `cue`, which nothing damages.
    Given(Value),
}

/// What the user has done to the state since the run began. A later variant outranks an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touched {
    No,
    /// With Add noise or Hide half.
    Damaged,
    /// With a brush.
    Scribbled,
    /// With Clear, so that all there is was drawn by hand.
    Redrawn,
}

pub struct Cue {
    pub state: Vec<i8>,
    pub source: Source,
    /// For the noise that is added later.
    pub noise: Random,
}

impl Cue {
    pub fn new(setup: &Setup, settings: &Settings, memory: Option<&Vec<i8>>) -> Result<Self> {
        let size = [settings.width, settings.height];
        let drawing = setup.cells("drawing", size, &CUE_VALUES)?;
        let mut noise = Random::new(setup.seed, Stream::Noise);
        if let Some(state) = setup.cells("cue", size, &CUE_VALUES)? {
            return Ok(Self { state, source: Source::Given(setup.get("cue")?), noise });
        }
        let (mut state, source) = match drawing {
            Some(drawing) => {
                // A drawing may hold the noise of a memory's cue, which the same numbers would flip back.
                noise = Random::nth(setup.seed, Stream::Noise, 2);
                (drawing, Source::Drawing)
            }
            None => (memory.cloned().unwrap_or_else(|| vec![-1; size[0] * size[1]]), Source::Memory),
        };
        disturb(&mut state, settings.noise, settings.damage, &mut noise);
        hide(&mut state, settings.hide, settings);
        Ok(Self { state, source, noise })
    }
}

/// The changes that make a run start from exactly this state. Noise and Hide go to 0, and apply to it from there.
pub fn starting_from(state: &[i8]) -> Map {
    map! { "drawing" => state, "cue" => Value::Null, "noise" => 0.0, "hide" => 0.0 }
}

/// A larger share picks the same units and more, so that dragging the slider does not flicker.
pub fn disturb(state: &mut [i8], share: f64, damage: Damage, random: &mut Random) {
    let count = (share * state.len() as f64).round() as usize;
    for &unit in &random.permutation(state.len())[..count] {
        let value = &mut state[unit as usize];
        *value = match damage {
            Damage::Flip => -*value,
            Damage::Redraw => random.sign(),
        };
    }
}

pub fn hide(state: &mut [i8], share: f64, settings: &Settings) {
    let shown_rows = settings.height - (share * settings.height as f64).round() as usize;
    state[shown_rows * settings.width..].fill(if settings.fill == Fill::Unknown { 0 } else { -1 });
}
