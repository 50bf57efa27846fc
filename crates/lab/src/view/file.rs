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
    }
}
