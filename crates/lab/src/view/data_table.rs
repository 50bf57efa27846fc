//! The numbers that a panel measures. The table dialog, CSV files and scripts all read them from here.

use super::plot::Series;
use super::{Bulk, protocol};

protocol! {
    /// Columns of one length, in the user's units and unrounded. The first names the rows.
    #[derive(Default, PartialEq)]
    pub struct DataTable {
        pub columns: Vec<Column>,
        /// Whether it holds what was measured at earlier steps.
        #[serde(skip)]
        pub(crate) has_past: bool,
    }

    #[derive(PartialEq)]
    pub struct Column {
        pub name: String,
        pub values: ColumnValues,
    }

    #[derive(PartialEq)]
    pub enum ColumnValues {
        /// A number that is not finite stands for a missing value.
        Numbers(#[cfg_attr(test, ts(type = "Uint8Array"))] Bulk<f64>),
        Texts(Vec<String>),
    }
}

impl ColumnValues {
    pub fn count(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.0.len(),
            Self::Texts(texts) => texts.len(),
        }
    }
}

impl DataTable {
    /// A table of `rows` rows, whose first column counts them from `first`.
    pub fn counting(name: &str, first: usize, rows: usize) -> Self {
        Self::default().numbers(name, (first..first + rows).map(|row| row as f64))
    }

    /// One value for each cell, row by row. Rows and columns count from 0, as they do in the inspector.
    pub fn grid(quantity: &str, [width, height]: [usize; 2], value: impl Fn(usize) -> f64) -> Self {
        let mut table = Self::counting(&format!("{quantity} (row \\ column)"), 0, height);
        for column in 0..width {
            table = table.numbers(column.to_string(), (0..height).map(|row| value(row * width + column)));
        }
        table
    }

    /// A matrix whose rows and columns have names. `corner` says what they are, as in `actual \ predicted`.
    pub fn matrix(corner: &str, rows: &[String], columns: &[String], value: impl Fn(usize, usize) -> f64) -> Self {
        let mut table = Self::default().texts(corner, rows);
        for (column, name) in columns.iter().enumerate() {
            table = table.numbers(name, (0..rows.len()).map(|row| value(row, column)));
        }
        table
    }

    /// Curves side by side, each in rising order of x. A curve has no value where it has no point.
    pub fn curves(x_name: &str, curves: &[Series]) -> Self {
        let mut places = vec![];
        let mut columns = vec![vec![]; curves.len()];
        let mut remaining = Vec::from_iter(curves.iter().map(|(_, points)| points.iter().peekable()));
        while let Some(x) = remaining.iter_mut().filter_map(|points| Some(points.peek()?[0])).reduce(f64::min) {
            places.push(x);
            for (column, points) in columns.iter_mut().zip(&mut remaining) {
                let point = points.next_if(|point| point[0] == x || point[0].is_nan());
                column.push(point.map_or(f64::NAN, |point| point[1]));
            }
        }
        let mut table = Self::default().numbers(x_name, places);
        for ((name, _), column) in curves.iter().zip(columns) {
            table = table.numbers(*name, column);
        }
        table
    }

    /// Marks a table that is made from [`super::Context::trace`], which a run only records once someone asks for it.
    pub fn with_past(self) -> Self {
        Self { has_past: true, ..self }
    }

    pub fn numbers(self, name: impl Into<String>, values: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        // Adding zero turns −0 into 0.
        let values = values.into_iter().map(|value| value.into() + 0.0).collect();
        self.column(name.into(), ColumnValues::Numbers(Bulk(values)))
    }

    pub fn texts(self, name: impl Into<String>, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.column(name.into(), ColumnValues::Texts(values.into_iter().map(Into::into).collect()))
    }

    /// A name that is taken, as one of the user's may be, gets a number.
    fn column(mut self, wanted: String, values: ColumnValues) -> Self {
        let mut name = wanted.clone();
        for number in 2.. {
            if self.columns.iter().all(|column| column.name != name) {
                break;
            }
            name = format!("{wanted} {number}");
        }
        self.columns.push(Column { name, values });
        self
    }
}
