use super::*;
use crate::claims::{sampled_runs, sentence};
use crate::tables::{column, table};

pub fn reaches_the_east(run: &Run) -> bool {
    read(run, "loss").chunks(128).any(|row| row[110..].iter().any(|&loss| loss > 0.05))
}

#[test]
fn the_stages_build_up_to_outbreaks_every_four_years() {
    assert_eq!(verdict(&open("#rabies?preset=diffusion&step=200")), "thinning");
    assert_eq!(verdict(&open("#rabies?preset=front&step=60")), "front");
    assert_eq!(verdict(&relaxed("#rabies?preset=front")), "filled");
    assert_eq!(verdict(&relaxed("#rabies?variety=0")), "died out");
    for (settings, years) in [("", 3.0..5.0), ("recovery=0.1", 2.2..2.8)] {
        let period = read(&open(format!("#rabies?{settings}&step=2000")), "period")[0];
        assert!(years.contains(&period), "{settings}: {period}");
    }
}

#[test]
fn a_strip_holds_only_if_enough_foxes_are_vaccinated() {
    assert!(!reaches_the_east(&open("#rabies?preset=strip&step=4000")));
    assert!(reaches_the_east(&open("#rabies?preset=strip&coverage=0.3&step=1000")));
}

#[test]
fn a_painted_barrier_holds_and_survives_restart_but_an_infection_does_not() {
    let mut run = open("#rabies?step=5");
    edit(&mut run, json!({ "act": "barrier", "path": [80, 0, 100, 111] }));
    edit(&mut run, json!({ "act": "infect", "path": [120, 50] }));
    step(&mut run, 20);
    assert!(reaches_the_east(&run));
    edit(&mut run, json!({ "restart": {} }));
    step(&mut run, 600);
    assert!(!reaches_the_east(&run) && read(&run, "infected")[0] > 0.1);
}

#[test]
fn outbreaks_are_not_said_to_recur_once_the_place_is_vaccinated() {
    let mut run = open("#rabies?step=500");
    assert_eq!(verdict(&run), "recurring");
    act(&mut run, "vaccinate", &[50.0, 44.0, 62.0, 44.0, 62.0, 49.0, 50.0, 49.0, 50.0, 54.0, 62.0, 54.0]);
    step(&mut run, 1000);
    assert_eq!(verdict(&run), "lapsed");
    assert!(number_after(&text(&run), "since year ") <= 25.0);
    assert_eq!(run.panels()[1].title, "At the marked place");
}

#[test]
fn a_front_is_only_said_to_gain_the_land_that_it_has() {
    assert_eq!(verdict(&open("#rabies?preset=front&growth=0&step=60")), "thinning");
    assert_eq!(verdict(&open("#rabies?preset=front&threshold=0.9&step=60")), "stalled");
    let mut run = open("#rabies?stage=front&land=strip&coverage=1&width=60&height=20");
    assert!(sentence(&run).contains("Vaccination is no barrier here: no foxes die"));
    step(&mut run, 2000);
    assert_eq!(read(&run, "infected"), [1.0]);
}

#[test]
fn a_barrier_holds_at_any_size() {
    let mut run = open("#rabies?stage=front&width=30&height=31");
    act(&mut run, "barrier", &[14.0, -1.0, 31.0, 20.0]);
    for [width, height] in [[30, 37], [17, 20], [44, 29]] {
        set(&mut run, json!({ "width": width, "height": height }));
        run.relax();
        assert!(state(&run)[width - 1] == 0.0 && read(&run, "infected")[0] > 0.6);
    }
}

#[test]
fn tables_hold_the_map_and_its_histories_in_years() {
    let mut run = open("#rabies?width=16&height=16&step=10");
    assert_eq!(column(&table(&mut run, "map"), "infection"), state(&run));
    let history = table(&mut run, "place");
    assert_eq!(column(&history, "year")[10], 0.5);
    assert_eq!(column(&history, "rabid")[10], state(&run)[7 * 16 + 7]);
    assert_eq!(column(&history, "foxes lost")[10], read(&run, "loss")[7 * 16 + 7]);
    let shares = table(&mut run, "share");
    assert_eq!(column(&shares, "year").last(), Some(&0.5));
    assert_eq!(column(&shares, "infected (%)").last(), Some(&(100.0 * read(&run, "infected")[0])));
}

/// What a test has seen of a run, step by step.
#[derive(Default)]
struct Observations {
    rabid_cells: Vec<usize>,
    outbreak_steps: Vec<usize>,
    is_calm: bool,
}

impl Observations {
    fn note(&mut self, levels: &[f64], place: usize) {
        if self.is_calm && levels[place] > 0.5 {
            self.outbreak_steps.push(self.rabid_cells.len());
            self.is_calm = false;
        }
        self.is_calm |= levels[place] < 0.05;
        self.rabid_cells.push(count(levels, |level| level > 0.5));
    }

    fn check(&self, run: &Run) {
        let (levels, sentence) = (state(run), text(run));
        let now = self.rabid_cells.len() - 1;
        let rabid = self.rabid_cells[now];
        assert_eq!(verdict(run) == "died out", levels.iter().all(|&level| level == 0.0));
        if rabid > 0 {
            assert!(sentence.contains(&format!(": {} of the land", percentage(rabid, levels.len()))), "{sentence}");
        }
        let outbreaks = &self.outbreak_steps;
        match verdict(run) {
            "front" | "stalled" if now > 0 => {
                let before = self.rabid_cells[20 * number_after(&sentence, "since year ") as usize];
                assert_eq!(verdict(run) == "front", rabid > before, "{sentence}");
            }
            "recurring" => {
                let last = outbreaks[outbreaks.len() - 1];
                let interval = (last - outbreaks[0]) as f64 / (outbreaks.len() - 1) as f64;
                assert_eq!(number_after(&sentence, "has had "), outbreaks.len() as f64);
                assert_close(&[number_after(&sentence, "on average ")], &[interval / 20.0], 0.0501);
                assert!((now - last) as f64 <= 2.001 * interval);
            }
            "lapsed" => {
                assert_eq!(number_after(&sentence, "since year ") as usize, outbreaks[outbreaks.len() - 1] / 20)
            }
            "filled" | "steady" => {
                let mut later = open(link(run));
                step(&mut later, 500);
                assert!(state(&later) == levels, "{}", link(run));
            }
            _ => {}
        }
    }
}

#[test]
fn verdicts_agree_with_what_is_seen_step_by_step() {
    let mut names = std::collections::BTreeSet::new();
    let limits = json!({ "width": [1, 16], "height": [1, 16] });
    let usual = (1..6).map(|seed| open(format!("#rabies?width=48&height=48&seed={seed}")));
    for (index, mut run) in sampled_runs("rabies", 250, limits).chain(usual).enumerate() {
        let [width, height] = size(&run);
        let place = height * 7 / 16 * width + width * 7 / 16;
        let mut seen = Observations::default();
        for now in 0..=300 {
            seen.note(&state(&run), place);
            if [0, 1, 2, 30, 100, 300].contains(&now) {
                seen.check(&run);
                names.insert(verdict(&run));
            }
            if now == 50 {
                act(&mut run, ["infect", "barrier", "vaccinate", "erase"][index % 4], &[0.0, 2.0, 9.0, 6.0]);
            }
            step(&mut run, 1);
        }
    }
    assert!(["recurring", "front", "stalled", "filled", "steady"].iter().all(|name| names.contains(name)), "{names:?}");
}
