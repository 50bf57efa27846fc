//! What every experiment gains from the frame: sweeps over its settings, and comparisons of two runs.
//!
//! Both are asked for by a piece of data that any experiment accepts, so they travel in links and can be undone.

mod pair;
mod plan;
mod plot;
mod sweep;

pub use pair::{retune, start};
pub use plan::{COMMON_READINGS, Plan};
pub use sweep::{Sweep, SweepPoint, SweepReport};

use crate::setup::Setup;
use crate::user_data::{Datum, Shape};
use crate::value::map;
use crate::{Error, Map, Result};

pub const SWEEP: &str = "sweep";
pub const COMPARE: &str = "compare";
pub const DATA: [Datum; 2] = [Datum::new(SWEEP, Shape::Free, "").live(), Datum::new(COMPARE, Shape::Free, "").live()];

pub fn is_study(key: &str) -> bool {
    key == SWEEP || key == COMPARE
}

/// The one change, written `key:value`, that the twin of a comparison has.
pub fn compared(setup: &Setup) -> Result<Option<Map>> {
    let Some(given) = setup.data.get(COMPARE) else { return Ok(None) };
    let parts = given.text(COMPARE)?.split_once(':');
    let (key, value) =
        parts.ok_or_else(|| Error::invalid(COMPARE, given, "a setting and its other value, as in seed:2"))?;
    Ok(Some(map! { key => setup.setting(key)?.check(&value.into())? }))
}

/// The settings that are varied by the studies which these changes ask for. `setup` already holds the changes.
pub fn varied_by(setup: &Setup, changes: &Map) -> Result<Vec<&'static str>> {
    let mut keys = vec![];
    if let Some(plan) = Plan::of(setup)?.filter(|_| changes.contains_key(SWEEP)) {
        keys.extend(plan.axes.iter().map(|axis| axis.key));
    }
    if let Some(change) = compared(setup)?.filter(|_| changes.contains_key(COMPARE)) {
        for key in change.keys() {
            keys.push(setup.setting(key)?.key);
        }
    }
    Ok(keys)
}

/// The set-up without its studies, and with these changes.
fn bare(setup: &Setup, changes: &Map) -> Result<Setup> {
    let mut bare = setup.clone();
    bare.data.retain(|key, _| !is_study(key));
    bare.changed(changes)
}
