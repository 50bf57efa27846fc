//! Hopfield's memory, which completes damaged pictures.

mod cue;
mod display;
mod editing;
mod memories;
mod verdict;

use super::capacity::Coding;
use crate::experiments::prelude::*;
use crate::import;
use cue::{Cue, Source, Touched};
use memories::Memories;
use neuroid_core::hopfield::{Dynamics, Hopfield, Learning, Order, Ties};

choices!(enum Pictures { Drawings: "drawings" "Six drawings", Face: "face" "The face", Letters: "letters" "Letters A to J", None: "none" "None" });
choices!(enum Damage { Flip: "flip" "Flips exactly that share", Redraw: "redraw" "Redraws that share at random" });
choices!(enum Fill { Unknown: "unknown" "Unknown (0)", Off: "off" "Off (−1)" });
choices!(Learning { Hebb: "hebb" "Hebb", Storkey: "storkey" "Storkey", Projection: "projection" "Projection" });
choices!(Order { Random: "random" "Random order", Sequential: "sequential" "Reading order", Synchronous: "synchronous" "All at once" });
choices!(Ties { Keep: "keep" "Keeps the state", Plus: "plus" "Gives +1" });

settings! {
    /// The share of units that are disturbed to make the cue.
    noise: f64 = Setting::share("Noise", 0.3).primary();
    /// The share of the cue's rows that is hidden, from the bottom up.
    hide: f64 = Setting::share("Hide", 0.0).primary();
    /// How the memories are turned into weights.
    rule: Learning = Setting::choice("Learning rule", Learning::CHOICES).primary();
    /// The order in which units are updated.
    update: Order = Setting::choice("Update", Order::CHOICES).primary();
    /// The built-in pictures to store.
    pictures: Pictures = Setting::choice("Pictures", Pictures::CHOICES);
    /// Random patterns to store as well.
    random: usize = Setting::whole("Random patterns", 0, 0..=2000);
    /// The memory that the cue is made from, counted from 1. If there are fewer, the last. Recall from a drawing is scored against it.
    memory: usize = Setting::whole("Chosen memory", 1, 1..=4000);
    /// The share of links that is cut, at random and in both directions.
    cut: f64 = Setting::share("Cut links", 0.0);
    /// What noise does to the units that it picks.
    damage: Damage = Setting::choice("Kind of noise", Damage::CHOICES);
    /// The value that hidden units start with.
    fill: Fill = Setting::choice("Hidden units are", Fill::CHOICES);
    /// What a unit does when its field is exactly zero.
    ties: Ties = Setting::choice("A zero field", Ties::CHOICES);
    /// Whether each unit keeps the link to itself.
    diagonal: bool = Setting::flag("Self-connections", false);
    /// What a unit that is off sends. Data is given as ±1 either way.
    coding: Coding = Setting::choice("Units are", Coding::CHOICES);
    /// Above 0, units are noisy: one turns on with probability 1 / (1 + exp(−2 h / temperature)).
    temperature: f64 = Setting::real("Temperature", 0.0, 0.0..=2.0).live();
    /// The share of each weight that is replaced by a random number, drawn apart for each direction.
    asymmetry: f64 = Setting::share("Asymmetry", 0.0);
    /// Units across.
    width: usize = Setting::whole("Width", 20, 1..=128);
    /// Units down.
    height: usize = Setting::whole("Height", 20, 1..=128);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "hopfield",
    title: "Hopfield memory",
    prose: prose!("hopfield"),
    step: "sweep",
    settings: Settings::ALL,
    data: &[
        Datum::new("patterns", Shape::Grids, "The memories, each a list of ±1.")
            .instead_of("your memories", &["pictures"]),
        Datum::new("names", Shape::Free, "A name for each of `patterns`.")
            .instead_of("your memories", &["pictures"])
            .reset_by(&["patterns"]),
        Datum::new("links", Shape::Free, "Weights set by hand, as rows of to, from and weight.")
            .instead_of("your weights", &["width", "height"]),
        Datum::new("cue", Shape::Grids, "The starting state, of −1, 0 and +1, used as given.")
            .instead_of("your cue", &["memory", "noise", "hide"]),
        Datum::new(
            "drawing",
            Shape::Grids,
            "A picture of −1, 0 and +1 that the cue is made from, in place of the memory. `noise` and `hide` apply to it.",
        ),
    ],
    readings: &[
        ("state", "The value of each unit: ±1, or 0 and 1 under that coding."),
        ("recalled", "1 if the state is exactly the memory that `memory` names, otherwise 0."),
        ("overlap", "The overlap with that memory."),
        ("overlaps", "The mean product of the state and each memory, from −1 to 1."),
        ("energy", "−½ Σ w s s, with Hebb's weights scaled by 1/N."),
        ("stable", "For each memory, 1 if it is a fixed point, otherwise 0."),
        import::READING,
        crate::matrix_text::WEIGHTS,
    ],
    presets: &[
        Preset { id: "pictures", title: "Pictures", settings: "" },
        Preset { id: "face", title: "Face among 19 random", settings: "pictures=face&random=19&noise=0&hide=0.75" },
        Preset { id: "letters", title: "Letters", settings: "pictures=letters&rule=projection&noise=0.2" },
        Preset { id: "overloaded", title: "Overloaded", settings: "pictures=face&random=89&noise=0.1" },
        Preset {
            id: "noise",
            title: "Sweep the noise",
            settings: "pictures=face&random=19&sweep=recalled,noise:0.2..0.5:13,update:random/synchronous,seeds:60,within:30",
        },
        Preset {
            id: "cut",
            title: "Sweep noise and cuts",
            settings: "pictures=face&random=19&cut=0.5&sweep=overlap,cut:0..0.9:10,noise:0..0.45:10,seeds:4,within:10",
        },
        Preset {
            id: "orders",
            title: "Compare orders",
            settings: "pictures=face&random=19&noise=0.35&compare=update:synchronous",
        },
    ],
    cover: ("pictures", 1),
    warm_up: 0,
    start,
};

const FILM_FRAMES: usize = 6;

#[derive(Clone)]
struct Recall {
    settings: Settings,
    memories: Rc<Memories>,
    net: Hopfield,
    /// Whether the net has its weights, which can take a second to work out.
    has_weights: bool,
    noise: Random,
    ticks: u64,
    /// The state when recall last began, and after each of the sweeps that followed, with their numbers.
    film: Vec<(u64, Rc<[i8]>)>,
    /// The net's count of flips when recall last began.
    flips_before: usize,
    source: Source,
    touched: Touched,
}

fn start(setup: &Setup, replaced: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let memories = Memories::new(setup, &settings, former::<Recall>(replaced).map(|it| &it.memories))?;
    let chosen = settings.chosen(&memories).map(|index| &memories.patterns[index]);
    let Cue { state, source, noise } = Cue::new(setup, &settings, chosen)?;
    let film = vec![(0, state.as_slice().into())];
    let cheap_weights = memories.weights.work(1).filter(|weights| !weights.is_altered());
    let has_weights = cheap_weights.is_some();
    let net = match cheap_weights {
        Some(weights) => Hopfield::new(weights.clone(), state, settings.update, settings.ties, setup.seed)?,
        None => Hopfield::deferred(state, settings.update, settings.ties, setup.seed)?,
    };
    Ok(Box::new(Recall {
        net: net.with(settings.dynamics()),
        settings,
        memories,
        has_weights,
        noise,
        ticks: 0,
        film,
        flips_before: 0,
        source,
        touched: Touched::No,
    }))
}

impl Settings {
    fn dynamics(&self) -> Dynamics {
        Dynamics { zero_one: self.coding == Coding::Bits, temperature: self.temperature }
    }

    /// The index of the memory that `memory` names, unless none is stored.
    fn chosen(&self, memories: &Memories) -> Option<usize> {
        self.memory.min(memories.patterns.len()).checked_sub(1)
    }
}

impl Recall {
    fn chosen(&self) -> Option<usize> {
        self.settings.chosen(&self.memories)
    }

    /// The chosen memory, if the present recall began from it and from nothing of the user's.
    fn cued_memory(&self) -> Option<usize> {
        self.chosen().filter(|_| matches!(self.source, Source::Memory) && self.touched == Touched::No)
    }

    fn chosen_overlap(&self) -> f64 {
        let overlap =
            |chosen: usize| neuroid_core::hopfield::overlap(&self.memories.patterns[chosen], self.net.state());
        self.chosen().map_or(0.0, overlap)
    }

    /// The state when recall last began.
    fn cue(&self) -> &[i8] {
        &self.film[0].1
    }

    /// Whether an update has changed a unit since then.
    fn has_moved(&self) -> bool {
        self.net.flips() > self.flips_before
    }

    fn sweeps(&self) -> u64 {
        self.ticks / u64::from(self.pace().parts)
    }

    fn size(&self) -> [usize; 2] {
        [self.settings.width, self.settings.height]
    }

    fn overlaps(&self) -> Vec<f64> {
        self.memories
            .patterns
            .iter()
            .map(|pattern| neuroid_core::hopfield::overlap(pattern, self.net.state()))
            .collect()
    }
}

impl Model for Recall {
    fn pace(&self) -> Pace {
        let units = self.net.state().len();
        let (parts, speed) = if self.settings.update == Order::Synchronous { (1, 1.0) } else { (units as u32, 0.5) };
        // Where the weights have no factors, about a tenth of the units flip, and each flip reaches all the others.
        let flips = Some(self.net.weights()).filter(|it| it.is_altered()).map_or(0.0, |it| it.line_cost() / 10.0);
        let each = (10 + self.memories.patterns.len() / 4) as f64 + flips;
        Pace { parts, speed, cost: units as f64 * each, patience: 1000 }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        let parts = u64::from(self.pace().parts);
        let end = self.ticks + u64::from(ticks);
        while self.ticks < end {
            let next = end.min((self.ticks + 1).next_multiple_of(parts));
            self.net.update((next - self.ticks) as usize * (self.net.state().len() / parts as usize));
            self.ticks = next;
            if next % parts == 0 && self.film.len() < FILM_FRAMES - 1 {
                self.film.push((next / parts, self.net.state().into()));
            }
        }
        ticks
    }

    fn is_busy(&self) -> bool {
        self.net.has_backlog()
    }

    fn catch_up(&mut self) {
        if self.has_weights {
            self.net.reduce_backlog();
        } else if let Some(weights) = self.memories.weights.work(1) {
            self.net.set_weights(weights.clone()).expect(SHAPES_FIT);
            self.has_weights = true;
        }
    }

    fn outcome(&self) -> Outcome {
        if self.settings.temperature > 0.0 || self.is_busy() {
            Outcome::Running
        } else if self.net.is_fixed() {
            Outcome::Settled
        } else if self.net.is_alternating() {
            Outcome::Cycle(2)
        } else {
            Outcome::Running
        }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        self.settings = Settings::read(setup);
        self.net.retune(self.settings.dynamics());
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        editing::act(self, action)
    }

    fn handiwork(&self) -> Map {
        let is_worth_keeping = match self.touched {
            Touched::No | Touched::Damaged => false,
            // A scribble is damage, and is gone once the net has repaired it.
            Touched::Scribbled => !(self.has_moved() && self.overlaps().contains(&1.0)),
            Touched::Redrawn => true,
        };
        if is_worth_keeping { cue::starting_from(self.cue()) } else { Map::new() }
    }

    fn subject(&self) -> Option<String> {
        let memory = format!("the memory “{}”", self.memories.name(self.chosen()?));
        Some(match self.source {
            Source::Memory => memory,
            Source::Drawing => format!("{memory}, starting from your drawing"),
            Source::Given(_) => format!("{memory}, starting from your cue"),
        })
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Signs(self.net.levels().to_vec())),
            "recalled" => Some(Reading::Number((self.chosen_overlap() == 1.0).into())),
            "overlap" => Some(Reading::Number(self.chosen_overlap())),
            "overlaps" => Some(Reading::Doubles(self.overlaps())),
            "stable" => Some(Reading::Bytes(self.memories.finish_checks())),
            "weights" => {
                crate::matrix_text::write_square(self.net.state().len(), &|to, from| self.net.weights().get(to, from))
            }
            "patterns" => Some(import::text(self.settings.width, &self.memories.names, &self.memories.patterns)),
            "energy" => Some(Reading::Number(self.net.energy())),
            _ => None,
        }
    }

    fn measure(&self) -> Vec<f64> {
        vec![if self.is_busy() { f64::NAN } else { self.net.energy() }]
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        verdict::verdict(self, outcome)
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn refine(&self) -> bool {
        self.memories.refine()
    }

    fn bytes(&self) -> usize {
        self.net.bytes() + self.net.state().len() * self.memories.patterns.len()
    }
}
