//! What the page shows, described as data: values and colour roles, never pixels.

mod contour;
mod data_table;
mod diagram;
mod file;
mod mark;
mod panel;
mod plot;
mod shapes;
mod table;
mod words;

pub(crate) use contour::contours;
pub use data_table::*;
pub(crate) use diagram::Diagram;
pub use file::*;
pub use mark::*;
pub use panel::*;
pub(crate) use plot::{Series, line_plot, round_interval, time_plot};
pub(crate) use shapes::{number_row, text_row};
pub use table::*;
pub(crate) use words::*;

use crate::{Edit, Map, Outcome};

/// Makes types serialisable for the page, and has the tests write their TypeScript declarations.
macro_rules! protocol {
    ($($item:item)*) => {
        $(#[derive(Clone, Debug, serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
        #[serde(rename_all = "camelCase")]
        $item)*
    };
}
pub(crate) use protocol;

/// What a model may draw besides itself.
#[derive(Clone)]
pub struct Context<'a> {
    pub(crate) focus: &'a Map,
    /// Steps with what was measured then. The last is the present.
    pub(crate) samples: Vec<(f64, &'a [f64])>,
    /// The latest step visited.
    pub(crate) reached: f64,
    /// The panel whose numbers are asked for, if any.
    pub(crate) table_of: Option<&'a str>,
}

impl Context<'_> {
    /// The point that the user last pointed at in a panel.
    pub(crate) fn focus(&self, panel: &str) -> Option<[f64; 2]> {
        self.focus.get(panel)?.reals("focus", None).ok()?.try_into().ok()
    }

    /// One of the model's measurements against the step.
    pub(crate) fn trace(&self, index: usize) -> Vec<[f64; 2]> {
        self.samples.iter().filter_map(|(step, values)| Some([*step, *values.get(index)?])).collect()
    }
}

protocol! {
    pub struct View {
        pub experiment: &'static str,
        pub preset: Option<&'static str>,
        pub seed: u32,
        #[cfg_attr(test, ts(type = "Record<string, boolean | number | string | number[]>"))]
        pub settings: Map,
        pub overrides: Vec<crate::user_data::Override>,
        /// Whether the user has given any data.
        pub has_data: bool,
        /// What the run holds that must not be passed on unawares, as in "your table".
        pub private_data: Vec<&'static str>,
        pub status: Status,
        pub display: Display,
        pub sweep: Option<crate::study::SweepReport>,
        /// The setting and value of the twin, if there is one.
        pub compare: Option<String>,
        pub clock: Clock,
        pub can_undo: bool,
        pub can_redo: bool,
        #[cfg_attr(test, ts(type = "import('../engine/presentation').Presentation"))]
        pub presentation: Map,
        pub challenge: Option<crate::challenge::ChallengeReport>,
    }

    /// In ticks, of which `parts` make a step.
    pub struct Clock {
        pub tick: u64,
        /// How far back the reader may go.
        pub first: u64,
        pub goal: u64,
        pub reached: u64,
        pub parts: u32,
        /// Steps per second, unless the user says otherwise.
        pub speed: f64,
    }

    pub struct Status {
        pub step: u32,
        pub outcome: Outcome,
        pub verdict: Verdict,
    }

    pub struct Verdict {
        /// A word or two that stay the same while the details in `text` change.
        pub name: &'static str,
        /// What has been measured, and no more. It must hold whether the run plays or is paused.
        pub text: String,
        /// Reasons and suggestions. The page leaves out those that the reader cannot follow, or should find alone.
        pub hints: Vec<Hint>,
        pub rest: Option<Rest>,
        pub remedy: Option<Verb>,
    }

    pub struct Hint {
        pub text: String,
        pub needs: Needs,
    }

    /// What the reader must be free to use in order to follow a hint.
    #[derive(Copy, PartialEq)]
    #[serde(tag = "type", content = "name")]
    pub enum Needs {
        Nothing,
        /// The stage's tools, the buttons or the inspector's fields.
        Tools,
        /// The setting with this key.
        Setting(&'static str),
        /// Gestures or fields in the panel with this id.
        Panel(&'static str),
        /// Play, Step, Restart or New seed.
        Transport,
    }

    /// Why playing should stop here.
    #[derive(Copy, PartialEq)]
    pub enum Rest {
        /// Worth a look, though there is more to see.
        Pause,
        /// Nothing more will happen without an edit.
        End,
    }

    pub struct Display {
        /// The first is the stage.
        pub panels: Vec<Panel>,
        pub verbs: Vec<Verb>,
        pub files: Vec<File>,
        pub inspection: Inspection,
    }

    /// A button.
    pub struct Verb {
        pub label: &'static str,
        pub help: &'static str,
        #[cfg_attr(test, ts(type = "import('../engine/edit').Edit"))]
        pub edit: Edit,
        /// Whether to play or pause afterwards, if either.
        pub play: Option<bool>,
    }

    /// One unit's last update, with the real numbers.
    pub struct Inspection {
        pub title: String,
        pub lines: Vec<String>,
        pub table: Table,
    }
}

impl Display {
    pub(crate) fn new(panels: Vec<Panel>, inspection: Inspection) -> Self {
        Self { panels, verbs: vec![], files: vec![], inspection }
    }
}

impl Verdict {
    pub(crate) fn new(name: &'static str, text: impl Into<String>) -> Self {
        Self { name, text: text.into(), hints: vec![], rest: None, remedy: None }
    }

    /// Adds a sentence that says why.
    pub(crate) fn because(self, text: impl Into<String>) -> Self {
        self.suggest(Needs::Nothing, text)
    }

    /// Adds a sentence that says what to do.
    pub(crate) fn suggest(mut self, needs: Needs, text: impl Into<String>) -> Self {
        self.hints.push(Hint { text: text.into(), needs });
        self
    }

    pub(crate) fn rest(self, rest: Rest) -> Self {
        Self { rest: Some(rest), ..self }
    }

    pub(crate) fn rest_if(self, is_due: bool, rest: Rest) -> Self {
        Self { rest: is_due.then_some(rest), ..self }
    }

    /// A remedy after which the run waits, since it would only go wrong again.
    pub(crate) fn pause_at(self, label: &'static str, edit: Edit) -> Self {
        Self { remedy: Some(Verb { label, help: "", edit, play: Some(false) }), ..self }
    }

    pub(crate) fn remedy(self, label: &'static str, edit: Edit) -> Self {
        Self { remedy: Some(Verb { label, help: "", edit, play: Some(true) }), ..self }
    }
}

impl Verb {
    pub(crate) fn new(act: &str, label: &'static str, help: &'static str) -> Self {
        Self { label, help, edit: Edit::act(act), play: None }
    }

    pub(crate) fn editor() -> Self {
        Self {
            play: Some(true),
            ..Self::new(crate::edit::OPEN_EDITOR, "Open in the editor", "Take this net apart and change it")
        }
    }

    pub(crate) fn then_play(self) -> Self {
        Self { play: Some(true), ..self }
    }

    pub(crate) fn then_pause(self) -> Self {
        Self { play: Some(false), ..self }
    }
}

impl Inspection {
    pub(crate) fn new(title: String, lines: Vec<String>) -> Self {
        Self { title, lines, table: Table::default() }
    }

    pub(crate) fn table(self, columns: &[&str], rows: Vec<Vec<Cell>>) -> Self {
        Self { table: Table::new(columns, rows), ..self }
    }
}
