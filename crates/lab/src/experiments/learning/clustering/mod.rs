//! Units that compete for the data, alone or tied into Kohonen's chain or sheet.

mod display;
mod points;

use super::common::*;
use neuroid_core::competitive::{Schedule, Units as Competitors, squared_distance};

choices!(enum Layout { Sheet: "sheet" "A sheet", Chain: "chain" "A chain", Free: "free" "No neighbours" });
choices!(enum Dataset { Square: "square" "A square", Blobs: "blobs" "Four blobs", Ring: "ring" "A ring", Triangle: "triangle" "A triangle" });
choices!(enum Start { Middle: "middle" "In the middle", Circle: "circle" "On a small circle", Corner: "corner" "In a corner", Spread: "spread" "On far-apart examples" });

settings! {
    /// Which units move along with the winner.
    layout: Layout = Setting::choice("Neighbours", Layout::CHOICES).primary();
    /// The number of units. A sheet takes the nearest square number.
    units: usize = Setting::whole("Units", 64, 1..=400).primary();
    /// The built-in points.
    dataset: Dataset = Setting::choice("Data", Dataset::CHOICES).primary();
    /// The first width σ of the neighbourhood, as a share of the chain's length or of the sheet's side.
    reach: f64 = Setting::share("Reach", 0.4).primary();
    /// The share of the way to an example that the winner goes at first. It falls to a fiftieth of that.
    rate: f64 = Setting::real("Learning rate", 0.12, 0.0..=1.0).live();
    /// The rounds, of 40 examples each, over which the rate and the neighbourhood shrink.
    cooling: usize = Setting::whole("Rounds to cool", 200, 1..=10_000).live();
    /// Where the units begin.
    start: Start = Setting::choice("Start", Start::CHOICES);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "clustering",
    title: "Clustering and maps",
    prose: prose!("clustering"),
    step: "round",
    settings: Settings::ALL,
    data: &[
        Datum::new("inputs", Shape::Free, "One row of 2 to 64 numbers for each example.")
            .private(rows::TABLE)
            .instead_of(rows::TABLE, &["dataset"]),
        Datum::new("names", Shape::Free, "A name for each column of `inputs`.")
            .private(rows::TABLE)
            .instead_of(rows::TABLE, &["dataset"])
            .reset_by(&["inputs"]),
        rows::OTHERS.instead_of(rows::TABLE, &["dataset"]),
    ],
    readings: &[
        ("state", "The place of each unit, in the data's units."),
        ("error", "The mean scaled distance from an example to its winner, over at most 600 examples."),
        ("weights", "CSV: the place of each unit."),
        ("predictions", "CSV: every example with its unused columns and its winner, counted from 1 as `predict` does."),
    ],
    presets: &[
        Preset { id: "sheet", title: "Kohonen sheet", settings: "" },
        Preset {
            id: "chain",
            title: "Kohonen chain",
            settings: "layout=chain&units=100&dataset=triangle&reach=0.1&rate=0.8",
        },
        Preset {
            id: "blobs",
            title: "Competing units",
            settings: "layout=free&units=4&dataset=blobs&start=circle&rate=0.02&cooling=100",
        },
        Preset {
            id: "ring",
            title: "Chain on a ring",
            settings: "layout=chain&units=40&dataset=ring&reach=0.15&rate=0.3",
        },
    ],
    cover: ("sheet", 200),
    warm_up: 200,
    start,
};

const COLUMNS: [usize; 2] = [2, 64];
const ROUND: usize = 40;
/// The most examples that are measured at each step.
const SAMPLE: usize = 600;
/// The most that are drawn, and that the last verdict is judged on.
const LARGE_SAMPLE: usize = 3 * SAMPLE;

#[derive(Clone)]
struct Competition {
    settings: Settings,
    seed: u32,
    data: Rc<Data>,
    units: Competitors,
    /// A running mean of the weights, for drawing. The weights themselves shiver so fast that their lines would flicker.
    steadied: Vec<f32>,
    round: u32,
    /// The round from which the cooling is counted.
    heated_at: u32,
    history: History,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let rows =
        Rows::given(&setup.data, COLUMNS, [0, 0])?.unwrap_or_else(|| points::built_in(settings.dataset, setup.seed));
    let (data, side) = (Data::new(rows, Plan::whole(false))?, (settings.units as f64).sqrt().round() as usize);
    let (across, count) =
        if settings.layout == Layout::Sheet { (side, side * side) } else { (settings.units, settings.units) };
    let inputs = data.rows.columns();
    // The first places are chosen below, from a sample of the examples.
    let units = Competitors::new(as_rows(&vec![0.0; count * inputs], inputs), across)?;
    let mut it = Competition {
        settings,
        seed: setup.seed,
        data: Rc::new(data),
        units,
        steadied: vec![],
        round: 0,
        heated_at: 0,
        history: History::new(1),
    };
    it.steadied = points::first_places(&it, count);
    it.units = Competitors::new(as_rows(&it.steadied, inputs), across)?;
    it.history.record(0, &it.measure());
    Ok(Box::new(it))
}

impl Competition {
    /// All rows, or this many drawn at random.
    fn sample(&self, most: usize) -> Vec<usize> {
        let (count, mut random) = (self.data.rows.count(), Random::new(self.seed, Stream::Noise));
        if count <= most { (0..count).collect() } else { (0..most).map(|_| random.below(count)).collect() }
    }

    /// Unit by unit.
    fn weights(&self) -> &[f32] {
        as_flat(self.units.weights())
    }

    /// From 0 to 1.
    fn progress(&self) -> f64 {
        (f64::from(self.round - self.heated_at) / self.settings.cooling as f64).min(1.0)
    }

    /// η and σ, which both fall by a constant factor each round.
    fn schedule(&self) -> [f32; 2] {
        let first_reach =
            if self.settings.layout == Layout::Free { 0.0 } else { self.settings.reach * self.units.across() as f64 };
        let schedule = Schedule { first_rate: self.settings.rate, first_reach };
        [schedule.rate(self.progress()), schedule.reach(self.progress())]
    }

    /// How many of these rows each unit wins, and their mean distance from their winners.
    fn wins(&self, rows: &[usize]) -> (Vec<usize>, f64) {
        let (mut wins, mut total) = (vec![0; self.units.count()], 0.0);
        for (winner, square) in rows.iter().map(|&row| self.units.winner(self.data.inputs_of(row)).expect(SHAPES_FIT)) {
            wins[winner] += 1;
            total += f64::from(square).sqrt();
        }
        (wins, total / rows.len() as f64)
    }

    /// Every example with its winner, counted from 1.
    fn clusters(&self) -> DataTable {
        let rows = self.data.rows.all();
        let winner =
            |&row: &u32| self.units.winner(self.data.inputs_of(row as usize)).expect(SHAPES_FIT).0 as f64 + 1.0;
        tables::examples(&self.data.rows, &rows).numbers("unit", rows.iter().map(winner))
    }

    fn cooling_verdict(&self) -> Verdict {
        let [rate, reach] = self.schedule().map(f64::from);
        // Below a quarter of a step, not even the next unit is pulled.
        let pull = if reach > 0.25 && self.units.count() > 1 {
            format!(", and pulls its neighbours with a reach of {reach:.1} steps")
        } else {
            String::new()
        };
        Verdict::new(
            "learning",
            format!("The next winner goes {}% of the way to its example{pull}.", short(100.0 * rate)),
        )
    }

    fn cooled_verdict(&self) -> Verdict {
        let rows = self.sample(LARGE_SAMPLE);
        let (wins, distance) = self.wins(&rows);
        let sampled = if rows.len() < self.data.rows.count() {
            format!(", in a sample of {}", rows.len())
        } else {
            String::new()
        };
        let dead = wins.iter().filter(|&&wins| wins == 0).count();
        if dead > 0 && self.settings.layout == Layout::Free {
            let text =
                format!("Cooled down, with {} that no example is nearest to{sampled}.", counted(dead, "dead unit"));
            let verdict = Verdict::new("dead units", text).because("What never wins never learns.");
            if self.settings.start == Start::Spread {
                return verdict;
            }
            return verdict.remedy("Start on the data", Edit::Restart(map! { "start" => "spread" }));
        }
        let text = format!(
            "Cooled down: an example lies {}{} from its winner on average{sampled}.",
            number(distance),
            if self.is_scaled() { " scaled units" } else { "" }
        );
        let verdict = Verdict::new("settled", text);
        if plane::is_editable(&self.data) && !self.data.rows.is_imported && self.settings.rate > 0.0 {
            return verdict.suggest(Needs::Tools, "Paint more, and the units follow.");
        }
        verdict
    }

    /// Whether distances are measured in other units than the data's own.
    fn is_scaled(&self) -> bool {
        self.data.scales.iter().any(|&[_, step]| step != 1.0)
    }

    fn places(&self) -> Vec<f64> {
        let columns = (0..self.units.inputs()).cycle();
        self.weights().iter().zip(columns).map(|(&weight, column)| self.data.to_user(weight.into(), column)).collect()
    }
}

impl Model for Competition {
    fn pace(&self) -> Pace {
        let cost = (ROUND * (self.weights().len() + 10 * self.units.count())) as f64;
        Pace { parts: 1, speed: 50.0, cost, patience: 10_000 }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        for _ in 0..ticks {
            let ([rate, reach], mut random) = (self.schedule(), Random::nth(self.seed, Stream::Order, self.round));
            (0..ROUND).for_each(|_| {
                self.units
                    .step(self.data.inputs_of(random.below(self.data.rows.count())), rate, reach)
                    .expect(SHAPES_FIT)
            });
            self.steadied
                .iter_mut()
                .zip(as_flat(self.units.weights()))
                .for_each(|(mean, weight)| *mean += 0.04 * (weight - *mean));
            self.round += 1;
            if History::is_due(self.round, 2) {
                self.history.record(self.round, &self.measure());
            }
        }
        ticks
    }

    fn outcome(&self) -> Outcome {
        if self.progress() < 1.0 { Outcome::Running } else { Outcome::Settled }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        self.settings = Settings::read(setup);
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        if action.name == "table" {
            return Ok(Effect::Restart(rows::imported(&action.value)?.0));
        }
        let mut data = Data::clone(&self.data);
        match Some(action.name.as_str()).filter(|_| plane::is_editable(&data)) {
            Some("paint") => points::spray(&mut data, &action.path, self.seed),
            Some("erase") => plane::erase(&mut data, &action.path, 0.16),
            // The units need something to compete for.
            Some("clear") => {
                data.rows.inputs = vec![[data.views[0][0], data.views[1][0]].into()];
                data.rows.others = Others::default();
            }
            _ => return Err(action.unknown(&["paint", "erase", "clear", "table"])),
        }
        (self.data, self.heated_at) = (Rc::new(data.prepared()), self.round);
        Ok(Effect::Keep(self.data.rows.to_setup()))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Doubles(self.places())),
            "error" => Some(Reading::Number(self.measure()[0])),
            "weights" => Some(csv::vectors(&numbered("", self.units.count()), &self.data.rows.names, &self.places())),
            "predictions" => Some(Reading::Text(self.clusters().to_csv())),
            _ => None,
        }
    }

    fn measure(&self) -> Vec<f64> {
        vec![self.wins(&self.sample(SAMPLE)).1]
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        if outcome == Outcome::Running { self.cooling_verdict() } else { self.cooled_verdict().rest(Rest::Pause) }
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        8 * self.weights().len() + self.data.bytes()
    }

    fn save(&self) -> Option<Value> {
        let (weights, history) = (Value::singles(self.weights()), self.history.save());
        Some(map! { "weights" => weights, "scales" => self.data.save(), "history" => history, "heated" => self.heated_at }.into())
    }

    fn restore(&mut self, saved: Value, step: u32) -> Result<()> {
        let [weights, scales, history, heated] =
            saved.fields("checkpoint", ["weights", "scales", "history", "heated"])?;
        let weights = singles(&weights, "weights", Some(self.weights().len()))?;
        for &weight in &weights {
            Value::from(f64::from(weight)).real("A weight", -1e7..=1e7)?;
        }
        self.units = Competitors::new(as_rows(&weights, self.units.inputs()), self.units.across())?;
        (self.data, self.round, self.heated_at) =
            (self.data.restored(&scales)?, step, heated.whole("heated", 0..=step)?);
        self.steadied = weights;
        self.history.restore(&history)
    }

    fn learns(&self) -> bool {
        true
    }

    fn predict(&self, rows: &Value) -> Result<Vec<f64>> {
        let inputs = self.data.encoded(&mut rows::flat(rows, self.units.inputs())?.chunks(self.units.inputs()));
        Ok(inputs
            .chunks(self.units.inputs())
            .map(|example| self.units.winner(example).expect(SHAPES_FIT).0 as f64 + 1.0)
            .collect())
    }
}
