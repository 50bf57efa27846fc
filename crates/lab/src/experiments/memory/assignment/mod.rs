//! A net that decides who does which task.

mod display;
mod judge;

use crate::experiments::prelude::*;
use judge::{Judge, Score};
use neuroid_core::assignment::{Assigner, Method};
use std::cell::OnceCell;

choices!(Method { Fading: "fading" "Fading self-inhibition", Plain: "plain" "The plain net", Noisy: "noisy" "Fading noise", Boltzmann: "boltzmann" "Boltzmann units" });
choices!(enum Aim { Most: "most" "The highest score", Least: "least" "The least cost" });
choices!(enum Source { Book: "book" "The book's, 6×6", Random: "random" "Random" });

settings! {
    /// How the net avoids deciding too early.
    method: Method = Setting::choice("Method", Method::CHOICES).primary();
    /// Whether the table holds qualities, whose sum should be large, or costs, whose sum should be small.
    aim: Aim = Setting::choice("Aim", Aim::CHOICES).primary();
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
    data: &[
        Datum::new(
            "qualities",
            Shape::Free,
            "A square table of 2 to 16 rows, one for each person: qualities or costs.",
        )
        .instead_of("your table", &["table", "size"])
        .private("your table"),
        Datum::new("picks", Shape::Free, "The choice made by hand, as rows of person and task, both from 0."),
    ],
    readings: &[
        ("state", "Each unit's activity, from 0 to 1."),
        ("choice", "Each person's task, from 0; none unless the units form a valid assignment."),
        ("score", "The sum of the entries of the units that are on: a cost if `aim` is `least`."),
        ("yours", "The score of the choice made by hand; 0 until everyone has a task."),
        ("optimum", "The best score that there is: the largest, or the smallest if `aim` is `least`."),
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
/// The running means of Boltzmann units reach back about this many sweeps.
const MEAN_SWEEPS: f64 = 300.0;
const BOOK: [u8; 36] =
    [10, 5, 4, 6, 5, 1, 6, 4, 9, 7, 3, 2, 1, 8, 3, 6, 4, 6, 5, 3, 7, 2, 1, 4, 3, 2, 5, 6, 8, 7, 7, 6, 4, 1, 3, 2];

#[derive(Clone)]
struct Assignment {
    size: usize,
    method: Method,
    aim: Aim,
    table: Rc<[f64]>,
    net: Assigner,
    /// Running means of Boltzmann units, which flicker too fast to watch.
    means: Vec<f64>,
    /// The units that the user has picked by hand.
    picks: Vec<usize>,
    /// Whether they have changed since the run began.
    has_new_picks: bool,
    judge: Rc<OnceCell<Judge>>,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let Settings { method, aim, table, size } = Settings::read(setup);
    let mut random = Random::new(setup.seed, Stream::Data);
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
    let gains = Vec::from_iter(table.iter().map(|&value| aim.gain(value)));
    Ok(Box::new(Assignment {
        size,
        method,
        aim,
        net: Assigner::new(as_rows(&gains, size), method, setup.seed)?,
        means: vec![0.0; table.len()],
        table: table.into(),
        picks: setup.data.get("picks").map_or(Ok(vec![]), |rows| read_picks(rows, size))?,
        has_new_picks: false,
        judge: Rc::default(),
    }))
}

/// Picks outside the table are passed over, and so come back when it grows again.
fn read_picks(rows: &Value, size: usize) -> Result<Vec<usize>> {
    length(rows, "picks", 0..=LARGEST, "rows")?;
    let mut picks = vec![];
    for (index, row) in rows.items("picks")?.enumerate() {
        let field = format!("picks[{index}]");
        row.reals(&field, Some(2))?;
        let person = row.item(0).whole(&format!("{field}[0]"), 0..=LARGEST as u32 - 1)? as usize;
        let task = row.item(1).whole(&format!("{field}[1]"), 0..=LARGEST as u32 - 1)? as usize;
        if person < size && task < size {
            toggle_pick(&mut picks, person * size + task, size);
        }
    }
    Ok(picks)
}

/// A new pick takes the place of those in its row and its column.
fn toggle_pick(picks: &mut Vec<usize>, unit: usize, size: usize) {
    let is_new = !picks.contains(&unit);
    picks.retain(|other| other / size != unit / size && other % size != unit % size);
    if is_new {
        picks.push(unit);
    }
}

impl Assignment {
    fn judge(&self) -> &Judge {
        self.judge.get_or_init(|| Judge::new(self.size, &self.table, self.aim))
    }

    /// Of the units that are on.
    fn score(&self) -> Score {
        let on = Vec::from_iter((0..self.table.len()).filter(|&unit| as_flat(self.net.activities())[unit] > 0.5));
        Score::of(&self.table, &on)
    }

    /// The same, if they form an assignment.
    fn valid_score(&self) -> Option<Score> {
        self.net.choice().map(|_| self.score())
    }

    /// Of the picks, once everyone has a task.
    fn own_score(&self) -> Option<Score> {
        (self.picks.len() == self.size).then(|| Score::of(&self.table, &self.picks))
    }

    fn is_optimal(&self) -> bool {
        self.valid_score().is_some_and(|score| !score.is_beaten_by(self.judge().optimum.sum, self.aim))
    }

    /// Restarts with another table, and the same picks.
    fn with_table(&self, rows: Value) -> Effect {
        let mut changes = self.handiwork();
        changes.insert("qualities".into(), rows);
        Effect::Restart(changes)
    }

    /// At the end of the schedule.
    fn result(&self) -> Verdict {
        let Some(score) = self.valid_score() else {
            return Verdict::new("invalid", "The net has not found a valid assignment.");
        };
        let (reached, unbeaten) = match self.aim {
            Aim::Most => (format!("the net scores {}", score.text()), "nothing scores more"),
            Aim::Least => (format!("the net's choice costs {}", score.text()), "nothing costs less"),
        };
        if self.is_optimal() {
            return Verdict::new("optimal", format!("Optimal: {reached}, and {unbeaten}."));
        }
        Verdict::new("stuck", format!("Stuck: {reached}, but {} is possible.", self.judge().optimum.text()))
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
            for (mean, activity) in self.means.iter_mut().zip(as_flat(self.net.activities())) {
                *mean += (activity - *mean) / MEAN_SWEEPS;
            }
        }
        ticks
    }

    fn outcome(&self) -> Outcome {
        if self.net.time() >= self.method.steps() { Outcome::Settled } else { Outcome::Running }
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let size = self.size;
        match action.name.as_str() {
            "pick" => toggle_pick(&mut self.picks, Lattice::Square([size; 2]).cell_at(action.ends()?[1]), size),
            "unpick" => self.picks.clear(),
            "quality" => {
                let mut table = self.table.to_vec();
                let unit = action.item(table.len())?;
                let field = format!("Row {}, column {}", unit / size + 1, unit % size + 1);
                table[unit] = action.value.real(&field, -1e12..=1e12)?;
                return Ok(self.with_table(row_list(&table, size)));
            }
            "paste" => return Ok(self.with_table(action.value.clone())),
            _ => return Err(action.unknown(&["pick", "unpick", "quality", "paste"])),
        }
        self.has_new_picks = true;
        Ok(Effect::Poke)
    }

    fn handiwork(&self) -> Map {
        if !self.has_new_picks {
            return Map::new();
        }
        let row = |&unit: &usize| Value::from(vec![(unit / self.size) as f64, (unit % self.size) as f64]);
        map! { "picks" => if self.picks.is_empty() { Value::Null } else { self.picks.iter().map(row).collect() } }
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Doubles(as_flat(self.net.activities()).to_vec())),
            "choice" => Some(indices(&self.net.choice().unwrap_or_default())),
            "score" => Some(Reading::Number(self.score().sum)),
            "yours" => Some(Reading::Number(self.own_score().map_or(0.0, |score| score.sum))),
            "optimum" => Some(Reading::Number(self.judge().optimum.sum)),
            "optimal" => Some(Reading::Number(self.is_optimal().into())),
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        let mut verdict = match outcome {
            Outcome::Running if self.net.time() == 0 => Verdict::new("ready", "The net has not begun."),
            Outcome::Running => {
                let share = f64::from(100 * self.net.time() / self.method.steps()) / 100.0;
                Verdict::new("deciding", format!("The net is {} of the way to its decision.", percent(share)))
            }
            _ => self.result().rest(Rest::End),
        };
        if !self.picks.is_empty() {
            let own = Score::of(&self.table, &self.picks).text();
            verdict.text += &format!(" You have {own} with {} of {}.", self.picks.len(), self.size);
        }
        if self.net.time() == 0 && self.picks.len() < self.size {
            return verdict.suggest(Needs::Tools, "Try it by hand first: tap one task for each person.");
        }
        verdict
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        32 * self.table.len() + 8 * self.judge.get().map_or(0, |judge| judge.all.len())
    }
}
