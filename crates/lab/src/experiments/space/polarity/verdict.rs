//! Names the pattern that the cells have found.

use super::*;

pub fn verdict(organism: &Organism, outcome: Outcome) -> Verdict {
    match outcome {
        Outcome::Settled => {
            let (name, words) = pattern_words(organism);
            Verdict::new(name, format!("Settled: {words}.")).rest(Rest::End)
        }
        Outcome::Cycle(_) => {
            let verdict =
                Verdict::new("period 2", "Period 2: some cells all change at once, and so change back for ever.");
            let (label, changes) = match organism.settings.body {
                Body::Sheet => ("Balance the weights", sheet!("&bias=0")),
                _ => ("Update in random order", "update=random"),
            };
            let edit = if organism.is_sheet() { Edit::Restart } else { Edit::Set };
            verdict.rest(Rest::Pause).remedy(label, edit(crate::link::pairs(changes)))
        }
        _ if !organism.is_sheet() && organism.ago(0).contains(&0) => {
            Verdict::new("growing", "The wound grows a new cell each step, which takes its side from the rest.")
        }
        _ => Verdict::new("sorting", "Each cell sides with the cells near it, and against those far away."),
    }
}

fn pattern_words(organism: &Organism) -> (&'static str, String) {
    let (cells, share) = (organism.ago(0), organism.share_on());
    let mut bands = cells.chunk_by(|a, b| a == b).count();
    match organism.settings.body {
        _ if bands == 1 && cells[0] == 0 => ("empty", "no cells are left".into()),
        _ if bands == 1 => ("uniform", "all cells have chosen the same side".into()),
        Body::Line if bands == 2 => {
            let heads = cells.iter().filter(|&&cell| cell > 0).count();
            let side = if cells[0] > 0 { "left" } else { "right" };
            (
                "polar",
                format!("a head of {} on the {side}, and a foot of {}", counted(heads, "cell"), cells.len() - heads),
            )
        }
        Body::Sheet => {
            let name = if share < 0.42 {
                "spots"
            } else if share > 0.58 {
                "holes"
            } else {
                "labyrinth"
            };
            (
                name,
                format!(
                    "{}{name}, with {} of the cells on",
                    if name == "labyrinth" { "a " } else { "" },
                    percent(share)
                ),
            )
        }
        body => {
            bands -= usize::from(body == Body::Ring && cells.first() == cells.last());
            ("stripes", format!("{bands} bands, on average {} cells wide", number(cells.len() as f64 / bands as f64)))
        }
    }
}
