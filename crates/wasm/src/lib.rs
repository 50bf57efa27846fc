//! Thin bindings: values are converted here, and every decision is the lab's.

use neuroid_lab::{Author, Edit, InBulk, Reading, THEMES, Value};
use serde::Serialize;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

fn read(value: JsValue) -> Result<Value> {
    serde_wasm_bindgen::from_value(value).map_err(|error| JsError::new(&error.to_string()))
}

fn write(value: &impl Serialize) -> JsValue {
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true).serialize_missing_as_null(true);
    value.serialize(&serializer).expect("views hold only plain data")
}

#[wasm_bindgen]
extern "C" {
    /// A typed array of the caller's. Slices reach its `set` as views, so their numbers are copied only once.
    pub type Target;

    #[wasm_bindgen(method, getter)]
    fn length(this: &Target) -> usize;

    #[wasm_bindgen(method, js_name = set)]
    fn set_singles(this: &Target, values: &[f32]);

    #[wasm_bindgen(method, js_name = set)]
    fn set_bytes(this: &Target, values: &[u8]);

    #[wasm_bindgen(method, js_name = set)]
    fn set_doubles(this: &Target, values: &[f64]);
}

impl Target {
    fn fill<Number>(&self, values: &[Number], set: fn(&Self, &[Number])) -> Result<()> {
        if values.len() != self.length() {
            let (given, needed) = (self.length(), values.len());
            return Err(JsError::new(&format!("into cannot hold {given} numbers: this reading has {needed}.")));
        }
        set(self, values);
        Ok(())
    }
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn themes() -> JsValue {
    write(&THEMES)
}

#[wasm_bindgen]
pub struct Scene(neuroid_lab::Scene);

#[wasm_bindgen]
impl Scene {
    pub fn read(source: JsValue) -> Result<Self> {
        Ok(Self(neuroid_lab::Scene::read(read(source)?)?))
    }

    #[wasm_bindgen(js_name = fromAttributes)]
    pub fn from_attributes(attributes: JsValue) -> Result<Self> {
        Ok(Self(neuroid_lab::Scene::from_attributes(read(attributes)?)?))
    }

    pub fn presentation(&self) -> JsValue {
        write(&Value::from(self.0.presentation.options.clone()))
    }

    pub fn present(&mut self, options: JsValue) -> Result<()> {
        Ok(self.0.present(read(options)?)?)
    }

    pub fn personalise(&mut self, seed: u32) -> bool {
        self.0.personalise(seed)
    }

    #[wasm_bindgen(js_name = isExact)]
    pub fn is_exact(&self) -> bool {
        self.0.is_exact()
    }
}

#[wasm_bindgen]
pub struct SavedScene(neuroid_lab::SavedScene);

#[wasm_bindgen]
impl SavedScene {
    /// Without the large data, like `json`.
    #[wasm_bindgen(js_name = inBulk)]
    pub fn in_bulk(&self) -> JsValue {
        write(&InBulk(&self.0.scene.to_object()))
    }

    pub fn json(&self) -> String {
        self.0.scene.to_json()
    }

    #[wasm_bindgen(js_name = hasLargeData)]
    pub fn has_large_data(&self) -> bool {
        !self.0.large_data.is_empty()
    }

    #[wasm_bindgen(js_name = largeDataInBulk)]
    pub fn large_data_in_bulk(&self) -> JsValue {
        write(&InBulk(&self.0.large_data.clone().into()))
    }

    #[wasm_bindgen(js_name = hasSameLargeData)]
    pub fn has_same_large_data(&self, other: &Self) -> bool {
        self.0.has_same_large_data(&other.0)
    }
}

/// Ticks cross as doubles, which hold them exactly.
#[wasm_bindgen]
pub struct Run(neuroid_lab::Run);

#[wasm_bindgen]
impl Run {
    pub fn open(scene: Scene, watched: bool) -> Result<Self> {
        Ok(Self(neuroid_lab::Run::open(scene.0, watched)?))
    }

    pub fn load(&mut self, scene: Scene) -> Result<()> {
        Ok(self.0.load(scene.0)?)
    }

    /// Trades places with another run, with all that each can undo.
    pub fn swap(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.0, &mut other.0);
    }

    pub fn admit(&self, scene: Scene) -> Result<Scene> {
        Ok(Scene(self.0.admit(scene.0)?))
    }

    #[wasm_bindgen(js_name = editorScene)]
    pub fn editor_scene(&self) -> Result<Scene> {
        Ok(Scene(self.0.editor_scene()?))
    }

    #[wasm_bindgen(js_name = checkTyped)]
    pub fn check_typed(&self, key: &str, value: JsValue) -> Result<()> {
        Ok(self.0.check_typed(key, &read(value)?)?)
    }

    pub fn learns(&self) -> bool {
        self.0.learns()
    }

    #[wasm_bindgen(unchecked_return_type = "'pause' | 'end' | null")]
    pub fn rest(&self) -> JsValue {
        write(&self.0.rest())
    }

    pub fn edit(&mut self, edit: JsValue) -> Result<()> {
        Ok(self.0.edit(Edit::read(read(edit)?)?)?)
    }

    #[wasm_bindgen(js_name = editAsReader)]
    pub fn edit_as_reader(&mut self, edit: JsValue, amends: bool) -> Result<()> {
        let edit = Edit::read(read(edit)?)?;
        Ok(if amends { self.0.amend(edit) } else { self.0.edit_as(Author::Reader, edit) }?)
    }

    pub fn present(&mut self, options: JsValue) -> Result<()> {
        Ok(self.0.present(read(options)?)?)
    }

    pub fn challenge(&self, conditions: JsValue) -> Result<JsValue> {
        let conditions = read(conditions)?;
        Ok(write(&self.0.challenge(conditions.given().map(|it| it.text("challenge")).transpose()?)?))
    }

    #[wasm_bindgen(js_name = challengeSubjects)]
    pub fn challenge_subjects(&self) -> JsValue {
        write(&self.0.challenge_subjects())
    }

    pub fn experiment(&self) -> String {
        self.0.experiment().id.into()
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.0.redo()
    }

    pub fn aim(&mut self, tick: f64) {
        self.0.aim(tick as u64);
    }

    pub fn work(&mut self, ticks: f64) -> bool {
        self.0.work(ticks as u64)
    }

    pub fn finish(&mut self) -> Result<()> {
        Ok(self.0.finish()?)
    }

    pub fn step(&mut self, count: JsValue) -> Result<()> {
        Ok(self.0.step(&read(count)?)?)
    }

    pub fn train(&mut self, epochs: JsValue) -> Result<()> {
        Ok(self.0.train(&read(epochs)?)?)
    }

    pub fn seek(&mut self, step: JsValue) -> Result<()> {
        Ok(self.0.seek(&read(step)?)?)
    }

    pub fn relax(&mut self) {
        self.0.relax();
    }

    pub fn get(&self, key: JsValue) -> Result<JsValue> {
        Ok(write(&self.0.get(read(key)?.text("key")?)?))
    }

    pub fn read(&self, name: JsValue) -> Result<JsValue> {
        Ok(match self.0.read(read(name)?.text("name")?)? {
            Reading::Number(number) => number.into(),
            Reading::Text(text) => text.into(),
            Reading::Signs(values) => values.into(),
            Reading::Bytes(values) => values.into(),
            Reading::Indices(values) => values.into(),
            Reading::Singles(values) => values.into(),
            Reading::Doubles(values) => values.into(),
        })
    }

    #[wasm_bindgen(js_name = readInto)]
    pub fn read_into(&self, name: JsValue, into: &Target) -> Result<()> {
        match self.0.read(read(name)?.text("name")?)? {
            Reading::Text(_) => Err(JsError::new("This reading is text, and cannot be read into an array.")),
            Reading::Singles(values) => into.fill(&values, Target::set_singles),
            Reading::Bytes(values) => into.fill(&values, Target::set_bytes),
            other => into.fill(&other.into_numbers(), Target::set_doubles),
        }
    }

    pub fn predict(&self, rows: JsValue) -> Result<Vec<f64>> {
        Ok(self.0.predict(&read(rows)?)?)
    }

    pub fn status(&self) -> JsValue {
        write(&self.0.status())
    }

    pub fn refine(&self) -> bool {
        self.0.refine()
    }

    pub fn sweep(&self) -> Result<JsValue> {
        Ok(write(&self.0.finish_sweep()?))
    }

    #[wasm_bindgen(js_name = cancelSweep)]
    pub fn cancel_sweep(&self, is_cancelled: bool) -> Result<()> {
        Ok(self.0.cancel_sweep(is_cancelled)?)
    }

    #[wasm_bindgen(js_name = sweepReadings, unchecked_return_type = "string[]")]
    pub fn sweep_readings(&self) -> JsValue {
        write(&self.0.sweep_readings())
    }

    pub fn clock(&self) -> JsValue {
        write(&self.0.clock())
    }

    pub fn view(&self, focus: JsValue) -> Result<JsValue> {
        Ok(write(&self.0.view(read(focus)?)?))
    }

    pub fn panels(&self) -> JsValue {
        write(&self.0.panels())
    }

    pub fn table(&mut self, panel: JsValue, focus: JsValue) -> Result<JsValue> {
        Ok(write(&self.0.table(read(panel)?.text("panel")?, &read(focus)?.into_map("focus")?)?))
    }

    #[wasm_bindgen(js_name = tableCsv)]
    pub fn table_csv(&mut self, panel: &str, focus: JsValue) -> Result<String> {
        Ok(self.0.table(panel, &read(focus)?.into_map("focus")?)?.to_csv())
    }

    #[wasm_bindgen(js_name = presetScene)]
    pub fn preset_scene(&self, id: &str) -> Result<Scene> {
        Ok(Scene(self.0.preset_scene(id)?))
    }

    pub fn link(&self, presentation: JsValue, is_exact: bool) -> Result<String> {
        Ok(self.0.shared(read(presentation)?, is_exact)?.to_link())
    }

    #[wasm_bindgen(js_name = savedScene)]
    pub fn saved_scene(&self) -> SavedScene {
        SavedScene(self.0.saved_scene())
    }

    pub fn json(&self, presentation: JsValue, is_exact: bool) -> Result<String> {
        Ok(self.0.shared(read(presentation)?, is_exact)?.to_json())
    }
}
