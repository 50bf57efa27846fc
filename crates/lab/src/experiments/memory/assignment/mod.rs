//! A net that decides who does which task.

mod display;

use crate::experiments::prelude::*;
use neuroid_core::assignment::{Assigner, Method, reference};
use std::cell::OnceCell;

choices!(Method { Fading: "fading" "Fading self-inhibition", Plain: "plain" "The plain net", Noisy: "noisy" "Fading noise", Boltzmann: "boltzmann" "Boltzmann units" });
choices!(enum Source { Book: "book" "The book's, 6×6", Random: "random" "Random" });

settings! {
    /// How the net avoids deciding too early.
    method: Method = Setting::choice("Method", Method::CHOICES).primary();
    /// The built-in table.
    table: Source = Setting::choice("Table", Source::CHOICES).primary();
    /// The number of people, and of tasks, in a random table.
    size: usize = Setting::whole("Random table's size", 6, 2..=LARGEST as u32).primary();
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "assignment",
    title: "Task assignment",
    prose: prose!("assignment"),
    step: "step",
    settings: Settings::ALL,
    data: &[Datum::new(
        "qualities",
        Shape::Free,
        "A square table of 2 to 16 rows, one for each person. Larger is better.",
    )
    .instead_of("your data", &["table", "size"])],
    readings: &[
        ("state", "Each unit's activity, from 0 to 1."),
        ("choice", "Each person's task, from 0; none unless the units form a valid assignment."),
        ("score", "The sum of the qualities of the units that are on."),
        ("yours", "The score of the choice made by hand; 0 until everyone has a task."),
        ("optimum", "The best score that there is."),
        ("optimal", "1 if the net has reached it, otherwise 0."),
    ],
    presets: &[
        Preset { id: "fading", title: "The book's table", settings: "" },
        Preset { id: "plain", title: "The plain net", settings: "method=plain" },
        Preset { id: "noisy", title: "With noise", settings: "method=noisy" },
        Preset { id: "boltzmann", title: "Boltzmann units", settings: "method=boltzmann" },
        Preset { id: "large", title: "Twelve people", settings: "table=random&size=12" },
        Preset { id: "sweep", title: "Which method wins?", settings: "table=random&sweep=optimal,method,seeds:40" },
    ],
    cover: ("large", 2600),
    warm_up: 0,
    start,
};

const LARGEST: usize = 16;
/// The 8! solutions of this size can still be listed at once.
const LARGEST_LISTED: usize = 8;
const BOOK: [u8; 36] =
    [10, 5, 4, 6, 5, 1, 6, 4, 9, 7, 3, 2, 1, 8, 3, 6, 4, 6, 5, 3, 7, 2, 1, 4, 3, 2, 5, 6, 8, 7, 7, 6, 4, 1, 3, 2];

#[derive(Clone)]
struct Assignment {
    size: usize,
    method: Method,
    table: Rc<[f64]>,
    net: Assigner,
    /// Running means of Boltzmann units, which flicker too fast to watch.
    means: Vec<f64>,
    /// The units that the user has picked by hand.
    own: Vec<usize>,
    judge: Rc<OnceCell<Judge>>,
}

/// What ordinary algorithms make of the table.
struct Judge {
    greedy: f64,
    optimum: Vec<usize>,
    all: Vec<f64>,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let (Settings { method, table, size }, mut random) = (Settings::read(setup), Random::new(setup.seed, Stream::Data));
    let (table, size) = match (setup.data.get("qualities"), table) {
        (Some(rows @ Value::List(list)), _) if (2..=LARGEST).contains(&list.len()) => {
            rows.table("qualities", Some(list.len()))?
        }
        (Some(rows), _) => {
            return Err(Error::invalid("qualities", rows, &format!("a square table of 2 to {LARGEST} rows")));
        }
        (None, Source::Book) => (BOOK.map(f64::from).to_vec(), 6),
        (None, Source::Random) => ((0..size * size).map(|_| 1.0 + random.below(10) as f64).collect(), size),
    };
    let net = Assigner::new(size, &table, method, setup.seed);
    Ok(Box::new(Assignment {
        size,
        method,
        means: vec![0.0; table.len()],
        table: table.into(),
        net,
        own: vec![],
        judge: Rc::default(),
    }))
}

impl Assignment {
    fn judge(&self) -> &Judge {
        let (size, table) = (self.size, &*self.table);
        self.judge.get_or_init(|| Judge {
            greedy: reference::score(table, &reference::greedy(size, table)),
            optimum: reference::optimum(size, table),
            all: if size <= LARGEST_LISTED { reference::all_scores(size, table) } else { vec![] },
        })
    }

    fn optimum(&self) -> f64 {
        reference::score(&self.table, &self.judge().optimum)
    }

    fn score(&self) -> f64 {
        self.table.iter().zip(self.net.activities()).filter(|unit| *unit.1 > 0.5).map(|unit| unit.0).sum::<f64>() + 0.0
    }

    /// Sums in another order may round differently.
    fn beats(&self, better: f64, worse: f64) -> bool {
        better - worse > 1e-12 * magnitude(self.table.iter())
    }

    fn is_optimal(&self) -> bool {
        self.net.choice().is_some() && !self.beats(self.optimum(), self.score())
    }

    fn own_score(&self) -> f64 {
        self.own.iter().map(|&unit| self.table[unit]).sum()
    }
}

impl Model for Assignment {
    fn pace(&self) -> Pace {
        let speed =
            if self.method == Method::Plain { 200.0 } else { round_interval(f64::from(self.method.steps()) / 7.0) };
        Pace { parts: 1, speed, cost: 25.0 * self.table.len() as f64, patience: 2 * self.method.steps() }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        for _ in 0..ticks {
            self.net.step();
            self.means
                .iter_mut()
                .zip(self.net.activities())
                .for_each(|(mean, activity)| *mean += (activity - *mean) / 300.0);
        }
        ticks
    }

    fn outcome(&self) -> Outcome {
        if self.net.time() >= self.method.steps() { Outcome::Settled } else { Outcome::Running }
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let (size, mut table) = (self.size, self.table.to_vec());
        let rows = match action.name.as_str() {
            "pick" => {
                let unit = Lattice::Square([size; 2]).cell_at(action.ends()?[1]);
                let is_new = !self.own.contains(&unit);
                self.own.retain(|other| other / size != unit / size && other % size != unit % size);
                self.own.extend(is_new.then_some(unit));
                return Ok(Effect::Poke);
            }
            "quality" => {
                let unit = action.item(table.len())?;
                table[unit] =
                    action.value.real(&format!("Row {}, column {}", unit / size + 1, unit % size + 1), -1e12..=1e12)?;
                row_list(&table, size)
            }
            "paste" => action.value.clone(),
            _ => return Err(action.unknown(&["pick", "quality", "paste"])),
        };
        Ok(Effect::Restart(map! { "qualities" => rows }))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Doubles(self.net.activities().to_vec())),
            "choice" => Some(indices(&self.net.choice().unwrap_or_default())),
            "score" => Some(Reading::Number(self.score())),
            "yours" => Some(Reading::Number(if self.own.len() == self.size { self.own_score() } else { 0.0 })),
            "optimum" => Some(Reading::Number(self.optimum())),
            "optimal" => Some(Reading::Number(self.is_optimal().into())),
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        let (score, optimum) = (short(self.score()), short(self.optimum()));
        let (name, text) = match outcome {
            Outcome::Running if self.net.time() == 0 => {
                ("ready", "Try it by hand: tap one task for each person. Then press play.".into())
            }
            Outcome::Running => (
                "deciding",
                format!(
                    "Deciding: {} of the way.",
                    percent(f64::from(self.net.time()) / f64::from(self.method.steps()))
                ),
            ),
            _ if self.net.choice().is_none() => ("invalid", "The net has not found a valid assignment.".into()),
            _ if self.is_optimal() => ("optimal", format!("Optimal: the net scores {score}, and nothing scores more.")),
            _ => ("stuck", format!("Stuck in a local minimum: the net scores {score}, but {optimum} is possible.")),
        };
        let own = (!self.own.is_empty())
            .then(|| format!(" You have {} with {} of {}.", short(self.own_score()), self.own.len(), self.size));
        Verdict::new(name, text + &own.unwrap_or_default()).rest_if(outcome == Outcome::Settled, Rest::End)
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        32 * self.table.len() + 8 * self.judge.get().map_or(0, |judge| judge.all.len())
    }
}
