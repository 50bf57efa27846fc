//! Tables, whose cells may be controls. Each control sends its action with its item and the new value.

use super::{Verb, protocol};

protocol! {
    #[derive(Default)]
    pub struct Table {
        pub columns: Vec<String>,
        pub rows: Vec<Vec<Cell>>,
        pub paste: Option<Paste>,
    }

    /// How the page reads a block of text that is pasted into a table, before it sends the action `paste`.
    #[derive(Copy)]
    pub enum Paste {
        /// The value is a list of numbers.
        List,
        /// The value is the rows of a square matrix.
        Matrix,
        /// From a matrix or an edge list. The value is `{ weights, names? }`.
        Net,
    }

    #[serde(untagged)]
    pub enum Cell {
        Text(String),
        /// `label` names the control for screen readers.
        Control { label: String, act: &'static str, item: usize, control: Control },
        Button(Verb),
    }

    #[serde(tag = "type", content = "value")]
    pub enum Control {
        Number(f64),
        /// A number whose sign and size tint its cell, as in a matrix.
        Weight(f64),
        Text(String),
        Flag(bool),
        /// The chosen id, and pairs of id and label.
        Choice(&'static str, &'static [(&'static str, &'static str)]),
    }
}

impl Table {
    pub fn new(columns: &[&str], rows: Vec<Vec<Cell>>) -> Self {
        Self { columns: columns.iter().map(|&column| column.into()).collect(), rows, paste: None }
    }
}

impl Control {
    pub fn cell(self, label: impl Into<String>, act: &'static str, item: usize) -> Cell {
        Cell::Control { label: label.into(), act, item, control: self }
    }
}
