//! Everything that a run starts from, and that survives Restart: the seed, every setting and the user's data.

use crate::setting::{Field, Setting};
use crate::user_data::{Datum, Shape};
use crate::{Error, Experiment, Map, Result, Value, study};
use std::collections::BTreeMap;
use std::rc::Rc;

pub const SEED: Setting = Setting::whole("Seed", 1, 0..=u32::MAX).key("seed", "");

#[derive(Clone, Debug)]
pub struct Setup {
    pub experiment: &'static Experiment,
    pub seed: u32,
    /// Complete and checked.
    pub settings: Map,
    pub data: Map,
    /// For each piece of data that has been fitted to other settings, the set-up that it was made for. Fitting always
    /// starts from there, so that a grid which shrinks and grows again loses nothing. Scenes do not hold these.
    pub(crate) originals: BTreeMap<&'static str, Rc<Setup>>,
}

impl Setup {
    pub fn new(experiment: &'static Experiment) -> Self {
        let mut settings = Map::new();
        for setting in experiment.settings {
            settings.insert(setting.key.into(), setting.default_value());
        }
        let seed = usize::read(&SEED.default_value()) as u32;
        Self { experiment, seed, settings, data: Map::new(), originals: BTreeMap::new() }
    }

    /// The seed counts as one.
    pub fn setting(&self, key: &str) -> Result<&'static Setting> {
        let all = || self.experiment.settings_and_seed();
        all().find(|setting| setting.key == key).ok_or_else(|| Error::unknown("setting", key, all().map(|it| it.key)))
    }

    fn datum(&self, key: &str) -> Option<&'static Datum> {
        self.experiment.data.iter().chain(&study::DATA).find(|datum| datum.key == key)
    }

    /// The seed, a setting or a piece of data. Data that was not given is `Null`.
    pub fn get(&self, key: &str) -> Result<Value> {
        match self.settings.get(key).or(self.data.get(key)) {
            Some(value) => Ok(value.clone()),
            None if key == SEED.key => Ok(self.seed.into()),
            None if self.datum(key).is_some() => Ok(Value::Null),
            None => {
                let settings = self.experiment.settings_and_seed().map(|setting| setting.key);
                let known = settings.chain(self.experiment.data.iter().map(|datum| datum.key));
                Err(Error::unknown("setting", key, known))
            }
        }
    }

    /// Sets seed, settings and data by key. `Null` removes a piece of data. The rest of the data adapts.
    pub fn changed(&self, changes: &Map) -> Result<Self> {
        let mut next = self.clone();
        for (key, value) in changes {
            self.get(key)?;
            let setting = self.datum(key).is_none().then(|| self.setting(key)).transpose()?;
            match setting.map(|setting| setting.check(value)).transpose()? {
                Some(seed) if key == SEED.key => next.seed = f64::read(&seed) as u32,
                Some(value) => _ = next.settings.insert(key.clone(), value),
                None if *value == Value::Null => _ = next.data.remove(key),
                None => _ = next.data.insert(key.clone(), value.clone()),
            }
        }
        for datum in self.experiment.data {
            if changes.contains_key(datum.key) {
                next.originals.remove(datum.key);
            } else if datum.is_removed_by(changes) {
                next.originals.remove(datum.key);
                next.data.remove(datum.key);
            } else if next.settings != self.settings {
                next.fit(datum, self);
            }
        }
        if changes.keys().any(|key| study::is_study(key)) {
            study::Plan::of(&next)?;
            study::compared(&next)?;
        }
        Ok(next)
    }

    /// Fits a piece of data to these settings. `previous` is the set-up that this one was changed from.
    fn fit(&mut self, datum: &Datum, previous: &Self) {
        let original = previous.originals.get(datum.key).map_or(previous, Rc::as_ref);
        let Some(value) = original.data.get(datum.key) else { return };
        let fitted = match (datum.adapt, original.size().zip(self.size())) {
            (Some(adapt), _) => adapt(value, original, self),
            (None, Some((old, new))) if self.size() != previous.size() => resized(value, datum.shape, old, new),
            _ => return,
        };
        let without_past = || Rc::new(Self { originals: BTreeMap::new(), ..previous.clone() });
        self.originals.entry(datum.key).or_insert_with(without_past);
        self.data.insert(datum.key.into(), fitted);
    }

    /// Those of `values` that would change anything.
    pub fn differences(&self, values: &Map) -> Result<Map> {
        let (next, mut differences) = (self.changed(values)?, values.clone());
        differences.retain(|key, _| next.get(key) != self.get(key));
        Ok(differences)
    }

    /// Whether a run can go on through these changes.
    pub fn is_live(&self, changes: &Map) -> bool {
        let is_live = |key| self.setting(key).is_ok_and(|it| it.live) || self.datum(key).is_some_and(|it| it.live);
        // A run can only be forked where it stands by a setting that it could go on through itself.
        let compared = changes.get(study::COMPARE).and_then(|given| given.text("").ok()?.split(':').next());
        changes.keys().map(String::as_str).chain(compared).all(is_live)
    }

    pub fn size(&self) -> Option<[usize; 2]> {
        Some([usize::read(self.settings.get("width")?), usize::read(self.settings.get("height")?)])
    }
}

/// The cell of a grid of size `to` that lies at the same relative place as `cell` does in one of size `from`.
pub fn matching_cell(cell: usize, from: [usize; 2], to: [usize; 2]) -> usize {
    let scaled = |place: usize, axis: usize| (2 * place + 1) * to[axis] / (2 * from[axis]);
    scaled(cell / from[0], 1) * to[0] + scaled(cell % from[0], 0)
}

/// Data that does not fit the old size is left for the experiment to refuse.
pub(crate) fn resized(value: &Value, shape: Shape, old: [usize; 2], new: [usize; 2]) -> Value {
    match (shape, value) {
        _ if old == new => value.clone(),
        (Shape::Cell, _) => {
            let cell = value.whole("", 0..=(old[0] * old[1] - 1) as u32);
            cell.map_or(value.clone(), |cell| matching_cell(cell as usize, old, new).into())
        }
        (Shape::Grids, Value::List(grids)) => grids.iter().map(|grid| resized(grid, shape, old, new)).collect(),
        (Shape::Grids, _) if value.count() == Some(old[0] * old[1]) => {
            (0..new[0] * new[1]).map(|cell| value.item(matching_cell(cell, new, old))).collect()
        }
        _ => value.clone(),
    }
}
