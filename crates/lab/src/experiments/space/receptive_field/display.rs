//! The picture and the response share the stage, on either side of a divider. One unit is shown close up beside it.

use super::*;

/// In the close-up, the patch and the weights are unit squares whose left sides are here.
const PATCH: f64 = 0.0;
const WEIGHTS: f64 = 1.14;
const BRUSHES: f64 = 2.2;
const BRUSH_WEIGHTS: [f32; 3] = [1.0, 0.0, -1.0];
const CLOSE_UP: [f64; 2] = [2.44, 1.13];

/// The brush that a point of the close-up chooses, if it lies on one.
pub fn brush_at([x, y]: [f64; 2]) -> Option<f64> {
    (x > BRUSHES - 0.03).then(|| BRUSH_WEIGHTS[((3.0 * y) as usize).min(2)].into())
}

/// A stroke on the weights or the patch, in cells of the kernel.
pub fn on_kernel(path: &[[f64; 2]], side: usize) -> Vec<[f64; 2]> {
    let left = if path.first().is_some_and(|first| first[0] < PATCH + 1.07) { PATCH } else { WEIGHTS };
    path.iter().map(|[x, y]| [(x - left) * side as f64, y * side as f64]).collect()
}

fn columns<Value: Copy>(values: &[Value], width: usize, range: std::ops::Range<usize>) -> Vec<Value> {
    Vec::from_iter(values.chunks(width).map(|row| &row[range.clone()])).concat()
}

pub fn display(retina: &Retina, context: &Context) -> Display {
    let (tuning, unit) = (retina.tuning(), context.cell("stage", retina.size()).unwrap_or(retina.unit));
    let sources = retina.kernel.sources(unit, retina.size(), retina.settings.edge).into_iter();
    let patch = Vec::from_iter(sources.map(|source| source.map_or(0.0, |source| retina.canvas.pixels[source])));
    let terms = patch
        .iter()
        .zip(as_flat(retina.kernel.weights()))
        .map(|(&pixel, weight)| (f64::from(pixel) * weight, *weight < 0.0));
    let (mut sums, mut size) = ([0.0; 2], 0.0);
    for (product, is_inhibitory) in terms {
        sums[usize::from(is_inhibitory)] += product;
        size += product.abs();
    }
    let total = signed(without_dust(sums[0] + sums[1], size));
    let [positive, negative] = sums.map(|sum| signed(without_dust(sum, size)));
    let mut lines =
        vec![format!("Its positive weights bring {positive} and its negative ones {negative}, so its sum is {total}.")];
    if retina.is_bank {
        let (winners, strengths) = retina.bank();
        let angle = number(degrees(winners[unit]));
        let strength = number(strengths[unit].into());
        lines.push(format!("Of the whole bank, {angle}° answers most here, with {strength}."));
    }
    let frequency_title = format!("Tuning at {}°", tuning.orientation);
    let orientation_title = format!("At {} cycles", short(tuning.frequency));
    let panels = vec![
        Panel::space("stage", "Picture and response", stage(retina, unit))
            .data(context, || tables::picture_and_response(retina)),
        Panel::space("field", format!("One unit, whose sum is {total}"), close_up(retina, patch.clone()))
            .invite("Paint its weights.")
            .data(context, || tables::terms(&retina.kernel, &patch)),
        Panel::space("frequency", frequency_title, tuning.by_frequency.plot("gain"))
            .half()
            .data(context, || tuning.by_frequency.table()),
        Panel::space("orientation", orientation_title, tuning.orientation_plot())
            .half()
            .data(context, || tuning.orientation_table()),
        Panel::space("response", "The response alone", response_alone(retina))
            .half()
            .data(context, || tables::response(retina)),
    ];
    let title = format!("Unit at {}", place(unit, retina.size()[0]));
    let mut display = Display::new(panels, Inspection::new(title, lines));
    display.files.push(File { label: "Open a picture", kind: FileKind::Picture { act: "picture", side: MAX_SIDE } });
    if retina.canvas.has_strokes() {
        let edit = Edit::Set(map! { "strokes" => Value::Null });
        display.verbs.push(Verb {
            label: "Erase the drawing",
            help: "Remove all that the pens drew",
            edit,
            play: None,
        });
    }
    display
}

/// With no divider, frame or handle, so that it can be saved as a picture.
fn response_alone(retina: &Retina) -> Space {
    let (raster, [low, high]) = response(retina, 0);
    let space = Space::lattice(Lattice::Square(retina.size())).mark(raster).key(low, high);
    Space { cursor: None, ..space }
}

/// The columns from `first` on, and the words for the ends of their scale.
fn response(retina: &Retina, first: usize) -> (Raster, [String; 2]) {
    let [width, height] = retina.size();
    let (size, shown) = ([width - first, height], first..width);
    if retina.is_bank {
        let (winners, strengths) = retina.bank();
        // All above two fifths of the strongest is in full colour, or a few corners would make the rest pale.
        let factor = (35.0 / magnitude_of_singles(strengths).max(1e-3 * retina.canvas.range[1])) as f32;
        let level = |(winner, strength): (&u8, &f32)| 15 * winner + ((strength * factor) as u8).min(14);
        let levels = Vec::from_iter(winners.iter().zip(strengths).map(level));
        return (
            Raster::bytes(size, Scale::Wheel { hues: ORIENTATIONS }, columns(&levels, width, shown)),
            ["0°", "180°"].map(String::from),
        );
    }
    let (sums, [low, high]) = (retina.sums(), retina.canvas.range);
    let weights = as_flat(retina.kernel.weights());
    let (scale, ends) = if weights.iter().all(|&weight| weight >= 0.0) && retina.kernel.sum() > 0.0 {
        let [low, high] = [low, high].map(|end| end * retina.kernel.sum());
        (Scale::Grey { low, high }, [low, high])
    } else {
        // A floor keeps a field that finds nothing from showing its rounding errors at full strength.
        let limit =
            magnitude_of_singles(sums).max(0.05 * high * weights.iter().map(|weight| weight.abs()).sum::<f64>());
        (Scale::Sign { limit, pale: false }, [-limit, limit])
    };
    (Raster::singles(size, scale, columns(sums, width, shown)), ends.map(number))
}

fn stage(retina: &Retina, unit: usize) -> Space {
    let ([width, height], lattice) = (retina.size(), Lattice::Square(retina.size()));
    let split = (retina.settings.split * width as f64).round() as usize;
    let (divider, across, down) = (split as f64, width as f64, height as f64);
    let mut stage = Space::lattice(lattice);
    if split < width {
        let (raster, [low, high]) = response(retina, split);
        stage = stage.mark(Raster { area: Some([divider, 0.0, across, down]), ..raster }).key(low, high);
    }
    if split > 0 {
        let [low, high] = retina.canvas.range;
        let raster = Raster::singles(
            [split, height],
            Scale::Grey { low, high },
            columns(&retina.canvas.pixels, width, 0..split),
        );
        stage = stage.mark(Raster { area: Some([0.0, 0.0, divider, down]), ..raster });
    }
    let ([x, y], reach) = (lattice.centre(unit), retina.kernel.width() as f64 / 2.0);
    let handle = [divider.clamp(0.02 * across, 0.98 * across), 0.96 * down];
    stage
        .mark(Line::upright(divider, [0.0, down], Colour::Ink, Stroke::Solid))
        .mark(Line::frame([x - reach, y - reach, x + reach, y + reach], Colour::Accent, Stroke::Bold))
        .mark(Points::new(vec![handle], Colour::Ink, Glyph::Diamond, 11.0).grab("split").label("drag"))
        .tool("move", "Move", "Choose the unit whose field is shown")
        .tool("white", "White pen", "Draw on the picture")
        .tool("black", "Black pen", "Draw on the picture")
}

fn close_up(retina: &Retina, patch: Vec<f32>) -> Space {
    let (side, [low, high]) = (retina.kernel.width(), retina.canvas.range);
    let limit = magnitude(as_flat(retina.kernel.weights())).max(1e-100);
    // Square roots let a hat's weak surround show beside its centre.
    let shades = as_flat(retina.kernel.weights())
        .iter()
        .map(|weight| (weight.abs() / limit).sqrt().copysign(*weight) as f32)
        .collect();
    let signs = Scale::Sign { limit: 1.0, pale: false };
    let square = |left: f64, raster| Raster { area: Some([left, 0.0, left + 1.0, 1.0]), ..raster };
    let pitch = 1.0 / side as f64;
    let mut space = Space::new(Axis::bare(0.0, CLOSE_UP[0]), Axis::bare(CLOSE_UP[1], 0.0))
        .aspect(CLOSE_UP[0] / CLOSE_UP[1])
        .cursor([WEIGHTS + 0.5, 0.5], [pitch; 2])
        .mark(square(WEIGHTS, Raster::singles([side; 2], signs, shades)))
        .mark(square(PATCH, Raster::singles([side; 2], Scale::Grey { low, high }, patch)))
        .mark(Line::frame([PATCH + 0.005, 0.005, PATCH + 1.0, 1.0], Colour::Accent, Stroke::Solid))
        .mark(Label::new([PATCH + 1.07, 0.5], "×"))
        .mark(Label::new([PATCH + 0.5, 1.08], "what it sees"))
        .mark(Label::new([WEIGHTS + 0.5, 1.08], "its weights"))
        .mark(Label::new([BRUSHES + 0.12, 1.08], "brush"))
        .tool("weights", "Paint", "Paint the weights");
    for (index, weight) in BRUSH_WEIGHTS.into_iter().enumerate() {
        let at = [BRUSHES + 0.12, (index as f64 + 0.5) / 3.0];
        let chosen = ((1.0 - retina.settings.brush).round() as usize == index).then_some(0);
        let labels = vec![signed(weight.into())];
        space =
            space.mark(Units { chosen, labels, ..Units::new(vec![[at[0], at[1] - 0.05]], vec![weight.into()], 0.085) });
    }
    space
}
