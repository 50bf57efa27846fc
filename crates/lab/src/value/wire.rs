//! How a [`Value`] is written to and read from JSON and JavaScript.

use super::{Map, Value};
use crate::view::Bulk;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeMap};
use std::fmt;

/// How many values JSON holds, without building them. Those that take more memory than a number count for more.
pub fn weight(json: &str) -> usize {
    let (mut bytes, mut total) = (json.bytes(), 0usize);
    while let Some(byte) = bytes.next() {
        total = total.saturating_add(match byte {
            b',' => 1,
            b'[' | b'"' => 2,
            b':' => 40,
            _ => 0,
        });
        if byte == b'"' {
            while let Some(letter) = bytes.next().filter(|&letter| letter != b'"') {
                if letter == b'\\' {
                    bytes.next();
                }
            }
        }
    }
    total
}

impl Serialize for Value {
    fn serialize<Out: Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        match self {
            Self::Null => out.serialize_unit(),
            Self::Flag(flag) => out.serialize_bool(*flag),
            Self::Number(number) if f64::from(*number as i32).to_bits() == number.to_bits() => {
                out.serialize_i32(*number as i32)
            }
            Self::Number(number) => out.serialize_f64(*number),
            Self::Text(text) => out.serialize_str(text),
            Self::Map(map) => out.collect_map(map),
            Self::Small(numbers) => out.collect_seq(&**numbers),
            _ => out.collect_seq((0..self.count().unwrap_or(0)).map(|index| self.item(index))),
        }
    }
}

const MAX_SEPARATE_ROWS: usize = 1000;

/// Writes lists of numbers as the bytes of their f64s, small ones as `{ signedBytes }`, and a long table as
/// `{ cells, rowLength }`.
pub struct InBulk<'a>(pub &'a Value);

impl Serialize for InBulk<'_> {
    fn serialize<Out: Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        match self.0 {
            Value::Numbers(numbers) => out.serialize_bytes(bytemuck::cast_slice(numbers)),
            Value::Small(numbers) => out.collect_map([("signedBytes", Bulk(numbers.to_vec()))]),
            Value::List(items) => match (items.len() > MAX_SEPARATE_ROWS).then(|| self.0.table("", None)) {
                Some(Ok((cells, columns @ 1..))) => {
                    let mut table = out.serialize_map(Some(2))?;
                    table.serialize_entry("cells", &Bulk(cells))?;
                    table.serialize_entry("rowLength", &columns)?;
                    table.end()
                }
                _ => out.collect_seq(items.iter().map(InBulk)),
            },
            Value::Map(map) => out.collect_map(map.iter().map(|(key, value)| (key, InBulk(value)))),
            other => other.serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<In: Deserializer<'de>>(source: In) -> Result<Self, In::Error> {
        source.deserialize_any(Visitor)
    }
}

struct Visitor;

macro_rules! visit {
    ($($method:ident($($argument:ident: $type:ty)?) => $value:expr;)*) => {
        $(fn $method<Failure>(self, $($argument: $type)?) -> Result<Value, Failure> {
            Ok($value)
        })*
    };
}

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("numbers, text, lists or plain objects")
    }

    visit! {
        visit_unit() => Value::Null;
        visit_bool(flag: bool) => flag.into();
        visit_i64(number: i64) => Value::Number(number as f64);
        visit_u64(number: u64) => Value::Number(number as f64);
        visit_f64(number: f64) => number.into();
        visit_str(text: &str) => text.into();
        // The page sends arrays of numbers in bulk, as the bytes of their f64s.
        visit_bytes(bytes: &[u8]) => Value::from_numbers(bytes.as_chunks().0.iter().map(|bytes| f64::from_le_bytes(*bytes)));
    }

    fn visit_seq<Items: de::SeqAccess<'de>>(self, mut items: Items) -> Result<Value, Items::Error> {
        std::iter::from_fn(|| items.next_element::<Value>().transpose()).collect()
    }

    fn visit_map<Entries: de::MapAccess<'de>>(self, mut entries: Entries) -> Result<Value, Entries::Error> {
        let mut map = Map::new();
        while let Some((key, value)) = entries.next_entry()? {
            map.insert(key, value);
        }
        Ok(map.into())
    }
}
