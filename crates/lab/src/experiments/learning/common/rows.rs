//! A table of examples in the user's units, and its ways in and out of a set-up.

use super::*;

pub const MAX_CLASSES: usize = 64;
pub const MAX_COLUMNS: usize = 1024;

/// What messages call the user's rows.
pub const TABLE: &str = "your table";

pub const INPUTS: Datum = Datum::new("inputs", Shape::Free, "One row of numbers for each example.").private(TABLE);
pub const TARGETS: Datum =
    Datum::new("targets", Shape::Free, "For each row of `inputs`: a number or a text label, or a row of them.")
        .private(TABLE);
pub const NAMES: Datum =
    Datum::new("names", Shape::Free, "A name for each column of `inputs`, then of `targets`.").private(TABLE);
pub const OTHERS: Datum = Datum::new(
    "others",
    Shape::Free,
    "`{ names, columns }`: columns that the net does not use, such as ids. Exports give them back.",
)
.private(TABLE)
.reset_by(&["inputs"]);

#[derive(Clone, Default)]
pub struct Rows {
    /// Shared with the set-up, since a table may be large.
    pub inputs: Vec<Rc<[f64]>>,
    /// `[rows][target columns]`. A text label is its place among its column's `words`.
    pub targets: Vec<f64>,
    /// For each target column its text labels in order, or none if it holds numbers.
    pub words: Vec<Vec<String>>,
    /// One for each column of the inputs, then of the targets.
    pub names: Vec<String>,
    pub others: Others,
    /// Whether the columns were named by the user, as those of a file are. Points that were placed by hand are not.
    pub is_imported: bool,
}

/// `x₁`, `x₂`, …, or the bare letter if there is only one.
pub fn symbols(letter: char, count: usize) -> Vec<String> {
    let lowered = |digit: char| "₀₁₂₃₄₅₆₇₈₉".chars().nth(digit as usize - '0' as usize).filter(|_| count > 1);
    (1..=count)
        .map(|index| [letter].into_iter().chain(index.to_string().chars().filter_map(lowered)).collect())
        .collect()
}

impl Rows {
    /// Without any rows yet.
    pub fn new(inputs: usize, targets: usize) -> Self {
        let names = [symbols('x', inputs), symbols('y', targets)].concat();
        Self { words: vec![vec![]; targets], names, ..Self::default() }
    }

    pub fn push(&mut self, inputs: &[f64], targets: &[f64]) {
        self.inputs.push(inputs.into());
        self.targets.extend(targets);
        self.others.push_empty_row();
    }

    /// The last row takes its place.
    pub fn swap_remove(&mut self, row: usize) {
        self.inputs.swap_remove(row);
        let width = self.words.len();
        let last = self.targets.len() - width;
        self.targets.copy_within(last.., row * width);
        self.targets.truncate(last);
        self.others.swap_remove_row(row);
    }

    pub fn count(&self) -> usize {
        self.inputs.len()
    }

    /// The place of every row.
    pub fn all(&self) -> Vec<u32> {
        (0..self.count() as u32).collect()
    }

    pub fn columns(&self) -> usize {
        self.names.len() - self.words.len()
    }

    pub fn targets_of(&self, row: usize) -> &[f64] {
        &self.targets[row * self.words.len()..][..self.words.len()]
    }

    /// The columns of the targets follow those of the inputs.
    pub fn cell(&self, row: usize, column: usize) -> f64 {
        self.inputs[row].get(column).copied().unwrap_or_else(|| self.targets_of(row)[column - self.columns()])
    }

    /// A value of a target column, as the user gave it.
    pub fn shown(&self, target: usize, value: f64) -> Value {
        self.words[target].get(value as usize).map_or(value.into(), |word| word.as_str().into())
    }

    /// The user's own rows, if there are any. Each role has its least and its most columns.
    pub fn given(data: &Map, allowed_inputs: [usize; 2], allowed_targets: [usize; 2]) -> Result<Option<Self>> {
        let [inputs, targets, names] =
            ["inputs", "targets", "names"].map(|key| data.get(key).cloned().unwrap_or_default());
        if inputs.given().or(targets.given()).is_none() {
            return Ok(None);
        }
        let count = inputs.count().filter(|&count| count > 0);
        let count = count.ok_or_else(|| Error::invalid("inputs", &inputs, "a list of one or more rows"))?;
        if allowed_targets[0] > 0 && targets.count() != Some(count) {
            return Err(Error::invalid("targets", &targets, &format!("a list of {count}, one for each row of inputs")));
        }
        let width = |table: &Value, field: &str, [least, most]: [usize; 2]| {
            let width = table.given().map_or(0, |table| table.item(0).count().unwrap_or(1));
            let field = format!("The number of columns of {field}");
            Value::from(width).whole(&field, least as u32..=most as u32).map(|_| width)
        };
        let mut rows =
            Self::new(width(&inputs, "inputs", allowed_inputs)?, width(&targets, "targets", allowed_targets)?);
        for (index, row) in inputs.items("inputs")?.enumerate() {
            let row = if let Value::Number(number) = row { Value::Numbers([number].into()) } else { row };
            rows.inputs.push(match &row {
                Value::Numbers(cells) if cells.len() == rows.columns() && cells.iter().all(|it| it.abs() <= 1e30) => {
                    cells.clone()
                }
                _ => row.reals(&format!("inputs[{index}]"), Some(rows.columns()))?.into(),
            });
        }
        rows.targets = vec![0.0; count * rows.words.len()];
        (0..rows.words.len()).try_for_each(|column| rows.read_targets(&targets, column))?;
        rows.others = Others::given(data, count)?;
        rows.is_imported = names.given().is_some();
        if rows.is_imported {
            if names.count() != Some(rows.names.len()) {
                return Err(Error::invalid(
                    "names",
                    &names,
                    &format!("a list of {}, one for each column", rows.names.len()),
                ));
            }
            for (name, given) in rows.names.iter_mut().zip(names.items("names")?) {
                *name = given.text("Each of names")?.into();
            }
        }
        Ok(Some(rows))
    }

    fn read_targets(&mut self, targets: &Value, column: usize) -> Result<()> {
        let width = self.words.len();
        let cell = |row: usize| match targets.item(row) {
            given if given.count().unwrap_or(1) != width => {
                Err(Error::invalid(&format!("targets[{row}]"), &given, &format!("a list of {width}")))
            }
            given => Ok(if given.count().is_some() { given.item(column) } else { given }),
        };
        let (is_text, words) = (matches!(cell(0)?, Value::Text(_)), &mut self.words[column]);
        for row in 0..self.inputs.len() {
            match cell(row)? {
                Value::Text(word) if is_text => {
                    _ = words.binary_search(&word).map_err(|place| words.insert(place, word))
                }
                Value::Number(number) if !is_text && number.abs() <= 1e30 => {
                    self.targets[row * width + column] = number
                }
                other => {
                    let allowed = if is_text { "text, like the first" } else { "a number from -1e30 to 1e30" };
                    return Err(Error::invalid(&format!("targets[{row}]"), &other, allowed));
                }
            }
            if words.len() > MAX_CLASSES {
                return Err(Error::Refused(format!(
                    "A column of targets may have at most {MAX_CLASSES} different labels."
                )));
            }
        }
        for row in (0..self.inputs.len()).filter(|_| is_text) {
            let word = cell(row)?;
            self.targets[row * width + column] =
                words.iter().position(|it| word.text("") == Ok(it)).unwrap_or(0) as f64;
        }
        Ok(())
    }

    /// Refuses inputs that are not all among these values.
    pub fn expect_inputs(&self, values: &[f64], allowed: &str) -> Result<()> {
        for (row, inputs) in self.inputs.iter().enumerate() {
            if let Some(column) = inputs.iter().position(|input| !values.contains(input)) {
                return Err(Error::invalid(
                    &format!("\"{}\" in row {}", self.names[column], row + 1),
                    &inputs[column],
                    allowed,
                ));
            }
        }
        Ok(())
    }

    pub fn to_setup(&self) -> Map {
        let targets = |row: usize| match self.targets_of(row) {
            &[only] => self.shown(0, only),
            all => all.iter().enumerate().map(|(target, &value)| self.shown(target, value)).collect(),
        };
        let mut data = map! { "inputs" => Value::from_iter(self.inputs.iter().cloned().map(Value::Numbers)) };
        if !self.words.is_empty() {
            data.insert("targets".into(), (0..self.count()).map(targets).collect());
        }
        if self.is_imported {
            data.insert("names".into(), text_list(&self.names));
        }
        if let Some(others) = self.others.to_value() {
            data.insert("others".into(), others);
        }
        data
    }
}

/// The page's columns as data, and whether the targets are labels. `others` and `dates` are there only if given.
pub fn imported(table: &Value) -> Result<(Map, bool)> {
    let [inputs, targets, names, classifies, others, dates] =
        table.clone().fields("table", ["inputs", "targets", "names", "classifies", "others", "dates"])?;
    let mut data = map! { "others" => others, "dates" => dates };
    data.retain(|_, value| value.given().is_some());
    data.insert("names".into(), names);
    for (key, columns) in [("inputs", inputs), ("targets", targets)] {
        let columns = Vec::from_iter(columns.items(key)?);
        let Some(count) = columns.first().and_then(Value::count) else { continue };
        if let Some(uneven) = columns.iter().find(|column| column.count() != Some(count)) {
            return Err(Error::invalid(&format!("A column of {key}"), uneven, &format!("a list of {count}")));
        }
        let row = |row: usize| columns.iter().map(|column| column.item(row)).collect();
        data.insert(key.into(), if let [only] = &columns[..] { only.clone() } else { (0..count).map(row).collect() });
    }
    Ok((data, bool::read(&classifies)))
}

/// The rows that `predict` is given, one after the other.
pub fn flat(rows: &Value, columns: usize) -> Result<Vec<f64>> {
    match rows.table("rows", Some(columns))? {
        (flat, found) if found == columns || flat.is_empty() => Ok(flat),
        _ => Err(Error::invalid("rows[0]", &rows.item(0), &format!("a list of {columns}"))),
    }
}
