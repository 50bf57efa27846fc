//! Rabies among foxes: diffusion, then a front, then outbreaks that keep coming back.

mod display;
mod record;
mod verdict;

use super::walls::fit_walls;
use crate::experiments::prelude::*;
use neuroid_core::epidemic::{Epidemic, Ground, OutbreakWatch, Rule};
use neuroid_core::hex::HexGrid;
use record::Record;

const STEPS_A_YEAR: f64 = 20.0;
/// In the order of their numbers in `ground`.
const GROUNDS: [Ground; 3] = [Ground::Open, Ground::Barrier, Ground::Vaccinated];

choices!(enum Stage {
    Diffusion: "diffusion" "1. It spreads",
    Front: "front" "2. It multiplies",
    Outbreaks: "outbreaks" "3. Foxes die",
});
choices!(enum Land { Open: "open" "Open country", River: "river" "River with a bridge", Strip: "strip" "Vaccinated strip" });

settings! {
    /// How many of the three ingredients are at work: diffusion, self-excitation and the loss of hosts.
    stage: Stage = Setting::choice("Stage", Stage::CHOICES).starting_at("outbreaks").primary();
    /// The built-in barriers and vaccination.
    land: Land = Setting::choice("Land", Land::CHOICES).primary();
    /// How far the cells' rates of loss and recovery differ from their mean (h).
    variety: f64 = Setting::share("Variety", 0.9).primary();
    /// The share of self-excitation that vaccination takes away.
    coverage: f64 = Setting::share("Vaccinated", 0.9).live().primary();
    /// The share of a cell's infection that is exchanged with its neighbours in a step (D).
    spread: f64 = Setting::real("Spread", 0.3, 0.0..=1.0).live();
    /// The level above which infection multiplies (θ).
    threshold: f64 = Setting::real("Threshold", 0.05, 0.0..=1.0).live();
    /// How strongly it multiplies (g).
    growth: f64 = Setting::real("Growth", 1.0, 0.0..=3.0).live();
    /// How strongly the loss of foxes holds it back (b).
    deaths: f64 = Setting::real("Deaths", 1.5, 0.0..=5.0).live();
    /// The mean rate at which foxes are lost and come back (k).
    recovery: f64 = Setting::real("Recovery", 0.05, 0.0..=0.25);
    /// Cells across.
    width: usize = Setting::whole("Width", 128, 1..=512);
    /// Cells down.
    height: usize = Setting::whole("Height", 128, 1..=512);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "rabies",
    title: "Rabies",
    prose: prose!("rabies"),
    step: "step",
    settings: Settings::ALL,
    data: &[
        Datum::new("ground", Shape::Grids, "For each cell: 0 if open, 1 for a barrier and 2 if vaccinated.")
            .instead_of("your map", &["land"])
            .adapted_by(fit_walls),
        Datum::new(
            "infection",
            Shape::Grids,
            "Each cell's first infection, from 0 to 1, in place of the central focus.",
        ),
        Datum::new("place", Shape::Cell, "The index of the cell whose history is kept.").live(),
    ],
    readings: &[
        ("state", "Each cell's infection I."),
        ("loss", "Each cell's loss of foxes R."),
        ("rates", "Each cell's k."),
        ("infected", "The share of cells whose I is above a half."),
        ("period", "The mean years between outbreaks at the chosen place; 0 until it has had two."),
    ],
    presets: &[
        Preset { id: "outbreaks", title: "Recurring outbreaks", settings: "" },
        Preset { id: "diffusion", title: "Diffusion alone", settings: "stage=diffusion&width=41&height=47" },
        Preset { id: "front", title: "A travelling front", settings: "stage=front&land=river" },
        Preset { id: "strip", title: "Vaccinated strip", settings: "land=strip" },
        Preset { id: "arcs", title: "Broken arcs", settings: "threshold=0.1&deaths=2" },
        Preset { id: "continent", title: "A continent", settings: "width=512&height=512" },
    ],
    cover: ("outbreaks", 400),
    warm_up: 300,
    start,
};

#[derive(Clone)]
struct Country {
    grid: HexGrid,
    stage: Stage,
    epidemic: Epidemic,
    /// Kept for scripts, and for the next run with the same seed and rates.
    rates: Rc<([f64; 3], Vec<f32>)>,
    record: Record,
    steps: u32,
    /// The share of the land that had rabies when the last year began, and when this one did.
    yearly_shares: [f64; 2],
    /// Whether the last change was a step.
    has_stepped: bool,
}

fn rule(setup: &Setup) -> Rule {
    let Settings { stage, spread, threshold, growth, deaths, coverage, .. } = Settings::read(setup);
    let growth = if stage == Stage::Diffusion { 0.0 } else { growth };
    let deaths = if stage == Stage::Outbreaks { deaths } else { 0.0 };
    let [spread, threshold, growth, deaths, coverage] =
        [spread, threshold, growth, deaths, coverage].map(|it| it as f32);
    Rule { spread, threshold, growth, deaths, coverage }
}

fn place_of(setup: &Setup, grid: HexGrid) -> Result<usize> {
    let usual = grid.height * 7 / 16 * grid.width + grid.width * 7 / 16;
    Ok(setup.cell("place", grid.cells())?.unwrap_or(usual))
}

impl Land {
    fn ground(self, grid: HexGrid) -> Rc<[Ground]> {
        let mut ground = vec![Ground::Open; grid.cells()];
        for (row, cells) in ground.chunks_mut(grid.width).enumerate() {
            let (down, width) = (row as f64 / grid.height as f64, grid.width as f64);
            let (kind, left, breadth) = match self {
                Self::River if !(0.24..0.29).contains(&down) => {
                    (Ground::Barrier, 0.66 + 0.05 * libm::sin(9.0 * down), 0.025)
                }
                Self::Strip => (Ground::Vaccinated, 0.68, 0.08),
                _ => continue,
            };
            cells[(left * width) as usize..((left + breadth) * width).ceil() as usize].fill(kind);
        }
        ground.into()
    }
}

fn start(setup: &Setup, replaced: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let Settings { stage, land, variety, recovery, width, height, .. } = Settings::read(setup);
    let grid = HexGrid { width, height };
    let ground = match setup.cells("ground", [width, height], &[0, 1, 2])? {
        Some(ground) => ground.into_iter().map(|it| GROUNDS[it as usize]).collect(),
        None => land.ground(grid),
    };
    let (key, mut random) = ([setup.seed.into(), variety, recovery], Random::new(setup.seed, Stream::Weights));
    let known = former::<Country>(replaced).filter(|old| old.grid == grid && old.rates.0 == key);
    let rate = |_| (recovery * (1.0 + variety * random.uniform(-1.0, 1.0))) as f32;
    let rates = known.map_or_else(|| Rc::new((key, (0..grid.cells()).map(rate).collect())), |old| old.rates.clone());
    let mut epidemic = Epidemic::new(rule(setup), as_rows(&ground, width), as_rows(&rates.1, width))?;
    if let Some(levels) = setup.reals("infection", Some(grid.cells()))? {
        for (cell, level) in levels.into_iter().enumerate() {
            if !(0.0..=1.0).contains(&level) {
                return Err(Error::invalid(&format!("infection[{cell}]"), &level, "a number from 0 to 1"));
            }
            epidemic.infect(cell, level as f32);
        }
    } else {
        infect_around(&mut epidemic, grid, height / 2 * width + width / 2);
    }
    let record = Record::new(place_of(setup, grid)?, &epidemic, 0);
    let mut country =
        Country { grid, stage, epidemic, rates, record, steps: 0, yearly_shares: [0.0; 2], has_stepped: false };
    country.yearly_shares = [country.infected(); 2];
    Ok(Box::new(country))
}

fn infect_around(epidemic: &mut Epidemic, grid: HexGrid, cell: usize) {
    grid.neighbours(cell).chain([cell]).for_each(|cell| epidemic.infect(cell, 1.0));
}

impl Country {
    fn infected(&self) -> f64 {
        self.epidemic.count_above(OutbreakWatch::INFECTED) as f64 / self.grid.cells() as f64
    }

    fn watch(&mut self, place: usize) {
        if place != self.record.place {
            self.record = Record::new(place, &self.epidemic, self.steps);
        }
    }
}

impl Model for Country {
    fn pace(&self) -> Pace {
        let speed = if self.stage == Stage::Diffusion { 20.0 } else { 40.0 };
        Pace { parts: 1, speed, cost: 200.0 + self.grid.cells() as f64, patience: 5000 }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        for _ in 0..ticks {
            self.epidemic.step();
            self.steps += 1;
            self.record.note(&self.epidemic, self.steps);
            self.has_stepped = true;
            if self.steps.is_multiple_of(STEPS_A_YEAR as u32) {
                self.yearly_shares = [self.yearly_shares[1], self.infected()];
            }
        }
        ticks
    }

    fn outcome(&self) -> Outcome {
        let is_still = self.has_stepped && self.epidemic.is_steady();
        if is_still || self.epidemic.count_above(0.0) == 0 { Outcome::Settled } else { Outcome::Running }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        self.watch(place_of(setup, self.grid)?);
        self.epidemic.retune(rule(setup));
        self.has_stepped = false;
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let (lattice, end) = (Lattice::Hex(self.grid), self.grid.cell_at(action.ends()?[1]));
        let (kind, fineness) = match action.name.as_str() {
            "watch" => {
                self.watch(end);
                return Ok(Effect::Keep(map! { "place" => end }));
            }
            "infect" => {
                let cells = lattice.stroke(&action.path, 1000).into_iter();
                cells.for_each(|cell| infect_around(&mut self.epidemic, self.grid, cell));
                self.has_stepped = false;
                return Ok(Effect::Poke);
            }
            "barrier" => (Ground::Barrier, 50),
            "vaccinate" => (Ground::Vaccinated, 14),
            "erase" => (Ground::Open, 14),
            _ => return Err(action.unknown(&["infect", "barrier", "vaccinate", "erase", "watch"])),
        };
        let mut ground = as_flat(self.epidemic.ground()).to_vec();
        lattice.stroke(&action.path, fineness).into_iter().for_each(|cell| ground[cell] = kind);
        let numbers = Vec::from_iter(ground.iter().map(|&ground| ground as i8));
        self.epidemic.set_ground(as_rows(&ground, self.grid.width))?;
        self.has_stepped = false;
        Ok(Effect::Keep(map! { "ground" => numbers.as_slice() }))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        Some(match name {
            "state" => Reading::Singles(into_flat(self.epidemic.infections())),
            "loss" => Reading::Singles(into_flat(self.epidemic.losses())),
            "rates" => Reading::Singles(self.rates.1.clone()),
            "infected" => Reading::Number(self.infected()),
            "period" => Reading::Number(self.record.period().unwrap_or(0.0)),
            _ => return None,
        })
    }

    fn measure(&self) -> Vec<f64> {
        vec![100.0 * self.infected()]
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        verdict::verdict(self, outcome).rest_if(outcome == Outcome::Settled, Rest::End)
    }

    fn rest(&self) -> Option<Rest> {
        rest_once_still(self)
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        self.epidemic.bytes() + 6 * self.grid.cells()
    }
}
