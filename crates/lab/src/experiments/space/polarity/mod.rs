//! Near cells excite and far ones inhibit: a hydra finds its head and foot, a ring stripes and a sheet spots.

/// The settings that give a sheet its patterns, followed by any others.
macro_rules! sheet {
    ($($more:literal)?) => {
        concat!("body=sheet&near=3&far=6&excitation=3&inhibition=1&own=true", $($more)?)
    };
}

mod display;
mod surgery;
mod tables;
mod verdict;

use crate::experiments::prelude::*;
use ndarray::ArrayViewMut2;
use neuroid_core::polarity::{Body, MAX_REACH, MAX_WEIGHT, Tissue};
use std::cell::OnceCell;

const MAX_CELLS: u32 = 512;
/// The rows of the space-time plot.
const MAX_HISTORY: usize = 32;
/// The pieces of an animal that has been cut in two, as they lie on the stage.
const PIECE_NAMES: [&str; 2] = ["upper", "lower"];

choices!(Body { Line: "animal" "An animal", Ring: "ring" "A ring", Sheet: "sheet" "A sheet" });
choices!(enum Pattern { Mixed: "mixed" "Mixed cells", Cut: "cut" "Head cut off", Graft: "graft" "A graft", Spot: "spot" "One spot" });
choices!(enum Update { Synchronous: "synchronous" "All at once", Random: "random" "In random order" });

settings! {
    /// Cells up to this far away excite.
    near: usize = Setting::whole("Near reach", 5, 0..=MAX_REACH as u32).live().primary();
    /// Cells beyond that and up to this far away inhibit.
    far: usize = Setting::whole("Far reach", 19, 0..=MAX_REACH as u32).live().primary();
    /// Added to every cell's sum, after rounding to a whole number.
    bias: f64 = Setting::real("Bias", 0.0, -100.0..=100.0).live().primary();
    /// What the cells start as.
    pattern: Pattern = Setting::choice("Start from", Pattern::CHOICES).primary();
    /// The weight of near cells.
    excitation: usize = Setting::whole("Excitation", 4, 0..=MAX_WEIGHT as u32).live();
    /// The size of the negative weight of far cells.
    inhibition: usize = Setting::whole("Inhibition", 3, 0..=MAX_WEIGHT as u32).live();
    /// Whether a cell counts among its own near cells.
    own: bool = Setting::flag("Cells excite themselves", false).live();
    /// The order of updates in an animal or a ring. A sheet always updates all at once.
    update: Update = Setting::choice("Update", Update::CHOICES).live();
    /// A line with open ends, a closed line, or a grid whose opposite edges touch.
    body: Body = Setting::choice("Body", Body::CHOICES);
    /// The length of an animal or a ring.
    cells: usize = Setting::whole("Cells in a line", 20, 1..=MAX_CELLS);
    /// Cells across a sheet.
    width: usize = Setting::whole("Sheet width", 128, 1..=MAX_CELLS);
    /// Cells down a sheet.
    height: usize = Setting::whole("Sheet height", 128, 1..=MAX_CELLS);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "polarity",
    title: "Polarity and patterns",
    prose: prose!("polarity"),
    step: "step",
    settings: Settings::ALL,
    data: &[
        Datum::new("start", Shape::Grids, "−1 or +1 for each cell. It sets the length of an animal or a ring.")
            .instead_of("your cells", &["pattern", "body", "cells"]),
        Datum::new("profile", Shape::Free, "The weights at distances 0, 1, …: up to 32 whole numbers from −10 to 10.")
            .instead_of("your weights", &["near", "far", "excitation", "inhibition", "own"])
            .live(),
    ],
    readings: &[(
        "state",
        "Each cell: +1 for head or on, −1 for foot or off, and 0 where it has been cut away. Of two pieces, the first comes first.",
    )],
    presets: &[
        Preset { id: "hydra", title: "Hydra", settings: "" },
        Preset { id: "cut", title: "Beheaded", settings: "pattern=cut" },
        Preset {
            id: "ring",
            title: "Striped ring",
            settings: "body=ring&cells=120&near=2&far=5&excitation=1&inhibition=1&own=true",
        },
        Preset { id: "labyrinth", title: "Labyrinth", settings: sheet!() },
        Preset { id: "spots", title: "Spots", settings: sheet!("&bias=-18") },
        Preset { id: "holes", title: "Holes", settings: sheet!("&bias=18") },
        Preset {
            id: "coral",
            title: "Large sheet",
            settings: "body=sheet&near=9&far=18&excitation=3&inhibition=1&own=true&width=512&height=512",
        },
    ],
    cover: ("labyrinth", 30),
    warm_up: 30,
    start,
};

#[derive(Clone)]
struct Organism {
    settings: Settings,
    size: [usize; 2],
    profile: Vec<i8>,
    tissue: Rc<Tissue>,
    /// Whether the profile is the user's own.
    has_own_profile: bool,
    /// The cells of a sheet as the user painted them before its first step.
    drawing: Option<Value>,
    steps: u32,
    /// The latest states, oldest first. A sheet keeps three. Once an animal is cut in two, each piece has the room of a
    /// whole one, and the second follows the first.
    history: Vec<Vec<i8>>,
    /// How many of the latest changes were steps under the present rule.
    undisturbed: usize,
    /// Naming the pattern of a large sheet takes longer than a frame, and once settled it stays the same until an edit.
    settled_verdict: OnceCell<Verdict>,
    order: Random,
    stirring: Random,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let size = match (settings.body, setup.data.get("start")) {
        (Body::Sheet, _) => [settings.width, settings.height],
        (_, None) => [settings.cells, 1],
        (_, Some(start)) => [length(start, "start", 1..=MAX_CELLS as usize, "values of -1 or 1")?, 1],
    };
    let built_in = || surgery::first_cells(settings.pattern, size, setup.seed);
    let history = vec![setup.cells("start", size, &[-1, 1])?.unwrap_or_else(built_in)];
    let (profile, tissue) = wiring(setup, size)?;
    let [order, stirring] = [Stream::Order, Stream::Noise].map(|stream| Random::new(setup.seed, stream));
    let has_own_profile = setup.data.contains_key("profile");
    Ok(Box::new(Organism {
        settings,
        size,
        profile,
        tissue,
        has_own_profile,
        drawing: None,
        steps: 0,
        history,
        undisturbed: 0,
        settled_verdict: OnceCell::new(),
        order,
        stirring,
    }))
}

fn wiring(setup: &Setup, size: [usize; 2]) -> Result<(Vec<i8>, Rc<Tissue>)> {
    let Settings { near, far, excitation, inhibition, own, bias, body, .. } = Settings::read(setup);
    let weight = |distance: usize| match distance {
        0 if !own => 0,
        _ if distance <= near => excitation as i8,
        _ => -(inhibition as i8),
    };
    let profile = match setup.data.get("profile") {
        Some(given) => {
            let count = length(given, "profile", 0..=MAX_REACH + 1, "weights")?;
            given.cells("profile", [count, 1], &Vec::from_iter(-MAX_WEIGHT..=MAX_WEIGHT))?
        }
        None => (0..=near.max(far)).map(weight).collect(),
    };
    let tissue = Rc::new(Tissue::new(body, (size[1], size[0]), &profile, bias.round() as i16)?);
    Ok((profile, tissue))
}

impl Organism {
    fn is_sheet(&self) -> bool {
        self.settings.body == Body::Sheet
    }

    fn is_synchronous(&self) -> bool {
        self.is_sheet() || self.settings.update == Update::Synchronous
    }

    fn ago(&self, changes: usize) -> &[i8] {
        &self.history[self.history.len() - 1 - changes]
    }

    /// The number of cells in a whole body.
    fn body_size(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// One body, or the two pieces of an animal that has been cut in two.
    fn pieces(&self) -> std::slice::Chunks<'_, i8> {
        self.ago(0).chunks(self.body_size())
    }

    fn disturb(&mut self) {
        self.undisturbed = 0;
        self.settled_verdict.take();
    }

    fn step(&mut self) {
        let mut next = self.spare();
        next.resize(self.ago(0).len(), 0);
        let size = self.body_size();
        for (piece, next) in next.chunks_mut(size).enumerate() {
            let order = (!self.is_synchronous()).then(|| self.order.permutation(size));
            let cells = as_rows(&self.ago(0)[piece * size..][..size], self.size[0]);
            let next = ArrayViewMut2::from_shape(cells.dim(), next).expect(SHAPES_FIT);
            match order {
                Some(order) => self.tissue.step_in_order(cells, &order, next).expect(SHAPES_FIT),
                None => self.tissue.step(cells, next).expect(SHAPES_FIT),
            }
        }
        self.history.push(next);
        self.undisturbed += 1;
        self.steps += 1;
    }

    /// Room for the next state, taken from the oldest if that is no longer needed.
    fn spare(&mut self) -> Vec<i8> {
        let is_full = self.history.len() == if self.is_sheet() { 3 } else { MAX_HISTORY };
        if is_full { self.history.remove(0) } else { self.ago(0).to_vec() }
    }

    fn share_on(&self) -> f64 {
        self.ago(0).iter().filter(|&&cell| cell > 0).count() as f64 / self.ago(0).len() as f64
    }
}

impl Model for Organism {
    fn pace(&self) -> Pace {
        let per_cell = if self.is_sheet() { 0.2 } else { 10.0 } * (2 + self.profile.len()) as f64;
        let speed = if self.is_sheet() { 4.0 } else { 2.0 };
        Pace { parts: 1, speed, cost: 1000.0 + per_cell * self.ago(0).len() as f64, patience: 2000 }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        for _ in 0..ticks {
            self.step();
        }
        ticks
    }

    fn outcome(&self) -> Outcome {
        let repeats = |period: usize| self.undisturbed >= period && self.ago(period) == self.ago(0);
        match () {
            _ if repeats(1) => Outcome::Settled,
            _ if repeats(2) && self.is_synchronous() => Outcome::Cycle(2),
            _ => Outcome::Running,
        }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        (self.profile, self.tissue) = wiring(setup, self.size)?;
        self.settings = Settings::read(setup);
        self.has_own_profile = setup.data.contains_key("profile");
        self.disturb();
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        self.disturb();
        if action.name == "profile" {
            self.profile = surgery::redrawn(&self.profile, &action.path);
            self.has_own_profile = true;
            self.tissue = Rc::new(Tissue::new(
                self.settings.body,
                (self.size[1], self.size[0]),
                &self.profile,
                self.settings.bias.round() as i16,
            )?);
            return Ok(Effect::Keep(map! { "profile" => self.profile.as_slice() }));
        }
        let cells = surgery::operated(self, action)?;
        let is_drawing = matches!(action.name.as_str(), "on" | "off") || self.drawing.is_some();
        if is_drawing && self.steps == 0 {
            self.drawing = Some(cells.as_slice().into());
        }
        self.spare();
        self.history.push(cells);
        Ok(Effect::Poke)
    }

    fn handiwork(&self) -> Map {
        self.drawing.clone().map_or_else(Map::new, |cells| map! { "start" => cells })
    }

    fn read(&self, name: &str) -> Option<Reading> {
        (name == "state").then(|| Reading::Signs(self.ago(0).to_vec()))
    }

    fn measure(&self) -> Vec<f64> {
        if self.is_sheet() { vec![100.0 * self.share_on()] } else { vec![] }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        verdict::verdict(self, outcome)
    }

    fn rest(&self) -> Option<Rest> {
        let outcome = self.outcome();
        if outcome == Outcome::Running { None } else { self.verdict(outcome).rest }
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        (self.history.len() + 1) * self.ago(0).len() + (1 << 15)
    }
}
