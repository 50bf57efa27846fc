//! Stored patterns that the user can choose from, add to, rename and remove.

use super::*;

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
        let (mut names, mut patterns) = self.entries();
        match action.name.as_str() {
            "choose" => return Ok(Some(Effect::Restart(map! { "memory" => action.item(self.patterns.len())? + 1 }))),
            "memories" | "more" | "prompt" => {
                return crate::import::patterns(action, self.size, self.names, self.patterns).map(Some);
            }
            "store" => {
                let pattern = Vec::from_iter(self.cue.iter().map(|&value| if value > 0 { 1i8 } else { -1 }));
                names.push(new_name.into());
                patterns.push(pattern.as_slice().into());
            }
            "rename" => names[action.item(self.names.len())?] = action.value.clone(),
            "remove" => {
                let item = action.item(names.len())?;
                names.remove(item);
                patterns.remove(item);
            }
            _ => return Ok(None),
        }
        Ok(Some(self.restart_with((names, patterns))))
    }

    pub fn restart(&self) -> Effect {
        self.restart_with(self.entries())
    }

    fn entries(&self) -> (Vec<Value>, Vec<Value>) {
        let named = self.names.iter().zip(self.patterns);
        named.map(|(name, pattern)| (name.as_str().into(), pattern.as_slice().into())).unzip()
    }

    fn restart_with(&self, (names, patterns): (Vec<Value>, Vec<Value>)) -> Effect {
        let [names, patterns] = [names, patterns].map(Value::from_iter);
        Effect::Restart(map! { "names" => names, "patterns" => patterns, "cue" => self.cue })
    }
}
