//! The picture that the units look at. Built-in ones go from −1 (black) through 0 (grey) to 1 (white).

use super::*;
use std::f64::consts::{PI, TAU};

const MAX_STROKES: usize = 1000;
/// In widths of the picture. All lines are drawn again whenever a link is opened.
const LONGEST_DRAWING: f64 = 1000.0;
/// What a point counts as, however near it is to the last.
const SHORTEST_MOVE: f64 = 0.005;
/// How many times narrower than the picture a drawn line is.
const PEN_FINENESS: usize = 48;

choices!(pub enum Picture {
    Shapes: "shapes" "Shapes",
    Edges: "edges" "Edges",
    Gratings: "gratings" "Gratings",
    Rings: "rings" "Rings",
    Hermann: "hermann" "Hermann grid",
    Chart: "chart" "Contrast chart",
    Blank: "blank" "Blank, to draw on",
});

#[derive(Clone)]
pub struct Canvas {
    pub pixels: Vec<f32>,
    /// The values that are shown as black and as white.
    pub range: [f64; 2],
    size: [usize; 2],
    picture: Picture,
    image: Value,
    strokes: Vec<Value>,
    /// The length of the strokes.
    drawn: f64,
}

impl Canvas {
    /// Goes on from the `last` canvas if this one differs at most by further strokes.
    pub fn new(setup: &Setup, picture: Picture, size: [usize; 2], last: Option<&Rc<Self>>) -> Result<Rc<Self>> {
        let image = setup.data.get("image").cloned().unwrap_or_default();
        let strokes = match setup.data.get("strokes") {
            Some(strokes) => (0..length(strokes, "strokes", 0..=MAX_STROKES, "")?).map(|at| strokes.item(at)).collect(),
            None => vec![],
        };
        let has_same_image = |last: &Self| match (&last.image, &image) {
            (Value::Small(old), Value::Small(new)) => Rc::ptr_eq(old, new),
            (Value::Numbers(old), Value::Numbers(new)) => Rc::ptr_eq(old, new),
            (old, new) => old.is_same(new),
        };
        let last = last.filter(|last| (last.size, last.picture) == (size, picture) && has_same_image(last));
        let mut canvas = match last.filter(|last| strokes.starts_with(&last.strokes)) {
            Some(last) => last.clone(),
            None => {
                let (pixels, range) =
                    image.given().map_or_else(|| Ok((picture.pixels(size), [-1.0, 1.0])), |it| own(it, size))?;
                Rc::new(Self { pixels, range, size, picture, image, strokes: vec![], drawn: 0.0 })
            }
        };
        for stroke in strokes.into_iter().skip(canvas.strokes.len()) {
            Rc::make_mut(&mut canvas).draw(stroke)?;
        }
        Ok(canvas)
    }

    fn draw(&mut self, stroke: Value) -> Result<()> {
        let field = format!("strokes[{}]", self.strokes.len());
        let numbers = stroke.reals(&field, None)?;
        let Some((&ink @ (0.0 | 1.0), (path, []))) = numbers.split_first().map(|(ink, rest)| (ink, rest.as_chunks()))
        else {
            return Err(Error::invalid(&field, &stroke, "0 or 1, and then pairs of x and y"));
        };
        let length = |ends: &[[f64; 2]]| libm::hypot(ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]);
        self.drawn += path.windows(2).map(|ends| length(ends).clamp(SHORTEST_MOVE, 2.0)).sum::<f64>();
        if self.drawn > LONGEST_DRAWING {
            let limit = format!("at most {LONGEST_DRAWING} times the picture's width");
            return Err(Error::invalid("The length of the strokes", &"this great", &limit));
        }
        let path = Vec::from_iter(path.iter().map(|[x, y]| [x * self.size[0] as f64, y * self.size[1] as f64]));
        for cell in Lattice::Square(self.size).stroke(&path, PEN_FINENESS) {
            self.pixels[cell] = self.range[ink as usize] as f32;
        }
        self.strokes.push(stroke);
        Ok(())
    }

    pub fn has_strokes(&self) -> bool {
        !self.strokes.is_empty()
    }

    pub fn with_stroke(&self, is_white: bool, path: &[[f64; 2]]) -> Value {
        let share =
            |point: &[f64; 2]| [0, 1].map(|axis| (1000.0 * point[axis] / self.size[axis] as f64).round() / 1000.0);
        let stroke = Vec::from_iter([f64::from(is_white)].into_iter().chain(path.iter().flat_map(share)));
        self.strokes.iter().cloned().chain([stroke.into()]).collect()
    }
}

/// Black is 0 in a picture with no negative values, and grey is 0 in any other.
fn own(image: &Value, [width, height]: [usize; 2]) -> Result<(Vec<f32>, [f64; 2])> {
    let singles = |values: &[f64]| -> Result<_> {
        Ok(Vec::from_iter(moderate("image", values)?.iter().map(|&value| value as f32)))
    };
    let pixels = match image {
        _ if image.count() != Some(width * height) => {
            let needed = format!("a list of {} numbers, for width {width} and height {height}", width * height);
            return Err(Error::invalid("image", image, &needed));
        }
        Value::Small(values) => values.iter().map(|&value| value.into()).collect(),
        Value::Numbers(values) => singles(values)?,
        _ => singles(&image.reals("image", None)?)?,
    };
    let limit = Some(magnitude_of_singles(&pixels)).filter(|&limit| limit > 0.0).unwrap_or(1.0);
    let low = if pixels.iter().any(|&pixel| pixel < 0.0) { -limit } else { 0.0 };
    Ok((pixels, [low, limit]))
}

/// The changes that put a picture file's greys on the stage. They run from −128 to 127, and so take a byte each.
pub fn imported(file: &Value) -> Result<Map> {
    let [width, height, pixels] = file.clone().fields("picture", ["width", "height", "pixels"])?;
    let count = width.whole("width", 1..=MAX_SIDE)? * height.whole("height", 1..=MAX_SIDE)?;
    let greys =
        Vec::from_iter(pixels.reals("pixels", Some(count as usize))?.into_iter().map(|grey| (grey - 128.0) as i8));
    Ok(map! { "image" => greys.as_slice(), "width" => width, "height" => height, "edge" => "repeat" })
}

impl Picture {
    fn pixels(self, [width, height]: [usize; 2]) -> Vec<f32> {
        let (across, down, side) = (width as f64, height as f64, width.min(height) as f64);
        // The frequency grows by equal factors, from two cycles a picture to a third of a cycle a pixel.
        let growth = libm::log(across / 6.0).max(1.0);
        let sweep =
            Vec::from_iter((0..width).map(|x| libm::sin(2.0 * TAU * libm::expm1(growth * x as f64 / across) / growth)));
        let contrast = Vec::from_iter((0..height).map(|y| libm::exp(5.0 * ((y + 1) as f64 / down - 1.0))));
        let pixel = |cell: usize| {
            let (column, row) = (cell % width, cell / width);
            let [x, y] = Lattice::Square([width, height]).centre(cell);
            let centred = [(x - across / 2.0) / side, (y - down / 2.0) / side];
            match self {
                Self::Shapes => shapes(centred, side),
                Self::Edges => {
                    let stairs = (6 * column / width) as f64 * 0.32 - 0.8;
                    [stairs, (6.0 * centred[0]).clamp(-0.8, 0.8), 0.8 * (centred[0] + centred[1] - 0.33).signum()]
                        [3 * row / height]
                }
                Self::Gratings => {
                    let frequency = 0.031_25 * f64::from(1 << (4 * row / height));
                    let [across, down] = Gabor::wave_vector(TAU * frequency, (4 * column / width) as f64 * PI / 4.0);
                    libm::cos(across * x + down * y)
                }
                Self::Rings => libm::cos(TAU * 0.25 * side * (centred[0] * centred[0] + centred[1] * centred[1])),
                Self::Hermann => {
                    if (column + 19) % 32 < 6 || (row + 19) % 32 < 6 {
                        1.0
                    } else {
                        -1.0
                    }
                }
                Self::Chart => sweep[column] * contrast[row],
                Self::Blank => 0.0,
            }
        };
        (0..width * height).map(|cell| pixel(cell) as f32).collect()
    }
}

/// A disc, a diamond, a ring and a fan, mirrored so that both halves of the stage hold the same things.
fn shapes([x, y]: [f64; 2], side: f64) -> f64 {
    let (x, y, length) = (x.abs(), -y, |x: f64, y: f64| (x * x + y * y).sqrt());
    // Borders fade over one pixel, since jagged ones would have orientations of their own.
    let inside = |depth: f64| (depth * side + 0.5).clamp(0.0, 1.0);
    let disc = inside(0.13 - length(x - 0.23, y + 0.2));
    let diamond = inside((0.11 - (x - 0.23).abs() - (y + 0.2).abs()) * 0.707);
    let ring = inside(0.012 - (length(x, y) - 0.46).abs());
    let (radius, bar) = (length(x, y - 0.19), inside((0.025 - x).min(0.14 - (y + 0.24).abs())));
    let fan = if radius < 0.22 { libm::cos(12.0 * libm::atan2(x, y - 0.19)) * radius * side / 6.0 } else { 0.0 };
    0.9 * (disc - 2.0 * diamond + ring - bar + fan.clamp(-1.0, 1.0) * inside(0.21 - radius))
}
