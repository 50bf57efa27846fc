//! A pattern as the starting cells of an automaton.

use crate::Result;
use crate::edit::{Action, Effect};
use crate::value::map;
use crate::view::{File, FileKind};

pub const MAX_SIDE: u32 = 2048;
pub const MAX_STATES: u32 = 16;

pub fn file([width, height]: [usize; 2], states: u8) -> File {
    let kind = FileKind::Cells { width, height, states, max_side: MAX_SIDE, max_states: MAX_STATES };
    File { label: "Your pattern…", kind }
}

/// Carries out the action `cells`. The experiment's `start` checks the values.
pub fn act(action: &Action) -> Result<Effect> {
    let [width, height, states, cells] =
        action.value.clone().fields("The pattern", ["width", "height", "states", "cells"])?;
    Ok(Effect::Restart(map! { "width" => width, "height" => height, "states" => states, "cells" => cells }))
}
