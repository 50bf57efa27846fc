//! The cyclic automaton, in which spirals grow out of noise.

use super::report::share_in_words;
use crate::experiments::prelude::*;
use crate::import::cells::{self, MAX_SIDE, MAX_STATES};
use crate::setup::resized;
use neuroid_core::cyclic::{Automaton, Rule};
use std::f64::consts::TAU;

/// How many times narrower than the grid the brushes are.
const BRUSH_FINENESS: usize = 16;
/// A cut is wider, or the two ends of a wave would meet again before they had curled.
const CUT_FINENESS: usize = 8;

choices!(enum Pattern {
    Noise: "noise" "Noise",
    Wheel: "wheel" "A colour wheel",
    Wave: "wave" "A straight wave",
    Blank: "blank" "One colour",
});

settings! {
    /// How many states a cell cycles through.
    states: usize = Setting::whole("States", 3, 2..=MAX_STATES).primary();
    /// How many of its eight neighbours must be in the next state for a cell to follow them.
    threshold: usize = Setting::whole("Threshold", 3, 1..=8).live().primary();
    /// What the grid starts from.
    pattern: Pattern = Setting::choice("Start from", Pattern::CHOICES).primary();
    /// Whether opposite edges touch.
    wrap: bool = Setting::flag("Wrap around", true).live().primary();
    /// Cells across.
    width: usize = Setting::whole("Width", 256, 1..=MAX_SIDE);
    /// Cells down.
    height: usize = Setting::whole("Height", 256, 1..=MAX_SIDE);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "spirals",
    title: "Spirals",
    prose: prose!("spirals"),
    step: "step",
    settings: Settings::ALL,
    data: &[Datum::new("cells", Shape::Grids, "The starting state of each cell, from 0.")
        .instead_of("your cells", &["pattern"])
        .adapted_by(fit_cells)],
    readings: &[
        ("state", "The state of each cell."),
        ("activity", "The share of cells that the last step changed."),
        ("cores", "The number of 2×2 blocks around which the states go through their whole cycle."),
    ],
    presets: &[
        Preset { id: "book", title: "Three states", settings: "" },
        Preset { id: "single", title: "A single spiral", settings: "pattern=wheel&wrap=false&width=160&height=160" },
        Preset { id: "wave", title: "A wave to cut", settings: "pattern=wave&width=160&height=160" },
        Preset { id: "colours", title: "Many colours", settings: "states=14&threshold=1" },
        Preset { id: "dying", title: "Dying out", settings: "threshold=4&width=96&height=96" },
    ],
    cover: ("book", 500),
    warm_up: 400,
    start,
};

#[derive(Clone)]
struct Spirals {
    size: [usize; 2],
    automaton: Automaton,
    /// The rule of the last step, for as long as the cells still show its result.
    stepped_by: Option<Rule>,
    stirring: Random,
    /// How many cells the last step changed, if a tool has changed more since.
    changed_before_tools: Option<usize>,
    /// Whether any step has changed a cell.
    has_moved: bool,
    /// The cells as the user painted them before that.
    drawing: Option<Value>,
}

/// States that the cycle no longer has wrap round it.
fn fit_cells(cells: &Value, old: &Setup, new: &Setup) -> Value {
    let [old, new] = [old, new].map(Settings::read);
    let size = [new.width, new.height];
    let cells = resized(cells, Shape::Grids, [old.width, old.height], size);
    if new.states >= old.states {
        return cells;
    }
    match cells.cells("cells", size, &Vec::from_iter(0..old.states as i8)) {
        Ok(states) => Vec::from_iter(states.into_iter().map(|state| state % new.states as i8)).as_slice().into(),
        Err(_) => cells,
    }
}

/// One upright band of each state, on a ground of state 0. State 1 leads, and the wave runs to the right.
fn straight_wave([width, height]: [usize; 2], states: usize) -> Vec<u8> {
    let band = (width / (8 * states)).max(1);
    let front = (width / 4).max(band * (states - 1));
    let state = |column: usize| {
        let bands_behind = front.saturating_sub(column).div_ceil(band);
        if bands_behind < states { bands_behind as u8 } else { 0 }
    };
    Vec::from_iter((0..width).map(state)).repeat(height)
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let Settings { states, threshold, pattern, wrap, width, height } = Settings::read(setup);
    let mut random = Random::new(setup.seed, Stream::Data);
    let sector = |cell: usize| {
        let [x, y] = Lattice::Square([width, height]).centre(cell);
        ((libm::atan2(y - height as f64 / 2.0, x - width as f64 / 2.0) / TAU + 0.5) * states as f64) as usize % states
    };
    // A row crosses each sector once, so bisection finds where, with few angles.
    let wheel = || {
        let (columns, mut cells) = (Vec::from_iter(0..width), vec![]);
        while cells.len() < width * height {
            let (at, column) = (cells.len(), cells.len() % width);
            let run = columns[..width - column].partition_point(|further| sector(at + further) == sector(at));
            cells.resize(at + run, sector(at) as u8);
        }
        cells
    };
    let cells = match (setup.cells("cells", [width, height], &Vec::from_iter(0..states as i8))?, pattern) {
        (Some(cells), _) => bytemuck::cast_vec(cells),
        (None, Pattern::Noise) => (0..width * height).map(|_| random.below(states) as u8).collect(),
        (None, Pattern::Wheel) => wheel(),
        (None, Pattern::Wave) => straight_wave([width, height], states),
        (None, Pattern::Blank) => vec![0; width * height],
    };
    let automaton =
        Automaton::new(as_rows(&cells, width), Rule { states: states as u8, threshold: threshold as u8, wrap })?;
    Ok(Box::new(Spirals {
        size: [width, height],
        automaton,
        stepped_by: None,
        stirring: Random::new(setup.seed, Stream::Noise),
        changed_before_tools: None,
        has_moved: false,
        drawing: None,
    }))
}

impl Spirals {
    fn activity(&self) -> f64 {
        let changed = self.changed_before_tools.unwrap_or_else(|| self.automaton.changed());
        changed as f64 / (self.size[0] * self.size[1]) as f64
    }

    /// The cell as two layers of threshold neuroids: its last update, or its next if there is none to show.
    fn inspect(&self, cell: usize) -> Inspection {
        let ([width, height], rule) = (self.size, self.stepped_by.unwrap_or(self.automaton.rule()));
        let read = if self.stepped_by.is_some() { Automaton::previous_cell } else { Automaton::cell };
        let shifted = |place: usize, by: usize, size: usize| {
            (rule.wrap || (1..=size).contains(&(place + by))).then_some((place + by + size - 1) % size)
        };
        let at = |k: usize| {
            Some(read(&self.automaton, shifted(cell % width, k % 3, width)?, shifted(cell / width, k / 3, height)?))
        };
        let state = read(&self.automaton, cell % width, cell / width);
        let next = (state + 1) % rule.states;
        let hits = (0..9).filter(|&k| at(k) == Some(next)).count();
        let (gate, fires) = (9 - rule.threshold, u8::from(hits >= rule.threshold.into()));
        let verb =
            [["will stay in", "will move on to"], ["stayed in", "moved on to"]][usize::from(self.stepped_by.is_some())];
        let rows = vec![
            text_row(&["advance", &format!("H({gate}·1 + {hits} − 8.5)"), &fires.to_string()]),
            text_row(&[&format!("state {state}"), &format!("H(1 − {fires} − 0.5)"), &(1 - fires).to_string()]),
            text_row(&[&format!("state {next}"), &format!("H(0 + {fires} − 0.5)"), &fires.to_string()]),
        ];
        let lines = vec![format!(
            "State {state}, with {} in state {next}: it {} state {}.",
            counted(hits, "neighbour"),
            verb[usize::from(fires)],
            [state, next][usize::from(fires)]
        )];
        Inspection::new(format!("Cell at {}", place(cell, width)), lines).table(&["Neuroid", "Sum", "Output"], rows)
    }
}

impl Model for Spirals {
    fn pace(&self) -> Pace {
        Pace { parts: 1, speed: 20.0, cost: 200.0 + (self.size[0] * self.size[1]) as f64 / 10.0, patience: 5000 }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        self.has_moved = self.has_moved || !self.automaton.is_frozen();
        (0..ticks).for_each(|_| self.automaton.step());
        self.stepped_by = Some(self.automaton.rule());
        self.changed_before_tools = None;
        ticks
    }

    fn outcome(&self) -> Outcome {
        if self.automaton.is_frozen() { Outcome::Settled } else { Outcome::Running }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        let settings = Settings::read(setup);
        self.automaton.retune(settings.threshold as u8, settings.wrap)?;
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        if action.name == "cells" {
            return cells::act(action);
        }
        let (lattice, width, states) = (Lattice::Square(self.size), self.size[0], self.automaton.rule().states);
        let first = lattice.cell_at(action.ends()?[0]);
        // Without a state, each cell gets a random one.
        let (state, fineness) = match action.name.as_str() {
            "paint" => (Some(self.automaton.cell(first % width, first / width) + 1), BRUSH_FINENESS),
            "stir" => (None, BRUSH_FINENESS),
            "cut" => (Some(0), CUT_FINENESS),
            _ => return Err(action.unknown(&["paint", "stir", "cut", "cells"])),
        };
        self.changed_before_tools.get_or_insert_with(|| self.automaton.changed());
        let paint =
            |cell| ([cell % width, cell / width], state.unwrap_or_else(|| self.stirring.below(states.into()) as u8));
        self.automaton.paint(lattice.stroke(&action.path, fineness).into_iter().map(paint));
        self.stepped_by = None;
        let is_drawing = action.name == "paint" || self.drawing.is_some();
        if is_drawing && !self.has_moved {
            self.drawing = Some(bytemuck::cast_slice::<u8, i8>(&into_flat(self.automaton.cells())).into());
        }
        Ok(Effect::Poke)
    }

    fn handiwork(&self) -> Map {
        self.drawing.clone().map_or_else(Map::new, |cells| map! { "cells" => cells })
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Bytes(into_flat(self.automaton.cells()))),
            "activity" => Some(Reading::Number(self.activity())),
            "cores" => Some(Reading::Number(self.automaton.cores() as f64)),
            _ => None,
        }
    }

    fn measure(&self) -> Vec<f64> {
        vec![100.0 * self.activity(), self.automaton.cores() as f64]
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        if outcome == Outcome::Settled {
            let verdict = Verdict::new("died out", "Died out.")
                .because("No cell has enough neighbours in its next state.")
                .rest(Rest::End);
            // A straight front offers a cell three neighbours.
            return if self.automaton.rule().threshold > 3 {
                verdict.suggest(Needs::Setting("threshold"), "Lower the threshold.")
            } else {
                verdict.suggest(Needs::Tools, "Stir the grid to seed new waves.")
            };
        }
        let cores = counted(self.automaton.cores(), "spiral core");
        let text = match self.stepped_by {
            Some(_) => format!("{cores}; {} of the cells changed in the last step.", share_in_words(self.activity())),
            None => format!("{cores}."),
        };
        Verdict::new("moving", text)
    }

    fn rest(&self) -> Option<Rest> {
        rest_once_still(self)
    }

    fn display(&self, context: &Context) -> Display {
        let (cell, states) = (context.cell("grid", self.size), self.automaton.rule().states);
        let grid =
            Space::grid(Raster::bytes(self.size, Scale::Cycle { states }, into_flat(self.automaton.cells())), cell)
                .key("state 0", (states - 1).to_string())
                .tool("stir", "Stir", "Scatter random states, which seeds new spirals")
                .tool("paint", "Paint", "Paint with the state that follows the one you start on")
                .tool("cut", "Cut", "Drag across a wave to wipe a gap in it. Its free ends curl into spirals");
        // The thousands of cores in the first noise would flatten the rest of a linear plot.
        let cores = vec![("cores", context.trace(1))];
        let activity = vec![("cells changing (%)", context.trace(0))];
        let panels = vec![
            Panel::space("grid", "The grid", grid).data(context, || {
                let cells = into_flat(self.automaton.cells());
                DataTable::grid("state", self.size, |cell| cells[cell].into())
            }),
            Panel::over_time("activity", "Cells changing, %", context, ("step", 100.0), false, activity),
            Panel::over_time("cores", "Spiral cores", context, ("step", 100.0), true, cores),
        ];
        let middle = self.size[1] / 2 * self.size[0] + self.size[0] / 2;
        let files = vec![cells::file(self.size, states)];
        Display { files, ..Display::new(panels, self.inspect(cell.unwrap_or(middle))) }
    }

    fn bytes(&self) -> usize {
        self.automaton.bytes() + self.drawing.as_ref().map_or(0, Value::bytes)
    }
}
