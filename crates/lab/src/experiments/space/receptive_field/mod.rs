//! A sheet of neuroids that all have the same receptive field, looking at a picture.

mod display;
mod pictures;
mod tables;
mod tuning;

use super::layer::*;
use crate::experiments::prelude::*;
use neuroid_core::convolution::{Edge, Gabor, Kernel, blur, mexican_hat, strongest_orientations};
use pictures::{Canvas, Picture};
use std::cell::OnceCell;
use tuning::Tuning;

const MAX_SIDE: u32 = 512;
const MAX_KERNEL_SIDE: usize = 31;
/// With pixels and weights up to this size, no sum overflows an `f32`.
const LARGEST: f64 = 1e9;
const ORIENTATIONS: u8 = 8;

choices!(enum Profile {
    On: "on" "On-centre hat",
    Off: "off" "Off-centre hat",
    Blur: "blur" "Blur",
    Gabor: "gabor" "Gabor",
    Plaid: "plaid" "Gabor plaid",
    Bank: "bank" "Bank of Gabors",
    Blank: "blank" "Blank, to paint",
});

settings! {
    /// The built-in weights. A bank colours each pixel by the strongest of eight orientations.
    field: Profile = Setting::choice("Field", Profile::CHOICES).primary();
    /// The built-in picture.
    picture: Picture = Setting::choice("Picture", Picture::CHOICES).primary();
    /// The σ of the blur, of the hat's surround or of the Gabor's envelope, in pixels. The field reaches 3σ.
    spread: f64 = Setting::real("Field width", 3.0, 0.5..=5.0).primary();
    /// How far a Gabor's stripes are turned anticlockwise from upright.
    orientation: f64 = Setting::real("Orientation", 0.0, 0.0..=180.0).unit("°").primary();
    /// A Gabor's cycles per pixel.
    frequency: f64 = Setting::real("Frequency", 0.125, 0.02..=0.5);
    /// At 0 a Gabor looks for a bright line, and at 90 for an edge.
    phase: f64 = Setting::real("Phase", 0.0, -180.0..=180.0).unit("°");
    /// How much of the stage shows the picture instead of the response.
    split: f64 = Setting::share("Picture shown", 0.5);
    /// What painting on the weights puts there, as a share of the strongest weight.
    brush: f64 = Setting::real("Weight brush", 1.0, -1.0..=1.0);
    /// What a weight meets outside the picture.
    edge: Edge = EDGE;
    /// Pixels across.
    width: usize = Setting::whole("Width", 256, 1..=MAX_SIDE);
    /// Pixels down.
    height: usize = Setting::whole("Height", 256, 1..=MAX_SIDE);
}

pub static EXPERIMENT: Experiment = Experiment {
    id: "receptive-field",
    title: "Receptive fields",
    prose: prose!("receptive_field"),
    step: "",
    settings: Settings::ALL,
    data: &[
        Datum::new("image", Shape::Grids, "A value for each pixel, from −1e9 to 1e9.")
            .instead_of("your picture", &["picture"])
            .private("your picture")
            .outlasts_presets(),
        Datum::new(
            "kernel",
            Shape::Free,
            "Square rows of weights, with an odd side up to 31, centred and not flipped.",
        )
        .instead_of("your field", &["field", "spread", "orientation", "frequency", "phase"]),
        Datum::new("strokes", Shape::Free, "Up to 1,000 drawn lines, 1,000 widths long in all: each is 0 (black) or 1 (white), then x, y, … from 0 to 1.")
            .reset_by(&["image"])
            .outlasts_presets(),
        Datum::new("unit", Shape::Cell, "The index of the unit whose field is shown."),
    ],
    readings: &[
        ("state", "Each unit's sum. For a bank, the strength of the strongest orientation."),
        ("orientations", "The strongest orientation of a bank at each pixel, in steps of 22.5°."),
        ("input", "The picture, with any strokes."),
        ("weights", "The field, row by row."),
    ],
    presets: &[
        Preset { id: "hat", title: "Mexican hat", settings: "" },
        Preset { id: "blur", title: "Blur", settings: "field=blur" },
        Preset {
            id: "gabor",
            title: "Gabor",
            settings: "field=gabor&picture=rings&orientation=45&spread=4&split=0.35",
        },
        Preset { id: "bank", title: "All orientations", settings: "field=bank&spread=2&frequency=0.15&split=0.25" },
        Preset {
            id: "hermann",
            title: "Hermann grid",
            settings: "picture=hermann&spread=5&edge=wrap&width=192&height=192",
        },
        Preset {
            id: "chart",
            title: "Contrast chart",
            settings: "picture=chart&split=1&edge=repeat&width=512&height=512",
        },
        Preset { id: "paint", title: "Paint a field", settings: "field=blank&spread=1" },
    ],
    cover: ("bank", 0),
    warm_up: 0,
    start,
};

/// What is costly is worked out when first needed, and passed on to the next model while it still holds.
#[derive(Clone)]
struct Retina {
    settings: Settings,
    canvas: Rc<Canvas>,
    kernel: Rc<Kernel>,
    is_bank: bool,
    unit: usize,
    sums: Rc<OnceCell<Vec<f32>>>,
    bank: Rc<OnceCell<(Vec<u8>, Vec<f32>)>>,
    tuning: Rc<OnceCell<Tuning>>,
}

fn start(setup: &Setup, replaced: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let (settings, replaced) = (Settings::read(setup), former::<Retina>(replaced));
    let Settings { width, height, field, .. } = settings;
    let given = setup.data.get("kernel");
    let kernel = Rc::new(given.map_or_else(|| Ok(settings.kernel()), checked_kernel)?);
    let canvas = Canvas::new(setup, settings.picture, [width, height], replaced.map(|it| &it.canvas))?;
    let unit = setup.cell("unit", width * height)?.unwrap_or(height * 7 / 10 * width + width * 9 / 64);
    let is_bank = field == Profile::Bank && given.is_none();

    let same_field = replaced.filter(|old| old.kernel == kernel);
    let same_view = replaced.filter(|old| Rc::ptr_eq(&old.canvas, &canvas) && old.settings.edge == settings.edge);
    let same_bank =
        same_view.filter(|old| (old.settings.spread, old.settings.frequency) == (settings.spread, settings.frequency));
    let sums = same_field.and(same_view).map(|old| old.sums.clone()).unwrap_or_default();
    let bank = same_bank.map(|old| old.bank.clone()).unwrap_or_default();
    let tuning = same_field.map(|old| old.tuning.clone()).unwrap_or_default();
    Ok(Box::new(Retina { settings, canvas, kernel, is_bank, unit, sums, bank, tuning }))
}

/// The angle of one of a bank's orientations.
fn degrees(orientation: u8) -> f64 {
    f64::from(orientation) * 180.0 / f64::from(ORIENTATIONS)
}

fn checked_kernel(rows: &Value) -> Result<Kernel> {
    let Some(width) = rows.count().filter(|side| side % 2 == 1 && *side <= MAX_KERNEL_SIDE) else {
        return Err(Error::invalid(
            "kernel",
            rows,
            &format!("a square of rows with an odd side of 1 to {MAX_KERNEL_SIDE}"),
        ));
    };
    let mut weights = vec![];
    for (index, row) in rows.items("kernel")?.enumerate() {
        let field = format!("kernel[{index}]");
        weights.extend(moderate(&field, &row.reals(&field, Some(width))?)?);
    }
    Ok(Kernel::new(as_rows(&weights, width))?)
}

fn moderate<'a>(field: &str, values: &'a [f64]) -> Result<&'a [f64]> {
    match values.iter().position(|value| !(-LARGEST..=LARGEST).contains(value)) {
        Some(at) => {
            Err(Error::invalid(&format!("{field}[{at}]"), &Value::from(values[at]), "a number from -1e9 to 1e9"))
        }
        None => Ok(values),
    }
}

impl Settings {
    fn gabor(&self) -> Gabor {
        let (orientation, phase) = (self.orientation.to_radians(), self.phase.to_radians());
        Gabor { spread: self.spread, frequency: self.frequency, orientation, phase }
    }

    fn kernel(&self) -> Kernel {
        let (kernel, factor) = match self.field {
            Profile::On => (mexican_hat(self.spread), 1.0),
            Profile::Off => (mexican_hat(self.spread), -1.0),
            Profile::Blur => (blur(self.spread), 1.0),
            Profile::Blank => (blur(self.spread), 0.0),
            Profile::Gabor | Profile::Bank => (self.gabor().kernel(), 1.0),
            Profile::Plaid => (self.gabor().plaid(), 1.0),
        };
        kernel.scaled(factor)
    }
}

impl Retina {
    fn size(&self) -> [usize; 2] {
        [self.settings.width, self.settings.height]
    }

    fn filtered(&self) -> Vec<f32> {
        let picture = as_rows(&self.canvas.pixels, self.settings.width);
        into_flat(self.kernel.filter_picture(picture, self.settings.edge).expect(SHAPES_FIT))
    }

    fn sums(&self) -> &[f32] {
        self.sums.get_or_init(|| self.filtered())
    }

    /// Each unit's sum, or the strength of a bank's strongest orientation.
    fn response(&self) -> &[f32] {
        if self.is_bank { &self.bank().1 } else { self.sums() }
    }

    fn bank(&self) -> &(Vec<u8>, Vec<f32>) {
        let Settings { width, edge, .. } = self.settings;
        self.bank.get_or_init(|| {
            let picture = as_rows(&self.canvas.pixels, width);
            let (winners, strengths) =
                strongest_orientations(picture, edge, self.settings.gabor(), ORIENTATIONS).expect(SHAPES_FIT);
            (into_flat(winners), into_flat(strengths))
        })
    }

    fn tuning(&self) -> &Tuning {
        self.tuning.get_or_init(|| Tuning::new(&self.kernel))
    }

    /// The weights after a stroke, whose points are in cells of the kernel.
    fn painted(&self, path: &[[f64; 2]]) -> Value {
        let width = self.kernel.width();
        let mut weights = as_flat(self.kernel.weights()).to_vec();
        let strongest = Some(magnitude(&weights)).filter(|&it| it > 0.0).unwrap_or(1.0);
        for cell in Lattice::Square([width; 2]).stroke(path, 10) {
            weights[cell] = self.settings.brush * strongest;
        }
        row_list(&weights, width)
    }
}

impl Model for Retina {
    timeless!();

    fn outcome(&self) -> Outcome {
        Outcome::Settled
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        Ok(Effect::Restart(match action.name.as_str() {
            "move" => map! { "unit" => Lattice::Square(self.size()).cell_at(action.ends()?[1]) },
            "split" => {
                map! { "split" => (100.0 * action.ends()?[1][0] / self.size()[0] as f64).round().clamp(0.0, 100.0) / 100.0 }
            }
            name @ ("white" | "black") => map! { "strokes" => self.canvas.with_stroke(name == "white", &action.path) },
            "weights" => match display::brush_at(action.ends()?[0]) {
                Some(brush) => map! { "brush" => brush },
                None => map! { "kernel" => self.painted(&display::on_kernel(&action.path, self.kernel.width())) },
            },
            "picture" => pictures::imported(&action.value)?,
            _ => return Err(action.unknown(&["move", "split", "white", "black", "weights", "picture"])),
        }))
    }

    fn read(&self, name: &str) -> Option<Reading> {
        Some(match name {
            "state" if self.is_bank => Reading::Singles(self.bank().1.clone()),
            // A script takes the result away, so keeping it would only cost a copy.
            "state" => Reading::Singles(self.sums.get().cloned().unwrap_or_else(|| self.filtered())),
            "orientations" => Reading::Bytes(self.bank().0.clone()),
            "input" => Reading::Singles(self.canvas.pixels.clone()),
            "weights" => Reading::Doubles(as_flat(self.kernel.weights()).to_vec()),
            _ => return None,
        })
    }

    fn verdict(&self, _: Outcome) -> Verdict {
        if self.is_bank {
            let text =
                "Eight orientations compete at each pixel. Hue shows the winner, and depth how strongly it answers.";
            return Verdict::new("bank", text).rest(Rest::End);
        }
        self.tuning().verdict().rest(Rest::End)
    }

    fn display(&self, context: &Context) -> Display {
        display::display(self, context)
    }

    /// Counted generously, to leave room for the pictures that undo holds.
    fn bytes(&self) -> usize {
        40 * self.canvas.pixels.len()
    }
}
