//! The only way to change a run. Gestures, scripts, undo and links all pass through it.

use crate::value::map;
use crate::{Error, Map, Result, Value};
use serde::{Serialize, Serializer};

/// The frame's own action, which carries a net over into the editor.
pub const OPEN_EDITOR: &str = "editor";
/// More than a stroke can gather before the page starts a new one.
const MAX_POINTS: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Changes the seed, settings or data. The run restarts unless all of them are live.
    Set(Map),
    /// Restarts, with these changes.
    Restart(Map),
    Act(Action),
}

/// One use of an experiment's own verb or tool.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Action {
    pub name: String,
    /// Which card, weight or other part it is aimed at.
    pub item: Option<usize>,
    pub value: Value,
    /// The whole gesture so far, in the panel's coordinates.
    pub path: Vec<[f64; 2]>,
}

/// What an action means for the run. Each map holds changes to the set-up.
pub enum Effect {
    /// The model has changed itself. Restart undoes that.
    Poke,
    /// The model has changed itself, and Restart keeps these changes.
    Keep(Map),
    Restart(Map),
    /// Restart, then catch up to the present step.
    Rerun(Map),
}

impl Edit {
    pub(crate) fn act(name: &str) -> Self {
        Self::Act(Action { name: name.into(), ..Action::default() })
    }

    /// Reads `{ set }`, `{ restart }` or `{ act, item?, value?, path? }`.
    pub fn read(edit: Value) -> Result<Self> {
        let [set, restart, name, item, value, path] =
            edit.fields("edit", ["set", "restart", "act", "item", "value", "path"])?;
        if set.given().is_some() {
            return set.into_map("set").map(Self::Set);
        }
        if restart.given().is_some() {
            return restart.into_map("restart").map(Self::Restart);
        }
        let item = item.given().map(|item| item.whole("item", 0..=u32::MAX)).transpose()?.map(|item| item as usize);
        let numbers = path.given().map_or(Ok(vec![]), |path| path.reals("path", None))?;
        match numbers.as_chunks() {
            (points, []) if points.len() <= MAX_POINTS => {
                Ok(Self::Act(Action { name: name.text("act")?.into(), item, value, path: points.to_vec() }))
            }
            _ => Err(Error::invalid("path", &path, &format!("up to {MAX_POINTS} pairs of x and y"))),
        }
    }

    pub(crate) fn changes(&self) -> Option<&Map> {
        match self {
            Self::Set(changes) | Self::Restart(changes) => Some(changes),
            Self::Act(_) => None,
        }
    }

    pub(crate) fn write(&self) -> Map {
        let mut fields = match self {
            Self::Set(changes) => map! { "set" => changes.clone() },
            Self::Restart(changes) => map! { "restart" => changes.clone() },
            Self::Act(Action { name, item, value, path }) => map! {
                "act" => name.as_str(),
                "item" => item.map_or(Value::Null, Value::from),
                "value" => value.clone(),
                "path" => if path.is_empty() { Value::Null } else { path.as_flattened().to_vec().into() },
            },
        };
        fields.retain(|_, value| value.given().is_some());
        fields
    }
}

impl Serialize for Edit {
    fn serialize<Out: Serializer>(&self, out: Out) -> std::result::Result<Out::Ok, Out::Error> {
        Value::from(self.write()).serialize(out)
    }
}

impl Action {
    /// The item, which must be one of `count`.
    pub fn item(&self, count: usize) -> Result<usize> {
        let given = self.item.map_or(Value::Null, Value::from);
        self.item.filter(|&item| item < count).ok_or_else(|| Error::invalid("item", &given, &format!("below {count}")))
    }

    /// The first and last points of the gesture.
    pub fn ends(&self) -> Result<[[f64; 2]; 2]> {
        let ends = self.path.first().zip(self.path.last()).map(|(&first, &last)| [first, last]);
        ends.ok_or_else(|| Error::invalid("path", &Value::Null, "at least one point"))
    }

    pub fn unknown(&self, known: &[&str]) -> Error {
        Error::unknown("action", &self.name, known.iter().copied())
    }
}
