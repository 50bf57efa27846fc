//! Both legs from above and from behind, over a map of the misses.

use super::*;

pub fn display(stepping: &Stepping, learner: &Learner, context: &Context) -> Display {
    let [middle, hind] = stepping.angles(learner);
    let probe = Probe::of(learner, &middle, context);
    let behind = Space::new(Axis::new("mm outward", -6.0, 38.0), Axis::new("", -10.0, 10.0))
        .aspect(44.0 / 20.0)
        .mark(Area::block([-6.0, GROUND, 38.0, -10.0], Colour::Muted, 0.25))
        .mark(Points::new(vec![[-0.9, 0.0]], Colour::Muted, Glyph::Circle, 8.0));
    let row = |(name, angles): (&str, [f64; 3])| number_row(name, &angles, |it| format!("{}°", number(it)));
    let rows =
        [("Middle leg", middle), ("Hind leg, from the net", hind), ("Hind leg, exact", HIND.angles(stepping.target()))];
    let panels = vec![
        Panel::space("above", "From above", above(stepping, learner)),
        Panel::space("behind", "From behind", legs(stepping, learner, behind, |[_, y, z]| [y, z])),
        probe.values("The net, from scaled angles to scaled angles"),
        views::loss_plot(learner, context, "test"),
        Panel::table("angles", "Joint angles", Table::new(&["", "Swing α", "Lift β", "Knee γ"], rows.map(row).into())),
    ];
    let help =
        "Choose the middle leg's three angles and the hind leg's, in degrees and in the order swing, lift, knee.";
    Display {
        files: vec![File::table(help, [3, 3], [3, 3], false)],
        ..Display::new(panels, probe.inspection("for this foot"))
    }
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
        .tool("foot", "Place the middle foot", "Drag the middle foot")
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
