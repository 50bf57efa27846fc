//! The net, its memories, and one unit's view of both.

use super::*;
use crate::matrix_text;
use memories::MOST_SHOWN;

/// A card has no room for more units than this either way.
const CARD_SIDE: usize = 64;

pub fn display(recall: &Recall, context: &Context) -> Display {
    let size = recall.size();
    let pointed = context.cell("net", size);
    let unit = pointed.unwrap_or(size[1] * 3 / 10 * size[0] + size[0] * 3 / 10);
    let source = context.cell("weights", size);
    let net = Space::grid(Raster::spins(size, recall.net.state()), pointed)
        .key(signed(recall.settings.dynamics().level(-1).into()), "+1")
        .tool("flip", "Scribble", "Flip every unit that you pass")
        .tool("draw", "Draw", "Turn units on")
        .tool("erase", "Erase", "Turn units off");
    let overlaps = recall.overlaps();
    let mut panels = vec![
        Panel::space("net", "The net", net),
        Panel::cards("memories", "Memories, and the overlap with each", memory_cards(recall, &overlaps)),
        Panel::space("energy", "Energy", time_plot(context, ("sweep", 2.0), false, vec![("energy", context.trace(0))]))
            .half(),
        Panel::space("weights", "Weights into one unit", weights(recall, unit, source)).half(),
        Panel::cards("film", "Sweep by sweep", film(recall)),
    ];
    if overlaps.len() > 12 {
        panels.insert(4, Panel::space("overlaps", "All overlaps", Space::bars("memory", overlaps, [-1.0, 1.0])));
    }
    let verbs = vec![
        Verb::new("noise", "Add noise", "Disturb a fifth of the units"),
        Verb::new("hide", "Hide half", "Hide the lower half"),
        Verb::new("clear", "Clear", "Turn every unit off and pause, to draw something new").then_pause(),
        Verb::new("store", "Store", "Add what the net shows to its memories"),
        Verb::new("cue", "Keep as cue", "Start from what the net shows, also after a restart or a change of rule"),
    ];
    const EXPORTS: &[(&str, &str, &str)] = &[import::EXPORT, matrix_text::EXPORT];
    let exports = &EXPORTS[..if size[0] * size[1] <= matrix_text::MOST_WRITTEN { 2 } else { 1 }];
    Display {
        verbs,
        files: vec![import::file(size), File::export(exports)],
        ..Display::new(panels, inspect(recall, unit, source))
    }
}

fn memory_cards(recall: &Recall, overlaps: &[f64]) -> Vec<Card> {
    let memories = &recall.memories;
    let label = |index: usize| {
        memories.names.get(index).cloned().unwrap_or_else(|| format!("№ {}", index + 1 - memories.names.len()))
    };
    let card = |(index, pattern): (usize, &Vec<i8>)| Card {
        meter: Some(overlaps[index]),
        warning: (memories.stable().get(index) == Some(&false)).then_some("not stable"),
        chosen: recall.source == Some(index),
        choose: Some("choose"),
        rename: (index < memories.names.len()).then_some("rename"),
        remove: (index < memories.names.len()).then_some("remove"),
        ..Card::new(index, label(index), thumbnail(recall.size(), pattern))
    };
    memories.patterns.iter().enumerate().take(MOST_SHOWN).map(card).collect()
}

fn thumbnail([width, height]: [usize; 2], pattern: &[i8]) -> Raster {
    let stride = width.max(height).div_ceil(CARD_SIDE);
    let mut shown = vec![];
    for row in pattern.chunks(width).step_by(stride) {
        shown.extend(row.iter().step_by(stride));
    }
    Raster::spins([width, height].map(|side| side.div_ceil(stride)), &shown)
}

fn film(recall: &Recall) -> Vec<Card> {
    let mut frames: Vec<(String, &[i8])> = vec![("cue".into(), &recall.film[0].1)];
    let later = recall.film[1..].iter().map(|(sweep, state)| (format!("after {sweep}"), &**state));
    for (label, state) in later.chain([("now".into(), recall.net.state())]) {
        if state != frames[frames.len() - 1].1 {
            frames.push((label, state));
        }
    }
    let card = |(index, (label, state))| Card::new(index, label, Raster::spins(recall.size(), state));
    frames.into_iter().enumerate().map(card).collect()
}

fn weights(recall: &Recall, unit: usize, source: Option<usize>) -> Space {
    let lattice = Lattice::Square(recall.size());
    let weights = Vec::from_iter((0..recall.net.state().len()).map(|from| recall.net.weights().get(unit, from) as f32));
    let limit = magnitude_of_singles(&weights);
    Space::lattice(lattice)
        .mark(Raster::singles(recall.size(), Scale::Sign { limit, pale: false }, weights))
        .mark(Points { radius: 4.0, ..Points::cursor(Some(lattice.centre(unit))) })
        .mark(Points::new(
            Vec::from_iter(source.map(|source| lattice.centre(source))),
            Colour::Ink,
            Glyph::Diamond,
            4.0,
        ))
        .key(signed(-limit), signed(limit))
}

/// `source` is the unit pointed at among its weights, whose link can be typed over.
fn inspect(recall: &Recall, unit: usize, source: Option<usize>) -> Inspection {
    let net = &recall.net;
    let title = format!("Unit at {}", place(unit, recall.settings.width));
    if recall.is_busy() {
        return Inspection::new(title, vec!["Its field is being summed.".into()]);
    }
    let sent = |state: i8| signed(recall.settings.dynamics().level(state).into());
    let row = |when: &str, field: f64, before: i8, after: i8| {
        let change = format!("{} → {}{}", sent(before), sent(after), if field == 0.0 { " (tie)" } else { "" });
        text_row(&[when, &signed(field), &change])
    };
    let last = net.last_update(unit).map(|update| row("Last update", update.field, update.before, update.after));
    let rows = last.into_iter().chain([row("If updated now", net.field(unit), net.state()[unit], net.response(unit))]);
    let votes = net.levels().iter().enumerate().map(|(from, &state)| net.weights().get(unit, from) * f64::from(state));
    let (on, off) = votes.fold((0.0, 0.0), |(on, off), vote| (on + vote.max(0.0), off + vote.min(0.0)));
    let lines = vec![format!("Its inputs now vote {} for on and {} for off.", signed(on), signed(off))];
    let from = source.unwrap_or((unit + 1) % net.state().len());
    let label = format!("Weight from {}", place(from, recall.settings.width));
    let weight = Control::Number(net.weights().get(unit, from)).cell(&label, "weight", unit * net.state().len() + from);
    let rows = rows.chain([vec![Cell::Text(label), weight, Cell::Text(String::new())]]);
    Inspection::new(title, lines).table(&["", "Field Σ w s", "State"], rows.collect())
}
