//! A run and its twin, which differs in one setting. To the frame they are one model, so that rewinding, undo and
//! links hold for both.

use super::{bare, compared, is_study};
use crate::edit::{Action, Effect};
use crate::experiment::{Model, Pace};
use crate::setting::spelled;
use crate::setup::Setup;
use crate::value::map;
use crate::view::*;
use crate::{Map, Outcome, Reading, Result, Value};
use std::{any::Any, cell::OnceCell};

#[derive(Clone)]
struct Pair {
    own: Box<dyn Model>,
    twin: Box<dyn Model>,
    change: Map,
    /// The run's own ticks within its present step. The twin may count other parts to a step.
    part: u64,
    /// Every view asks for it several times.
    difference: OnceCell<Option<f64>>,
}

/// The experiment's model, with its twin from the start if a comparison is asked for.
pub fn start(setup: &Setup, replaced: Option<&dyn Any>) -> Result<Box<dyn Model>> {
    let pair = replaced.and_then(|model| model.downcast_ref::<Pair>());
    let begin = |changes: &Map, replaced| (setup.experiment.start)(&bare(setup, changes)?, replaced);
    let own = begin(&Map::new(), pair.map(|pair| &*pair.own as &dyn Any).or(replaced))?;
    let Some(change) = compared(setup)? else { return Ok(own) };
    Ok(Box::new(Pair {
        twin: begin(&change, Some(&*own as &dyn Any))?,
        own,
        change,
        part: 0,
        difference: OnceCell::new(),
    }))
}

/// Takes up live changes. A new comparison forks the run here.
pub fn retune(model: &mut Box<dyn Model>, setup: &Setup, changes: &Map) -> Result<()> {
    let change = compared(setup)?;
    let pair = (&**model as &dyn Any).downcast_ref::<Pair>();
    let is_same_pair = pair.map(|pair| &pair.change) == change.as_ref();
    if let Some(own) = pair.filter(|_| !is_same_pair).map(|pair| pair.own.clone()) {
        *model = own;
    }
    if !changes.keys().all(|key| is_study(key)) {
        model.retune(setup)?;
    }
    if let Some(change) = change.filter(|_| !is_same_pair) {
        let mut twin = model.clone();
        twin.retune(&bare(setup, &change)?)?;
        *model = Box::new(Pair { own: model.clone(), twin, change, part: 0, difference: OnceCell::new() });
    }
    Ok(())
}

/// The two lengths, and the sum of the gaps between small whole numbers.
fn gaps<Cell: Copy>(own: &[Cell], twin: &[Cell], gap: impl Fn(Cell, Cell) -> u32) -> ([usize; 2], f64) {
    ([own.len(), twin.len()], own.iter().zip(twin).map(|(&a, &b)| gap(a, b)).sum::<u32>().into())
}

impl Pair {
    /// The mean distance between the two states' values, if they have as many.
    fn difference(&self) -> Option<f64> {
        *self.difference.get_or_init(|| {
            let (counts, total) = match (self.own.read("state")?, self.twin.read("state")?) {
                // Millions of cells would take eight times the room as doubles.
                (Reading::Bytes(own), Reading::Bytes(twin)) => gaps(&own, &twin, |a, b| a.abs_diff(b).into()),
                (Reading::Signs(own), Reading::Signs(twin)) => gaps(&own, &twin, |a, b| a.abs_diff(b).into()),
                (own, twin) => {
                    let [own, twin] = [own, twin].map(Reading::into_numbers);
                    let gaps = own.iter().zip(&twin).map(|(a, b)| (a - b).abs()).filter(|gap| gap.is_finite());
                    ([own.len(), twin.len()], gaps.sum::<f64>())
                }
            };
            (counts[0] == counts[1]).then(|| total / counts[0].max(1) as f64 + 0.0)
        })
    }
}

impl Model for Pair {
    fn pace(&self) -> Pace {
        Pace { cost: self.own.pace().cost + self.twin.pace().cost, ..self.own.pace() }
    }

    fn advance(&mut self, ticks: u32) -> u32 {
        self.difference.take();
        let [own, twin] = [&self.own, &self.twin].map(|model| u64::from(model.pace().parts));
        let done = self.own.advance(ticks);
        let end = self.part + u64::from(done);
        let mut owed = end * twin / own - self.part * twin / own;
        while owed > 0 {
            let slice = owed.min(1 << 30);
            self.twin.advance(slice as u32);
            owed -= slice;
        }
        self.part = end % own;
        done
    }

    fn is_busy(&self) -> bool {
        self.own.is_busy() || self.twin.is_busy()
    }

    fn catch_up(&mut self) {
        self.difference.take();
        if self.own.is_busy() { self.own.catch_up() } else { self.twin.catch_up() }
    }

    fn outcome(&self) -> Outcome {
        let own = self.own.outcome();
        if own != Outcome::Diverged && self.twin.outcome() == Outcome::Running { Outcome::Running } else { own }
    }

    fn retune(&mut self, setup: &Setup) -> Result<()> {
        self.difference.take();
        self.own.retune(setup)?;
        self.twin.retune(&bare(setup, &self.change)?)
    }

    fn act(&mut self, action: &Action) -> Result<Effect> {
        self.difference.take();
        let effect = self.own.act(action)?;
        // A twin of another shape may have no such item, and then goes without.
        _ = self.twin.act(action);
        Ok(effect)
    }

    fn handiwork(&self) -> Map {
        self.own.handiwork()
    }

    fn read(&self, name: &str) -> Option<Reading> {
        match name.strip_prefix("twin.") {
            Some(name) => self.twin.read(name),
            None if name == "difference" => self.difference().map(Reading::Number),
            None => self.own.read(name),
        }
    }

    fn measure(&self) -> Vec<f64> {
        [self.own.measure(), vec![self.difference().unwrap_or(f64::NAN)]].concat()
    }

    fn verdict(&self, _: Outcome) -> Verdict {
        Verdict { rest: self.rest(), ..self.own.verdict(self.own.outcome()) }
    }

    fn rest(&self) -> Option<Rest> {
        self.own.rest().filter(|_| self.twin.rest().is_some() || self.own.outcome() == Outcome::Diverged)
    }

    fn display(&self, context: &Context) -> Display {
        let mut display = self.own.display(context);
        let changes: String = self.change.iter().map(|(key, value)| format!("{key} = {}", spelled(value))).collect();
        // The twin's stage goes by another id here, and its other panels are not shown.
        let table_of = display.panels.first().map(|stage| stage.id).filter(|_| context.table_of == Some("twin"));
        let stage =
            self.twin.display(&Context { table_of, ..context.clone() }).panels.into_iter().next().map(|mut stage| {
                if let Body::Space(space) = &mut stage.body {
                    space.tools.clear();
                }
                Panel { id: "twin", title: format!("With {changes}"), invitation: None, ..stage }
            });
        let last = context.samples.last().map_or(0, |sample| sample.1.len() - 1);
        let difference = match self.difference() {
            Some(_) => {
                let series = vec![("difference", context.trace(last))];
                Panel::over_time("difference", "Mean difference between the two", context, ("step", 2.0), false, series)
            }
            None => Panel::note(
                "difference",
                "Mean difference between the two",
                "There is none to plot: their states differ in size.",
            ),
        };
        let verdict =
            Panel::note("twin-verdict", format!("With {changes}"), &self.twin.verdict(self.twin.outcome()).text);
        display.panels.splice(1..1, stage.into_iter().chain([verdict, difference]));
        display
    }

    fn refine(&self) -> bool {
        self.own.refine() | self.twin.refine()
    }

    fn bytes(&self) -> usize {
        self.own.bytes() + self.twin.bytes()
    }

    fn save(&self) -> Option<Value> {
        Some(map! { "own" => self.own.save()?, "twin" => self.twin.save()?, "part" => self.part as u32 }.into())
    }

    fn restore(&mut self, saved: Value, step: u32) -> Result<()> {
        let [own, twin, part] = saved.fields("checkpoint", ["own", "twin", "part"])?;
        self.part = part.whole("part", 0..=self.own.pace().parts - 1)?.into();
        self.difference.take();
        self.own.restore(own, step)?;
        self.twin.restore(twin, step)
    }

    fn wiring(&self) -> Option<Value> {
        self.own.wiring()
    }

    fn learns(&self) -> bool {
        self.own.learns()
    }

    fn predict(&self, rows: &Value) -> Result<Vec<f64>> {
        self.own.predict(rows)
    }
}
