//! Says what each net does with the features in view, and which characters it treats wrongly.

use super::*;

pub fn verdict(encounter: &Encounter, learner: &Learner, outcome: Outcome) -> Verdict {
    let [wrong_in_two, wrong_in_three] = encounter.nets(learner).map(|net| mistreated(encounter, &learner.data, net));
    let mut verdict = if outcome == Outcome::Running {
        progress(encounter, learner, wrong_in_three.len())
    } else {
        let mut verdict = comparison(encounter, learner);
        for (net, wrong) in [("two", &wrong_in_two), ("three", &wrong_in_three)] {
            if !wrong.is_empty() {
                verdict.text += &format!(" The {net}-layer net treats {} wrongly.", listed(wrong));
            }
        }
        verdict
    };
    if let Some(pair) = contradiction(encounter, &learner.data) {
        let reason = format!("No net can suit both {}: they have the same features and other actions.", listed(&pair));
        verdict = verdict.because(reason);
    } else if outcome != Outcome::Running && !wrong_in_two.is_empty() {
        verdict = verdict.because("Without a hidden layer no weights suit all: the table is not linearly separable.");
    }
    verdict
}

fn progress(encounter: &Encounter, learner: &Learner, wrong: usize) -> Verdict {
    let all = encounter.characters.len();
    let score = format!("the three-layer net treats {} of {} correctly", all - wrong, counted(all, "character"));
    let doubt = if wrong == 0 { ", but is not sure yet" } else { "" };
    let opening = if learner.is_stuck() { "The loss has stopped falling:" } else { "So far" };
    let verdict = Verdict::new("learning", format!("{opening} {score}{doubt}."));
    if learner.training.rate == 0.0 { verdict.because(RATE_IS_ZERO) } else { verdict }
}

fn comparison(encounter: &Encounter, learner: &Learner) -> Verdict {
    let data = &learner.data;
    let [two, three] = encounter.nets(learner).map(|net| actions(net, &encounter.seen));
    let known = (0..encounter.characters.len()).find(|&row| data.inputs_of(row) == encounter.seen);
    let who = known.map_or("a stranger", |row| &encounter.characters[row]);
    let opening = format!("{}Seen: {who}.", if encounter.learns { "Learned. " } else { "" });
    let mut verdict = if two == three {
        Verdict::new("agree", format!("{opening} Both nets answer: {}.", in_words(data, &two)))
    } else {
        let answers = format!("Two layers: {}. Three: {}.", in_words(data, &two), in_words(data, &three));
        Verdict::new("disagree", format!("{opening} The nets disagree. {answers}"))
    };
    if known.is_some() && !encounter.learns {
        verdict = verdict.suggest(Needs::Tools, "Tap a feature to switch it on or off.");
    }
    verdict.rest(if encounter.learns { Rest::Pause } else { Rest::End })
}

/// The actions that these output units stand for. A column of two labels has one unit, whose silence is an answer too.
fn in_words(data: &Data, outputs: &[u8]) -> String {
    let mut outputs = outputs.iter();
    let mut taken = vec![];
    for (target, column) in data.rows.names[data.rows.columns()..].iter().enumerate() {
        let labels = data.label_names(target);
        if labels.len() > 2 {
            taken
                .extend(labels.into_iter().zip(&mut outputs).filter(|(_, fires)| **fires == 1).map(|(label, _)| label));
            continue;
        }
        let fires = outputs.next() == Some(&1);
        let label = &labels[usize::from(fires)];
        if labels != ["0", "1"] {
            taken.push(if data.labels.len() > 1 { format!("{column}: {label}") } else { label.clone() });
        } else if fires {
            taken.push(column.clone());
        }
    }
    if taken.is_empty() { "nothing".into() } else { taken.join(", ") }
}

/// The names of the characters for which a net takes other actions than the table's.
fn mistreated(encounter: &Encounter, data: &Data, net: &Net) -> Vec<String> {
    let is_wrong = |&character: &usize| {
        let taken = actions(net, data.inputs_of(character)).into_iter().map(f32::from);
        taken.ne(wiring::actions_for(data, character).iter().copied())
    };
    (0..data.rows.count()).filter(is_wrong).map(|character| encounter.characters[character].clone()).collect()
}

/// Two characters with the same features and different actions.
fn contradiction(encounter: &Encounter, data: &Data) -> Option<[String; 2]> {
    for second in 0..data.rows.count() {
        for first in 0..second {
            let look_alike = data.inputs_of(first) == data.inputs_of(second);
            if look_alike && wiring::actions_for(data, first) != wiring::actions_for(data, second) {
                return Some([first, second].map(|character| encounter.characters[character].clone()));
            }
        }
    }
    None
}
