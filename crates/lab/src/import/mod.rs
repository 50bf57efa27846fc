//! Patterns on their way in and out of any experiment that remembers them. The page reads the files.

pub mod cells;

use crate::edit::{Action, Effect};
use crate::value::map;
use crate::view::{File, FileKind};
use crate::{Error, Reading, Result, Value};

/// The actions that [`patterns`] carries out.
pub const USES: &[(&str, &str)] =
    &[("memories", "Replace the memories"), ("more", "Add to the memories"), ("prompt", "Use as the cue")];
pub const READING: (&str, &str) = ("patterns", "The named memories as text, drawn with `#` and `.`.");

pub const EXPORT: (&str, &str, &str) = ("patterns", "Memories", "txt");

pub fn file([width, height]: [usize; 2]) -> File {
    File { label: "Your patterns…", kind: FileKind::Patterns { width, height, uses: USES } }
}

/// Sets the data `patterns` and `names`, or `cue`. `size`, `names` and `stored` describe the present memories.
pub fn patterns(action: &Action, size: [usize; 2], names: &[String], stored: &[Vec<i8>]) -> Result<Effect> {
    let [width, height, patterns, new_names] =
        action.value.clone().fields("The patterns", ["width", "height", "patterns", "names"])?;
    if action.name != "memories" && [&width, &height] != [&size[0].into(), &size[1].into()] {
        let allowed = format!("{}×{}, like the memories", size[0], size[1]);
        return Err(Error::invalid("The size of these patterns", &format!("{width}×{height}"), &allowed));
    }
    let chosen = action.item(patterns.items("patterns")?.len())?;
    if action.name == "prompt" {
        return Ok(Effect::Restart(map! { "cue" => patterns.item(chosen) }));
    }
    let kept = if action.name == "more" { names.len() } else { 0 };
    let stored = stored[..kept].iter().map(|pattern| pattern.as_slice().into());
    let names = names[..kept].iter().map(|name| name.as_str().into());
    Ok(Effect::Restart(map! {
        "width" => width,
        "height" => height,
        "patterns" => Value::from_iter(stored.chain(patterns.items("patterns")?)),
        "names" => Value::from_iter(names.chain(new_names.items("names")?)),
        "memory" => kept + chosen + 1,
    }))
}

/// In a form that the importer reads back.
pub fn text(width: usize, names: &[String], patterns: &[Vec<i8>]) -> Reading {
    let mut text = String::new();
    for (name, pattern) in names.iter().zip(patterns) {
        text += &format!("{}{}:\n", if text.is_empty() { "" } else { "\n" }, name.replace(['\r', '\n'], " "));
        for row in pattern.chunks(width) {
            text.extend(row.iter().map(|&cell| if cell > 0 { '#' } else { '.' }).chain(['\n']));
        }
    }
    Reading::Text(text)
}

const LONGEST_NAME: usize = 100;

pub fn default_name(index: usize) -> String {
    format!("memory {}", index + 1)
}

/// Checks the data `patterns` and `names`.
pub fn given(patterns: &Value, names: Option<&Value>, size: [usize; 2]) -> Result<(Vec<String>, Vec<Vec<i8>>)> {
    let pattern = |(index, pattern): (usize, Value)| pattern.cells(&format!("patterns[{index}]"), size, &[-1, 1]);
    let patterns = patterns.items("patterns")?.enumerate().map(pattern).collect::<Result<Vec<_>>>()?;
    let name = |index| match names.map(|names| names.item(index)) {
        Some(Value::Text(name)) if name.chars().count() <= LONGEST_NAME && !name.trim().is_empty() => Ok(name),
        Some(name) => {
            Err(Error::invalid(&format!("names[{index}]"), &name, &format!("text of 1 to {LONGEST_NAME} characters")))
        }
        None => Ok(default_name(index)),
    };
    match names {
        Some(names) if names.count() != Some(patterns.len()) => {
            Err(Error::invalid("names", names, &format!("a list of {}, one for each pattern", patterns.len())))
        }
        _ => Ok(((0..patterns.len()).map(name).collect::<Result<_>>()?, patterns)),
    }
}
