//! A panel is a coordinate space with layered marks, a row of small pictures, or a table.

use super::{Cell, Context, DataTable, Mark, Raster, Series, Table, protocol, time_plot};
use crate::stroke::Lattice;
use neuroid_core::hex::ROW_PITCH;

protocol! {
    pub struct Panel {
        pub id: &'static str,
        pub title: String,
        /// A sentence that invites a gesture. It follows the title for as long as the reader is free to make one.
        pub invitation: Option<&'static str>,
        /// Whether it takes the whole width of the companion column, or half.
        pub wide: bool,
        /// Whether it stands under the stage instead of beside it, as what edits the stage should.
        pub below: bool,
        pub body: Body,
        /// Only while it is asked for. See [`Panel::data`].
        #[serde(skip)]
        pub(crate) data: Option<DataTable>,
    }

    #[serde(tag = "kind")]
    pub enum Body {
        Space(Box<Space>),
        Cards { cards: Vec<Card> },
        Table(Table),
    }

    pub struct Space {
        pub x: Axis,
        pub y: Axis,
        /// Width over height. Plots leave it to the page.
        pub aspect: Option<f64>,
        pub marks: Vec<Mark>,
        pub tools: Vec<Tool>,
        /// Whether no tool is in hand until one is chosen, so that a stray click changes nothing.
        pub inspects_first: bool,
        /// Present if pointing here chooses what to inspect.
        pub cursor: Option<Cursor>,
        /// What the two ends of the first raster's colours stand for.
        pub key: Option<[String; 2]>,
    }

    /// `from` is at the left or the bottom.
    pub struct Axis {
        pub from: f64,
        pub to: f64,
        /// An axis with a label has ticks too.
        pub label: Option<&'static str>,
        pub log: bool,
        /// What stands at 0, 1, 2, … in place of numbers.
        pub names: Vec<String>,
        /// For an axis of milliseconds since 1970: how many letters of an ISO date name a place on it.
        pub date_length: Option<usize>,
    }

    /// Where the keyboard's cursor starts, and how far one arrow key moves it.
    pub struct Cursor {
        pub start: [f64; 2],
        pub step: [f64; 2],
    }

    /// Sends its action with the pointer's path.
    pub struct Tool {
        pub act: &'static str,
        pub label: &'static str,
        pub help: &'static str,
        /// Whether it acts on handles too, which otherwise get dragged.
        pub forceful: bool,
        /// Whether it acts only once it has two points: the ends of a drag, or two taps.
        pub spans: bool,
        /// Whether it acts on a tap alone, so that a finger that moves scrolls the page.
        pub taps: bool,
        /// Sent with the action. A forceful tool sends the item of the link under it instead.
        pub item: Option<usize>,
    }

    /// Each action named here gets the card's item; `rename` also gets the new name as its value.
    pub struct Card {
        pub item: usize,
        pub label: String,
        pub picture: Raster,
        /// From −1 to 1.
        pub meter: Option<f64>,
        pub warning: Option<&'static str>,
        pub chosen: bool,
        pub choose: Option<&'static str>,
        pub rename: Option<&'static str>,
        pub remove: Option<&'static str>,
    }
}

impl Panel {
    fn new(id: &'static str, title: String, body: Body) -> Self {
        Self { id, title, invitation: None, wide: true, below: false, body, data: None }
    }

    pub fn space(id: &'static str, title: impl Into<String>, space: Space) -> Self {
        Self::new(id, title.into(), Body::Space(Box::new(space)))
    }

    pub fn cards(id: &'static str, title: impl Into<String>, cards: Vec<Card>) -> Self {
        Self::new(id, title.into(), Body::Cards { cards })
    }

    pub fn table(id: &'static str, title: impl Into<String>, table: Table) -> Self {
        Self::new(id, title.into(), Body::Table(table))
    }

    /// A sentence in place of a picture.
    pub fn note(id: &'static str, title: impl Into<String>, text: &str) -> Self {
        let panel = Self::table(id, title, Table::new(&[], vec![vec![Cell::Text(text.into())]]));
        Self { data: Some(DataTable::default().texts("note", [text])), ..panel }
    }

    /// A [`time_plot`], with the same series as its numbers.
    pub(crate) fn over_time(
        id: &'static str,
        title: impl Into<String>,
        context: &Context,
        (step, steps): (&'static str, f64),
        log: bool,
        series: Vec<Series>,
    ) -> Self {
        let data = (context.table_of == Some(id)).then(|| DataTable::curves(step, &series).with_past());
        Self { data, ..Self::space(id, title, time_plot(context, (step, steps), log, series)) }
    }

    /// Declares what the panel measures, as every panel must. The function only runs when someone asks for the table.
    pub(crate) fn data(self, context: &Context, table: impl FnOnce() -> DataTable) -> Self {
        Self { data: (context.table_of == Some(self.id)).then(table), ..self }
    }

    pub fn invite(self, invitation: &'static str) -> Self {
        Self { invitation: Some(invitation), ..self }
    }

    pub fn below_stage(self) -> Self {
        Self { below: true, ..self }
    }

    pub fn half(self) -> Self {
        Self { wide: false, ..self }
    }
}

impl Space {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, aspect: None, marks: vec![], tools: vec![], inspects_first: false, cursor: None, key: None }
    }

    /// A grid with row 0 at the top, in the coordinates that [`Lattice`] uses.
    pub(crate) fn lattice(lattice: Lattice) -> Self {
        let ([width, height], cells, pitch) = match lattice {
            Lattice::Square(size) => (size.map(|side| side as f64), size, 1.0),
            Lattice::Hex(grid) => (grid.extent(), [grid.width, grid.height], ROW_PITCH),
        };
        let (column, row) = (cells[0] / 2, cells[1] / 2);
        // Three quarters across lies in the same column of even and odd rows.
        let start = [column as f64 + 0.75, lattice.centre(row * cells[0])[1]];
        let space = Self::new(Axis::bare(0.0, width), Axis::bare(height, 0.0));
        space.aspect(width / height).cursor(start, [1.0, pitch])
    }

    pub fn aspect(self, aspect: f64) -> Self {
        Self { aspect: Some(aspect), ..self }
    }

    pub fn cursor(self, start: [f64; 2], step: [f64; 2]) -> Self {
        Self { cursor: Some(Cursor { start, step }), ..self }
    }

    pub fn key(self, low: impl Into<String>, high: impl Into<String>) -> Self {
        Self { key: Some([low.into(), high.into()]), ..self }
    }

    pub fn mark(mut self, mark: impl Into<Mark>) -> Self {
        self.marks.push(mark.into());
        self
    }

    pub fn tool(mut self, act: &'static str, label: &'static str, help: &'static str) -> Self {
        self.tools.push(Tool::new(act, label, help));
        self
    }

    /// A tool that is no brush. See [`Tool::taps`].
    pub fn tap_tool(mut self, act: &'static str, label: &'static str, help: &'static str) -> Self {
        self.tools.push(Tool::new(act, label, help).tapping());
        self
    }
}

impl Tool {
    pub fn new(act: &'static str, label: &'static str, help: &'static str) -> Self {
        Self { act, label, help, forceful: false, spans: false, taps: false, item: None }
    }

    pub fn tapping(self) -> Self {
        Self { taps: true, ..self }
    }

    pub fn spanning(self) -> Self {
        Self { forceful: true, spans: true, ..self }
    }
}

impl Axis {
    pub fn bare(from: f64, to: f64) -> Self {
        Self { from, to, label: None, log: false, names: vec![], date_length: None }
    }

    pub fn new(label: &'static str, from: f64, to: f64) -> Self {
        Self { label: Some(label), ..Self::bare(from, to) }
    }
}

impl Card {
    pub fn new(item: usize, label: String, picture: Raster) -> Self {
        Self {
            item,
            label,
            picture,
            meter: None,
            warning: None,
            chosen: false,
            choose: None,
            rename: None,
            remove: None,
        }
    }
}
