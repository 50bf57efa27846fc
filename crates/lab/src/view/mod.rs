//! What the page shows, described as data: values and colour roles, never pixels.

mod contour;
mod diagram;
mod file;
mod mark;
mod panel;
mod plot;
mod shapes;
mod table;
mod words;

pub(crate) use contour::contours;
pub(crate) use diagram::Diagram;
pub use file::*;
pub use mark::*;
pub use panel::*;
pub(crate) use plot::{line_plot, round_interval, time_plot};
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
pub struct Context<'a> {
    pub(crate) focus: &'a Map,
    /// Steps with what was measured then. The last is the present.
    pub(crate) samples: Vec<(f64, &'a [f64])>,
    /// The latest step visited.
    pub(crate) reached: f64,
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
        /// The settings that the user's own data has put out of force.
        pub overridden: Vec<&'static str>,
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
        pub text: String,
        pub rest: Option<Rest>,
        pub remedy: Option<Verb>,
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
        Self { name, text: text.into(), rest: None, remedy: None }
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
