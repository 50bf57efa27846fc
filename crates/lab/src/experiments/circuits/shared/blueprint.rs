//! A net with its names, places and start, and the data of the editor that it is written to and read from.

use super::*;
use neuroid_core::network::Weights;

pub const MAX_UNITS: usize = 1024;
const LONGEST_NAME: usize = 40;
const LONGEST_SIGNAL: usize = 10_000;

#[derive(Clone)]
pub struct Blueprint {
    pub network: Network,
    pub start: Vec<f64>,
    pub names: Vec<String>,
    /// On the [`SHEET`].
    pub places: Vec<[f64; 2]>,
    /// Each unit's own function, while one for all units takes its place.
    pub set_aside: Vec<Option<Function>>,
}

impl Blueprint {
    /// From each unit's name, place and kind. All start at zero.
    pub fn new(units: Vec<(&str, [f64; 2], Unit)>, links: &[Link]) -> Self {
        let network =
            Network::new(units.iter().map(|unit| unit.2.clone()).collect(), links.iter().copied()).expect(SHAPES_FIT);
        let (names, places) = units.iter().map(|unit| (unit.0.to_string(), unit.1)).unzip();
        Self { network, start: vec![0.0; units.len()], names, places, set_aside: vec![None; units.len()] }
    }

    /// Numbered units of one kind on a circle.
    pub fn plain(count: usize, function: Function, weights: Weights) -> Self {
        let network = Network { weights, ..Network::new(vec![Unit::new(function, 0.0); count], []).expect(SHAPES_FIT) };
        let names = (1..=count).map(|number| number.to_string()).collect();
        Self { network, start: vec![0.0; count], names, places: on_circle(count), set_aside: vec![None; count] }
    }

    pub fn starting(self, start: &[f64]) -> Self {
        Self { start: start.to_vec(), ..self }
    }

    pub fn in_order(mut self, order: Order) -> Self {
        self.network.order = order;
        self
    }

    /// Gives all units one function, and keeps their own for later.
    pub fn impose(&mut self, function: Function) {
        for (unit, set_aside) in self.network.units.iter_mut().zip(&mut self.set_aside) {
            *set_aside = Some(unit.function).filter(|&own| own != function);
            unit.function = function;
        }
    }

    pub fn restore_own_functions(&mut self) {
        for (unit, set_aside) in self.network.units.iter_mut().zip(&mut self.set_aside) {
            unit.function = set_aside.take().unwrap_or(unit.function);
        }
    }

    pub fn count(&self) -> usize {
        self.start.len()
    }

    pub fn matrix(&self) -> Value {
        let row = |to| Vec::from_iter((0..self.count()).map(|from| self.network.weights.get(to, from))).into();
        (0..self.count()).map(row).collect()
    }

    /// Everything but the weights.
    pub fn unit_data(&self) -> Map {
        let each = |describe: &dyn Fn(&Unit) -> Value| Value::from_iter(self.network.units.iter().map(describe));
        let input = |Unit { signal, .. }: &Unit| match signal.shape {
            Wave::None => Value::Null,
            shape => Value::from(map! {
                "shape" => id_of(shape), "level" => signal.level, "time" => signal.time, "samples" => signal.samples.clone(),
            }),
        };
        let activation = |(unit, set_aside): (&Unit, &Option<Function>)| match *set_aside {
            Some(own) => Value::from(map! { "own" => id_of(own) }),
            None => id_of(unit.function).into(),
        };
        map! {
            "start" => self.start.clone(),
            "names" => text_list(&self.names),
            "places" => row_list(self.places.as_flattened(), 2),
            "offsets" => each(&|unit| unit.offset.into()),
            "activations" => Value::from_iter(self.network.units.iter().zip(&self.set_aside).map(activation)),
            "taus" => each(&|unit| unit.time_constant.into()),
            "holds" => each(&|unit| id_of(unit.hold).into()),
            "inputs" => each(&input),
        }
    }

    /// Overwrites what the data gives.
    pub fn read_units(&mut self, data: &Map) -> Result<()> {
        for (key, values) in data.iter().filter(|(key, _)| *key != "weights") {
            if values.count() != Some(self.count()) {
                return Err(Error::invalid(key, values, &format!("a list of {}, one for each unit", self.count())));
            }
            (0..self.count())
                .try_for_each(|unit| self.set(key, unit, &values.item(unit), &format!("{key}[{unit}]")))?;
        }
        Ok(())
    }

    /// Sets one unit's entry in the data called `key`. `field` names it in a message.
    pub fn set(&mut self, key: &str, index: usize, value: &Value, field: &str) -> Result<()> {
        let unit = &mut self.network.units[index];
        match key {
            "start" => self.start[index] = value.real(field, -1e12..=1e12)?,
            "offsets" => unit.offset = value.real(field, -1e12..=1e12)?,
            "taus" => unit.time_constant = value.real(field, 1.0..=1e6)?,
            "activations" => match set_aside_function(value) {
                Some(own) => self.set_aside[index] = Some(chosen(&own, "Each of activations")?),
                None => {
                    unit.function = chosen(value, "Each of activations")?;
                    self.set_aside[index] = None;
                }
            },
            "holds" => unit.hold = chosen(value, "Each of holds")?,
            "inputs" => unit.signal = value.given().map_or(Ok(Signal::default()), |value| signal(value, field))?,
            "places" => {
                let place = value.reals(field, Some(2))?;
                self.places[index] = [0, 1].map(|axis| place[axis].clamp(0.4, SHEET[axis] - 0.4));
            }
            _ => {
                let name =
                    value.text(field).ok().filter(|name| (1..=LONGEST_NAME).contains(&name.trim().chars().count()));
                let allowed = format!("text of 1 to {LONGEST_NAME} characters");
                self.names[index] = name.ok_or_else(|| Error::invalid(field, value, &allowed))?.trim().into();
            }
        }
        Ok(())
    }
}

/// The id in an entry of `activations` that has the form `{ own: id }`.
pub fn set_aside_function(entry: &Value) -> Option<Value> {
    let [own] = entry.clone().fields("", ["own"]).ok()?;
    own.given().cloned()
}

fn signal(value: &Value, field: &str) -> Result<Signal> {
    let [shape, level, time, samples] = value.clone().fields(field, ["shape", "level", "time", "samples"])?;
    samples.given().map(|samples| length(samples, "samples", 0..=LONGEST_SIGNAL, "")).transpose()?;
    Ok(Signal {
        shape: chosen(&shape, "shape")?,
        level: level.given().map_or(Ok(1.0), |level| level.real("level", -1e12..=1e12))?,
        time: time.given().map_or(Ok(0), |time| time.whole("time", 0..=10_000))?,
        samples: samples.given().map_or(Ok(vec![]), |samples| samples.reals("samples", None))?,
    })
}

/// The weights of a square matrix, with its size.
pub fn read_matrix(rows: &Value) -> Result<(usize, Weights)> {
    let count = length(rows, "weights", 0..=MAX_UNITS, "rows")?;
    let mut failure = Ok(());
    // Row by row, so that a large matrix is never held twice.
    let row =
        |to: usize| rows.item(to).reals(&format!("weights[{to}]"), Some(count)).map_err(|error| failure = Err(error));
    let links = (0..count).map(row).map_while(|row| row.ok()).enumerate();
    let weights = Weights::new(
        count,
        links.flat_map(|(to, row)| row.into_iter().enumerate().map(move |(from, it)| (to, from, it))),
    )?;
    failure.map(|()| (count, weights))
}
