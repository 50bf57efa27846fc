//! Says where recall has ended, and why that may be correct although it looks wrong.

use super::*;

/// An overlap from which a memory counts as a part of the state.
const PART: f64 = 0.3;
/// An overlap from which the state counts as a flawed copy of one memory.
const NEARLY: f64 = 0.9;

/// Symmetric nets are nearly always at rest by then.
const PATIENT_SWEEPS: u64 = 20;

pub fn verdict(recall: &Recall, outcome: Outcome) -> Verdict {
    let mut ranked = Vec::from_iter(recall.overlaps().into_iter().enumerate());
    // An exact match comes before the inverse of another memory.
    ranked.sort_unstable_by_key(|&(index, overlap)| (!overlap.abs().to_bits(), overlap < 0.0, index));
    let verdict = match (outcome, ranked.first()) {
        (_, None) => Verdict::new("empty", "No memories are stored. Draw one, then press Store.").rest(Rest::End),
        _ if recall.is_busy() && recall.net.flips() == recall.flips_before => {
            Verdict::new("preparing", if recall.is_wired { "Summing the fields…" } else { "Storing the memories…" })
        }
        (Outcome::Settled, _) => at_rest(recall, &ranked).rest(Rest::End),
        (Outcome::Cycle(_), _) => {
            let text =
                "Period 2: updated all at once, the net swaps between two states for ever. That is not convergence.";
            Verdict::new("period 2", text).remedy("Update one at a time", restart_with(recall, "update", "random"))
        }
        (_, Some(&(closest, overlap))) if recall.settings.temperature > 0.0 => {
            let near = format!("Hovering near {}", signed_name(&recall.memories, (closest, overlap)));
            let state = if overlap.abs() >= PART { near } else { "Far from every memory".into() };
            Verdict::new("noisy", format!("{state}, overlap {}. Noisy units never rest.", short(rounded(overlap, 2))))
        }
        _ if recall.settings.asymmetry > 0.0 && recall.ticks > PATIENT_SWEEPS * u64::from(recall.pace().parts) => {
            Verdict::new(
                "wandering",
                "Still wandering: with asymmetric weights the energy can rise, and nothing makes the net rest.",
            )
        }
        (_, Some(&(closest, overlap))) => {
            let doing = if recall.net.flips() == recall.flips_before { "Ready to recall" } else { "Recalling" };
            Verdict::new(
                "recalling",
                format!("{doing}. Closest memory: {}, overlap {}.", recall.memories.name(closest), decimals(overlap)),
            )
        }
    };
    with_advice(recall, verdict)
}

/// The same cue under another setting.
fn restart_with(recall: &Recall, key: &str, value: &str) -> Edit {
    let cue = if recall.source.is_some() { Value::Null } else { Value::from(&*recall.film[0].1) };
    Edit::Restart(map! { key => value, "cue" => cue })
}

fn signed_name(memories: &Memories, (index, overlap): (usize, f64)) -> String {
    format!("{}{}", if overlap < 0.0 { "the inverse of " } else { "" }, memories.name(index))
}

fn at_rest(recall: &Recall, ranked: &[(usize, f64)]) -> Verdict {
    let (state, memories) = (recall.net.state(), &recall.memories);
    let (best, overlap) = ranked[0];
    let (name, has_moved) = (memories.name(best), recall.net.flips() > recall.flips_before);
    let parts = Vec::from_iter(
        ranked.iter().take(3).filter(|part| part.1.abs() >= PART).map(|&part| signed_name(memories, part)),
    );
    let undecided = state.iter().filter(|&&value| value == 0).count();
    let wrong = ((1.0 - overlap.abs()) * state.len() as f64 / 2.0).round() as usize;
    if undecided > 0 {
        Verdict::new("tie", format!("Tie: a field of zero leaves {} undecided.", counted(undecided, "unit")))
    } else if overlap == 1.0 && !has_moved {
        Verdict::new("already stable", format!("Already stable: this is {name}. Scribble on it or add noise."))
    } else if overlap == 1.0 {
        let other =
            recall.source.filter(|&source| memories.patterns[source] != state).map(|source| memories.name(source));
        let more = other.map_or("Now scribble on it.".into(), |other| {
            format!("The cue came from {other}, but fell into this basin.")
        });
        Verdict::new("recalled", format!("Recalled: {name}. {more}"))
    } else if overlap == -1.0 {
        Verdict::new("inverse", format!("The inverse of {name}. Storing a picture always stores its negative too."))
    } else if overlap.abs() >= NEARLY {
        Verdict::new(
            "spurious",
            format!("A spurious state: nearly {}, with {} wrong.", parts[0], counted(wrong, "unit")),
        )
    } else if parts.len() > 1 {
        Verdict::new("mixture", format!("A mixture of {}: stable, though nobody stored it.", listed(&parts)))
    } else {
        Verdict::new(
            "spurious",
            format!("A spurious state: stable, but not a memory. The nearest is {}.", signed_name(memories, ranked[0])),
        )
    }
}

fn with_advice(recall: &Recall, mut verdict: Verdict) -> Verdict {
    let (stable, settings) = (recall.memories.stable(), &recall.settings);
    let unstable = stable.iter().filter(|&&is_stable| !is_stable).count();
    if unstable == 0 {
        return verdict;
    }
    let share = format!(
        "{unstable} of {}{}",
        if stable.len() < recall.memories.patterns.len() { "the first " } else { "" },
        stable.len()
    );
    let are = if unstable == 1 { "is" } else { "are" };
    if recall.net.weights().is_altered() || settings.rule == Learning::Projection {
        verdict.text += &format!(" {share} memories {are} not stable.");
        return verdict;
    }
    let cause = if settings.random > recall.memories.names.len() {
        "There are too many memories"
    } else {
        "These memories overlap"
    };
    verdict.text += &format!(" {cause}, so {share} {are} not stable: try the projection rule.");
    verdict.remedy("Use the projection rule", restart_with(recall, "rule", "projection"))
}
