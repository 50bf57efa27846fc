//! Stored patterns that the user can choose from, add to, rename and remove.
//!
//! The setting `memory` chooses the pattern that the cue is made from, and follows that pattern through each change.

use super::*;

pub struct Shelf<'a> {
    pub size: [usize; 2],
    pub names: &'a [String],
    /// Those past the last name can only be chosen.
    pub patterns: &'a [Vec<i8>],
    /// The index of the pattern that `memory` names.
    pub chosen: usize,
    /// What the net shows, and Store adds.
    pub shown: &'a [i8],
    /// The changes that keep a cue of the user's own through Rename and Remove. Empty if there is no such cue.
    pub own_cue: Map,
}

impl Shelf<'_> {
    /// Carries out an action of the cards, of the Store button or of the importer, and gives `None` for any other.
    pub fn act(&self, action: &Action, new_name: &str) -> Result<Option<Effect>> {
        let changes = match action.name.as_str() {
            "choose" => map! { "memory" => action.item(self.patterns.len())? + 1 },
            "store" => self.store(new_name),
            "rename" => self.rename(action.item(self.names.len())?, &action.value),
            "remove" => self.remove(action.item(self.names.len())?),
            "memories" | "more" | "prompt" => {
                return crate::import::patterns(action, self.size, self.names, self.patterns).map(Some);
            }
            _ => return Ok(None),
        };
        Ok(Some(Effect::Restart(changes)))
    }

    /// The data `patterns` and `names`.
    pub fn to_setup(&self) -> Map {
        as_data(self.entries())
    }

    /// The new pattern becomes the chosen one.
    fn store(&self, name: &str) -> Map {
        let pattern = Vec::from_iter(self.shown.iter().map(|&value| if value > 0 { 1i8 } else { -1 }));
        let mut entries = self.entries();
        entries.push(Entry { name: name.into(), pattern: pattern.as_slice().into() });
        let mut changes = map! { "memory" => entries.len() };
        changes.extend(as_data(entries));
        changes
    }

    fn rename(&self, index: usize, name: &Value) -> Map {
        let mut entries = self.entries();
        entries[index].name = name.clone();
        let mut changes = as_data(entries);
        changes.extend(self.own_cue.clone());
        changes
    }

    /// If the chosen pattern goes, the next takes its place, or else the one before.
    fn remove(&self, index: usize) -> Map {
        let mut entries = self.entries();
        entries.remove(index);
        let mut changes = as_data(entries);
        changes.extend(self.own_cue.clone());
        let was_last = self.chosen + 1 == self.patterns.len();
        let moves_up = self.chosen > 0 && (index < self.chosen || was_last);
        let chosen = if moves_up { self.chosen - 1 } else { self.chosen };
        changes.insert("memory".into(), (chosen + 1).into());
        changes
    }

    fn entries(&self) -> Vec<Entry> {
        let named = self.names.iter().zip(self.patterns);
        named.map(|(name, pattern)| Entry { name: name.as_str().into(), pattern: pattern.as_slice().into() }).collect()
    }
}

struct Entry {
    name: Value,
    pattern: Value,
}

fn as_data(entries: Vec<Entry>) -> Map {
    let (names, patterns): (Vec<Value>, Vec<Value>) = entries.into_iter().map(|it| (it.name, it.pattern)).unzip();
    map! { "names" => Value::from_iter(names), "patterns" => Value::from_iter(patterns) }
}
