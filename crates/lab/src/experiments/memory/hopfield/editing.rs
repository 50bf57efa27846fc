//! What the brushes, buttons and cards do.

use super::*;

pub fn act(recall: &mut Recall, action: &Action) -> Result<Effect> {
    let Memories { names, patterns, .. } = &*recall.memories;
    let shelf = Shelf { size: recall.size(), names, patterns, cue: recall.net.state() };
    if let Some(effect) = shelf.act(action, &import::default_name(names.len()))? {
        return Ok(effect);
    }
    Ok(match action.name.as_str() {
        name @ ("flip" | "draw" | "erase") => {
            let stroke = Lattice::Square(recall.size()).stroke(&action.path, 20);
            let value = |old: i8| if name == "draw" || name == "flip" && old < 1 { 1 } else { -1 };
            poke(recall, |state, _| stroke.into_iter().for_each(|unit| state[unit] = value(state[unit])))
        }
        "noise" => poke(recall, |state, it| disturb(state, 0.2, it.settings.damage, &mut it.noise)),
        "hide" => poke(recall, |state, it| hide(state, 0.5, &it.settings)),
        "clear" => poke(recall, |state, _| state.fill(-1)),
        "cue" => Effect::Restart(map! { "cue" => recall.net.state() }),
        "weight" => reweighted(recall, action)?,
        _ => {
            let known = [
                "flip", "draw", "erase", "noise", "hide", "clear", "cue", "choose", "store", "rename", "remove",
                "weight",
            ];
            return Err(action.unknown(&known));
        }
    })
}

/// Starts recall afresh from a changed state.
fn poke(recall: &mut Recall, change: impl FnOnce(&mut [i8], &mut Recall)) -> Effect {
    let mut state = recall.net.state().to_vec();
    change(&mut state, recall);
    state.iter().enumerate().for_each(|(unit, &value)| recall.net.set(unit, value));
    recall.film = vec![(recall.ticks / u64::from(recall.pace().parts), state.into())];
    (recall.flips_before, recall.source) = (recall.net.flips(), None);
    Effect::Poke
}

fn reweighted(recall: &Recall, action: &Action) -> Result<Effect> {
    let units = recall.net.state().len();
    let (link, weight) = (action.item(units * units)?, action.value.real("A weight", -100.0..=100.0)?);
    let others = recall.memories.links.iter().filter(|old| old.0 * units + old.1 != link);
    let links = others.copied().chain([(link / units, link % units, weight)]);
    let rows = links.map(|(to, from, weight)| vec![to as f64, from as f64, weight].into());
    Ok(Effect::Restart(map! { "links" => Value::from_iter(rows) }))
}
