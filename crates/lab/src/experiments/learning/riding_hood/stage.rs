//! Both nets on one stage: the features in the middle, two layers to the left and three to the right.
//!
//! A feature or a hidden unit stands on a card with its name. Links end at the card's sides, so none crosses a name.

use super::*;

/// Lengths are in rows of units.
const WIDTH: f64 = 8.8;
const RADIUS: f64 = 0.24;
/// How far a card reaches above and below its unit's centre.
const CARD: [f64; 2] = [0.3, 0.66];
const COLUMNS: [Column; 4] = [
    Column { caption: "two layers", x: 1.68, half_width: 0.0 },
    Column { caption: "features", x: 3.27, half_width: 0.65 },
    Column { caption: "hidden", x: 5.45, half_width: 0.78 },
    Column { caption: "three layers", x: 7.12, half_width: 0.0 },
];
const MAX_FEATURE_LETTERS: usize = 9;
const MAX_HIDDEN_LETTERS: usize = 11;
const MAX_ACTION_LETTERS: usize = 10;

struct Column {
    caption: &'static str,
    x: f64,
    /// Of its cards. Actions have none, since their names stand outside.
    half_width: f64,
}

/// The units are the two-layer net's actions, and then all those of the three-layer net.
pub struct Layout {
    places: Vec<Place>,
    features: usize,
    actions: usize,
    height: f64,
}

struct Place {
    centre: [f64; 2],
    half_width: f64,
}

impl Layout {
    pub fn new(learner: &Learner) -> Self {
        let [features, actions] = learner.data.sizes();
        let sizes = [actions, features, learner.net.layers()[0].to.len(), actions];
        // Links record a tap by its height, so the heights must remain those of a diagram.
        let diagram = Diagram::new(&sizes, &[vec![], vec![]]);
        let mut places = vec![];
        for (column, size) in COLUMNS.iter().zip(sizes) {
            for _ in 0..size {
                let [_, y] = diagram.place(places.len()).unwrap_or_default();
                places.push(Place { centre: [column.x, y], half_width: column.half_width });
            }
        }
        Self { places, features, actions, height: sizes.into_iter().fold(6, usize::max) as f64 }
    }

    pub fn feature_at(&self, [_, y]: [f64; 2]) -> usize {
        let features = &self.places[self.actions..][..self.features];
        largest(&Vec::from_iter(features.iter().map(|place| -(place.centre[1] - y).abs() as f32)))
    }

    pub fn unit_at(&self, [x, y]: [f64; 2]) -> usize {
        let nearness = |place: &Place| -libm::hypot(place.centre[0] - x, place.centre[1] - y) as f32;
        largest(&Vec::from_iter(self.places.iter().map(nearness)))
    }

    /// The links of a net, without those of weight 0. `unit` gives the layout's number for each of its units.
    fn links(&self, net: &Net, unit: impl Fn(usize) -> usize) -> Vec<([[f64; 2]; 2], f64)> {
        let side = |place: &Place, toward: &Place| {
            let [x, y] = place.centre;
            [x + place.half_width.copysign(toward.centre[0] - x), y]
        };
        let mut links = vec![];
        for layer in net.layers() {
            for to in layer.to.clone() {
                for from in layer.from.clone() {
                    let [start, end] = [from, to].map(|own| &self.places[unit(own)]);
                    let weight = f64::from(net.weights()[layer.link(from, to)]);
                    if weight != 0.0 {
                        links.push(([side(start, end), side(end, start)], weight));
                    }
                }
            }
        }
        links
    }

    pub fn draw(&self, encounter: &Encounter, learner: &Learner, chosen: usize) -> Space {
        let Self { features, actions, height, .. } = *self;
        let mut links =
            self.links(&encounter.two_layers, |unit| if unit < features { actions + unit } else { unit - features });
        links.extend(self.links(&learner.net, |unit| actions + unit));
        let strong = links.iter().map(|(_, weight)| weight.abs()).fold(1.5, f64::max).min(4.0);
        let mut space = Space::new(Axis::bare(0.0, WIDTH), Axis::bare(height + 0.9, -0.1))
            .aspect(WIDTH / (height + 1.0))
            .cursor(self.places[actions].centre, [1.8, 1.0])
            .tap_tool("toggle", "Toggle a feature", "Switch a feature on or off")
            .mark(Links { strong, ..Links::new(links) });
        for column in &COLUMNS {
            space = space.mark(Label::new([column.x, height + 0.6], column.caption));
        }
        let mut labels = vec![];
        for (unit, (place, name)) in self.places.iter().zip(unit_names(encounter, learner)).enumerate() {
            let Place { centre: [x, y], half_width } = *place;
            if half_width > 0.0 {
                let card = [x - half_width, y - CARD[0], x + half_width, y + CARD[1]];
                space = space.mark(Area::block(card, Colour::Muted, 0.09));
                labels.push(abridged(
                    &name,
                    if unit < actions + features { MAX_FEATURE_LETTERS } else { MAX_HIDDEN_LETTERS },
                ));
            } else {
                let (align, shift) = if unit < actions { (Align::Right, -0.32) } else { (Align::Left, 0.32) };
                space = space.mark(Label { align, ..Label::ink([x + shift, y], &abridged(&name, MAX_ACTION_LETTERS)) });
                labels.push(String::new());
            }
        }
        let centres = self.places.iter().map(|place| place.centre).collect();
        space.mark(Units {
            labels,
            chosen: Some(chosen),
            ..Units::new(centres, unit_values(encounter, learner), RADIUS)
        })
    }
}

/// In the order of the layout. A wired hidden unit bears the name of its character.
fn unit_names(encounter: &Encounter, learner: &Learner) -> Vec<String> {
    let [features, actions] = learner.data.names();
    let hidden = if encounter.learns {
        numbered("unit ", learner.net.layers()[0].to.len())
    } else {
        encounter.characters.clone()
    };
    [actions.clone(), features, hidden, actions].concat()
}

fn unit_values(encounter: &Encounter, learner: &Learner) -> Vec<f64> {
    let three = activities_for(&learner.net, &encounter.seen, 0..learner.net.outputs().end);
    outputs_for(&encounter.two_layers, &encounter.seen).into_iter().chain(three).map(f64::from).collect()
}

/// Every unit with its value: the features first, then what each net makes of them.
pub fn table(encounter: &Encounter, learner: &Learner) -> DataTable {
    let [features, actions] = learner.data.sizes();
    let mut names = unit_names(encounter, learner);
    let mut values = unit_values(encounter, learner);
    names[..actions + features].rotate_left(actions);
    values[..actions + features].rotate_left(actions);
    let roles = [
        vec!["feature"; features],
        vec!["action of the two-layer net"; actions],
        vec!["hidden"; learner.net.layers()[0].to.len()],
        vec!["action of the three-layer net"; actions],
    ];
    DataTable::default().texts("unit", names).texts("role", roles.concat()).numbers("value", values)
}
