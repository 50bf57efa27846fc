//! The search for a net's fixed points, a little at a time, and their table.

use super::*;
use neuroid_core::network::{FixedPoint, distance};

const SEARCHES: usize = 200;
/// Newton's method costs the cube of the units.
pub const MAX_SEARCHED_UNITS: usize = 24;
const MAX_POINTS: usize = 40;
/// How long the net runs before every other search. Newton's method alone seldom lands on a line of fixed points.
const RUN_UP_STEPS: u32 = 100;
/// Points closer than this are one. Newton's method gets no closer to a marginal point.
const SAME_POINT: f64 = 1e-3;

pub struct FixedPoints {
    network: Network,
    /// Where the user's own run ends. The first search starts there.
    end: Vec<f64>,
    ranges: Vec<[f64; 2]>,
    /// The time from which the inputs are constant, if they ever are.
    steady_from: Option<u32>,
    searches_left: usize,
    found: Vec<Found>,
    /// Whether there were more than [`MAX_POINTS`].
    has_more: bool,
}

struct Found {
    point: FixedPoint,
    /// Whether it stands for a whole line of fixed points.
    is_on_line: bool,
}

impl Found {
    fn kind(&self) -> String {
        let stability = match self.point.stability() {
            Stability::Stable => "stable",
            Stability::Marginal => "marginal",
            Stability::Unstable => "unstable",
            Stability::OnThreshold => return "on a threshold".into(),
        };
        let line = if self.is_on_line { ", on a line" } else { "" };
        let bend = if self.point.is_on_bend { ", at a bend" } else { "" };
        format!("{stability}{line}{bend}")
    }
}

impl FixedPoints {
    pub fn new(circuit: &Circuit) -> Self {
        let count = circuit.blueprint.count();
        let steady_from = circuit.steady_from();
        Self {
            network: circuit.simulation.network().clone(),
            end: circuit.forecast().end.clone(),
            ranges: (0..count).map(|unit| circuit.range(unit)).collect(),
            steady_from,
            searches_left: if steady_from.is_some() && count <= MAX_SEARCHED_UNITS { SEARCHES } else { 0 },
            found: vec![],
            has_more: false,
        }
    }

    pub fn points(&self) -> Vec<&FixedPoint> {
        self.found.iter().map(|found| &found.point).collect()
    }

    pub fn refine(&mut self) -> bool {
        let has_work = self.searches_left > 0;
        let mut work = 0.0;
        while work < SLICE / 2.0 && self.searches_left > 0 {
            let guess = self.guess(SEARCHES - self.searches_left);
            if let Some(state) = self.network.find_rest(guess, self.time()).expect(SHAPES_FIT) {
                self.add(state);
            }
            self.searches_left -= 1;
            work += (30.0 * self.end.len() as f64 + f64::from(RUN_UP_STEPS)) * self.network.cost();
        }
        has_work
    }

    fn time(&self) -> u32 {
        self.steady_from.unwrap_or(0)
    }

    fn guess(&self, search: usize) -> Vec<f64> {
        let mut state = self.end.clone();
        if search == 0 {
            return state;
        }
        let mut random = Random::nth(0, Stream::Data, search as u32);
        for (index, unit) in self.network.units.iter().enumerate() {
            if unit.hold == Hold::Free {
                state[index] = between(self.ranges[index], random.uniform(0.0, 1.0));
            }
        }
        if search.is_multiple_of(2) {
            let mut next = state.clone();
            for _ in 0..RUN_UP_STEPS {
                if self.network.step(&state, &mut next, self.time()).expect(SHAPES_FIT) {
                    std::mem::swap(&mut state, &mut next);
                }
            }
        }
        state
    }

    fn add(&mut self, state: Vec<f64>) {
        if self.found.iter().any(|known| distance(&known.point.state, &state) < SAME_POINT) {
            return;
        }
        // Several lines can meet at a bend, so a point there does not stand for one that is not.
        let is_on_bend = self.network.is_on_bend(&state, self.time()).expect(SHAPES_FIT);
        let shares_line =
            |known: &Found| known.point.is_on_bend == is_on_bend && self.rests_between(&known.point.state, &state);
        if let Some(known) = self.found.iter().position(shares_line) {
            self.found[known].is_on_line = true;
        } else if self.found.len() == MAX_POINTS {
            self.has_more = true;
        } else {
            let place = self.found.partition_point(|known| known.point.state < state);
            self.found.insert(
                place,
                Found { point: self.network.classify(state, self.time()).expect(SHAPES_FIT), is_on_line: false },
            );
        }
    }

    /// The middle is left out, since a symmetric net often has a third fixed point there.
    fn rests_between(&self, first: &[f64], second: &[f64]) -> bool {
        [0.31, 0.77].into_iter().all(|share| {
            let state = Vec::from_iter(first.iter().zip(second).map(|(&a, &b)| between([a, b], share)));
            let mut next = state.clone();
            self.network.step(&state, &mut next, self.time()).expect(SHAPES_FIT) && distance(&state, &next) < 1e-10
        })
    }

    fn why_none(&self) -> String {
        if self.steady_from.is_none() {
            "An input keeps changing, so there is no search for fixed points.".into()
        } else if self.end.len() > MAX_SEARCHED_UNITS {
            format!("The search stops at {MAX_SEARCHED_UNITS} units, and this net has more.")
        } else if self.searches_left > 0 {
            "Searching…".into()
        } else {
            format!("None found from {SEARCHES} starts.")
        }
    }

    fn title(&self) -> String {
        let mut title =
            if self.has_more { format!("The first {MAX_POINTS} fixed points") } else { "Fixed points".into() };
        title += " found, and how much a small push grows in a step";
        if self.network.order == Order::Random {
            title += ", for one order of updates";
        }
        if self.found.iter().any(|found| found.point.stability() == Stability::OnThreshold) {
            title += ". A step unit has no derivative on its threshold";
        } else if self.found.iter().any(|found| found.point.is_on_bend) {
            title += ". A bend has no derivative, so pushes to each side were tried";
        }
        title
    }

    pub fn panel(&self, context: &Context, names: &[String]) -> Panel {
        if self.found.is_empty() {
            return Panel::note("fixed", "Fixed points", &self.why_none());
        }
        let row = |found: &Found| {
            let stability = found.point.stability();
            let symbol = if stability == Stability::Stable { '●' } else { '○' };
            let mut row =
                number_row(&format!("{symbol} {}", found.kind()), &found.point.state, |value| short(rounded(value, 3)));
            row.push(Cell::Text(match stability {
                Stability::OnThreshold => "none".into(),
                Stability::Marginal => "1".into(),
                _ => told_apart(&[rounded(found.point.growth, 6), 1.0]).swap_remove(0),
            }));
            row
        };
        let columns = Vec::from_iter(["Kind"].into_iter().chain(names.iter().map(String::as_str)).chain(["Growth"]));
        let shown = Table::new(&columns, self.found.iter().map(row).collect());
        Panel::table("fixed", self.title(), shown).data(context, || {
            let mut table = DataTable::default().texts("kind", self.found.iter().map(Found::kind));
            for (unit, name) in names.iter().enumerate() {
                table = table.numbers(name, self.found.iter().map(|found| found.point.state[unit]));
            }
            table.numbers("growth per step", self.found.iter().map(|found| found.point.growth))
        })
    }
}
