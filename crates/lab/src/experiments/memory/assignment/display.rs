//! The units over their table, and how the net compares with other ways to choose.

use super::*;

const BINS: usize = 34;
/// Whole scores get a bin each, unless they span more than this.
const MAX_WHOLE_BINS: f64 = 80.0;
/// A cell of the stage has no room for a longer number.
const MAX_LABEL_LETTERS: usize = 7;

pub fn display(assignment: &Assignment, context: &Context) -> Display {
    let panels = vec![
        Panel::space("units", "People (rows) and tasks (columns)", stage(assignment))
            .data(context, || unit_table(assignment)),
        scores(assignment, context),
        histogram(assignment, context),
        entries(assignment, context),
    ];
    let pointed = context.cell("units", [assignment.size; 2]).unwrap_or(0);
    let verbs = vec![Verb::new("unpick", "Clear your picks", "Take back all that you have picked by hand")];
    Display { verbs, ..Display::new(panels, inspect(assignment, pointed)) }
}

fn unit_name(unit: usize, size: usize) -> String {
    format!("Person {}, task {}", unit / size + 1, unit % size + 1)
}

fn stage(assignment: &Assignment) -> Space {
    let lattice = Lattice::Square([assignment.size; 2]);
    let is_decided = assignment.outcome() == Outcome::Settled;
    let flickers = assignment.method == Method::Boltzmann && !is_decided;
    let activities = if flickers { &assignment.means } else { as_flat(assignment.net.activities()) };
    // Undecided units hover near 1/n, so the root makes their differences visible.
    let shades = activities.iter().map(|activity| activity.sqrt() as f32).collect();
    let raster = Raster::singles([assignment.size; 2], Scale::Sign { limit: 1.0, pale: false }, shades);
    let mut space = Space::lattice(lattice).mark(raster);
    for (unit, text) in entry_labels(&assignment.table).iter().enumerate() {
        space = space.mark(Label { size: 0.24, ..Label::ink(lattice.centre(unit), text) });
    }
    let corners = |units: &[usize], across: f64| {
        Vec::from_iter(units.iter().map(|&unit| lattice.centre(unit)).map(|[x, y]| [x + across, y - 0.3]))
    };
    let best = if is_decided { &assignment.judge().best_units[..] } else { &[] };
    let radius = (48.0 / assignment.size as f64).min(9.0);
    space
        .mark(Points::new(corners(&assignment.picks, -0.3), Colour::Ink, Glyph::Diamond, radius).label("yours"))
        .mark(Points::new(corners(best, 0.3), Colour::Accent, Glyph::Star, 1.2 * radius).label("best"))
        .tap_tool("pick", "Pick by hand", "Give this task to this person")
}

fn entry_labels(table: &[f64]) -> Vec<String> {
    let as_typed = Vec::from_iter(table.iter().map(|&value| exact(value)));
    if as_typed.iter().all(|text| text.chars().count() <= MAX_LABEL_LETTERS) { as_typed } else { told_apart(table) }
}

/// A row for each unit, with its entry beside its activity.
fn unit_table(assignment: &Assignment) -> DataTable {
    let size = assignment.size;
    let units = || 0..size * size;
    DataTable::default()
        .numbers("person", units().map(|unit| (unit / size + 1) as f64))
        .numbers("task", units().map(|unit| (unit % size + 1) as f64))
        .numbers(assignment.aim.entry(), assignment.table.iter().copied())
        .numbers("state", as_flat(assignment.net.activities()).iter().copied())
        .numbers("picked by you", units().map(|unit| assignment.picks.contains(&unit)))
}

fn entries(assignment: &Assignment, context: &Context) -> Panel {
    let size = assignment.size;
    let field = |unit: usize| Control::Number(assignment.table[unit]).cell(unit_name(unit, size), "quality", unit);
    let rows = (0..size).map(|person| (person * size..).take(size).map(field).collect()).collect();
    let table = Table { paste: Some(Paste::Matrix), ..Table::new(&[], rows) };
    Panel::table("qualities", "The table.", table).invite("Paste a whole one into any cell.").data(context, || {
        let numbers = Vec::from_iter((1..=size).map(|number| number.to_string()));
        let corner = format!("{} (person \\ task)", assignment.aim.entry());
        DataTable::matrix(&corner, &numbers, &numbers, |person, task| assignment.table[person * size + task])
    })
}

fn scores(assignment: &Assignment, context: &Context) -> Panel {
    let judge = assignment.judge();
    let names = ["The net", "You", "Greedy choice", "True optimum"];
    let scores = [assignment.valid_score(), assignment.own_score(), Some(judge.greedy), Some(judge.optimum)];
    let rank = |score: Score| 1 + judge.all.iter().filter(|&&other| score.is_beaten_by(other, assignment.aim)).count();
    let ranks = scores.map(|score| score.filter(|_| !judge.all.is_empty()).map(rank));
    let mut rows = vec![];
    for ((name, score), rank) in names.into_iter().zip(scores).zip(ranks) {
        let rank = rank.map(|rank| rank.to_string()).unwrap_or_default();
        rows.push(text_row(&[name, &score.map_or("–".into(), Score::text), &rank]));
    }
    let (title, heading) = match assignment.aim {
        Aim::Most => ("Scores", "Score"),
        Aim::Least => ("Costs", "Cost"),
    };
    let table = Table::new(&["", heading, if judge.all.is_empty() { "" } else { "Rank" }], rows);
    Panel::table("scores", title, table).data(context, || {
        DataTable::default()
            .texts("chosen by", names)
            .numbers(format!("total {}", assignment.aim.entry()), scores.map(|it| it.map_or(f64::NAN, |it| it.sum)))
            .numbers("rank", ranks.map(|rank| rank.map_or(f64::NAN, |rank| rank as f64)))
    })
}

fn histogram(assignment: &Assignment, context: &Context) -> Panel {
    let Judge { all, greedy, optimum, .. } = assignment.judge();
    if all.is_empty() {
        return Panel::note("all", "All solutions", "There are too many to list.");
    }
    let [low, high] = span(all, optimum.sum);
    if !optimum.is_beaten_by(low, Aim::Least) && !optimum.is_beaten_by(high, Aim::Most) {
        return Panel::note("all", "All solutions", &format!("All of them {} alike.", assignment.aim.total()));
    }
    let is_whole = high - low < MAX_WHOLE_BINS && assignment.table.iter().all(|value| value.fract() == 0.0);
    let width = if is_whole { 1.0 } else { (high - low) / (BINS - 1) as f64 };
    let bin_of = |score: f64| ((score - low) / width).round() as usize;
    let mut counts = vec![0.0; bin_of(high) + 1];
    for &score in all {
        counts[bin_of(score)] += 1.0;
    }
    let edge = |bin: usize| low + (bin as f64 - 0.5) * width;
    let mut outline = vec![[edge(0), 0.0]];
    for (bin, &count) in counts.iter().enumerate() {
        outline.extend([[edge(bin), count], [edge(bin + 1), count]]);
    }
    outline.push([edge(counts.len()), 0.0]);

    let total = assignment.aim.total();
    let top = 1.1 * magnitude(&counts);
    let marker = |score: f64, colour, stroke, name| Line::upright(score, [0.0, top], colour, stroke).label(name);
    let mut space = Space::new(Axis::new(total, low - width, high + width), Axis::new("", 0.0, top))
        .mark(Area::new(outline, Colour::Muted, 0.4))
        .mark(marker(greedy.sum, Colour::Muted, Stroke::Dashed, "greedy"));
    if let Some(own) = assignment.own_score() {
        space = space.mark(marker(own.sum, Colour::Ink, Stroke::Dashed, "yours"));
    }
    let net = assignment.valid_score().map_or(f64::NAN, |score| score.sum);
    space = space.mark(marker(net, Colour::Positive, Stroke::Solid, "net"));
    Panel::space("all", format!("All {} solutions", all.len()), space).data(context, || {
        DataTable::default()
            .numbers(format!("{total} from"), (0..counts.len()).map(edge))
            .numbers(format!("{total} below"), (1..=counts.len()).map(edge))
            .numbers("solutions", counts)
    })
}

fn inspect(assignment: &Assignment, unit: usize) -> Inspection {
    let entry = format!("From its {}", assignment.aim.entry());
    let names = [&entry, "Rivals in its row and column", "The total of all units", "Self-inhibition"];
    let terms = assignment.net.terms(unit);
    let rows = names.iter().zip(terms).map(|(name, term)| number_row(name, &[rounded(term, 4)], short));
    let activity = short(as_flat(assignment.net.activities())[unit]);
    let line = format!("Its activity is {activity}, and its inputs sum to {}.", short(terms.iter().sum()));
    Inspection::new(unit_name(unit, assignment.size), vec![line]).table(&["Input", "Value"], rows.collect())
}
