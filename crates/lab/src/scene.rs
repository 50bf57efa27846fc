//! The one stored form of a run, for links, files, embeds and scripts.

use crate::presentation::{PERSONAL, Presentation};
use crate::setting::as_number;
use crate::setup::{SEED, Setup};
use crate::value::map;
use crate::{Edit, Error, Experiment, Map, Result, Value, catalogue, link};

pub const VERSION: u32 = 2;
const FIRST_EXPERIMENT: &str = "hopfield";
pub const LAST_STEP: u32 = 1_000_000_000;
pub const MAX_EDITS: usize = 20_000;
/// Tables past this size would make a link too long for any browser, and slow to write.
const MAX_LINKED_BYTES: usize = 1 << 20;
/// Stands in a link for such data, so that the link never opens as a different net.
const OMITTED: &str = "omitted";

/// A step, and how many units into the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub step: u32,
    pub part: u32,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) setup: Setup,
    /// Saved numbers and the moment that they belong to.
    pub(crate) checkpoint: Option<(Value, Time)>,
    pub(crate) edits: Vec<(Time, Edit)>,
    /// Missing if the scene names a set-up and no particular moment.
    pub(crate) time: Option<Time>,
    /// Values to hold at the end, whatever the rest says: the readable part of a link, which people change by hand.
    pub(crate) overrides: Map,
    pub presentation: Presentation,
}

impl Time {
    pub(crate) fn read(step: &Value, part: &Value) -> Result<Self> {
        let whole = |value: &Value, field| value.given().map_or(Ok(0), |it| as_number(it).whole(field, 0..=LAST_STEP));
        Ok(Self { step: whole(step, "step")?, part: whole(part, "part")? })
    }

    pub(crate) fn tick(self, parts: u32) -> u64 {
        u64::from(self.step) * u64::from(parts) + u64::from(self.part.min(parts - 1))
    }

    pub(crate) fn write(self, fields: &mut Map) {
        fields.insert("step".into(), self.step.into());
        fields.extend((self.part > 0).then(|| ("part".into(), self.part.into())));
    }
}

pub(crate) fn find_experiment(id: &str) -> Result<&'static Experiment> {
    let found = catalogue().find(|experiment| experiment.id == id);
    found.ok_or_else(|| Error::unknown("experiment", id, catalogue().map(|experiment| experiment.id)))
}

pub(crate) fn preset_setup(experiment: &'static Experiment, id: &str) -> Result<Setup> {
    with_preset(&Setup::new(experiment), id)
}

fn with_preset(defaults: &Setup, id: &str) -> Result<Setup> {
    let presets = defaults.experiment.presets;
    let preset = presets.iter().find(|preset| preset.id == id);
    let preset = preset.ok_or_else(|| Error::unknown("preset", id, presets.iter().map(|preset| preset.id)))?;
    defaults.changed(&link::pairs(preset.settings))
}

/// What a scene of some format version starts from.
fn defaults(experiment: &'static Experiment, version: u32) -> Result<Setup> {
    let mut earlier = Map::new();
    for setting in experiment.settings {
        if let (1, Some(value)) = (version, setting.version_1_default) {
            earlier.insert(setting.key.into(), value.into());
        }
    }
    Setup::new(experiment).changed(&earlier)
}

/// A scene that names no version has the present one.
pub(crate) fn read_version(version: &Value) -> Result<u32> {
    match version.given().map(as_number) {
        None => Ok(VERSION),
        Some(Value::Number(newer)) if newer > VERSION.into() => Err(Error::Refused(format!(
            "This scene has format version {newer}, and this copy of Neuroid reads up to version {VERSION}. Open it in a newer one."
        ))),
        Some(version) => version.whole("version", 1..=VERSION),
    }
}

impl Scene {
    /// A set-up, and no particular moment.
    pub(crate) fn of(setup: Setup) -> Self {
        let (overrides, presentation) = (setup.settings.clone(), Presentation::default());
        Self { setup, checkpoint: None, edits: vec![], time: None, overrides, presentation }
    }

    /// Reads a link, the text of a scene file, or a scene as an object, in which all but `experiment` is optional.
    pub fn read(source: Value) -> Result<Self> {
        match source {
            Value::Text(text) if text.len() > link::MAX_UNPACKED_BYTES => {
                Err(Error::Refused("This scene is larger than the limit of 64 MB.".into()))
            }
            Value::Text(text) if text.trim_start().starts_with('{') => Self::from_object(Value::from_json(&text)?),
            Value::Text(text) => link::read(&text, &Map::new()),
            _ => Self::from_object(source),
        }
    }

    /// Reads the attributes of an element: the readable part of a link, with `experiment` or `link` among them.
    pub fn from_attributes(attributes: Value) -> Result<Self> {
        let mut attributes = attributes.into_map("attributes")?;
        let experiment = attributes.remove("experiment").unwrap_or(FIRST_EXPERIMENT.into());
        link::read(attributes.remove("link").unwrap_or(experiment).text("link")?, &attributes)
    }

    pub(crate) fn from_object(object: Value) -> Result<Self> {
        let mut object = object.into_map("A scene")?;
        // First, since a newer format may have fields that this one would refuse.
        let version = read_version(&object.remove("version").unwrap_or_default())?;
        let keys =
            ["experiment", "preset", "seed", "settings", "data", "checkpoint", "edits", "step", "part", "presentation"];
        let [experiment, preset, seed, settings, data, checkpoint, edits, step, part, presentation] =
            Value::from(object).fields("A scene", keys)?;

        let experiment = find_experiment(experiment.text("experiment")?)?;
        let mut base = defaults(experiment, version)?;
        if let Some(id) = preset.given() {
            base = with_preset(&base, id.text("preset")?)?;
        }
        let mut values = settings.into_map("settings")?;
        values.extend(data.into_map("data")?);
        if values.contains_key(OMITTED) {
            return Err(Error::Refused("The data of this run is too large for a link. Use its scene file.".into()));
        }
        values.extend(seed.given().map(|seed| ("seed".into(), seed.clone())));
        let checkpoint = checkpoint.given().map(|checkpoint| -> Result<_> {
            let [state, step, part] = checkpoint.clone().fields("checkpoint", ["state", "step", "part"])?;
            Ok((state, Time::read(&step, &part)?))
        });
        let mut scene = Self {
            setup: base.changed(&values)?,
            checkpoint: checkpoint.transpose()?,
            edits: edits.given().map_or(Ok(vec![]), read_edits)?,
            time: step.given().or(part.given()).map(|_| Time::read(&step, &part)).transpose()?,
            overrides: Map::new(),
            presentation: Presentation::default(),
        };
        scene.present(presentation)?;
        Ok(scene)
    }

    /// Adds presentation options.
    pub fn present(&mut self, options: Value) -> Result<()> {
        self.presentation = self.presentation.with(options, self.setup.experiment)?;
        Ok(())
    }

    /// Takes this seed if the scene asks for one of each reader's own, and returns whether it does. Its edits stay.
    pub fn personalise(&mut self, seed: u32) -> bool {
        let is_personal = self.presentation.options.get(PERSONAL) == Some(&true.into());
        if is_personal {
            self.overrides.remove(SEED.key);
            self.setup.seed = seed;
        }
        is_personal
    }

    /// Whether the scene names a moment, as a shared link does.
    pub fn is_exact(&self) -> bool {
        self.time.is_some()
    }

    /// What a link cannot spell out.
    pub(crate) fn contents(&self) -> Map {
        let stamped = |(time, edit): &(Time, Edit)| {
            let mut fields = edit.write();
            time.write(&mut fields);
            Value::from(fields)
        };
        let mut fields = map! {
            "seed" => self.setup.seed,
            "settings" => self.setup.settings.clone(),
            "data" => self.setup.data.clone(),
            "edits" => Value::from_iter(self.edits.iter().map(stamped)),
        };
        if let Some((state, time)) = &self.checkpoint {
            let mut checkpoint = map! { "state" => state.clone() };
            time.write(&mut checkpoint);
            fields.insert("checkpoint".into(), checkpoint.into());
        }
        fields
    }

    pub fn to_json(&self) -> String {
        self.to_object().to_json()
    }

    pub fn to_object(&self) -> Value {
        let mut fields = self.contents();
        fields.extend(map! { "version" => VERSION, "experiment" => self.setup.experiment.id });
        self.time.inspect(|time| time.write(&mut fields));
        if !self.presentation.options.is_empty() {
            fields.insert("presentation".into(), self.presentation.options.clone().into());
        }
        fields.into()
    }

    pub fn to_link(&self) -> String {
        let tables = self.setup.data.values().filter(|value| matches!(value, Value::List(_) | Value::Map(_)));
        if tables.chain(self.checkpoint.as_ref().map(|it| &it.0)).map(Value::bytes).sum::<usize>() <= MAX_LINKED_BYTES {
            return link::write(self);
        }
        let setup = Setup { data: map! { OMITTED => true }, ..self.setup.clone() };
        link::write(&Self { setup, checkpoint: None, edits: vec![], ..self.clone() })
    }
}

fn read_edits(edits: &Value) -> Result<Vec<(Time, Edit)>> {
    let read = |edit: Value| {
        let mut fields = edit.into_map("Each edit")?;
        let [step, part] = ["step", "part"].map(|key| fields.remove(key).unwrap_or_default());
        Ok((Time::read(&step, &part)?, Edit::read(fields.into())?))
    };
    if edits.items("edits")?.len() > MAX_EDITS {
        return Err(Error::invalid("edits", edits, &format!("a list of up to {MAX_EDITS}")));
    }
    edits.items("edits")?.map(read).collect()
}
