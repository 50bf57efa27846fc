//! The columns of a user's table that the net does not use, such as ids. Exports give them back.

use super::*;

#[derive(Clone, Default)]
pub struct Others {
    pub names: Vec<String>,
    /// Each is a list with a cell for every row as it was given. They are shared with the set-up.
    columns: Vec<Value>,
    /// For each present row, its place in the columns. A row that was added by hand has none.
    places: Vec<Option<u32>>,
}

impl Others {
    /// Reads the datum `others`, for a table of so many rows.
    pub fn given(data: &Map, rows: usize) -> Result<Self> {
        let Some(given) = data.get("others") else { return Ok(Self::default()) };
        let [names, columns] = given.clone().fields("others", ["names", "columns"])?;
        let names = names.items("others.names")?.map(|name| Ok(name.text("Each of others.names")?.to_string()));
        let names: Vec<String> = names.collect::<Result<_>>()?;
        if columns.count() != Some(names.len()) {
            let allowed = format!("a list of {}, one for each name", names.len());
            return Err(Error::invalid("others.columns", &columns, &allowed));
        }
        let columns = Vec::from_iter(columns.items("others.columns")?);
        for (index, column) in columns.iter().enumerate() {
            check_column(column, &format!("others.columns[{index}]"), rows)?;
        }
        Ok(Self { names, columns, places: (0..rows as u32).map(Some).collect() })
    }

    /// An empty cell is `Null`.
    fn cell(&self, row: usize, column: usize) -> Value {
        match self.places.get(row) {
            Some(&Some(place)) => self.columns[column].item(place as usize),
            _ => Value::Null,
        }
    }

    pub fn push_empty_row(&mut self) {
        if !self.names.is_empty() {
            self.places.push(None);
        }
    }

    pub fn swap_remove_row(&mut self, row: usize) {
        if !self.names.is_empty() {
            self.places.swap_remove(row);
        }
    }

    /// As the datum `others` holds them, if there are any.
    pub fn to_value(&self) -> Option<Value> {
        if self.names.is_empty() {
            return None;
        }
        let cells = |column| (0..self.places.len()).map(|row| self.cell(row, column)).collect();
        let columns = Value::from_iter((0..self.columns.len()).map(cells));
        Some(map! { "names" => text_list(&self.names), "columns" => columns }.into())
    }

    /// Adds these columns to a table, for some rows. Rows past the last are empty.
    pub fn add_to(&self, mut table: DataTable, rows: &[u32]) -> DataTable {
        for (column, name) in self.names.iter().enumerate() {
            let cells = rows.iter().map(|&row| self.cell(row as usize, column));
            table = tables::with_column(table, name, cells.collect());
        }
        table
    }
}

fn check_column(column: &Value, field: &str, rows: usize) -> Result<()> {
    if column.count() != Some(rows) {
        return Err(Error::invalid(field, column, &format!("a list of {rows}, one for each row")));
    }
    let Value::List(cells) = column else { return Ok(()) };
    match cells.iter().position(|cell| !matches!(cell, Value::Null | Value::Number(_) | Value::Text(_))) {
        Some(row) => Err(Error::invalid(&format!("{field}[{row}]"), &cells[row], "a number, text or null")),
        None => Ok(()),
    }
}
