//! A setting is declared once. Its control, its validation, its place in links and its documentation follow from that.

use crate::view::exact;
use crate::{Error, Result, Value};
use serde::Serialize;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "protocol.ts"))]
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub unit: &'static str,
    pub kind: Kind,
    /// Applies to the run as it goes, instead of restarting it.
    pub live: bool,
    /// Shown at once, not folded away.
    pub primary: bool,
    /// Whether its slider goes by factors. Wide ranges of whole numbers always do.
    pub logarithmic: bool,
    /// Whether it counts an item of a list, so that a tool which shortens the list may renumber it despite a lock.
    #[serde(skip)]
    pub(crate) is_index: bool,
    /// See [`Setting::in_version_1`].
    #[serde(skip)]
    pub(crate) version_1_default: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "protocol.ts"))]
pub enum Kind {
    Whole {
        default: u32,
        min: u32,
        max: u32,
    },
    Real {
        default: f64,
        min: f64,
        max: f64,
    },
    Flag {
        default: bool,
    },
    /// Pairs of id and label.
    Choice {
        default: &'static str,
        choices: &'static [(&'static str, &'static str)],
    },
    /// Up to `most` whole numbers from 1 to `max`.
    Sizes {
        default: &'static [u32],
        max: u32,
        most: usize,
    },
}

impl Setting {
    const fn new(label: &'static str, kind: Kind) -> Self {
        Self {
            key: "",
            label,
            help: "",
            unit: "",
            kind,
            live: false,
            primary: false,
            logarithmic: false,
            is_index: false,
            version_1_default: None,
        }
    }

    pub const fn whole(label: &'static str, default: u32, range: RangeInclusive<u32>) -> Self {
        let (min, max) = (*range.start(), *range.end());
        Self { logarithmic: max - min > 100, ..Self::new(label, Kind::Whole { default, min, max }) }
    }

    pub const fn real(label: &'static str, default: f64, range: RangeInclusive<f64>) -> Self {
        Self::new(label, Kind::Real { default, min: *range.start(), max: *range.end() })
    }

    /// A number from 0 to 1, shown as a percentage.
    pub const fn share(label: &'static str, default: f64) -> Self {
        Self::real(label, default, 0.0..=1.0).unit("%")
    }

    pub const fn flag(label: &'static str, default: bool) -> Self {
        Self::new(label, Kind::Flag { default })
    }

    /// The first choice is the default.
    pub const fn choice(label: &'static str, choices: &'static [(&'static str, &'static str)]) -> Self {
        Self::new(label, Kind::Choice { default: choices[0].0, choices })
    }

    /// Makes another choice the default.
    pub const fn starting_at(self, default: &'static str) -> Self {
        let Kind::Choice { choices, .. } = self.kind else { panic!("only a choice has named values") };
        Self { kind: Kind::Choice { default, choices }, ..self }
    }

    pub const fn sizes(label: &'static str, default: &'static [u32], max: u32, most: usize) -> Self {
        Self::new(label, Kind::Sizes { default, max, most })
    }

    pub const fn key(self, key: &'static str, help: &'static str) -> Self {
        Self { key, help: help.trim_ascii(), ..self }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn logarithmic(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    pub const fn index(self) -> Self {
        Self { is_index: true, ..self }
    }

    pub const fn live(self) -> Self {
        Self { live: true, ..self }
    }

    pub const fn primary(self) -> Self {
        Self { primary: true, ..self }
    }

    /// The value, spelled as in a link, that a scene of format version 1 gets if it does not name this setting. It
    /// keeps released links as they were when a default changes, or when a new one is not the old behaviour.
    pub const fn in_version_1(self, value: &'static str) -> Self {
        Self { version_1_default: Some(value), ..self }
    }

    pub fn default_value(&self) -> Value {
        match self.kind {
            Kind::Whole { default, .. } => default.into(),
            Kind::Real { default, .. } => default.into(),
            Kind::Flag { default } => default.into(),
            Kind::Choice { default, .. } => default.into(),
            Kind::Sizes { default, .. } => default.iter().map(|&size| Value::from(size)).collect(),
        }
    }

    /// A refusal of `given`, with the label and the units that the control shows.
    pub(crate) fn reworded(&self, error: Error, given: &Value) -> Error {
        let shown = |number: f64| match self.unit {
            "%" => format!("{}%", exact(100.0 * number)),
            _ => exact(number),
        };
        let allowed = match self.kind {
            Kind::Whole { min, max, .. } => format!("a whole number from {min} to {max}"),
            Kind::Real { min, max, .. } => format!("a number from {} to {}", shown(min), shown(max)),
            _ => return error,
        };
        match given {
            Value::Number(number) => Error::invalid(self.label, &shown(*number), &allowed),
            _ => Error::invalid(self.label, given, &allowed),
        }
    }

    /// The value in its proper type. Text, as links and attributes give it, is read first.
    pub fn check(&self, given: &Value) -> Result<Value> {
        let text = given.text(self.key).ok().map(|text| text.trim().to_ascii_lowercase());
        match self.kind {
            Kind::Whole { min, max, .. } => as_number(given).whole(self.key, min..=max).map(Value::from),
            Kind::Real { min, max, .. } => {
                as_number(given).real(self.key, min..=max).map(|number| (number + 0.0).into())
            }
            Kind::Flag { .. } => match (given, text.as_deref()) {
                (Value::Flag(true), _) | (_, Some("" | "true" | "1")) => Ok(true.into()),
                (Value::Flag(false), _) | (_, Some("false" | "0")) => Ok(false.into()),
                _ => Err(Error::invalid(self.key, given, "true or false")),
            },
            Kind::Choice { choices, .. } => {
                let ids = Vec::from_iter(choices.iter().map(|choice| choice.0));
                let chosen = ids.iter().find(|&&id| text.as_deref() == Some(id)).map(|&id| id.into());
                chosen.ok_or_else(|| Error::invalid(self.key, given, &format!("one of {}", ids.join(", "))))
            }
            Kind::Sizes { max, most, .. } => {
                let parts = |text: &str| -> Value {
                    let parts = text.split([',', ' ', '[', ']']).filter(|part| !matches!(*part, "" | "none"));
                    parts.map(|part| as_number(&part.into())).collect()
                };
                let sizes = text.as_deref().map_or(given.clone(), parts);
                if sizes.count().is_none_or(|count| count > most) {
                    return Err(Error::invalid(self.key, given, &format!("a list of up to {most} sizes")));
                }
                let field = format!("Each size in {}", self.key);
                sizes.items(self.key)?.map(|size| size.whole(&field, 1..=max).map(Value::from)).collect()
            }
        }
    }
}

/// Text that spells a number becomes that number; anything else stays as it is.
pub(crate) fn as_number(value: &Value) -> Value {
    let number = if let Value::Text(text) = value { text.trim().parse().ok() } else { None };
    number.map_or_else(|| value.clone(), Value::Number)
}

/// A checked value as a link spells it.
pub fn spelled(value: &Value) -> String {
    match (value, value.items("")) {
        (Value::Text(text), _) => text.clone(),
        (_, Ok(items)) if items.len() == 0 => "none".into(),
        (_, Ok(items)) => Vec::from_iter(items.map(|item| item.to_string())).join(","),
        _ => value.to_string(),
    }
}

/// A Rust type that a checked value converts to.
pub(crate) trait Field {
    const CHOICES: &'static [(&'static str, &'static str)] = &[];
    fn read(value: &Value) -> Self;
}

impl Field for f64 {
    fn read(value: &Value) -> Self {
        if let Value::Number(number) = value { *number } else { unreachable!("settings are checked") }
    }
}

impl Field for usize {
    fn read(value: &Value) -> Self {
        f64::read(value) as Self
    }
}

impl Field for bool {
    fn read(value: &Value) -> Self {
        *value == Value::Flag(true)
    }
}

impl Field for Vec<usize> {
    fn read(value: &Value) -> Self {
        value.items("").into_iter().flatten().map(|item| usize::read(&item)).collect()
    }
}

/// Declares `Settings`: a struct with one field per setting, whose doc comment is the help that users see.
macro_rules! settings {
    ($($(#[doc = $help:literal])+ $key:ident: $type:ty = $setting:expr;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        struct Settings {
            $($key: $type),*
        }

        impl Settings {
            const ALL: &[Setting] = &[$($setting.key(stringify!($key), concat!($($help),+))),*];

            fn read(setup: &Setup) -> Self {
                Self { $($key: Field::read(&setup.settings[stringify!($key)])),* }
            }
        }
    };
}

/// Gives an enum's variants their ids and labels. With `enum` in front, it declares the enum too.
macro_rules! choices {
    ($visibility:vis enum $name:ident { $($variant:ident: $id:literal $label:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name { $($variant),* }
        choices!($name { $($variant: $id $label),* });
    };
    ($name:ident { $($variant:ident: $id:literal $label:literal),* $(,)? }) => {
        impl Field for $name {
            const CHOICES: &[(&str, &str)] = &[$(($id, $label)),*];

            fn read(value: &Value) -> Self {
                match value.text("") {
                    $(Ok($id) => Self::$variant,)*
                    _ => unreachable!("settings are checked"),
                }
            }
        }
    };
}
pub(crate) use {choices, settings};
