//! Names the pattern that the cells have found.

use super::super::report::share_in_words;
use super::*;
use neuroid_core::patches::{Form, Patch, patches};

/// A sheet has spots or holes if at least this share of the cells of one side lie in round patches.
const MIN_ROUND_SHARE: f64 = 0.7;
/// In a labyrinth, each side has at least this share of the cells.
const MIN_LABYRINTH_SHARE: f64 = 0.3;
/// Its walls wind: they are at least this many times as long as the sheet's width and height together.
const MIN_LABYRINTH_WINDING: usize = 3;

/// A verdict's name, and the words that follow "Settled:".
type Description = (&'static str, String);

pub fn verdict(organism: &Organism, outcome: Outcome) -> Verdict {
    match outcome {
        Outcome::Settled => organism.settled_verdict.get_or_init(|| settled(organism)).clone().rest(Rest::End),
        Outcome::Cycle(_) => cycling(organism).rest(Rest::Pause),
        _ => unsettled(organism),
    }
}

fn changed_cells(organism: &Organism) -> usize {
    organism.ago(0).iter().zip(organism.ago(1)).filter(|(now, before)| now != before).count()
}

fn settled(organism: &Organism) -> Verdict {
    let descriptions = Vec::from_iter(organism.pieces().map(|cells| describe(organism, cells)));
    match &descriptions[..] {
        [upper, lower] if upper == lower => Verdict::new(upper.0, format!("Settled. In both pieces: {}.", upper.1)),
        [(upper_name, upper), (lower_name, lower)] => {
            let name = if upper_name == lower_name { upper_name } else { "unlike pieces" };
            Verdict::new(name, format!("Both pieces have settled. The upper: {upper}. The lower: {lower}."))
        }
        _ => Verdict::new(descriptions[0].0, format!("Settled: {}.", descriptions[0].1)),
    }
}

fn cycling(organism: &Organism) -> Verdict {
    let cells = counted(changed_cells(organism), "cell");
    let verdict = Verdict::new("period 2", format!("Period 2: each step flips {cells}, and the next flips back."));
    if !organism.is_sheet() {
        return verdict.remedy("Update in random order", Edit::Set(map! { "update" => "random" }));
    }
    if organism.has_own_profile {
        return verdict;
    }
    // Naming the body would discard cells of the user's own.
    let mut balanced = crate::link::pairs(sheet!("&bias=0"));
    balanced.remove("body");
    verdict.remedy("Balance the weights", Edit::Restart(balanced))
}

fn unsettled(organism: &Organism) -> Verdict {
    if !organism.is_sheet() && organism.ago(0).contains(&0) {
        return wounded(organism);
    }
    let whole = if organism.pieces().len() > 1 { "the cells of the two pieces" } else { "the cells" };
    let side = if organism.settings.body == Body::Line { "say head" } else { "are on" };
    let mut text = format!("Of {whole}, {} {side}.", share_in_words(organism.share_on()));
    if organism.undisturbed > 0 {
        text += &format!(" The last step changed {}.", counted(changed_cells(organism), "cell"));
    }
    Verdict::new("sorting", text)
}

fn wounded(organism: &Organism) -> Verdict {
    if organism.ago(0).iter().all(|&side| side == 0) {
        return Verdict::new("empty", "No cells are left.");
    }
    let missing = Vec::from_iter(organism.pieces().map(|cells| cells.iter().filter(|&&side| side == 0).count()));
    let text = match missing[..] {
        [upper, lower] => format!("The upper piece lacks {}, and the lower {lower}.", counted(upper, "cell")),
        _ => format!("The body lacks {}.", counted(missing[0], "cell")),
    };
    Verdict::new("growing", text).because("A wound grows one new cell with each step.")
}

fn describe(organism: &Organism, cells: &[i8]) -> Description {
    let mut bands = cells.chunk_by(|a, b| a == b).count();
    match organism.settings.body {
        _ if bands == 1 && cells[0] == 0 => ("empty", "no cells are left".into()),
        _ if bands == 1 => ("uniform", "all cells have chosen the same side".into()),
        Body::Sheet if cells.contains(&0) => {
            let undecided = cells.iter().filter(|&&side| side == 0).count();
            ("undecided", format!("a tie leaves {} on neither side", counted(undecided, "cell")))
        }
        Body::Sheet => {
            let (name, words) = describe_sheet(cells, organism.size);
            (name, format!("{words}, with {} of the cells on", share_in_words(organism.share_on())))
        }
        Body::Line if bands == 2 => {
            let heads = cells.iter().filter(|&&cell| cell > 0).count();
            let side = if cells[0] > 0 { "left" } else { "right" };
            let feet = cells.len() - heads;
            ("polar", format!("a head of {} on the {side}, and a foot of {feet}", counted(heads, "cell")))
        }
        body => {
            if body == Body::Ring && cells.first() == cells.last() {
                bands -= 1;
            }
            ("stripes", format!("{bands} bands, on average {} cells wide", number(cells.len() as f64 / bands as f64)))
        }
    }
}

fn area<'a>(patches: impl IntoIterator<Item = &'a Patch>) -> f64 {
    patches.into_iter().map(|patch| patch.area as f64).sum()
}

fn describe_sheet(cells: &[i8], [width, height]: [usize; 2]) -> Description {
    let (on, off): (Vec<Patch>, Vec<Patch>) = patches(as_rows(cells, width)).into_iter().partition(|it| it.value > 0);
    if on.iter().chain(&off).all(|patch| patch.form == Form::Band) {
        return ("stripes", format!("{} right round the sheet", counted(on.len(), "stripe")));
    }
    let is_round =
        |side: &[Patch]| area(side.iter().filter(|patch| patch.form == Form::Round)) >= MIN_ROUND_SHARE * area(side);
    let is_balanced = area(&on).min(area(&off)) >= MIN_LABYRINTH_SHARE * cells.len() as f64;
    let walls: usize = on.iter().map(|patch| patch.perimeter).sum();
    let is_winding = walls >= MIN_LABYRINTH_WINDING * (width + height);
    match (is_round(&on), is_round(&off)) {
        (true, false) => ("spots", counted(on.len(), "spot")),
        (false, true) => ("holes", counted(off.len(), "hole")),
        (false, false) if is_balanced && is_winding => ("labyrinth", "a labyrinth".into()),
        _ => ("patches", format!("{} on and {} off", counted(on.len(), "region"), off.len())),
    }
}
