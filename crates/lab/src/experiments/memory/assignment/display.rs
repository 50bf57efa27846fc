//! The units over their table, and how the net compares with other ways to choose.

use super::*;

pub fn display(assignment: &Assignment, context: &Context) -> Display {
    let size = assignment.size;
    let quality = |unit: usize| Control::Number(assignment.table[unit]).cell(unit_name(unit, size), "quality", unit);
    let table = Table::new(&[], (0..size).map(|person| (person * size..).take(size).map(quality).collect()).collect());
    let panels = vec![
        Panel::space("units", "People (rows) and tasks (columns)", stage(assignment)),
        Panel::table("scores", "Scores", scores(assignment)),
        histogram(assignment),
        Panel::table(
            "qualities",
            "The table. Paste a whole one into any cell",
            Table { paste: Some(Paste::Matrix), ..table },
        ),
    ];
    Display::new(panels, inspect(assignment, context.cell("units", [size; 2]).unwrap_or(0)))
}

fn unit_name(unit: usize, size: usize) -> String {
    format!("Person {}, task {}", unit / size + 1, unit % size + 1)
}

fn scores(assignment: &Assignment) -> Table {
    let Judge { all, greedy, .. } = assignment.judge();
    let rank = |score: f64| (1 + all.iter().filter(|&&other| assignment.beats(other, score)).count()).to_string();
    let row = |who: &str, score: Option<f64>| {
        let rank = score.filter(|_| !all.is_empty()).map(rank).unwrap_or_default();
        text_row(&[who, &score.map_or("–".into(), short), &rank])
    };
    let rows = vec![
        row("The net", assignment.net.choice().map(|_| assignment.score())),
        row("You", (assignment.own.len() == assignment.size).then(|| assignment.own_score())),
        row("Greedy choice", Some(*greedy)),
        row("True optimum", Some(assignment.optimum())),
    ];
    Table::new(&["", "Score", if all.is_empty() { "" } else { "Rank" }], rows)
}

fn stage(assignment: &Assignment) -> Space {
    let (lattice, is_decided) = (Lattice::Square([assignment.size; 2]), assignment.outcome() == Outcome::Settled);
    // Undecided units hover near 1/n, so the root makes their differences visible.
    let shown = if assignment.method == Method::Boltzmann && !is_decided {
        &assignment.means
    } else {
        assignment.net.activities()
    };
    let activities = shown.iter().map(|activity| activity.sqrt() as f32).collect();
    let raster = Raster::singles([assignment.size; 2], Scale::Sign { limit: 1.0, pale: false }, activities);
    let corners = |units: &[usize], across: f64| {
        Vec::from_iter(units.iter().map(|&unit| lattice.centre(unit)).map(|[x, y]| [x + across, y - 0.3]))
    };
    let tasks = assignment.judge().optimum.iter().enumerate().filter(|_| is_decided);
    let best = Vec::from_iter(tasks.map(|(person, task)| person * assignment.size + task));
    let radius = (48.0 / assignment.size as f64).min(9.0);
    let mut space = Space::lattice(lattice).mark(raster);
    for (unit, &quality) in assignment.table.iter().enumerate() {
        space = space.mark(Label { size: 0.24, ..Label::ink(lattice.centre(unit), &short(quality)) });
    }
    space
        .mark(Points::new(corners(&assignment.own, -0.3), Colour::Ink, Glyph::Diamond, radius).label("yours"))
        .mark(Points::new(corners(&best, 0.3), Colour::Accent, Glyph::Star, 1.2 * radius).label("best"))
        .tool("pick", "Pick by hand", "Give this task to this person")
}

fn histogram(assignment: &Assignment) -> Panel {
    const BINS: usize = 34;
    let Judge { all, greedy, .. } = assignment.judge();
    let (low, high) = (span(all, assignment.optimum())[0], assignment.optimum());
    if !assignment.beats(high, low) {
        return Panel::note(
            "all",
            "All solutions",
            if all.is_empty() { "There are too many to list." } else { "All of them score alike." },
        );
    }
    let is_whole = high - low < 80.0 && assignment.table.iter().all(|value| value.fract() == 0.0);
    let width = if is_whole { 1.0 } else { (high - low) / (BINS - 1) as f64 };
    let mut counts = vec![0.0; ((high - low) / width).round() as usize + 1];
    all.iter().for_each(|score| counts[((score - low) / width).round() as usize] += 1.0);
    let top = 1.1 * magnitude(&counts);
    let mut outline = vec![[low - width / 2.0, 0.0]];
    for (bin, &count) in counts.iter().enumerate() {
        outline.extend([-0.5, 0.5].map(|side| [low + (bin as f64 + side) * width, count]));
    }
    outline.push([high + width / 2.0, 0.0]);
    let marker = |score: f64, colour, stroke, name| Line::upright(score, [0.0, top], colour, stroke).label(name);
    let mut space = Space::new(Axis::new("score", low - width, high + width), Axis::new("", 0.0, top))
        .mark(Area::new(outline, Colour::Muted, 0.4))
        .mark(marker(*greedy, Colour::Muted, Stroke::Dashed, "greedy"));
    space.marks.extend(
        (assignment.own.len() == assignment.size)
            .then(|| marker(assignment.own_score(), Colour::Ink, Stroke::Dashed, "yours").into()),
    );
    let net = if assignment.net.choice().is_some() { assignment.score() } else { f64::NAN };
    Panel::space(
        "all",
        format!("All {} solutions", all.len()),
        space.mark(marker(net, Colour::Positive, Stroke::Solid, "net")),
    )
}

fn inspect(assignment: &Assignment, unit: usize) -> Inspection {
    let names = ["Its quality", "Rivals in its row and column", "The total of all units", "Self-inhibition"];
    let terms = assignment.net.terms(unit);
    let rows = names.iter().zip(terms).map(|(name, term)| number_row(name, &[rounded(term, 4)], short));
    let (activity, sum) = (short(assignment.net.activities()[unit]), short(terms.iter().sum()));
    let line = format!("Its activity is {activity}, and its inputs sum to {sum}.");
    Inspection::new(unit_name(unit, assignment.size), vec![line]).table(&["Input", "Value"], rows.collect())
}
