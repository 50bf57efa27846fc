//! The things that a panel is drawn from. Places are in the panel's coordinates; sizes of strokes and dots are not.

use super::protocol;
use serde::{Serialize, Serializer};

/// Numbers that cross to the page in one piece, as their bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bulk<Number>(pub Vec<Number>);

impl<Number: bytemuck::Pod> Serialize for Bulk<Number> {
    fn serialize<Out: Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        out.serialize_bytes(bytemuck::cast_slice(&self.0))
    }
}

impl Bulk<f64> {
    /// As x, y, x, y, …, without any point that could not be drawn.
    fn points(points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self(points.into_iter().filter(|[x, y]| x.is_finite() && y.is_finite()).flatten().collect())
    }
}

protocol! {
    #[serde(tag = "kind")]
    pub enum Mark {
        Raster(Raster),
        Line(Line),
        Points(Points),
        Links(Links),
        Units(Units),
        Area(Area),
        /// Bars from zero at x = 1, 2, …, coloured by sign.
        Bars {
            #[cfg_attr(test, ts(type = "Uint8Array"))]
            values: Bulk<f64>,
        },
        Label(Label),
    }

    #[derive(Copy, PartialEq)]
    pub enum Colour {
        Ink,
        Muted,
        Positive,
        Negative,
        Accent,
        /// One of several that only have to differ, matching a [`Scale::Cycle`] of that many states.
        Class(u8, u8),
    }

    pub struct Label {
        pub at: [f64; 2],
        pub text: String,
        pub colour: Colour,
        pub align: Align,
        /// Along the x axis, where that is larger than ordinary text.
        pub size: f64,
    }

    #[derive(Copy, PartialEq)]
    pub enum Align {
        Left,
        Center,
        Right,
    }

    /// A filled polygon.
    pub struct Area {
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        pub points: Bulk<f64>,
        pub colour: Colour,
        pub opacity: f64,
    }

    pub struct Raster {
        pub columns: usize,
        pub rows: usize,
        /// Left, top, right and bottom. Without it, the raster fills its panel.
        pub area: Option<[f64; 4]>,
        pub texture: Texture,
        pub scale: Scale,
        pub values: Values,
    }

    #[derive(Copy, PartialEq)]
    pub enum Texture {
        Squares,
        /// Odd rows are shifted right.
        Hexagons,
        /// Samples of a continuous function.
        Smooth,
    }

    /// Row by row from the top.
    pub enum Values {
        Bytes(#[cfg_attr(test, ts(type = "Uint8Array"))] Bulk<u8>),
        /// A value that is not finite leaves its cell empty.
        Singles(#[cfg_attr(test, ts(type = "Uint8Array"))] Bulk<f32>),
    }

    #[derive(Copy, PartialEq)]
    #[serde(tag = "type")]
    pub enum Scale {
        /// Bytes 0, 1 and 2 for a unit that is off, unknown and on.
        Spin,
        /// Byte 0 is clear, 1 solid and 2 tinted.
        Solid,
        /// Bytes that go round a cycle.
        Cycle { states: u8 },
        /// Singles from −`limit` to `limit`. A `pale` scale leaves room for marks on top.
        Sign { limit: f64, pale: bool },
        /// Bytes of 15 × hue + strength, with up to 16 hues round a circle and strengths from 0 to 14.
        Wheel { hues: u8 },
        /// Bytes of `strengths` × the place of a colour + its strength, from 0.
        Classes { colours: [Colour; 7], strengths: u8 },
        /// Singles from black at `low` to white at `high`, in either theme.
        Grey { low: f64, high: f64 },
        /// Singles from `low` to `high`, in this many bands.
        Ramp { low: f64, high: f64, bands: u8 },
    }

    pub struct Line {
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        pub points: Bulk<f64>,
        pub colour: Colour,
        pub stroke: Stroke,
        /// Its name in the legend and the read-out.
        pub label: Option<String>,
    }

    #[derive(Copy, PartialEq)]
    pub enum Stroke {
        Solid,
        Dashed,
        /// With an outline, to stand out on any raster.
        Bold,
        Thin,
        /// Like `Segments`, but as strong as `Solid`.
        Pieces,
        /// Thin and unconnected: each pair of points is one segment.
        Segments,
    }

    pub struct Points {
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        pub points: Bulk<f64>,
        pub colour: Colour,
        pub shape: Glyph,
        pub hollow: bool,
        /// In CSS pixels.
        pub radius: f64,
        pub label: Option<&'static str>,
        /// The action that dragging one of them sends, whatever tool is chosen.
        pub grab: Option<&'static str>,
    }

    #[derive(Copy, PartialEq)]
    pub enum Glyph {
        Circle,
        Diamond,
        Star,
        /// An open ring that marks what is being inspected.
        Cursor,
    }

    /// Circles that fill with their values, which go from −1 to 1.
    pub struct Units {
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        pub points: Bulk<f64>,
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        pub values: Bulk<f64>,
        /// Along the x axis.
        pub radius: f64,
        /// One each, or none.
        pub labels: Vec<String>,
        pub chosen: Option<usize>,
        /// As for [`Points`].
        pub grab: Option<&'static str>,
    }

    /// Weights as lines between units.
    pub struct Links {
        /// Two points for each.
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        pub ends: Bulk<f64>,
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        pub values: Bulk<f64>,
        /// A weight that is drawn about three quarters as heavily as any can be.
        pub strong: f64,
        /// The radius of the units, if the links are arrows from rim to rim. Equal ends then make a loop.
        pub arrows: Option<f64>,
        /// For arrows: one each, or none.
        pub labels: Vec<String>,
        /// The action that dragging a link up or down sends, with the link's item and its new value.
        pub scrub: Option<&'static str>,
        pub items: Vec<usize>,
    }
}

impl Raster {
    pub fn bytes([columns, rows]: [usize; 2], scale: Scale, values: Vec<u8>) -> Self {
        Self { columns, rows, area: None, texture: Texture::Squares, scale, values: Values::Bytes(Bulk(values)) }
    }

    pub fn singles(size: [usize; 2], scale: Scale, values: Vec<f32>) -> Self {
        Self { values: Values::Singles(Bulk(values)), ..Self::bytes(size, scale, vec![]) }
    }

    pub fn spins(size: [usize; 2], spins: &[i8]) -> Self {
        Self::bytes(size, Scale::Spin, spins.iter().map(|&spin| (spin + 1) as u8).collect())
    }

    pub fn texture(self, texture: Texture) -> Self {
        Self { texture, ..self }
    }
}

impl Line {
    pub fn new(points: Vec<[f64; 2]>, colour: Colour, stroke: Stroke) -> Self {
        Self { points: Bulk::points(points), colour, stroke, label: None }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }
}

impl Label {
    pub fn new(at: [f64; 2], text: impl Into<String>) -> Self {
        Self { at, text: text.into(), colour: Colour::Muted, align: Align::Center, size: 0.0 }
    }
}

impl Area {
    pub fn new(points: Vec<[f64; 2]>, colour: Colour, opacity: f64) -> Self {
        Self { points: Bulk::points(points), colour, opacity }
    }
}

impl Units {
    pub fn new(points: Vec<[f64; 2]>, values: Vec<f64>, radius: f64) -> Self {
        Self { points: Bulk::points(points), values: Bulk(values), radius, labels: vec![], chosen: None, grab: None }
    }
}

impl Links {
    /// From the two ends and the weight of each. Items count from 0.
    pub fn new(links: Vec<([[f64; 2]; 2], f64)>) -> Self {
        let (ends, values) = (links.iter().flat_map(|link| link.0), links.iter().map(|link| link.1));
        let (ends, values, items) = (Bulk::points(ends), Bulk(values.collect()), (0..links.len()).collect());
        Self { ends, values, strong: 1.0, arrows: None, labels: vec![], scrub: None, items }
    }
}

impl Points {
    pub fn new(points: Vec<[f64; 2]>, colour: Colour, shape: Glyph, radius: f64) -> Self {
        Self { points: Bulk::points(points), colour, shape, hollow: false, radius, label: None, grab: None }
    }

    /// Nothing is drawn for `None`.
    pub fn cursor(at: Option<[f64; 2]>) -> Self {
        Self::new(Vec::from_iter(at), Colour::Ink, Glyph::Cursor, 8.0)
    }

    pub fn label(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub fn grab(self, act: &'static str) -> Self {
        Self { grab: Some(act), ..self }
    }
}

macro_rules! marks {
    ($($kind:ident),*) => {
        $(impl From<$kind> for Mark {
            fn from(mark: $kind) -> Self {
                Self::$kind(mark)
            }
        })*
    };
}

marks!(Raster, Line, Points, Links, Units, Area, Label);
