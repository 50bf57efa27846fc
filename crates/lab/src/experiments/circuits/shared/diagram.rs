//! A net as circles and arrows.

use super::*;
use std::f64::consts::TAU;

/// The width and height of the sheet that units are placed on. y runs downward.
pub const SHEET: [f64; 2] = [12.0, 9.0];
/// With more units or links than these, labels would cover each other.
const MAX_LABELLED: [usize; 2] = [24, 14];
const MAX_DRAWN_LINKS: usize = 1000;

/// Clockwise from the top, or from the left if there are two.
pub fn on_circle(count: usize) -> Vec<[f64; 2]> {
    let (radius, first) = if count == 2 { (2.5, -0.25) } else { (if count == 1 { 0.0 } else { 3.2 }, 0.0) };
    let place = |angle: f64| {
        [hundredths(SHEET[0] / 2.0 + radius * libm::sin(angle)), hundredths(SHEET[1] / 2.0 - radius * libm::cos(angle))]
    };
    (0..count).map(|unit| place(TAU * (first + unit as f64 / count as f64))).collect()
}

impl Blueprint {
    pub fn radius(&self) -> f64 {
        (7.5 / self.count() as f64).min(0.9 - 0.05 * self.count().min(8) as f64).clamp(0.13, 0.7)
    }

    /// The unit nearest to a point, with its distance.
    pub fn nearest(&self, [x, y]: [f64; 2]) -> Option<(usize, f64)> {
        let distances = self.places.iter().map(|place| libm::hypot(place[0] - x, place[1] - y));
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The unit pointed at in a panel, or else the usual one.
    pub fn pointed(&self, context: &Context, panel: &str, usual: usize) -> usize {
        context.focus(panel).and_then(|point| self.nearest(point)).map_or(usual, |nearest| nearest.0)
    }

    /// Arrows for these links. An arrow's item is `to × count + from`.
    pub fn arrows(&self, mut links: Vec<Link>) -> Links {
        if links.len() > MAX_DRAWN_LINKS {
            let mut sizes = Vec::from_iter(links.iter().map(|link| link.2.abs().to_bits()));
            let least = *sizes.select_nth_unstable(links.len() - MAX_DRAWN_LINKS).1;
            links.retain(|link| link.2.abs().to_bits() >= least);
        }
        let labelled = links.iter().filter(|_| links.len() <= MAX_LABELLED[1]);
        Links {
            arrows: Some(self.radius()),
            strong: links.iter().fold(1.0, |most: f64, link| most.max(link.2.abs() / 1.5))
                * (1.0 + links.len() as f64 / 150.0),
            labels: labelled.map(|link| short(link.2)).collect(),
            items: links.iter().map(|link| link.0 * self.count() + link.1).collect(),
            ..Links::new(
                links.iter().map(|&(to, from, weight)| ([self.places[from], self.places[to]], weight)).collect(),
            )
        }
    }
}

impl Circuit {
    /// The whole sheet, with the arrows given, the inputs, and the units.
    pub fn sheet(&self, arrows: Links, chosen: usize, grab: Option<&'static str>) -> Space {
        let (blueprint, network, radius) = (&self.blueprint, self.simulation.network(), self.blueprint.radius());
        let rough = |value: f64| short(if value.abs() < 100.0 { hundredths(value) } else { value });
        let label = |(unit, name): (usize, &String)| {
            // "1: 0" would not say which of the two is the unit.
            let (sign, value) = (if name.parse::<u32>().is_ok() { "№" } else { "" }, rough(self.state()[unit]));
            match network.units[unit].hold {
                _ if blueprint.count() > 12 => name.clone(),
                hold if hold == Hold::Free || blueprint.count() > 8 => format!("{sign}{name}: {value}"),
                hold => format!("{sign}{name}: {value}, {}", id_of(hold)),
            }
        };
        let labels =
            blueprint.names.iter().enumerate().filter(|_| blueprint.count() <= MAX_LABELLED[0]).map(label).collect();
        let fed = (0..blueprint.count()).filter(|&unit| network.units[unit].signal.shape != Wave::None);
        let input = |unit: usize| {
            let [x, y] = blueprint.places[unit];
            ([[x - 3.2 * radius, y], [x, y]], network.input(unit, self.simulation.time()))
        };
        let inputs = Links { arrows: Some(radius), ..Links::new(fed.map(input).collect()) };
        let units = Units::new(blueprint.places.clone(), self.shown(self.state()), radius);
        Space::new(Axis::bare(0.0, SHEET[0]), Axis::bare(SHEET[1], 0.0))
            .aspect(SHEET[0] / SHEET[1])
            .cursor(SHEET.map(|side| side / 2.0), [0.5, 0.5])
            .mark(arrows)
            .mark(inputs)
            .mark(Units { labels, chosen: Some(chosen), grab, ..units })
    }

    /// The sheet cropped to its units, as a companion to another stage.
    pub fn diagram(&self, chosen: usize) -> Space {
        let arrows = self.blueprint.arrows(self.blueprint.network.weights.links().collect());
        self.cropped(self.sheet(arrows, chosen, None))
    }

    pub fn cropped(&self, sheet: Space) -> Space {
        let ends = |axis: usize, margins: [f64; 2]| {
            let places = self.blueprint.places.iter().map(|place| place[axis]);
            places.fold([f64::MAX, f64::MIN], |[low, high], at| [low.min(at - margins[0]), high.max(at + margins[1])])
        };
        let ([left, right], [top, bottom]) = (ends(0, [2.4, 2.4]), ends(1, [2.1, 1.4]));
        let spare = (13.0 - (right - left)).max(0.0) / 2.0;
        let cursor = sheet.cursor([(left + right) / 2.0, (top + bottom) / 2.0], [0.5, 0.5]);
        Space { x: Axis::bare(left - spare, right + spare), y: Axis::bare(bottom, top), ..cursor }
            .aspect((right - left + 2.0 * spare) / (bottom - top))
    }

    /// Values scaled so that none exceeds 1.
    pub fn shown(&self, state: &[f64]) -> Vec<f64> {
        let is_bounded =
            |unit: usize| self.blueprint.network.units[unit].function.range().iter().all(|end| end.abs() <= 1.0);
        let largest = magnitude(state).max(1.0);
        state.iter().enumerate().map(|(unit, value)| if is_bounded(unit) { *value } else { value / largest }).collect()
    }
}
