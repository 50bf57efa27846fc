//! Stored patterns that the user can choose from, add to, rename and remove.

use super::*;

/// A name and its pattern.
type Entry = (Value, Value);

pub struct Shelf<'a> {
    pub size: [usize; 2],
    pub names: &'a [String],
    /// Those past the last name can only be chosen.
    pub patterns: &'a [Vec<i8>],
    /// What the net shows. It starts from that again after a change.
    pub cue: &'a [i8],
}

impl Shelf<'_> {
    /// Carries out an action of the cards, of the Store button or of the importer, and gives `None` for any other.
    pub fn act(&self, action: &Action, new_name: &str) -> Result<Option<Effect>> {
        Ok(Some(match action.name.as_str() {
            "choose" => Effect::Restart(map! { "memory" => action.item(self.patterns.len())? + 1 }),
            "memories" | "more" | "prompt" => crate::import::patterns(action, self.size, self.names, self.patterns)?,
            "store" => {
                let pattern = Vec::from_iter(self.cue.iter().map(|&value| if value > 0 { 1i8 } else { -1 }));
                self.changed(&|all| all.push((new_name.into(), pattern.as_slice().into())))
            }
            "rename" => {
                let item = action.item(self.names.len())?;
                self.changed(&|all| all[item].0 = action.value.clone())
            }
            "remove" => {
                let item = action.item(self.names.len())?;
                self.changed(&|all| _ = all.remove(item))
            }
            _ => return Ok(None),
        }))
    }

    pub fn restart(&self) -> Effect {
        self.changed(&|_| {})
    }

    fn changed(&self, change: &dyn Fn(&mut Vec<Entry>)) -> Effect {
        let named = self.names.iter().zip(self.patterns);
        let mut entries = named.map(|(name, pattern)| (name.as_str().into(), pattern.as_slice().into())).collect();
        change(&mut entries);
        let (names, patterns): (Vec<Value>, Vec<Value>) = entries.into_iter().unzip();
        let (names, patterns) = (Value::from_iter(names), Value::from_iter(patterns));
        Effect::Restart(map! { "names" => names, "patterns" => patterns, "cue" => self.cue })
    }
}
