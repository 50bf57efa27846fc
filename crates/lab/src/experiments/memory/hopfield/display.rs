//! The net, its memories, and one unit's view of both.

use super::*;
use crate::matrix_text;
use memories::MAX_SHOWN;

/// A card has no room for more units than this either way.
const CARD_SIDE: usize = 64;
/// With more memories than this, their overlaps are easier to compare as bars.
const MAX_WITHOUT_BARS: usize = 12;

pub fn display(recall: &Recall, context: &Context) -> Display {
    let size = recall.size();
    let pointed = context.cell("net", size);
    let unit = pointed.unwrap_or(size[1] * 3 / 10 * size[0] + size[0] * 3 / 10);
    let source = context.cell("weights", size);
    let overlaps = recall.overlaps();
    let mut panels = vec![
        stage(recall, context, pointed),
        Panel::cards("memories", "Memories, and the overlap with each", memory_cards(recall, &overlaps))
            .data(context, || overlap_table(recall).numbers("stable", recall.memories.finish_checks())),
        Panel::over_time("energy", "Energy", context, ("sweep", 2.0), false, vec![("energy", context.trace(0))]).half(),
        Panel::space("weights", "Weights into one unit", weights(recall, unit, source)).half().data(context, || {
            let quantity = format!("weight into {}", place(unit, size[0]));
            DataTable::grid(&quantity, size, |from| recall.net.weights().get(unit, from))
        }),
    ];
    if overlaps.len() > MAX_WITHOUT_BARS {
        let bars = Space::bars("memory", overlaps, [-1.0, 1.0]);
        panels.push(Panel::space("overlaps", "All overlaps", bars).data(context, || overlap_table(recall)));
    }
    panels.push(film(recall, context));
    const EXPORTS: &[(&str, &str, &str)] = &[import::EXPORT, matrix_text::EXPORT];
    let exports = &EXPORTS[..if size[0] * size[1] <= matrix_text::MAX_WRITTEN { 2 } else { 1 }];
    Display {
        verbs: verbs(recall),
        files: vec![import::file(size), File::export(exports)],
        ..Display::new(panels, inspect(recall, unit, source))
    }
}

fn stage(recall: &Recall, context: &Context, pointed: Option<usize>) -> Panel {
    let net = Space::grid(Raster::spins(recall.size(), recall.net.state()), pointed)
        .key(signed(recall.settings.dynamics().level(-1).into()), "+1")
        .tool("flip", "Scribble", "Flip every unit that you pass")
        .tool("draw", "Draw", "Turn units on")
        .tool("erase", "Erase", "Turn units off");
    let title = if matches!(recall.source, Source::Drawing) { "The net, started from your drawing" } else { "The net" };
    Panel::space("net", title, net)
        .data(context, || DataTable::grid("state", recall.size(), |unit| recall.net.levels()[unit].into()))
}

fn verbs(recall: &Recall) -> Vec<Verb> {
    let mut verbs = vec![
        Verb::new("noise", "Add noise", "Disturb a fifth of the units"),
        Verb::new("hide", "Hide half", "Hide the lower half"),
        Verb::new("clear", "Clear", "Turn every unit off and pause, to draw something new").then_pause(),
        Verb::new("store", "Store", "Add what the net shows to its memories, and make the cue from it"),
        Verb::new("cue", "Keep as cue", "Start from what the net shows. Noise and Hide go to 0, and then apply to it"),
    ];
    if matches!(recall.source, Source::Drawing) {
        verbs.push(Verb::new("discard", "Discard drawing", "Make the cue from the chosen memory again"));
    }
    verbs
}

/// A row for every memory, with or without a card.
fn overlap_table(recall: &Recall) -> DataTable {
    let count = recall.memories.patterns.len();
    DataTable::counting("memory", 1, count)
        .texts("name", (0..count).map(|index| recall.memories.name(index)))
        .numbers("overlaps", recall.overlaps())
}

fn memory_cards(recall: &Recall, overlaps: &[f64]) -> Vec<Card> {
    let memories = &recall.memories;
    let label = |index: usize| {
        memories.names.get(index).cloned().unwrap_or_else(|| format!("№ {}", index + 1 - memories.names.len()))
    };
    let card = |(index, pattern): (usize, &Vec<i8>)| Card {
        meter: Some(overlaps[index]),
        warning: (memories.stable().get(index) == Some(&false)).then_some("not stable"),
        chosen: recall.cued_memory() == Some(index),
        choose: Some("choose"),
        rename: (index < memories.names.len()).then_some("rename"),
        remove: (index < memories.names.len()).then_some("remove"),
        ..Card::new(index, label(index), thumbnail(recall.size(), pattern))
    };
    memories.patterns.iter().enumerate().take(MAX_SHOWN).map(card).collect()
}

fn thumbnail([width, height]: [usize; 2], pattern: &[i8]) -> Raster {
    let stride = width.max(height).div_ceil(CARD_SIDE);
    let mut shown = vec![];
    for row in pattern.chunks(width).step_by(stride) {
        shown.extend(row.iter().step_by(stride));
    }
    Raster::spins([width, height].map(|side| side.div_ceil(stride)), &shown)
}

fn film(recall: &Recall, context: &Context) -> Panel {
    let mut frames: Vec<(String, &[i8])> = vec![("cue".into(), recall.cue())];
    let later = recall.film[1..].iter().map(|(sweep, state)| (format!("after {sweep}"), &**state));
    for (label, state) in later.chain([("now".into(), recall.net.state())]) {
        if state != frames[frames.len() - 1].1 {
            frames.push((label, state));
        }
    }
    let mut cards = vec![];
    for (index, (label, state)) in frames.iter().enumerate() {
        cards.push(Card::new(index, label.clone(), Raster::spins(recall.size(), state)));
    }
    Panel::cards("film", "Sweep by sweep", cards).data(context, || {
        let width = recall.settings.width;
        let units = 0..recall.net.state().len();
        let mut table = DataTable::counting("unit", 0, units.len())
            .numbers("row", units.clone().map(|unit| (unit / width) as f64))
            .numbers("column", units.map(|unit| (unit % width) as f64));
        for (label, state) in frames {
            table = table.numbers(label, state.iter().map(|&value| recall.settings.dynamics().level(value)));
        }
        table
    })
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
    let now = if recall.settings.temperature > 0.0 { "Now, without noise" } else { "If updated now" };
    let rows = last.into_iter().chain([row(now, net.field(unit), net.state()[unit], net.response(unit))]);
    let votes = net.levels().iter().enumerate().map(|(from, &state)| net.weights().get(unit, from) * f64::from(state));
    let (on, off) = votes.fold((0.0, 0.0), |(on, off), vote| (on + vote.max(0.0), off + vote.min(0.0)));
    let lines = vec![format!("Its inputs now vote {} for on and {} for off.", signed(on), signed(off))];
    let from = source.unwrap_or((unit + 1) % net.state().len());
    let label = format!("Weight from {}", place(from, recall.settings.width));
    let weight = Control::Number(net.weights().get(unit, from)).cell(&label, "weight", unit * net.state().len() + from);
    let rows = rows.chain([vec![Cell::Text(label), weight, Cell::Text(String::new())]]);
    Inspection::new(title, lines).table(&["", "Field Σ w s", "State"], rows.collect())
}
