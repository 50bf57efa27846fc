//! Excitation spreads from a goal through a hexagonal net, and a walker finds the way by climbing it.

mod display;
mod layouts;

use super::walls::fit_walls;
use crate::experiments::prelude::*;
use neuroid_core::{diffusion::Diffusion, hex::HexGrid};

choices!(enum Layout {
    Open: "open" "Open field",
    Trap: "trap" "U-shaped trap",
    Obstacles: "obstacles" "Obstacles",
    Maze: "maze" "Maze",
    Sealed: "sealed" "Sealed room",
    Corridor: "corridor" "One long corridor",
});

settings! {
    /// The built-in walls. The seed decides the obstacles and the maze.
    layout: Layout = Setting::choice("Walls", Layout::CHOICES).primary();
    /// Cells across.
    width: usize = Setting::whole("Width", 41, 1..=512).primary();
    /// Cells down.
    height: usize = Setting::whole("Height", 43, 1..=512).primary();
}

/// The walls, the start and the goal are discarded together, or the ends could lie in the next layout's walls.
const MAP: &str = "your map";

pub static EXPERIMENT: Experiment = Experiment {
    id: "diffusion",
    title: "Diffusion and path finding",
    prose: prose!("diffusion"),
    step: "step",
    settings: Settings::ALL,
    data: &[
        Datum::new("walls", Shape::Grids, "1 for a wall and 0 for an open cell.")
            .instead_of(MAP, &["layout"])
            .adapted_by(fit_walls),
        Datum::new("goal", Shape::Cell, "The index of the cell that excitation comes from.").instead_of(MAP, &[]),
        Datum::new("start", Shape::Cell, "The index of the walker's first cell. Changing it keeps the field.")
            .instead_of(MAP, &[])
            .live(),
    ],
    readings: &[
        ("state", "The natural logarithm of each cell's excitation; −Infinity where there is none."),
        ("path", "The cells from start to goal, or none."),
        ("shortest", "The fewest moves from start to goal, by graph search; Infinity if there is no way."),
    ],
    presets: &[
        Preset { id: "open", title: "Open field", settings: "" },
        Preset { id: "trap", title: "U-shaped trap", settings: "layout=trap" },
        Preset { id: "obstacles", title: "Obstacles", settings: "layout=obstacles" },
        Preset { id: "maze", title: "Maze", settings: "layout=maze&width=31&height=33" },
        Preset { id: "sealed", title: "Sealed room", settings: "layout=sealed" },
    ],
    cover: ("trap", 110),
    warm_up: 600,
    start,
};

#[derive(Clone)]
struct Search {
    grid: HexGrid,
    walls: Rc<[bool]>,
    goal: usize,
    start: usize,
    field: Diffusion,
    steps: u32,
    /// When the start was last moved.
    placed_at: u32,
    /// For comparison only: the walker never sees it.
    distances: Rc<Distances>,
}

/// Each cell's distance from the goal, searched for when first needed.
type Distances = std::cell::OnceCell<(Vec<Option<u32>>, u32)>;

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let Settings { layout, width, height } = Settings::read(setup);
    let grid = HexGrid { width, height };
    let walls: Rc<[bool]> = match setup.cells("walls", [width, height], &[0, 1])? {
        Some(walls) => walls.into_iter().map(|wall| wall == 1).collect(),
        None => layouts::walls(layout, grid, setup.seed).into(),
    };
    let [start, goal] = ends(setup, grid, &walls)?;
    let field = Diffusion::new(as_rows(&walls, grid.width), goal)?;
    Ok(Box::new(Search { grid, walls, goal, start, field, steps: 0, placed_at: 0, distances: Rc::default() }))
}

/// The start and the goal: as given, or else the open cells nearest to where the layout has them.
fn ends(setup: &Setup, grid: HexGrid, walls: &[bool]) -> Result<[usize; 2]> {
    let usual = layouts::ends(Settings::read(setup).layout, grid);
    let end = |key: &str, usual: usize| {
        Ok::<_, Error>(match setup.cell(key, grid.cells())? {
            Some(cell) => cell,
            None if !walls[usual] => usual,
            None => {
                let away = |cell: usize| {
                    (cell % grid.width).abs_diff(usual % grid.width) + (cell / grid.width).abs_diff(usual / grid.width)
                };
                (0..grid.cells()).min_by_key(|&cell| (walls[cell], away(cell))).unwrap_or(usual)
            }
        })
    };
    Ok([end("start", usual[0])?, end("goal", usual[1])?])
}

impl Search {
    /// The distances, and the greatest of them.
    fn distances(&self) -> &(Vec<Option<u32>>, u32) {
        self.distances.get_or_init(|| {
            let distances =
                into_flat(self.grid.distances(as_rows(&self.walls, self.grid.width), self.goal).expect(SHAPES_FIT));
            let depth = distances.iter().flatten().copied().max().unwrap_or(0);
            (distances, depth)
        })
    }

    fn shortest(&self) -> Option<u32> {
        self.distances().0[self.start].filter(|_| !self.walls[self.goal])
    }

    /// The path, and how far along it the walker is. It sets out when the front arrives, at two cells a step.
    fn walk(&self) -> (Vec<usize>, usize) {
        let path = self.field.climb(self.start);
        let walked = self.steps.saturating_sub(self.placed_at.max(self.shortest().unwrap_or(0) + 1));
        let place = (2 * walked as usize).min(path.len().saturating_sub(1));
        (path, place)
    }

    fn verdict_without_path(&self, outcome: Outcome) -> Verdict {
        if outcome == Outcome::Settled {
            let text = "No path: excitation has filled all that it can reach, and the start is cut off.";
            return Verdict::new("no path", text).suggest(Needs::Tools, "Erase a wall.").rest(Rest::End);
        }
        // The first step excites the goal itself.
        let text = match self.steps as usize {
            0 => "No cell is excited yet.".into(),
            1 => "Only the goal is excited so far.".into(),
            steps => format!(
                "Excitation has spread {} from the goal, and has not reached the start.",
                counted(steps - 1, "cell")
            ),
        };
        Verdict::new("spreading", text)
    }
}

impl Model for Search {
    fn pace(&self) -> Pace {
        let cells = self.grid.cells();
        let speed = self.distances.get().map_or(20.0, |(_, depth)| round_interval(f64::from(*depth) / 5.0).max(20.0));
        Pace { parts: 1, speed, cost: 100.0 + cells as f64 / 2.0, patience: cells as u32 + 1 }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        (0..ticks).for_each(|_| self.field.step());
        self.steps += ticks;
        ticks
    }

    fn outcome(&self) -> Outcome {
        if self.field.is_spreading() { Outcome::Running } else { Outcome::Settled }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        (self.start, self.placed_at) = (ends(setup, self.grid, &self.walls)?[0], self.steps);
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        let mut cells = action.path.iter().rev().map(|&point| self.grid.cell_at(point));
        let last_open = cells.find(|&cell| !self.walls[cell]);
        // The old field would leave false peaks, so every change of walls or goal starts a new one.
        Ok(match action.name.as_str() {
            name @ ("wall" | "erase") => {
                let mut walls = Vec::from_iter(self.walls.iter().map(|&wall| i8::from(wall)));
                for cell in Lattice::Hex(self.grid).stroke(&action.path, 40) {
                    walls[cell] = i8::from(name == "wall" && cell != self.goal && cell != self.start);
                }
                // The ends become part of the map, so that they stay on their sides of the walls when it is resized.
                Effect::Rerun(map! { "walls" => walls.as_slice(), "start" => self.start, "goal" => self.goal })
            }
            "goal" => Effect::Rerun(map! { "goal" => last_open.unwrap_or(self.goal) }),
            "start" => {
                (self.start, self.placed_at) = (last_open.unwrap_or(self.start), self.steps);
                Effect::Keep(map! { "start" => self.start })
            }
            _ => return Err(action.unknown(&["wall", "erase", "goal", "start"])),
        })
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Doubles(into_flat(self.field.log_excitations()))),
            "path" => Some(indices(&self.field.climb(self.start))),
            "shortest" => Some(Reading::Number(self.shortest().map_or(f64::INFINITY, f64::from))),
            _ => None,
        }
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        for (cell, name) in [(self.goal, "goal"), (self.start, "start")] {
            if self.walls[cell] {
                return Verdict::new("no path", format!("No path: the {name} is inside a wall."))
                    .suggest(Needs::Tools, "Move it, or erase the wall.")
                    .rest(Rest::End);
            }
        }
        let (path, place) = self.walk();
        let Some(moves) = path.len().checked_sub(1) else { return self.verdict_without_path(outcome) };
        let is_over = outcome == Outcome::Settled && place == moves;
        let shortest = self.shortest().unwrap_or(0);
        let text = format!("Path found: {} uphill. The shortest has {shortest}.", counted(moves, "move"));
        let verdict = Verdict::new("path found", text).rest_if(is_over, Rest::Pause);
        if is_over && moves > 1 && !self.walls.contains(&true) {
            return verdict.suggest(Needs::Tools, "Now draw a wall across it.");
        }
        verdict
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        self.field.bytes() + 9 * self.grid.cells()
    }
}
