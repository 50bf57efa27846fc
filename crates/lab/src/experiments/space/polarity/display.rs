//! The cells as an animal, a ring or a sheet, with their past and their weights.

use super::*;
use std::f64::consts::{PI, TAU};

const ANIMAL_ASPECT: f64 = 1.45;
/// The room at either end of the animal, as a share of its length.
const END: f64 = 0.3;
/// How much of its height an animal keeps when two share the stage.
const PIECE_FLATTENING: f64 = 0.58;
/// The inner and outer radius of the ring.
const RING: [f64; 2] = [0.66, 0.95];

pub fn display(organism: &Organism, context: &Context) -> Display {
    let pointed =
        context.focus("body").map(|point| surgery::piece_at(organism, point) + surgery::cell_at(organism, point));
    let (title, stage) = match organism.settings.body {
        Body::Line if organism.pieces().len() > 1 => ("The two pieces", animals(organism, pointed)),
        Body::Line => ("The animal", animals(organism, pointed)),
        Body::Ring => {
            ("The ring", with_graft_and_flip(ring(organism.ago(0), pointed).tool("cut", "Cut", "Cut out cells")))
        }
        Body::Sheet => ("The sheet", sheet(organism, pointed)),
    };
    let past = if organism.is_sheet() {
        Panel::over_time("share", "Cells on, %", context, ("step", 20.0), false, vec![("on (%)", context.trace(0))])
    } else {
        Panel::space("history", "Space across, time down", space_time(organism))
            .data(context, || tables::history(organism))
    };
    let panels = vec![
        Panel::space("body", title, stage).data(context, || tables::cells(organism)),
        past,
        Panel::space("profile", "Weights", profile(organism))
            .invite("Draw on them.")
            .data(context, || tables::profile(organism)),
    ];
    let verbs = vec![Verb::new("mix", "Mix the cells", "Shuffle all the cells").then_play()];
    let [width, height] = organism.size;
    Display { verbs, ..Display::new(panels, inspect(organism, pointed.unwrap_or(height / 2 * width + width / 2))) }
}

fn with_graft_and_flip(space: Space) -> Space {
    space.tool("graft", "Graft", "Drag a piece to a new place, or tap to bring one from the other end").tool(
        "flip",
        "Flip",
        "Turn cells to the other side",
    )
}

/// A cell in the colour of its side. One that is missing leaves a faint trace.
fn flesh(outline: Vec<[f64; 2]>, side: i8) -> Area {
    let (colour, opacity) =
        [(Colour::Negative, 0.8), (Colour::Muted, 0.1), (Colour::Positive, 0.9)][(side + 1) as usize];
    Area::new(outline, colour, opacity)
}

fn highlighted(space: Space, outline: Option<Vec<[f64; 2]>>) -> Space {
    let closed = outline.map(|outline| [&outline[..], &outline[..1]].concat());
    space.mark(Line::new(closed.unwrap_or_default(), Colour::Ink, Stroke::Solid))
}

/// Across, cells are one unit long. Heights are in lengths of the whole body. Two pieces lie one above the other.
fn animals(organism: &Organism, pointed: Option<usize>) -> Space {
    let size = organism.body_size();
    let length = size as f64;
    let half_height = (0.5 + END) / ANIMAL_ASPECT;
    let (levels, flattening) = match organism.pieces().len() {
        1 => (vec![0.0], 1.0),
        _ => (vec![0.52 * half_height, -0.46 * half_height], PIECE_FLATTENING),
    };
    let mut space = Space::new(Axis::bare(-END * length, (1.0 + END) * length), Axis::bare(-half_height, half_height))
        .aspect(ANIMAL_ASPECT)
        .cursor([(length / 2.0).floor() + 0.5, levels[0]], [1.0, levels[levels.len() - 1] - levels[0]]);
    for (piece, cells) in organism.pieces().enumerate() {
        let pointed = pointed.filter(|at| at / size == piece).map(|at| at % size);
        space = animal(space, cells, pointed, &|[x, y]| [x, levels[piece] + flattening * y]);
    }
    let space = space.tool("cut", "Cut", "Cut off the nearer end").tool(
        "split",
        "Cut in two",
        "Cut the animal in two, and keep both pieces",
    );
    with_graft_and_flip(space)
}

/// Adds one animal. `placed` takes a point from round the height 0 to where the animal lies.
fn animal(mut space: Space, cells: &[i8], pointed: Option<usize>, placed: &dyn Fn([f64; 2]) -> [f64; 2]) -> Space {
    let length = cells.len() as f64;
    let girth = |x: f64| 0.075 + 0.04 * libm::sin(PI * x / length);
    let outline = |cell: usize| {
        let [left, right] = [0.05, 0.95].map(|within| cell as f64 + within);
        [[left, girth(left)], [right, girth(right)], [right, -girth(right)], [left, -girth(left)]].map(placed).to_vec()
    };
    for (cell, &side) in cells.iter().enumerate() {
        space = space.mark(flesh(outline(cell), side));
        if side != 0 && cells.len() <= 30 {
            let at = placed([cell as f64 + 0.5, -0.17]);
            space = space.mark(Label::new(at, if side > 0 { "+" } else { "−" }));
        }
    }
    for (end, outward) in [(0, -1.0), (cells.len() - 1, 1.0)] {
        let base = end as f64 + 0.5 + 0.55 * outward;
        // An end grows its organ once it agrees with its neighbours.
        let tip = if end == 0 { &cells[..cells.len().min(3)] } else { &cells[cells.len().saturating_sub(3)..] };
        let side = if tip.iter().all(|&cell| cell == cells[end]) { cells[end] } else { 0 };
        for part in organ(side) {
            space = space
                .mark(flesh(part.into_iter().map(|[x, y]| placed([base + outward * x * length, y])).collect(), side));
        }
        let name = ["foot", "", "head"][(side + 1) as usize];
        let at = [base + outward * 0.05 * length, if side > 0 { -0.42 } else { -0.27 }];
        space = space.mark(Label::ink(placed(at), name));
    }
    highlighted(space, pointed.map(outline))
}

/// The outlines of a mouth with tentacles, or of a foot, on an end that faces right.
fn organ(side: i8) -> Vec<Vec<[f64; 2]>> {
    let dome = |depth: f64, height: f64| {
        Vec::from_iter(
            (0..=16)
                .map(|at| libm::sincos(PI * f64::from(at) / 16.0))
                .map(|(sine, cosine)| [depth * sine, height * cosine]),
        )
    };
    let tentacle = |slant: f64| {
        let (mut at, mut sides) = ([0.045 * libm::cos(slant), 0.068 * libm::sin(slant)], [vec![], vec![]]);
        for share in (0..=24).map(|piece| f64::from(piece) / 24.0) {
            let (sine, cosine) = libm::sincos(slant + 0.55 * libm::sin(7.0 * share + 2.0 * slant) * share.sqrt());
            let (thickness, piece) = (0.012 * (1.0 - 0.8 * share), 0.0095 + 0.003 * slant.abs());
            sides[0].push([at[0] - thickness * sine, at[1] + thickness * cosine]);
            sides[1].insert(0, [at[0] + thickness * sine, at[1] - thickness * cosine]);
            at = [at[0] + piece * cosine, at[1] + piece * sine];
        }
        sides.concat()
    };
    match side {
        1 => [-1.2, -0.72, -0.24, 0.24, 0.72, 1.2].map(tentacle).into_iter().chain([dome(0.055, 0.075)]).collect(),
        -1 => vec![
            dome(0.035, 0.14)
                .into_iter()
                .map(|[x, y]| [0.05 + x / 2.0, y])
                .chain([[0.03, -0.09], [0.0, -0.075], [0.0, 0.075], [0.03, 0.09]])
                .collect(),
        ],
        _ => vec![],
    }
}

fn ring(cells: &[i8], pointed: Option<usize>) -> Space {
    let pieces = 96usize.div_ceil(cells.len());
    let outline = |cell: usize| {
        let point = |piece: usize, radius: f64| {
            let within = 0.04 + 0.92 * piece as f64 / pieces as f64;
            let (sine, cosine) = libm::sincos(TAU * (cell as f64 + within) / cells.len() as f64);
            [radius * sine, radius * cosine]
        };
        // Cells that are off are thinner, so that the pattern shows without colour.
        let inset = if cells[cell] > 0 { 0.0 } else { 0.04 };
        let inner = (0..=pieces).map(|piece| point(piece, RING[0] + inset));
        Vec::from_iter(inner.chain((0..=pieces).rev().map(|piece| point(piece, RING[1] - inset))))
    };
    let space = Space::new(Axis::bare(-1.0, 1.0), Axis::bare(-1.0, 1.0)).aspect(1.0).cursor([0.0, 0.8], [0.04, -0.04]);
    let space = (0..cells.len()).fold(space, |space, cell| space.mark(flesh(outline(cell), cells[cell])));
    highlighted(space, pointed.map(outline))
}

fn sheet(organism: &Organism, pointed: Option<usize>) -> Space {
    Space::grid(Raster::spins(organism.size, organism.ago(0)), pointed)
        .key("off", "on")
        .tool("off", "Paint off", "Switch cells off")
        .tool("on", "Paint on", "Switch cells on")
        .tool("stir", "Stir", "Scatter random cells")
}

fn space_time(organism: &Organism) -> Space {
    let size = organism.body_size();
    let width = organism.ago(0).len();
    let rows = organism.history.len();
    let shade = |state: &[i8], at: usize| match state.get(at) {
        None | Some(0) => f32::NAN,
        Some(&side) => 0.85 * f32::from(side),
    };
    let shades = organism.history.iter().flat_map(|state| (0..width).map(move |at| shade(state, at)));
    let raster = Raster::singles([width, rows], Scale::Sign { limit: 1.0, pale: false }, shades.collect());
    let ends = if organism.settings.body == Body::Line { ["foot", "head"] } else { ["off", "on"] };
    let label = if width > size { "cells of the upper piece, then of the lower" } else { "cell" };
    let bottom = rows.next_multiple_of(8) as f64 - 0.5;
    let space = Space::new(Axis::new(label, 0.0, width as f64), Axis::new("", bottom, -0.5))
        .aspect(2.0)
        .mark(Raster { area: Some([0.0, -0.5, width as f64, rows as f64 - 0.5]), ..raster })
        .key(ends[0], ends[1]);
    if width > size {
        return space.mark(Line::upright(size as f64, [-0.5, bottom], Colour::Ink, Stroke::Solid));
    }
    space
}

fn profile(organism: &Organism) -> Space {
    let weights = Vec::from_iter(organism.profile.iter().map(|&weight| f64::from(weight)));
    // Drawing cannot reach past the axes, and so does not change them.
    let reach = if weights.len() <= 13 { 12.4 } else { MAX_REACH as f64 + 0.4 };
    let limit = if weights.iter().all(|weight| weight.abs() <= 5.0) { 5.4 } else { 10.4 };
    let mut space =
        Space::new(Axis::new("distance", -0.5, reach), Axis::new("", -limit, limit)).cursor([0.0, 0.0], [1.0, -1.0]);
    for (distance, &weight) in weights.iter().enumerate() {
        let [left, right] = [-0.42, 0.42].map(|side| distance as f64 + side);
        space =
            space.mark(flesh(vec![[left, 0.0], [left, weight], [right, weight], [right, 0.0]], weight.signum() as i8));
    }
    space.tool("profile", "Draw", "Draw the weights")
}

/// `at` is a place in the state.
fn inspect(organism: &Organism, at: usize) -> Inspection {
    let size = organism.body_size();
    let (piece, cell) = (at / size, at % size);
    let title = if organism.is_sheet() {
        format!("Cell at {}", place(cell, organism.size[0]))
    } else if organism.pieces().len() > 1 {
        format!("Cell {cell} of the {} piece", PIECE_NAMES[piece])
    } else {
        format!("Cell {cell}")
    };
    let has_stepped = organism.undisturbed > 0 && organism.is_synchronous();
    let cells = &organism.ago(usize::from(has_stepped))[piece * size..][..size];
    if !organism.tissue.can_live(as_rows(cells, organism.size[0]), cell).expect(SHAPES_FIT) {
        return Inspection::new(
            title,
            vec!["It has been cut away, and cannot grow back until a neighbour has.".into()],
        );
    }
    let ([excitation, inhibition], bias) = (
        organism.tissue.inputs(as_rows(cells, organism.size[0]), cell).expect(SHAPES_FIT),
        organism.settings.bias.round(),
    );
    let sum = excitation + inhibition + bias;
    let choice = if sum != 0.0 {
        format!("That makes it {}", signed(sum.signum()))
    } else if cells[cell] == 0 {
        "At a tie, a new cell takes its neighbour's side".into()
    } else {
        "A tie changes nothing".into()
    };
    let [excitation, inhibition, bias, sum] = [excitation, inhibition, bias, sum].map(signed);
    let when = if has_stepped { "In the last step" } else { "As things stand" };
    let line = format!(
        "{when}: {excitation} through positive weights, {inhibition} through negative ones and a bias of {bias}, which is {sum} in all. {choice}."
    );
    Inspection::new(title, vec![line])
}
