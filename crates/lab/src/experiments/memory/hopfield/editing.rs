//! What the brushes, buttons and cards do.

use super::*;

const ACTIONS: [&str; 13] = [
    "flip", "draw", "erase", "noise", "hide", "clear", "cue", "discard", "choose", "store", "rename", "remove",
    "weight",
];
/// A brush is this many times narrower than the grid.
const BRUSH_FINENESS: usize = 20;

pub fn act(recall: &mut Recall, action: &Action) -> Result<Effect> {
    let mut state = recall.net.state().to_vec();
    let touched = match action.name.as_str() {
        brush @ ("flip" | "draw" | "erase") => {
            for unit in Lattice::Square(recall.size()).stroke(&action.path, BRUSH_FINENESS) {
                let turns_on = brush == "draw" || brush == "flip" && state[unit] < 1;
                state[unit] = if turns_on { 1 } else { -1 };
            }
            Touched::Scribbled
        }
        "noise" => {
            cue::disturb(&mut state, 0.2, recall.settings.damage, &mut recall.noise);
            Touched::Damaged
        }
        "hide" => {
            cue::hide(&mut state, 0.5, &recall.settings);
            Touched::Damaged
        }
        "clear" => {
            state.fill(-1);
            Touched::Redrawn
        }
        "cue" => return Ok(Effect::Restart(cue::starting_from(&state))),
        "discard" => return Ok(Effect::Restart(map! { "drawing" => Value::Null })),
        "weight" => return set_weight(recall, action),
        _ => return edit_memories(recall, action),
    };
    recall_from(recall, state);
    recall.touched = recall.touched.max(touched);
    Ok(Effect::Poke)
}

/// Starts recall afresh from a changed state.
fn recall_from(recall: &mut Recall, state: Vec<i8>) {
    for (unit, &value) in state.iter().enumerate() {
        recall.net.set(unit, value);
    }
    recall.film = vec![(recall.sweeps(), state.into())];
    recall.flips_before = recall.net.flips();
}

fn edit_memories(recall: &Recall, action: &Action) -> Result<Effect> {
    let Memories { names, patterns, .. } = &*recall.memories;
    let mut own_cue = recall.handiwork();
    if let Source::Given(cue) = &recall.source {
        own_cue.entry("cue".into()).or_insert_with(|| cue.clone());
    }
    let chosen = recall.chosen().unwrap_or(0);
    let shelf = Shelf { size: recall.size(), names, patterns, chosen, shown: recall.net.state(), own_cue };
    let mut effect = shelf.act(action, &unused_name(names))?.ok_or_else(|| action.unknown(&ACTIONS))?;
    let chooses_cue = !matches!(action.name.as_str(), "rename" | "remove");
    if chooses_cue && let Effect::Restart(changes) = &mut effect {
        changes.insert("drawing".into(), Value::Null);
    }
    Ok(effect)
}

/// After a Remove, the next number may be taken.
fn unused_name(names: &[String]) -> String {
    (names.len()..).map(import::default_name).find(|name| !names.contains(name)).unwrap_or_default()
}

fn set_weight(recall: &Recall, action: &Action) -> Result<Effect> {
    let units = recall.net.state().len();
    let link = action.item(units * units)?;
    let weight = action.value.real("A weight", -100.0..=100.0)?;
    let others = recall.memories.links.iter().filter(|(to, from, _)| to * units + from != link);
    let links = others.copied().chain([(link / units, link % units, weight)]);
    let rows = links.map(|(to, from, weight)| vec![to as f64, from as f64, weight].into());
    let mut changes = recall.handiwork();
    changes.insert("links".into(), Value::from_iter(rows));
    Ok(Effect::Restart(changes))
}
