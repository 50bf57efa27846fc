//! Says where recall has ended, and why that may be correct although it looks wrong.

use super::*;

/// An overlap from which a memory counts as a part of the state.
const PART: f64 = 0.3;
/// An overlap from which the state counts as a flawed copy of one memory.
const NEARLY: f64 = 0.9;
/// Symmetric nets are nearly always at rest by then.
const PATIENT_SWEEPS: u64 = 20;
/// From this many memories for each unit, their number is worth naming as a reason for small basins.
const HEAVY_LOAD: f64 = 0.1;

/// A memory, and its overlap with the state.
#[derive(Clone, Copy)]
struct Match {
    memory: usize,
    overlap: f64,
}

impl Match {
    fn name(self, memories: &Memories) -> String {
        let name = memories.name(self.memory);
        if self.overlap < 0.0 { format!("the inverse of {name}") } else { name }
    }
}

pub fn verdict(recall: &Recall, outcome: Outcome) -> Verdict {
    let matches = ranked_matches(recall);
    let Some(&closest) = matches.first() else {
        return Verdict::new("empty", "No memories are stored.")
            .suggest(Needs::Tools, "Draw one, then press Store.")
            .rest_if(outcome == Outcome::Settled, Rest::End);
    };
    if recall.is_busy() && !recall.has_moved() {
        return Verdict::new(
            "preparing",
            if recall.has_weights { "Summing the fields…" } else { "Storing the memories…" },
        );
    }
    let verdict = match outcome {
        Outcome::Settled => at_rest(recall, &matches).rest(Rest::End),
        Outcome::Cycle(_) => Verdict::new("period 2", "Period 2: the net swaps between two states for ever.")
            .because("That is not convergence. It can happen when all units are updated at once.")
            .remedy("Update one at a time", restart_with(recall, "update", "random")),
        _ => under_way(recall, closest),
    };
    with_reasons(recall, verdict)
}

/// The closest first. Among equals, a memory comes before an inverse, and the chosen one before its copies.
fn ranked_matches(recall: &Recall) -> Vec<Match> {
    let overlaps = recall.overlaps().into_iter().enumerate();
    let mut matches = Vec::from_iter(overlaps.map(|(memory, overlap)| Match { memory, overlap }));
    let precedence = |it: &Match| (it.overlap < 0.0, Some(it.memory) != recall.chosen(), it.memory);
    matches.sort_unstable_by(|a, b| {
        b.overlap.abs().total_cmp(&a.overlap.abs()).then_with(|| precedence(a).cmp(&precedence(b)))
    });
    matches
}

/// The same cue under another setting.
fn restart_with(recall: &Recall, key: &str, value: &str) -> Edit {
    if recall.touched != Touched::Damaged {
        return Edit::Set(map! { key => value });
    }
    // Add noise and Hide half are no handiwork, so a change of setting alone would undo them.
    let mut changes = cue::starting_from(recall.cue());
    changes.insert(key.into(), value.into());
    Edit::Restart(changes)
}

fn under_way(recall: &Recall, closest: Match) -> Verdict {
    let nearness = format!("{}, overlap {}", closest.name(&recall.memories), decimals(closest.overlap.abs()));
    if recall.settings.temperature > 0.0 {
        let text = if closest.overlap.abs() >= PART {
            format!("Near {nearness}.")
        } else {
            format!("Far from every memory. The closest is {nearness}.")
        };
        return Verdict::new("noisy", text).because("Noisy units never rest for good.");
    }
    let is_asymmetric = recall.settings.asymmetry > 0.0 || !recall.memories.links.is_empty();
    if is_asymmetric && recall.sweeps() - recall.film[0].0 > PATIENT_SWEEPS {
        return Verdict::new("wandering", format!("Still not at rest after more than {PATIENT_SWEEPS} sweeps."))
            .because("With asymmetric weights the energy can rise, so the net need never rest.");
    }
    let progress = if recall.has_moved() { "Not yet at rest" } else { "Ready to recall" };
    Verdict::new("recalling", format!("{progress}. Closest memory: {nearness}."))
}

fn at_rest(recall: &Recall, matches: &[Match]) -> Verdict {
    let state = recall.net.state();
    let memories = &recall.memories;
    let closest = matches[0];
    let undecided = state.iter().filter(|&&value| value == 0).count();
    if undecided > 0 {
        return Verdict::new("tie", format!("Tie: a field of zero leaves {} undecided.", counted(undecided, "unit")));
    }
    if closest.overlap == 1.0 {
        return on_memory(recall, closest.memory);
    }
    if closest.overlap == -1.0 {
        let verdict = Verdict::new("inverse", format!("The inverse of {}.", memories.name(closest.memory)));
        return match recall.settings.coding {
            Coding::Signs => verdict.because("Storing a picture stores its negative too."),
            Coding::Bits => verdict,
        };
    }
    let name = closest.name(memories);
    let parts = matches.iter().take(3).filter(|part| part.overlap.abs() >= PART);
    let parts = Vec::from_iter(parts.map(|part| part.name(memories)));
    if closest.overlap.abs() >= NEARLY {
        let wrong = ((1.0 - closest.overlap.abs()) * state.len() as f64 / 2.0).round() as usize;
        Verdict::new("spurious", format!("A spurious state: nearly {name}, with {} wrong.", counted(wrong, "unit")))
    } else if parts.len() > 1 {
        Verdict::new("mixture", format!("A mixture of {}: stable, though nobody stored it.", listed(&parts)))
    } else {
        Verdict::new("spurious", format!("A spurious state: stable, but not a memory. The nearest is {name}."))
    }
}

fn on_memory(recall: &Recall, memory: usize) -> Verdict {
    let name = recall.memories.name(memory);
    let verdict = if recall.has_moved() {
        Verdict::new("recalled", format!("Recalled: {name}."))
    } else {
        Verdict::new("already stable", format!("Already stable: this is {name}."))
    };
    match recall.cued_memory() {
        Some(cued) if cued != memory => {
            let text = format!("{} The cue was made from {}.", verdict.text, recall.memories.name(cued));
            Verdict { text, ..verdict }
        }
        _ if recall.has_moved() => verdict.suggest(Needs::Tools, "Now scribble on it."),
        _ => verdict.suggest(Needs::Tools, "Scribble on it or add noise."),
    }
}

/// Adds how many memories are not stable, and what is known of why recall fails.
fn with_reasons(recall: &Recall, mut verdict: Verdict) -> Verdict {
    let count = recall.memories.patterns.len();
    let units = recall.net.state().len();
    let stable = recall.memories.stable();
    let unstable = stable.iter().filter(|&&is_stable| !is_stable).count();
    if unstable > 0 {
        let checked = if stable.len() < count { format!("the first {}", stable.len()) } else { count.to_string() };
        verdict.text += &match (count, unstable) {
            (1, _) => " The memory is not stable.".into(),
            (_, 1) => format!(" 1 of {checked} memories is not stable."),
            _ => format!(" {unstable} of {checked} memories are not stable."),
        };
    }
    if recall.settings.rule == Learning::Projection && recall.net.weights().rank() >= units {
        let reason = "span every possible state, so the projection rule learns no link between two units.";
        return verdict.because(format!("There are too many memories: {count} in {} {reason}", counted(units, "unit")));
    }
    if unstable > 0 {
        return why_unstable(recall, verdict);
    }
    let has_failed = matches!(verdict.name, "spurious" | "mixture");
    if !has_failed || stable.is_empty() {
        return verdict;
    }
    let verdict = verdict.because("The cue lay outside the basin of every memory.");
    if count > 1 && count as f64 >= HEAVY_LOAD * units as f64 {
        return verdict.because(format!("Basins shrink as memories are added, and {units} units hold {count} here."));
    }
    verdict
}

fn why_unstable(recall: &Recall, verdict: Verdict) -> Verdict {
    let settings = &recall.settings;
    let count = recall.memories.patterns.len();
    if recall.net.weights().is_altered() {
        return verdict.because("Some weights are no longer those that were learned.");
    }
    if settings.coding == Coding::Bits {
        return verdict.because("The rule is made for units of −1 and +1, and holds less with 0 and 1.");
    }
    if settings.rule == Learning::Projection || count == 1 {
        // Nothing else can unsettle a lone memory, or one that is projected onto itself.
        return verdict.because("Some units have a field of zero, which turns them on.");
    }
    let is_crowded = settings.random > recall.memories.names.len();
    let verdict = verdict.because(if is_crowded { "There are too many memories." } else { "These memories overlap." });
    if count >= recall.net.state().len() {
        return verdict;
    }
    verdict
        .suggest(Needs::Setting("rule"), "Try the projection rule.")
        .remedy("Use the projection rule", restart_with(recall, "rule", "projection"))
}
