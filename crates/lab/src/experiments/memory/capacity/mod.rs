//! Hopfield's experiments of 1982, run live. Each step draws one more net, and adds its results to a tally.

mod display;

use crate::experiments::prelude::*;
use neuroid_core::hopfield::capacity::{self, Attractor};
use neuroid_core::hopfield::{Dynamics, Hopfield, Learning, Order, Ties, Weights};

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
    seed: u32,
    nets: u32,
    tallies: Vec<Tally>,
    /// What the last net came to, in words.
    last: Vec<String>,
    /// The memories and attractors of the last net of a census.
    census: Rc<(Vec<Vec<i8>>, Vec<Attractor>)>,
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
    let mut laboratory =
        Laboratory { settings, seed: setup.seed, nets: 0, tallies, last: vec![], census: Rc::default() };
    if study == Study::Census {
        laboratory.try_net();
    }
    Ok(Box::new(laboratory))
}

impl Laboratory {
    fn try_net(&mut self) {
        let Settings { study, units, activity, diagonal, coding, .. } = self.settings;
        let (dynamics, mut random) = (
            Dynamics { zero_one: coding == Coding::Bits, temperature: 0.0 },
            Random::nth(self.seed, Stream::Data, self.nets),
        );
        // A stride with no factor in common visits the whole curve early.
        let index = self.nets as usize % self.tallies.len() * 7 % self.tallies.len();
        let tally = &mut self.tallies[index];
        let patterns = capacity::random_patterns(
            if study == Study::Asymmetric { 1 } else { tally.memories },
            units,
            activity,
            &mut random,
        );
        let weights = Weights::learn(units, &patterns, RULES[tally.rule], diagonal);
        self.last = vec![format!(
            "{} in {units} units.",
            if tally.memories == 1 { "1 memory".into() } else { format!("{} memories", tally.memories) }
        )];
        self.nets += 1;
        match study {
            Study::Census => self.census = Rc::new((patterns, capacity::attractors(&weights, dynamics))),
            Study::Asymmetric => {
                let mut net = Hopfield::new(
                    weights.skew(1.0, 1, random.bits()),
                    patterns[0].clone(),
                    Order::Random,
                    Ties::Keep,
                    0,
                )
                .with(dynamics);
                let ending = capacity::ending(&mut net, &mut random);
                tally.counts[ending as usize] += 1.0;
                tally.trials += 1.0;
                self.last = vec![format!("Random weights among {units} units: {}.", display::ENDINGS[ending as usize])];
            }
            Study::Flips => {
                for memory in patterns.iter().take(RECALLS) {
                    let net = Hopfield::new(weights.clone(), memory.clone(), Order::Synchronous, Ties::Plus, 0)
                        .with(dynamics);
                    tally.counts[0] += (0..units).filter(|&unit| net.response(unit) != memory[unit]).count() as f64;
                    tally.trials += units as f64;
                }
            }
            Study::Errors | Study::Load | Study::Rules => {
                // Storkey's rule favours recent memories, so they are picked from the whole list.
                let picked = (0..RECALLS.min(patterns.len())).map(|pick| {
                    (pick * patterns.len() / RECALLS.min(patterns.len()) + self.nets as usize) % patterns.len()
                });
                let errors = Vec::from_iter(
                    picked.map(|memory| capacity::recall_errors(&weights, &patterns[memory], dynamics, random.bits())),
                );
                for &wrong in &errors {
                    let bar =
                        BARS.iter().position(|&most| 100 * wrong < (most + 1) * units && (most > 0 || wrong == 0));
                    tally.counts[bar.unwrap_or(BARS.len() - 1)] += 1.0;
                    tally.recalled += f64::from(20 * wrong <= units);
                    tally.trials += 1.0;
                }
                self.last.push(format!(
                    "Wrong units after each recall: {}.",
                    Vec::from_iter(errors.iter().map(usize::to_string)).join(", ")
                ));
            }
        }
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
        (0..ticks).for_each(|_| self.try_net());
        ticks
    }

    fn outcome(&self) -> Outcome {
        let is_enough =
            self.settings.study == Study::Census || self.nets as usize >= (40 * self.tallies.len()).clamp(600, 1200);
        if is_enough { Outcome::Settled } else { Outcome::Running }
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        Err(action.unknown(&[]))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Doubles(
                display::series(self).into_iter().flat_map(|series| series.1).map(|point| point[1]).collect(),
            )),
            "recalled" => Some(Reading::Number(self.share(|tally| tally.recalled))),
            "exact" => Some(Reading::Number(self.share(|tally| tally.counts[0]))),
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        Verdict { rest: (outcome == Outcome::Settled).then_some(Rest::Pause), ..display::verdict(self) }
    }

    fn display(&self, _: &Context) -> Display {
        display::display(self)
    }

    fn bytes(&self) -> usize {
        100 * self.tallies.len() + 64 * self.census.1.len()
    }
}
