//! Hopfield's experiments of 1982, run live. Each step draws one more net, and adds its results to a tally.

mod census;
mod display;
mod trial;
mod verdict;

use crate::experiments::prelude::*;
use census::Census;
use neuroid_core::hopfield::capacity;
use neuroid_core::hopfield::{Dynamics, Hopfield, Learning, Order, Ties, Weights};
use neuroid_core::jobs::Job;
use trial::Findings;

choices!(enum Study {
    Errors: "errors" "Errors of recall",
    Load: "load" "Recall against load",
    Rules: "rules" "The three rules",
    Flips: "flips" "Errors after one step",
    Asymmetric: "asymmetric" "Random asymmetric weights",
    Census: "census" "Every attractor",
});
choices!(pub enum Coding { Signs: "signs" "−1 and +1", Bits: "bits" "0 and 1, as in the paper" });

settings! {
    /// What is measured.
    study: Study = Setting::choice("Study", Study::CHOICES).starting_at("load").primary();
    /// The size of the nets. The study of the rules takes up to 500, asymmetric weights 200, and the census 20.
    units: usize = Setting::whole("Units", 400, 4..=2000).primary();
    /// What a unit that is off sends.
    coding: Coding = Setting::choice("Units are", Coding::CHOICES).primary();
    /// The share of each pattern's units that is on.
    activity: f64 = Setting::real("Units on", 0.5, 0.02..=0.98).unit("%").primary();
    /// The memories in each net of the census, and of the middle histogram. The others have half as many fewer and more.
    memories: usize = Setting::whole("Memories", 10, 1..=1000);
    /// The learning rule, in all studies but that of the rules.
    rule: Learning = Setting::choice("Learning rule", Learning::CHOICES);
    /// Whether each unit keeps the link to itself.
    diagonal: bool = Setting::flag("Self-connections", false);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "capacity",
    title: "Memory capacity",
    prose: prose!("capacity"),
    step: "net",
    settings: Settings::ALL,
    data: &[],
    readings: &[
        ("state", "The points of the stage's curves or bars, one series after the other."),
        (
            "recalled",
            "The share of recalls that ended within 5% of their memory: with `memories` in the study of errors, otherwise over all.",
        ),
        ("exact", "The same for recalls without any error."),
        ("loads", "The memories per unit at each of a curve's twenty points. Empty in a study without curves."),
    ],
    presets: &[
        Preset { id: "load", title: "The collapse", settings: "" },
        Preset { id: "1982", title: "Hopfield's histograms", settings: "study=errors&units=100&coding=bits" },
        Preset { id: "rules", title: "Three rules", settings: "study=rules&units=120" },
        Preset { id: "flips", title: "One-step errors", settings: "study=flips&units=120" },
        Preset { id: "biased", title: "Biased patterns", settings: "activity=0.4" },
        Preset { id: "asymmetric", title: "Asymmetric weights", settings: "study=asymmetric&units=30&coding=bits" },
        Preset { id: "census", title: "Every attractor", settings: "study=census&units=16&memories=3" },
    ],
    cover: ("rules", 480),
    warm_up: 240,
    start,
};

const RULES: [Learning; 3] = [Learning::Hebb, Learning::Storkey, Learning::Projection];
/// Points on a curve, and memories recalled in each net.
const POINTS: usize = 20;
const RECALLS: usize = 5;
/// The most wrong units in each bar of a histogram, in percent.
const BARS: [usize; 6] = [0, 4, 9, 19, 29, 100];
/// The tallies of the study of errors, in rising order of their memories.
const FEWEST_FIRST: [usize; 3] = [1, 0, 2];

/// One kind of net, with the sums of its results.
#[derive(Clone, Default)]
struct Tally {
    memories: usize,
    rule: usize,
    trials: f64,
    /// By bar of the histogram, by ending, or only the first for one-step errors.
    counts: [f64; BARS.len()],
    recalled: f64,
}

#[derive(Clone)]
struct Laboratory {
    settings: Settings,
    /// The setting `units`, which may be more than the study takes.
    asked_units: usize,
    seed: u32,
    nets: u32,
    /// The nets that time has passed but that are still to be tried, and the first of them once it is begun.
    owed: u32,
    trial: Option<Rc<Job<Findings>>>,
    tallies: Vec<Tally>,
    /// What the last net came to, in words.
    last: Vec<String>,
    /// Of the last net.
    census: Rc<Census>,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let mut settings = Settings::read(setup);
    let Settings { study, memories, rule, .. } = settings;
    let most = match study {
        Study::Census => 20,
        Study::Asymmetric => 200,
        _ if study == Study::Rules || rule != Learning::Hebb => 500,
        _ => usize::MAX,
    };
    let asked_units = settings.units;
    settings.units = settings.units.min(most);
    let own_rule = RULES.iter().position(|&other| other == rule).unwrap_or(0);
    let tally = |memories: usize, rule| Tally { memories: memories.max(1), rule, ..Tally::default() };
    let curve = |top: f64, rule| {
        (1..=POINTS)
            .map(move |point| tally((top * (settings.units * point) as f64 / POINTS as f64).round() as usize, rule))
    };
    let tallies = match study {
        Study::Errors => {
            [memories, memories - memories / 2, memories + memories / 2].map(|count| tally(count, own_rule)).to_vec()
        }
        Study::Load => curve([0.25, 0.6, 1.0][own_rule], own_rule).collect(),
        Study::Rules => (0..RULES.len()).flat_map(|rule| curve(1.0, rule)).collect(),
        Study::Flips => curve(1.0, own_rule).collect(),
        Study::Asymmetric | Study::Census => vec![tally(memories, own_rule)],
    };
    Ok(Box::new(Laboratory {
        settings,
        asked_units,
        seed: setup.seed,
        nets: 0,
        // A census has something to show from its first net alone.
        owed: u32::from(study == Study::Census),
        trial: None,
        tallies,
        last: vec![],
        census: Rc::default(),
    }))
}

fn counted_memories(count: usize) -> String {
    if count == 1 { "1 memory".into() } else { format!("{count} memories") }
}

/// Never 0% for something that happened, nor 100% for something that did not always.
fn honest_percent(share: f64) -> String {
    match percent(share).as_str() {
        "0%" if share > 0.0 => "<1%".into(),
        "100%" if share < 1.0 => ">99%".into(),
        text => text.into(),
    }
}

impl Laboratory {
    fn loads(&self) -> Vec<f64> {
        let curve = self.tallies.get(..POINTS).unwrap_or_default();
        curve.iter().map(|tally| tally.memories as f64 / self.settings.units as f64).collect()
    }

    fn memories_at(&self, load: f64) -> usize {
        (load * self.settings.units as f64).round() as usize
    }

    /// A share of all trials, or of those with `memories` in the study of errors.
    fn share(&self, count: impl Fn(&Tally) -> f64) -> f64 {
        let tallies = if self.settings.study == Study::Errors { &self.tallies[..1] } else { &self.tallies };
        tallies.iter().map(count).sum::<f64>() / tallies.iter().map(|tally| tally.trials).sum::<f64>().max(1.0)
    }
}

impl Model for Laboratory {
    fn pace(&self) -> Pace {
        let (units, memories) =
            (self.settings.units as f64, self.tallies.iter().map(|tally| tally.memories).max().unwrap_or(1) as f64);
        let is_hebb = self.tallies.iter().all(|tally| tally.rule == 0);
        let (speed, cost) = match self.settings.study {
            Study::Census => (1.0, 100.0 * libm::exp2(units)),
            Study::Asymmetric => (50.0, 2e4 * units),
            _ => (100.0, units * (200.0 + memories * if is_hebb { 2.0 } else { 20.0 + memories })),
        };
        Pace { parts: 1, speed, cost, patience: 2000 }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        self.owed += ticks;
        ticks
    }

    fn is_busy(&self) -> bool {
        self.owed > 0
    }

    fn catch_up(&mut self) {
        // A stride with no factor in common visits the whole curve early.
        let index = self.nets as usize % self.tallies.len() * 7 % self.tallies.len();
        let (settings, tally) = (&self.settings, &self.tallies[index]);
        let begin = || Rc::new(Job::new(trial::try_net(settings.clone(), self.seed, self.nets, tally.clone())));
        if let Some(findings) = self.trial.get_or_insert_with(begin).work(1) {
            Findings { tally: self.tallies[index], words: self.last, census: self.census } = findings.clone();
            (self.nets, self.owed, self.trial) = (self.nets + 1, self.owed - 1, None);
        }
    }

    fn outcome(&self) -> Outcome {
        let is_enough =
            self.settings.study == Study::Census || self.nets as usize >= (40 * self.tallies.len()).clamp(600, 1200);
        if is_enough && !self.is_busy() { Outcome::Settled } else { Outcome::Running }
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        Err(action.unknown(&[]))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Doubles(
                display::series(self, usize::MAX)
                    .into_iter()
                    .flat_map(|series| series.points)
                    .map(|point| point[1])
                    .collect(),
            )),
            "loads" => Some(Reading::Doubles(self.loads())),
            "recalled" => Some(Reading::Number(self.share(|tally| tally.recalled))),
            "exact" => Some(Reading::Number(self.share(|tally| tally.counts[0]))),
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        verdict::verdict(self, outcome)
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        100 * self.tallies.len() + size_of_val(&self.census.attractors[..])
    }
}
