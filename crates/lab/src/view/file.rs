//! The files that an experiment takes in and gives out.

use super::protocol;

protocol! {
    /// A button in the toolbar. Files that come in can also be dropped on the widget.
    pub struct File {
        pub label: &'static str,
        pub kind: FileKind,
    }

    #[serde(tag = "type")]
    pub enum FileKind {
        /// Sends the action with the value `{ width, height, pixels }`: greys from 0 (black) to 255, row by row,
        /// upright, on white where the picture is transparent, and scaled down to at most `side` either way.
        Picture { act: &'static str, side: u32 },
        /// Text or pictures, for a net of this size. After a preview, sends the action of one of the `uses`, which
        /// pair it with a label, with the chosen pattern as its item and the value `{ width, height, patterns, names }`.
        Patterns { width: usize, height: usize, uses: &'static [(&'static str, &'static str)] },
        /// One pattern for a grid of this size with so many states. After a preview, sends the action `cells` with the
        /// value `{ width, height, states, cells }`.
        #[serde(rename_all = "camelCase")]
        Cells { width: usize, height: usize, states: u8, max_side: u32, max_states: u32 },
        /// A matrix or an edge list. After a preview, sends the action `paste` as [`Paste::Net`](super::Paste) does.
        Net,
        /// After a preview, sends the action `table` with the value `{ inputs, targets, names, classifies }`, in
        /// columns. The least and the most columns of each role are given. With `asks`, the user says whether
        /// numeric targets are labels. `others: { names, columns }` holds the unused columns, if any. One input without
        /// targets is a series, which may come with `dates`.
        Table { help: &'static str, inputs: [usize; 2], targets: [usize; 2], asks: bool },
        /// Readings that are text, each with its label and the extension of its file.
        Export { texts: &'static [(&'static str, &'static str, &'static str)] },
    }
}

impl File {
    pub(crate) fn table(help: &'static str, inputs: [usize; 2], targets: [usize; 2], asks: bool) -> Self {
        Self { label: "Your data…", kind: FileKind::Table { help, inputs, targets, asks } }
    }

    pub(crate) fn export(texts: &'static [(&'static str, &'static str, &'static str)]) -> Self {
        Self { label: "Export…", kind: FileKind::Export { texts } }
    }
}
