//! A magnet, which is a Hopfield net with links between neighbours only.

mod display;
mod verdict;

use crate::experiments::prelude::*;
use neuroid_core::ising::{CRITICAL_TEMPERATURE, Ising, exact_magnetisation};
use std::cell::OnceCell;

choices!(enum Begin { Random: "random" "Random spins", Up: "up" "All up" });

settings! {
    /// How noisy the units are. Order sets in below 2.269.
    temperature: f64 = Setting::real("Temperature", 2.0, 0.0..=HOTTEST).live().primary();
    /// Added to every unit's sum. In the memory, it points along the picture.
    field: f64 = Setting::real("Outer field", 0.0, -1.0..=1.0).live().primary();
    /// Flips the signs of spins and bonds by a picture, which turns the magnet into a memory of it.
    picture: bool = Setting::flag("Remember a picture", false).live().primary();
    /// What the grid starts from.
    begin: Begin = Setting::choice("Start from", Begin::CHOICES).primary();
    /// Units across.
    width: usize = Setting::whole("Width", 128, 2..=1024);
    /// Units down.
    height: usize = Setting::whole("Height", 128, 2..=1024);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "ising",
    title: "Ising magnet",
    prose: prose!("ising"),
    step: "sweep",
    settings: Settings::ALL,
    data: &[
        Datum::new("spins", Shape::Grids, "The starting spins, each ±1.")
            .instead_of("your starting pattern", &["begin"])
            .private("your starting pattern"),
        Datum::new("pattern", Shape::Grids, "The picture to remember, of ±1, in place of the face.")
            .private("your pattern"),
        Datum::new("painting", Shape::Grids, "Spins of ±1 that are painted over the start, and 0 elsewhere."),
    ],
    readings: &[
        ("state", "The spin of each unit."),
        ("magnetisation", "The mean spin; in the memory, the overlap with the picture."),
        ("order", "Its size, without the sign."),
        ("energy", "The energy for each unit."),
    ],
    presets: &[
        Preset { id: "cooled", title: "Suddenly cooled", settings: "" },
        Preset { id: "critical", title: "At the transition", settings: "temperature=2.27&begin=up" },
        Preset { id: "hot", title: "Too warm", settings: "temperature=2.5" },
        Preset { id: "memory", title: "A memory", settings: "temperature=1.6&field=0.1&picture=true" },
        Preset {
            id: "sweep",
            title: "Order against temperature",
            settings: "begin=up&width=64&height=64&sweep=order,temperature:1..3.5:26,seeds:8,after:300",
        },
    ],
    cover: ("cooled", 60),
    warm_up: 60,
    start,
};

const HOTTEST: f64 = 5.0;
/// Annealing cools from this temperature, over so many sweeps.
const ANNEALING_HEAT: f64 = 3.0;
const ANNEALING_SWEEPS: u32 = 300;
/// Measurements are kept for each twentieth of a degree, and taken once in this many sweeps.
const BINS_PER_DEGREE: f64 = 20.0;
const MEASURED_EVERY: u32 = 8;

#[derive(Clone)]
struct Magnet {
    settings: Settings,
    /// The memory is this very magnet, with each spin multiplied by the picture's sign there.
    ising: Ising,
    picture: Rc<OnceCell<Vec<i8>>>,
    /// What has been painted before the first sweep, as in the datum of that name.
    painting: Option<Rc<Vec<i8>>>,
    sweeps: u32,
    /// The sweeps left of an annealing.
    cooling: u32,
    /// The recent size of the magnetisation at each temperature that was visited without a field.
    measured: Vec<Option<f64>>,
}

fn start(setup: &Setup, _: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let settings = Settings::read(setup);
    let Settings { width, height, .. } = settings;
    let mut random = Random::new(setup.seed, Stream::Data);
    let pattern = setup.cells("pattern", [width, height], &[-1, 1])?;
    let picture = Rc::new(pattern.map_or_else(OnceCell::new, OnceCell::from));
    let spins = match setup.cells("spins", [width, height], &[-1, 1])? {
        Some(spins) if settings.picture => times(spins, picture.get_or_init(|| smiley(width, height))),
        Some(spins) => spins,
        None => (0..width * height).map(|_| if settings.begin == Begin::Up { 1 } else { random.sign() }).collect(),
    };
    let painting = setup.cells("painting", [width, height], &[-1, 0, 1])?.map(Rc::new);
    let mut magnet = Magnet {
        settings,
        ising: Ising::new(as_rows(&spins, width), setup.seed)?,
        picture,
        painting: painting.clone(),
        sweeps: 0,
        cooling: 0,
        measured: vec![None; (HOTTEST * BINS_PER_DEGREE) as usize + 1],
    };
    for (cell, &spin) in painting.iter().flat_map(|painting| painting.iter()).enumerate() {
        if spin != 0 {
            magnet.show(cell, spin);
        }
    }
    Ok(Box::new(magnet))
}

fn times(mut spins: Vec<i8>, signs: &[i8]) -> Vec<i8> {
    spins.iter_mut().zip(signs).for_each(|(spin, sign)| *spin *= sign);
    spins
}

fn smiley(width: usize, height: usize) -> Vec<i8> {
    let sign = |cell: usize| {
        let [x, y] = [(cell % width, width), (cell / width, height)]
            .map(|(place, size)| (2 * place + 1) as f64 / size as f64 - 1.0);
        let is_within = |radius: f64, across: f64, down: f64| across * across + down * down < radius * radius;
        let is_mouth = y > 0.18 && is_within(0.6, x, y) && !is_within(0.55, x, y + 0.14);
        if is_within(0.86, x, y) && !is_within(0.14, x.abs() - 0.3, (y + 0.26) / 1.3) && !is_mouth { 1 } else { -1 }
    };
    (0..width * height).map(sign).collect()
}

impl Magnet {
    fn size(&self) -> [usize; 2] {
        [self.settings.width, self.settings.height]
    }

    fn temperature(&self) -> f64 {
        let rest = self.settings.temperature;
        rest + (ANNEALING_HEAT - rest).max(0.0) * f64::from(self.cooling) / f64::from(ANNEALING_SWEEPS)
    }

    fn signs(&self) -> Option<&Vec<i8>> {
        self.settings.picture.then(|| self.picture.get_or_init(|| smiley(self.settings.width, self.settings.height)))
    }

    fn sign(&self, [x, y]: [usize; 2]) -> i8 {
        self.signs().map_or(1, |signs| signs[y * self.settings.width + x])
    }

    /// Sets a spin as it is shown.
    fn show(&mut self, cell: usize, spin: i8) {
        let [x, y] = [cell % self.settings.width, cell / self.settings.width];
        self.ising.set(x, y, self.sign([x, y]) * spin);
    }

    fn paint(&mut self, path: &[[f64; 2]], spin: i8) {
        let [width, height] = self.size();
        for cell in Lattice::Square([width, height]).stroke(path, 10) {
            self.show(cell, spin);
            if self.sweeps == 0 {
                Rc::make_mut(self.painting.get_or_insert_with(|| Rc::new(vec![0; width * height])))[cell] = spin;
            }
        }
    }

    fn spins(&self) -> Vec<i8> {
        times(into_flat(self.ising.spins()), self.signs().map_or(&[], Vec::as_slice))
    }
}

impl Model for Magnet {
    fn pace(&self) -> Pace {
        Pace {
            parts: 1,
            // Past the transition so many spins turn in each sweep that the faster pace would count as flashing.
            speed: if self.temperature() > 2.3 { 6.0 } else { 10.0 },
            cost: 200.0 + (self.settings.width * self.settings.height) as f64 / 3.0,
            patience: 1000,
        }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        for _ in 0..ticks {
            self.ising.step(self.temperature(), self.settings.field);
            (self.sweeps, self.cooling) = (self.sweeps + 1, self.cooling.saturating_sub(1));
            if self.sweeps.is_multiple_of(MEASURED_EVERY) && self.settings.field == 0.0 {
                let (bin, order) =
                    ((self.temperature() * BINS_PER_DEGREE).round() as usize, self.ising.magnetisation().abs());
                self.measured[bin] = Some(self.measured[bin].map_or(order, |mean| 0.7 * mean + 0.3 * order));
            }
        }
        ticks
    }

    fn outcome(&self) -> Outcome {
        let is_frozen = self.temperature() == 0.0 && self.ising.magnetisation().abs() == 1.0;
        if is_frozen { Outcome::Settled } else { Outcome::Running }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        self.settings = Settings::read(setup);
        Ok(())
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        match action.name.as_str() {
            "anneal" => self.cooling = ANNEALING_SWEEPS,
            "up" => self.paint(&action.path, 1),
            "down" => self.paint(&action.path, -1),
            "unpaint" => return Ok(Effect::Restart(map! { "painting" => Value::Null })),
            name @ ("remember" | "prompt") => {
                let [width, height, patterns, _] =
                    action.value.clone().fields("The patterns", ["width", "height", "patterns", "names"])?;
                let chosen = patterns.item(action.item(patterns.items("patterns")?.len())?);
                let mut changes = map! { "width" => width, "height" => height };
                changes.extend(if name == "prompt" {
                    map! { "spins" => chosen, "painting" => Value::Null }
                } else {
                    map! { "pattern" => chosen, "picture" => true }
                });
                return Ok(Effect::Restart(changes));
            }
            _ => return Err(action.unknown(&["up", "down", "anneal", "unpaint", "remember", "prompt"])),
        }
        Ok(Effect::Poke)
    }

    fn handiwork(&self) -> Map {
        self.painting.as_ref().map_or_else(Map::new, |painting| map! { "painting" => painting.as_slice() })
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name {
            "state" => Some(Reading::Signs(self.spins())),
            "magnetisation" => Some(Reading::Number(self.ising.magnetisation())),
            "order" => Some(Reading::Number(self.ising.magnetisation().abs())),
            "energy" => Some(Reading::Number(self.ising.energy(self.settings.field))),
            _ => None,
        }
    }

    fn measure(&self) -> Vec<f64> {
        vec![self.ising.magnetisation()]
    }

    fn verdict(&self, outcome: Outcome) -> Verdict {
        verdict::verdict(self).rest_if(outcome == Outcome::Settled, Rest::Pause)
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    fn bytes(&self) -> usize {
        self.ising.bytes() + self.painting.as_ref().map_or(0, |painting| painting.len()) + 2000
    }
}
