//! Both legs from above and from behind, over a map of the misses.

use super::*;

const JOINTS: [&str; 3] = ["Swing α", "Lift β", "Knee γ"];

pub fn display(stepping: &Stepping, learner: &Learner, context: &Context) -> Display {
    let [middle, _] = stepping.angles(learner);
    let probe = Probe::of(learner, &middle, context);
    let panels = vec![
        Panel::space("above", "From above", above(stepping, learner)).data(context, || miss_table(stepping, learner)),
        Panel::space("behind", "From behind", behind(stepping, learner))
            .data(context, || joint_table(stepping, learner)),
        probe.values("The net, from scaled angles to scaled angles"),
        views::loss_plot(learner, context, "test"),
        angles(stepping, learner, context),
    ];
    let help =
        "Choose the middle leg's three angles and the hind leg's, in degrees and in the order swing, lift, knee.";
    Display {
        files: vec![File::table(help, [3, 3], [3, 3], false)],
        ..Display::new(panels, probe.inspection("for this foot"))
    }
}

fn angles(stepping: &Stepping, learner: &Learner, context: &Context) -> Panel {
    let [middle, hind] = stepping.angles(learner);
    let names = texts(&["Middle leg", "Hind leg, from the net", "Hind leg, exact"]);
    let angles = [middle, hind, HIND.angles(stepping.middle_foot())];
    let in_degrees = |angle| format!("{}°", decimals(angle));
    let rows = names.iter().zip(&angles).map(|(name, angles)| number_row(name, angles, in_degrees));
    let table = Table::new(&[&[""], &JOINTS[..]].concat(), rows.collect());
    Panel::table("angles", "Joint angles", table).data(context, || {
        let columns = JOINTS.map(|joint| format!("{joint} (degrees)"));
        DataTable::matrix("leg", &names, &columns, |leg, joint| angles[leg][joint])
    })
}

/// For each place of the middle foot on the map: where the net puts the hind foot, and how far off that is.
fn miss_table(stepping: &Stepping, learner: &Learner) -> DataTable {
    let answers = learner.answer(&stepping.tests);
    let hind_feet = Vec::from_iter(answers.as_chunks().0.iter().map(|&angles| HIND.joints(angles)[3]));
    DataTable::default()
        .numbers("middle foot forward (mm)", grid(TEST_SIDE).map(|[x, ..]| x))
        .numbers("middle foot outward (mm)", grid(TEST_SIDE).map(|[_, y, _]| y))
        .numbers("hind foot forward (mm)", hind_feet.iter().map(|[x, ..]| *x))
        .numbers("hind foot outward (mm)", hind_feet.iter().map(|[_, y, _]| *y))
        .numbers("hind foot above the ground (mm)", hind_feet.iter().map(|[.., z]| z - GROUND))
        .numbers("misses", stepping.misses(learner))
}

fn joint_table(stepping: &Stepping, learner: &Learner) -> DataTable {
    let [middle, hind] = stepping.angles(learner);
    let places = [MIDDLE.joints(middle), HIND.joints(hind)].concat();
    let names = ["middle", "hind"].map(|leg| ["base", "hip", "knee", "foot"].map(|joint| format!("{leg} {joint}")));
    let axes = texts(&["forward (mm)", "outward (mm)", "up (mm)"]);
    DataTable::matrix("joint", &names.concat(), &axes, |joint, axis| places[joint][axis])
}

fn behind(stepping: &Stepping, learner: &Learner) -> Space {
    let space = Space::new(Axis::new("mm outward", -6.0, 38.0), Axis::new("", -10.0, 10.0))
        .aspect(44.0 / 20.0)
        .mark(Area::block([-6.0, GROUND, 38.0, -10.0], Colour::Muted, 0.25))
        .mark(Points::new(vec![[-0.9, 0.0]], Colour::Muted, Glyph::Circle, 8.0));
    legs(stepping, learner, space, |[_, y, z]| [y, z])
}

/// Adds both legs, as `project` sees them.
fn legs(stepping: &Stepping, learner: &Learner, mut space: Space, project: fn([f64; 3]) -> [f64; 2]) -> Space {
    let looks: [(Leg, _, _); 2] = [(MIDDLE, Colour::Ink, "middle leg"), (HIND, Colour::Accent, "hind leg")];
    for ((leg, colour, name), angles) in looks.into_iter().zip(stepping.angles(learner)) {
        let joints = leg.joints(angles).map(project);
        space = space
            .mark(Line::new(joints.to_vec(), colour, Stroke::Bold))
            .mark(Points::new(joints.to_vec(), colour, Glyph::Circle, 4.5).label(name));
    }
    space
}

fn above(stepping: &Stepping, learner: &Learner) -> Space {
    // A fixed scale by factors lets the map fade as the net learns.
    let misses = stepping.misses(learner).into_iter().map(|miss| libm::log10(miss.max(1e-3)) as f32).collect();
    let map = Raster::singles([TEST_SIDE; 2], Scale::Ramp { low: -1.0, high: 0.7, bands: 24 }, misses)
        .texture(Texture::Smooth);
    let trained = stepping.grid.into_iter().flat_map(grid).map(|[x, y, _]| [x, y]);
    let space = Space::new(Axis::new("mm forward", -16.0, 9.0), Axis::new("", -3.0, 21.0))
        .aspect(25.0 / 24.0)
        .cursor(stepping.foot, [0.5, -0.5])
        .tap_tool("foot", "Place the middle foot", "Tap a place, or drag the ring")
        .key("miss 0.1", "5 mm")
        .mark(Raster { area: Some(AREA), ..map })
        .mark(Points::new(trained.collect(), Colour::Muted, Glyph::Circle, 1.2))
        .mark(Line::new(vec![[4.6, -0.4], [5.2, 1.0], [9.0, 8.0]], Colour::Muted, Stroke::Solid))
        .mark(body())
        .mark(Line::new(vec![[9.0, 0.4], [7.4, -0.9], [9.0, -2.2]], Colour::Muted, Stroke::Solid));
    let foot =
        Points { hollow: true, ..Points::new(vec![stepping.foot], Colour::Ink, Glyph::Circle, 10.0).grab("foot") };
    legs(stepping, learner, space.mark(foot), |[x, y, _]| [x, y])
}

/// A stick insect from above, with its head to the right.
fn body() -> Area {
    let side = [
        [-18.0, 0.6],
        [-12.0, 0.85],
        [-10.0, 1.0],
        [-8.0, 0.8],
        [-2.0, 0.8],
        [0.0, 1.0],
        [2.0, 0.75],
        [5.0, 0.6],
        [5.6, 0.85],
        [6.9, 0.75],
        [7.6, 0.25],
    ];
    let outline =
        side.iter().map(|[x, half]| [*x, half - 0.9]).chain(side.iter().rev().map(|[x, half]| [*x, -half - 0.9]));
    Area::new(outline.collect(), Colour::Muted, 0.55)
}
