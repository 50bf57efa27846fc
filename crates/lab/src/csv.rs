//! Writes CSV in which the user's text stays text.

use crate::Reading;
use crate::view::{ColumnValues, DataTable};
use std::fmt::{Display, Write};

/// A spreadsheet runs a cell that begins with one of these. Some do so for the full-width forms too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Text with any separator that a spreadsheet may guess is quoted, so that no part of it can begin a cell.
const SEPARATORS: [char; 6] = [',', ';', '"', '\t', '\r', '\n'];

#[derive(Default)]
pub struct Csv(String);

impl Csv {
    pub fn new(columns: &[&str]) -> Self {
        let mut csv = Self::default();
        for column in columns {
            csv.text(column);
        }
        csv.end();
        csv
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        let is_formula = text.trim_start().starts_with(FORMULA_STARTS) || text.starts_with(['\t', '\r']);
        let is_number = text.parse().is_ok_and(f64::is_finite);
        // The apostrophe keeps a spreadsheet from running the text.
        let guard = if is_formula && !is_number { "'" } else { "" };
        let quote = if text.contains(SEPARATORS) { "\"" } else { "" };
        self.number(&format_args!("{quote}{guard}{}{quote}", text.replace('"', "\"\"")))
    }

    pub fn number(&mut self, number: &dyn Display) -> &mut Self {
        _ = write!(self.0, "{number},");
        self
    }

    /// With all of its digits. A number that is not finite leaves its cell empty.
    pub fn real(&mut self, number: f64) -> &mut Self {
        if !number.is_finite() {
            self.number(&"")
        } else if number == 0.0 || (1e-6..1e21).contains(&number.abs()) {
            self.number(&number)
        } else {
            self.number(&format_args!("{number:e}"))
        }
    }

    /// Ends the row.
    pub fn end(&mut self) {
        self.0.pop();
        self.0.push('\n');
    }

    pub fn reading(self) -> Reading {
        Reading::Text(self.0)
    }
}

impl DataTable {
    pub fn to_csv(&self) -> String {
        let mut csv = Csv::new(&Vec::from_iter(self.columns.iter().map(|column| column.name.as_str())));
        for row in 0..self.columns.first().map_or(0, |column| column.values.count()) {
            for column in &self.columns {
                match &column.values {
                    ColumnValues::Numbers(numbers) => csv.real(numbers.0[row]),
                    ColumnValues::Texts(texts) => csv.text(&texts[row]),
                };
            }
            csv.end();
        }
        csv.0
    }
}
