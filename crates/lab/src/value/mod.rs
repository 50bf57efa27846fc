//! Settings, data and scenes as they arrive from outside. Like JSON, but with compact arrays of numbers, and with room
//! for NaN so that a message can name it.

mod wire;

pub use wire::InBulk;

use crate::{Error, Result};
use std::{collections::BTreeMap, fmt, ops::RangeInclusive, rc::Rc};

pub type Map = BTreeMap<String, Value>;

/// Room for the largest table that a net takes. A short link can unpack to tiny parts that would fill the memory.
const MAX_VALUES: usize = 18_000_000;

/// Clones share their arrays.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    /// Numbers that are all small and whole, such as the cells of a grid.
    Small(Rc<[i8]>),
    Numbers(Rc<[f64]>),
    List(Rc<[Value]>),
    Map(Map),
}

/// A [`Map`] from pairs of a key and anything that converts to a [`Value`].
macro_rules! map {
    ($($key:expr => $value:expr),* $(,)?) => {
        $crate::value::map_of(&[$(($key, $crate::Value::from($value))),*])
    };
}
pub(crate) use map;

pub(crate) fn map_of(entries: &[(&str, Value)]) -> Map {
    let mut map = Map::new();
    for (key, value) in entries {
        map.insert(key.to_string(), value.clone());
    }
    map
}

fn is_real(number: &f64) -> bool {
    number.abs() <= 1e30
}

impl Value {
    pub fn from_json(text: &str) -> Result<Self> {
        if wire::weight(text) > MAX_VALUES {
            return Err(Error::Refused("This scene passes the limit of 18 million values.".into()));
        }
        serde_json::from_str(text).map_err(|error| Error::Refused(format!("This is not a whole scene file: {error}.")))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("keys are text")
    }

    /// Keeps a short decimal form of each number, which halves a link, wherever that reads back to the same bits.
    pub(crate) fn singles(numbers: &[f32]) -> Self {
        // These powers of ten are exact, so dividing by one gives the double that the decimal stands for.
        let powers = Vec::from_iter(std::iter::successors(Some(1.0), |power| Some(10.0 * power)).take(23));
        let short = |&number: &f32| {
            // The decimal places that give about six digits, from the exponent. Nine digits are always enough.
            let places = (44.0 - std::f64::consts::LOG10_2 * f64::from(number.abs().to_bits() >> 23)) as usize;
            let rounded = |power: &f64| (f64::from(number) * power).round_ties_even() / power;
            let reads_back = |short: &f64| *short as f32 == number;
            let quick = powers.iter().skip(places).take(5).map(rounded).find(reads_back);
            quick.or_else(|| number.to_string().parse().ok().filter(reads_back)).unwrap_or(number.into())
        };
        Self::from(Vec::from_iter(numbers.iter().map(short)))
    }

    /// The length, if this is a list of any kind.
    pub(crate) fn count(&self) -> Option<usize> {
        match self {
            Self::Small(items) => Some(items.len()),
            Self::Numbers(items) => Some(items.len()),
            Self::List(items) => Some(items.len()),
            _ => None,
        }
    }

    pub(crate) fn item(&self, index: usize) -> Self {
        match self {
            Self::Small(items) => Self::Number(items[index].into()),
            Self::Numbers(items) => Self::Number(items[index]),
            Self::List(items) => items[index].clone(),
            _ => Self::Null,
        }
    }

    pub(crate) fn items(&self, field: &str) -> Result<impl ExactSizeIterator<Item = Self>> {
        let count = self.count().ok_or_else(|| Error::invalid(field, self, "a list"))?;
        Ok((0..count).map(|index| self.item(index)))
    }

    pub fn text(&self, field: &str) -> Result<&str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(Error::invalid(field, self, "text")) }
    }

    pub fn into_map(self, field: &str) -> Result<Map> {
        match self {
            Self::Map(map) => Ok(map),
            Self::Null => Ok(Map::new()),
            _ => Err(Error::invalid(field, &self, "an object")),
        }
    }

    /// Takes an object apart. Missing fields are `Null`; unexpected ones are an error.
    pub(crate) fn fields<const COUNT: usize>(self, field: &str, keys: [&str; COUNT]) -> Result<[Self; COUNT]> {
        let mut map = self.into_map(field)?;
        let values = keys.map(|key| map.remove(key).unwrap_or_default());
        map.keys().next().map_or(Ok(values), |key| Err(Error::unknown("field", key, keys)))
    }

    pub fn given(&self) -> Option<&Self> {
        (*self != Self::Null).then_some(self)
    }

    pub fn real(&self, field: &str, range: RangeInclusive<f64>) -> Result<f64> {
        match *self {
            Self::Number(number) if range.contains(&number) => Ok(number),
            // A range this wide only guards against overflow, and is of no help to someone who typed a word.
            Self::Text(_) | Self::Null if *range.start() <= -1e6 => Err(Error::invalid(field, self, "a number")),
            _ => {
                let [low, high] = [range.start(), range.end()].map(|&end| bound(end));
                Err(Error::invalid(field, self, &format!("a number from {low} to {high}")))
            }
        }
    }

    pub fn whole(&self, field: &str, range: RangeInclusive<u32>) -> Result<u32> {
        match *self {
            Self::Number(number) if f64::from(number as u32) == number && range.contains(&(number as u32)) => {
                Ok(number as u32)
            }
            _ => Err(Error::invalid(field, self, &format!("a whole number from {} to {}", range.start(), range.end()))),
        }
    }

    fn expect_count(&self, field: &str, count: Option<usize>) -> Result<()> {
        match count {
            Some(count) if self.count() != Some(count) => {
                Err(Error::invalid(field, self, &format!("a list of {count}")))
            }
            _ => self.items(field).map(drop),
        }
    }

    /// A list of finite numbers, of `count` if that is given.
    pub(crate) fn reals(&self, field: &str, count: Option<usize>) -> Result<Vec<f64>> {
        self.expect_count(field, count)?;
        let real = |(index, item)| match item {
            Self::Number(number) if is_real(&number) => Ok(number),
            _ => Err(Error::invalid(&format!("{field}[{index}]"), &item, "a number from -1e30 to 1e30")),
        };
        self.items(field)?.enumerate().map(real).collect()
    }

    /// Rows of equal length, as one flat array with that length. A bare number counts as a row of one.
    pub(crate) fn table(&self, field: &str, mut columns: Option<usize>) -> Result<(Vec<f64>, usize)> {
        let mut flat = vec![];
        if matches!(self, Self::Small(_) | Self::Numbers(_)) {
            return Ok((self.reals(field, None)?, 1));
        }
        for (index, row) in self.items(field)?.enumerate() {
            // Naming a row takes longer than copying it, so that is left until one needs a closer look.
            match &row {
                Self::Numbers(row) if columns == Some(row.len()) && row.iter().all(is_real) => flat.extend(&**row),
                Self::Small(row) if columns == Some(row.len()) => flat.extend(row.iter().map(|&cell| f64::from(cell))),
                _ => {
                    let row = row.reals(&format!("{field}[{index}]"), columns)?;
                    columns = Some(row.len());
                    flat.extend(row);
                }
            }
        }
        Ok((flat, columns.unwrap_or(1)))
    }

    /// One value for each cell of a grid, each among `allowed`.
    pub(crate) fn cells(&self, field: &str, [width, height]: [usize; 2], allowed: &[i8]) -> Result<Vec<i8>> {
        if self.count() != Some(width * height) {
            let needed = format!("a list of {} numbers, for width {width} and height {height}", width * height);
            return Err(Error::invalid(field, self, &needed));
        }
        let mut is_allowed = [false; 256];
        allowed.iter().for_each(|&cell| is_allowed[usize::from(cell as u8)] = true);
        if let Self::Small(cells) = self
            && cells.iter().all(|&cell| is_allowed[usize::from(cell as u8)])
        {
            return Ok(cells.to_vec());
        }
        let is_wrong = |item: &Self| !allowed.iter().any(|&cell| *item == Self::Number(cell.into()));
        let (index, item) = self.items(field)?.enumerate().find(|(_, item)| is_wrong(item)).unwrap_or_default();
        let allowed = Vec::from_iter(allowed.iter().map(i8::to_string)).join(", ");
        Err(Error::invalid(&format!("{field}[{index}]"), &item, &format!("one of {allowed}")))
    }

    /// Equality that does not read shared lists through.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        matches!((self, other), (Self::List(a), Self::List(b)) if Rc::ptr_eq(a, b)) || self == other
    }

    /// Roughly the heap memory held.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Small(items) => items.len(),
            Self::Numbers(items) => 8 * items.len(),
            Self::List(items) => items.iter().map(|item| 32 + item.bytes()).sum(),
            Self::Map(map) => map.values().map(Self::bytes).sum(),
            _ => 0,
        }
    }

    fn from_numbers(numbers: impl Iterator<Item = f64> + Clone) -> Self {
        // By bits, so that −0 stays what it is.
        if numbers.clone().all(|number| f64::from(number as i8).to_bits() == number.to_bits()) {
            Self::Small(numbers.map(|number| number as i8).collect())
        } else {
            Self::Numbers(numbers.collect())
        }
    }
}

/// The end of a range, without a long row of zeros.
fn bound(end: f64) -> String {
    if end.abs() >= 1e7 { format!("{end:e}") } else { end.to_string() }
}

macro_rules! conversions {
    ($($source:ty => $convert:expr;)*) => {
        $(impl From<$source> for Value {
            fn from(source: $source) -> Self {
                $convert(source)
            }
        })*
    };
}

conversions! {
    bool => Self::Flag;
    f64 => Self::Number;
    u32 => |number: u32| Self::Number(number.into());
    usize => |number: usize| Self::Number(number as f64);
    &str => |text: &str| Self::Text(text.into());
    &[i8] => |cells: &[i8]| Self::Small(cells.into());
    Vec<f64> => |numbers: Vec<f64>| Self::from_numbers(numbers.iter().copied());
    Map => Self::Map;
}

impl FromIterator<Self> for Value {
    /// Lists of numbers come out in their compact form.
    fn from_iter<Items: IntoIterator<Item = Self>>(items: Items) -> Self {
        let (mut numbers, mut others) = (vec![], vec![]);
        for item in items {
            match item {
                Self::Number(number) if others.is_empty() => numbers.push(number),
                _ => others.extend(numbers.drain(..).map(Self::Number).chain([item])),
            }
        }
        if others.is_empty() { numbers.into() } else { Self::List(others.into()) }
    }
}

/// As a message names it.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => write!(out, "missing"),
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Number(number) if number.is_infinite() => {
                write!(out, "{}Infinity", if *number < 0.0 { "-" } else { "" })
            }
            Self::Number(number) => write!(out, "{number}"),
            Self::Text(text) => write!(out, "\"{text}\""),
            Self::Map(_) => write!(out, "an object"),
            _ => write!(out, "a list of {}", self.count().unwrap_or(0)),
        }
    }
}
