//! What the editor's tools, tables and verbs do. A change of the net runs it again up to the present step, so that its
//! traces follow at once. Holding or setting a unit acts from now on.

use super::*;
use neuroid_core::network::Weights;

/// The length of a newly drawn signal.
pub const SAMPLES: usize = 40;
const ACTIONS: &str = "add move link delete weight paste layers circle place draw now holds shape level time \
    names activations offsets taus start";

pub fn act(editor: &mut Editor, action: &Action) -> Result<Effect> {
    let mut blueprint = (*editor.circuit.blueprint).clone();
    let (name, count) = (action.name.as_str(), blueprint.count());
    let unit_at = |point| blueprint.nearest(point).filter(|near| near.1 < blueprint.radius() + 0.25).map(|near| near.0);
    let mut matrix = editor.matrix.clone();
    let mut changes = Map::new();
    match name {
        "move" | "layers" | "circle" | "names" => {
            rearrange(&mut blueprint, action)?;
            editor.circuit.blueprint = Rc::new(blueprint);
            return Ok(Effect::Keep(editor.data()));
        }
        "now" | "holds" => return hold(editor, action),
        "paste" => return importing::imported(editor, &action.value).map(Effect::Restart),
        "add" => {
            add_unit(&mut blueprint, action.ends()?[1], editor.settings.activation)?;
            matrix = None;
        }
        "link" => {
            let [Some(from), Some(to)] = action.ends()?.map(unit_at) else {
                return Err(Error::Refused(
                    "A link goes from one unit to another. Drag between two, or tap one and then the other.".into(),
                ));
            };
            let weight = Some(blueprint.network.weights.get(to, from)).filter(|&weight| weight != 0.0);
            matrix = set_weight(&blueprint, matrix, (to, from, weight.unwrap_or(1.0)));
        }
        "delete" => match (unit_at(action.ends()?[0]), action.item(count * count)) {
            (Some(unit), _) => {
                remove_unit(&mut blueprint, unit);
                changes = editor.renumbered_settings(unit);
                matrix = None;
            }
            (None, Ok(link)) => matrix = set_weight(&blueprint, matrix, (link / count, link % count, 0.0)),
            _ => return Err(Error::Refused("Tap a unit or a link to delete it.".into())),
        },
        "weight" => {
            let link = action.item(count * count)?;
            let weight = action
                .value
                .real(&format!("The weight in row {}, column {}", link / count + 1, link % count + 1), -1e12..=1e12)?;
            matrix = set_weight(&blueprint, matrix, (link / count, link % count, weight));
        }
        "place" => {
            let plane = editor.plane().ok_or_else(|| Error::Refused("A plane needs two different units.".into()))?;
            plane.put(&mut blueprint.start, plane.nearest(&editor.circuit, action.ends()?[1]));
        }
        "draw" | "shape" | "level" | "time" => {
            change_signal(&mut blueprint.network.units[action.item(count)?].signal, action)?
        }
        "activations" | "offsets" | "taus" | "start" => {
            blueprint.set(name, action.item(count)?, &action.value, "This")?
        }
        _ => return Err(action.unknown(&Vec::from_iter(ACTIONS.split(' ')))),
    }
    changes.extend(blueprint.unit_data());
    changes.insert("weights".into(), matrix.unwrap_or_else(|| blueprint.matrix()));
    Ok(Effect::Rerun(changes))
}

impl Editor {
    /// The changes that keep the plane and the bifurcation diagram on their units when one is deleted.
    fn renumbered_settings(&self, deleted: usize) -> Map {
        // Too few are left for a plane, and the next units to be added should fill it in the usual way.
        if self.circuit.blueprint.count() <= 2 {
            return Map::new();
        }
        let Settings { across, up, target, source, .. } = self.settings;
        let renumbered = |number: usize| {
            let unit = self.unit(number);
            (unit != deleted).then(|| if unit > deleted { unit } else { unit + 1 })
        };
        let first_besides = |taken: Option<usize>| if taken == Some(1) { 2 } else { 1 };
        let new_across = renumbered(across).unwrap_or(first_besides(renumbered(up)));
        let new_up = renumbered(up).unwrap_or(first_besides(Some(new_across)));
        let new_target = renumbered(target).unwrap_or(1);
        let new_source = if source == 0 { 0 } else { renumbered(source).unwrap_or(0) };
        let numbers = [
            ("across", across, new_across),
            ("up", up, new_up),
            ("target", target, new_target),
            ("source", source, new_source),
        ];
        numbers.into_iter().filter(|(_, old, new)| old != new).map(|(key, _, new)| (key.into(), new.into())).collect()
    }

    /// The whole net, so that a built-in one becomes the user's own.
    fn data(&self) -> Map {
        let mut data = self.circuit.blueprint.unit_data();
        data.extend(self.matrix.is_none().then(|| ("weights".into(), self.circuit.blueprint.matrix())));
        data
    }
}

/// Returns the matrix as data, sharing its other rows with the old one.
fn set_weight(blueprint: &Blueprint, matrix: Option<Value>, (to, from, weight): Link) -> Option<Value> {
    let count = blueprint.count();
    let old = matrix.unwrap_or_else(|| blueprint.matrix());
    let row = Value::from_iter(
        (0..count).map(|column| if column == from { weight.into() } else { old.item(to).item(column) }),
    );
    Some((0..count).map(|other| if other == to { row.clone() } else { old.item(other) }).collect())
}

fn hold(editor: &mut Editor, action: &Action) -> Result<Effect> {
    let unit = action.item(editor.circuit.blueprint.count())?;
    editor.study = Rc::default();
    if action.name == "holds" {
        let hold = chosen(&action.value, "hold")?;
        editor.circuit.disturb(|blueprint, _| blueprint.network.units[unit].hold = hold);
    } else {
        let value = action.value.real("A unit's value", -1e12..=1e12)?;
        editor.circuit.disturb(|_, simulation| simulation.set(unit, value));
    }
    if editor.circuit.blueprint.network.units[unit].hold == Hold::Clamped {
        // A clamp holds the same value after a restart.
        Rc::make_mut(&mut editor.circuit.blueprint).start[unit] = editor.circuit.simulation.state()[unit];
    } else if action.name == "now" {
        return Ok(Effect::Poke);
    }
    Ok(Effect::Keep(editor.data()))
}

fn add_unit(blueprint: &mut Blueprint, place: [f64; 2], activation: Option<Function>) -> Result<()> {
    let count = blueprint.count();
    if count == MAX_UNITS {
        return Err(Error::Refused(format!("A net has at most {MAX_UNITS} units.")));
    }
    let free_name = (1..).map(|number| number.to_string()).find(|name| !blueprint.names.contains(name));
    let last_function = blueprint.network.units.last().map(|unit| unit.function);
    let function = activation.or(last_function).unwrap_or(Function::Tanh);
    blueprint.network.weights = Weights::new(count + 1, blueprint.network.weights.links()).expect(SHAPES_FIT);
    blueprint.network.units.push(Unit::new(function, 0.0));
    blueprint.names.extend(free_name);
    blueprint.places.push(place);
    blueprint.set_aside.push(None);
    // A net at exactly zero would stay there, whatever its links.
    blueprint.start.push(if count == 0 { 1.0 } else { 0.0 });
    blueprint.set("places", count, &place.to_vec().into(), "The place")
}

fn remove_unit(blueprint: &mut Blueprint, unit: usize) {
    let renumbered = |other: usize| other - usize::from(other > unit);
    let kept = blueprint.network.weights.links().filter(|link| link.0 != unit && link.1 != unit);
    blueprint.network.weights =
        Weights::new(blueprint.count() - 1, kept.map(|link| (renumbered(link.0), renumbered(link.1), link.2)))
            .expect(SHAPES_FIT);
    blueprint.network.units.remove(unit);
    blueprint.names.remove(unit);
    blueprint.places.remove(unit);
    blueprint.set_aside.remove(unit);
    let start = blueprint.start.remove(unit);
    // If this unit was all that set the net going, another takes over.
    let is_driven = |unit: &Unit| unit.offset != 0.0 || unit.signal.shape != Wave::None;
    if magnitude(&blueprint.start) == 0.0
        && !blueprint.network.units.iter().any(is_driven)
        && let Some(heir) = blueprint.network.units.iter().position(|unit| unit.hold == Hold::Free)
    {
        blueprint.start[heir] = start;
    }
}

fn rearrange(blueprint: &mut Blueprint, action: &Action) -> Result<()> {
    match action.name.as_str() {
        "circle" => blueprint.places = on_circle(blueprint.count()),
        "layers" => blueprint.places = in_layers(&blueprint.network),
        "names" => blueprint.set("names", action.item(blueprint.count())?, &action.value, "A name")?,
        _ => {
            let [first, last] = action.ends()?;
            let (unit, _) =
                blueprint.nearest(first).ok_or_else(|| Error::Refused("There is no unit to move.".into()))?;
            let moved = [0, 1].map(|axis| hundredths(blueprint.places[unit][axis] + last[axis] - first[axis]));
            blueprint.set("places", unit, &moved.to_vec().into(), "The place")?;
        }
    }
    Ok(())
}

/// Each unit goes right of all that feed it. A loop is broken at its first unit.
fn in_layers(network: &Network) -> Vec<[f64; 2]> {
    let count = network.units.len();
    let sources = Vec::from_iter(
        (0..count).map(|unit| network.weights.sources(unit).into_iter().map(|link| link.0 as u16).collect::<Vec<_>>()),
    );
    let (mut layers, mut is_placed): (Vec<Vec<usize>>, _) = (vec![], vec![false; count]);
    while let Some(first) = is_placed.iter().position(|placed| !placed) {
        let is_ready = |&unit: &usize| {
            !is_placed[unit]
                && sources[unit].iter().all(|&from| usize::from(from) == unit || is_placed[usize::from(from)])
        };
        let ready =
            Some(Vec::from_iter((0..count).filter(is_ready))).filter(|ready| !ready.is_empty()).unwrap_or(vec![first]);
        ready.iter().for_each(|&unit| is_placed[unit] = true);
        layers.push(ready);
    }
    let mut places = vec![[0.0; 2]; count];
    for (depth, layer) in layers.iter().enumerate() {
        for (row, &unit) in layer.iter().enumerate() {
            // Lone units zigzag, so that a link that skips a layer does not run through one.
            let nudge = if layer.len() == 1 && layers.len() > 2 { [0.12, -0.12][depth % 2] } else { 0.0 };
            let shares = [(depth as f64 + 0.5) / layers.len() as f64, (row as f64 + 0.5) / layer.len() as f64 + nudge];
            places[unit] = [0, 1].map(|axis| hundredths(between([0.5, SHEET[axis] - 0.5], shares[axis])));
        }
    }
    places
}

fn change_signal(signal: &mut Signal, action: &Action) -> Result<()> {
    match action.name.as_str() {
        "level" => signal.level = action.value.real("The level", -1e12..=1e12)?,
        "time" => signal.time = action.value.whole("The time", 0..=10_000)?,
        "shape" => {
            let shape = chosen(&action.value, "shape")?;
            let level = if signal.shape == Wave::None { 1.0 } else { signal.level };
            *signal = Signal::new(shape, level, if shape == Wave::Sine { 20 } else { 5 });
            signal.samples.resize(if shape == Wave::Drawn { SAMPLES } else { 0 }, 0.0);
        }
        _ => draw_values(&mut signal.samples, &action.path, [-1.0, 1.0]),
    }
    Ok(())
}
