//! How a widget shows a scene, what its reader may change, and what it asks of them. None of it changes a result.

use crate::challenge::Challenge;
use crate::experiment::Model;
use crate::setting::Setting;
use crate::setup::Setup;
use crate::study::{is_study, varied_by};
use crate::{Edit, Error, Experiment, Map, Result, Value};

const PLAIN: [Setting; 6] = [
    Setting::choice("", &[("full", ""), ("minimal", ""), ("none", "")]).key("controls", ""),
    Setting::real("", 1.0, 0.01..=100_000.0).key("speed", ""),
    Setting::flag("", false).key("autoplay", ""),
    Setting::choice("", &[("auto", ""), ("light", ""), ("dark", "")]).key("theme", ""),
    Setting::flag("", false).key(PERSONAL, ""),
    Setting::flag("", false).key("hints", ""),
];
/// The teacher's own words, each with its most characters.
const TEXTS: [(&str, usize); 3] = [("heading", 200), ("note", 2000), ("objective", 200)];
const PARTS: [&str; 12] = [
    "header",
    "share",
    "presets",
    "status",
    "transport",
    TOOLS,
    SETTINGS,
    "studies",
    "companions",
    "inspector",
    "explanation",
    "playground",
];
const MAX_NAMES: usize = 200;
const TOOLS: &str = "tools";
const SETTINGS: &str = "settings";
const LOCKED: &str = "locked";
const CHALLENGE: &str = "challenge";
/// Asks for a seed of each reader's own. A run never holds it, since its seed has been chosen by then.
pub const PERSONAL: &str = "personal";
pub const KEYS: [&str; 13] = [
    "controls",
    "speed",
    "autoplay",
    "theme",
    PERSONAL,
    "heading",
    "note",
    "with",
    "without",
    LOCKED,
    CHALLENGE,
    "objective",
    "hints",
];

#[derive(Clone, Debug, Default)]
pub struct Presentation {
    /// Checked. A list of names is one text, with commas.
    pub options: Map,
    pub(crate) challenge: Option<Challenge>,
}

/// Whether a link must pack an option, since it may hold any character.
pub fn is_free_text(key: &str) -> bool {
    TEXTS.iter().any(|text| text.0 == key)
}

impl Presentation {
    /// With these options added. An empty text removes its option.
    pub(crate) fn with(&self, options: Value, experiment: &'static Experiment) -> Result<Self> {
        let mut next = self.clone();
        for (key, given) in KEYS.into_iter().zip(options.fields("presentation", KEYS)?) {
            if given == Value::Null {
                continue;
            }
            let value = if let Some(option) = PLAIN.iter().find(|option| option.key == key) {
                option.check(&given)?
            } else if let Some(&(_, most)) = TEXTS.iter().find(|text| text.0 == key) {
                let text = Some(given.text(key)?.trim()).filter(|text| text.chars().count() <= most);
                text.ok_or_else(|| Error::invalid(key, &given, &format!("at most {most} characters")))?.into()
            } else if key == CHALLENGE {
                next.challenge = Challenge::read(given.text(key)?, experiment)?;
                next.challenge.as_ref().map_or("".into(), |challenge| challenge.text.as_str().into())
            } else {
                checked_names(key, given.text(key)?, experiment)?.as_str().into()
            };
            next.options.insert(key.into(), value);
        }
        next.options.retain(|_, value| value.text("") != Ok(""));
        Ok(next)
    }

    /// What still makes sense when the reader goes on to another experiment.
    pub(crate) fn general(&self) -> Self {
        let mut options = self.options.clone();
        options.retain(|key, _| PLAIN.iter().any(|option| option.key == key));
        for key in ["with", "without"] {
            let parts = Vec::from_iter(self.names(key).filter(|name| PARTS.contains(name))).join(",");
            options.insert(key.into(), parts.as_str().into());
        }
        Self { options, challenge: None }
    }

    fn names(&self, key: &str) -> impl Iterator<Item = &str> {
        self.options.get(key).and_then(|names| names.text(key).ok()).into_iter().flat_map(|names| names.split(','))
    }

    pub(crate) fn check(&self, model: &dyn Model) -> Result<()> {
        self.challenge.as_ref().map_or(Ok(()), |challenge| challenge.check(model))
    }

    pub(crate) fn has_locks(&self) -> bool {
        self.options.contains_key(LOCKED)
    }

    fn is_locked(&self, name: &str) -> bool {
        self.names(LOCKED).any(|locked| locked == name)
    }

    pub(crate) fn locks_setting(&self, key: &str) -> bool {
        self.is_locked(key) || self.is_locked(SETTINGS)
    }

    fn locks_tools_of(&self, edit: &Edit, setup: &Setup) -> bool {
        let is_data = |key: &String| !is_study(key) && setup.setting(key).is_err();
        self.is_locked(TOOLS) && edit.changes().is_none_or(|changes| changes.keys().any(is_data))
    }

    /// Whether an edit in a run's past is one that the reader may not make, and so may not rewind either.
    pub(crate) fn fixes(&self, edit: &Edit, setup: &Setup) -> bool {
        let is_fixed = |key: &String| self.locks_setting(key) && setup.setting(key).is_ok();
        self.locks_tools_of(edit, setup) || edit.changes().is_some_and(|changes| changes.keys().any(is_fixed))
    }

    /// Refuses an edit that a lock forbids. It goes by the result, since a verb or a file can change a setting too.
    pub(crate) fn permit(&self, edit: &Edit, before: &Setup, after: &Setup) -> Result<()> {
        let is_changed = |key| before.get(key) != after.get(key);
        let is_replaced = |key| {
            let is_source = before.experiment.data.iter().any(|datum| datum.instead_of.first() == Some(&key));
            is_source && before.is_overridden(key) != after.is_overridden(key)
        };
        if self.locks_tools_of(edit, before) {
            return Err(Error::Refused("The tools are locked here.".into()));
        }
        let is_tool = matches!(edit, Edit::Act(_));
        let mut settings = before.experiment.settings_and_seed().filter(|it| !(is_tool && it.is_index));
        let studied = edit.changes().map_or(Ok(vec![]), |changes| varied_by(after, changes))?;
        let is_touched = |key| is_changed(key) || is_replaced(key) || studied.contains(&key);
        let breach = settings.find(|it| self.locks_setting(it.key) && is_touched(it.key));
        breach.map_or(Ok(()), |setting| Err(Error::Refused(format!("\"{}\" is locked here.", setting.label))))
    }
}

/// Panels come and go with the settings, so any `panel.<id>` is accepted.
fn checked_names(key: &str, list: &str, experiment: &Experiment) -> Result<String> {
    let names = Vec::from_iter(list.split([',', ' ', '\n']).filter(|name| !name.is_empty()).take(MAX_NAMES + 1));
    if names.len() > MAX_NAMES {
        return Err(Error::invalid(key, &"so long a list", &format!("up to {MAX_NAMES} names")));
    }
    let parts = if key == LOCKED { &[TOOLS, SETTINGS][..] } else { &PARTS };
    let known = || parts.iter().copied().chain(experiment.settings_and_seed().map(|it| it.key));
    let is_panel = |name: &str| name.strip_prefix("panel.").is_some_and(crate::link::is_word);
    match names.iter().find(|&&name| !is_panel(name) && !known().any(|known| known == name)) {
        Some(name) => Err(Error::unknown("part or setting", name, known().chain(["panel.<id>"]))),
        None => Ok(names.join(",")),
    }
}
