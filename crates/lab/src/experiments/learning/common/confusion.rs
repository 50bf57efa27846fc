//! The confusion matrix of the first target, over every row that the net is judged on.
//!
//! Many rows take longer than a frame, so they are counted a piece at a time, for a copy of the net. The panel
//! shows the last count that was finished, and names its epoch.

use super::*;
use neuroid_core::jobs::QUANTUM;
use std::cell::RefCell;

/// With more classes than this, a list beside the matrix gives their whole names and their scores.
const MAX_UNLISTED_CLASSES: usize = 4;

/// Snapshots of a run share one.
#[derive(Clone, Default)]
pub struct Confusion(Rc<RefCell<Progress>>);

#[derive(Default)]
struct Progress {
    finished: Option<Count>,
    unfinished: Option<Count>,
}

struct Count {
    net: Net,
    data: Rc<Data>,
    epoch: u32,
    rows_done: usize,
    cells: Cells,
}

/// `[true class][answered class]`
#[derive(Clone)]
struct Cells(Vec<Vec<usize>>);

impl Cells {
    fn new(data: &Data) -> Self {
        let classes = data.labels[0].len();
        Self(vec![vec![0; classes]; classes])
    }

    fn add(&mut self, data: &Data, rows: &[u32], answers: &[f64]) {
        for (&row, answers) in rows.iter().zip(answers.chunks(data.labels.len())) {
            self.0[data.class(data.rows.targets_of(row as usize)[0])][data.class(answers[0])] += 1;
        }
    }

    fn total(&self, class: usize) -> usize {
        self.0[class].iter().sum()
    }

    /// The wrong answer that a class gets most often, if it gets any.
    fn commonest_mistake(&self, class: usize) -> Option<usize> {
        let mistakes = (0..self.0.len()).filter(|&answer| answer != class && self.0[class][answer] > 0);
        mistakes.max_by_key(|&answer| self.0[class][answer])
    }
}

impl Count {
    fn new(learner: &Learner) -> Self {
        let cells = Cells::new(&learner.data);
        Self { net: learner.net.clone(), data: learner.data.clone(), epoch: learner.epoch, rows_done: 0, cells }
    }

    fn is_of(&self, learner: &Learner) -> bool {
        Rc::ptr_eq(&self.data, &learner.data) && self.net.weights() == learner.net.weights()
    }

    /// Returns whether that was the last of the rows.
    fn add_rows(&mut self, count: usize) -> bool {
        let rest = &self.data.judged_rows()[self.rows_done..];
        let rows = &rest[..count.min(rest.len())];
        let outputs =
            into_flat(self.net.activities_in(self.data.input_matrix(), rows, self.net.outputs()).expect(SHAPES_FIT));
        self.cells.add(&self.data, rows, &self.data.answers(&outputs));
        self.rows_done += rows.len();
        rows.len() == rest.len()
    }
}

/// Whether the learner's own marks cover all the rows, so that nothing is left to count.
fn is_marked(learner: &Learner) -> bool {
    !learner.is_sampled(usize::from(learner.data.validates()))
}

impl Confusion {
    /// As [`Model::refine`].
    pub fn refine(&self, learner: &Learner) -> bool {
        let mut progress = self.0.borrow_mut();
        let is_current = progress.finished.as_ref().is_some_and(|count| count.is_of(learner));
        if learner.data.labels[0].is_empty() || is_marked(learner) || is_current {
            return false;
        }
        let count = progress.unfinished.get_or_insert_with(|| Count::new(learner));
        if count.add_rows((QUANTUM / learner.example_cost()) as usize + 1) {
            progress.finished = progress.unfinished.take();
        }
        true
    }

    /// The latest counts, and words for the title if they can lag behind the net.
    fn latest(&self, learner: &Learner) -> (Cells, String) {
        let data = &learner.data;
        let mut cells = Cells::new(data);
        if is_marked(learner) {
            let set = usize::from(data.validates());
            cells.add(data, &learner.sample[set], &learner.marks().answers[set]);
            return (cells, String::new());
        }
        match &self.0.borrow().finished {
            Some(count) => (count.cells.clone(), format!(", as counted in epoch {}", count.epoch)),
            None => (cells, ", still being counted".into()),
        }
    }

    /// The matrix, then the list of classes if they are many.
    pub fn panels(&self, learner: &Learner, context: &Context, height: f64) -> Vec<Panel> {
        let data = &learner.data;
        let names = data.label_names(0);
        let (cells, age) = self.latest(learner);
        let target = shortened(&data.rows.names[data.rows.columns()], 24);
        let points = views::judged_points(data);
        let title = format!("Confusion on {points}{age}: true {target} in rows, the net's in columns");
        let count = |truth: usize, answer: usize| cells.0[truth][answer] as f64;
        let matrix = Panel::space("results", title, picture(&cells, &names, context, height))
            .data(context, || DataTable::matrix("true \\ predicted", &names, &names, count));
        if names.len() > MAX_UNLISTED_CLASSES {
            vec![matrix, class_list(&cells, &names, context)]
        } else {
            vec![matrix]
        }
    }
}

fn picture(cells: &Cells, names: &[String], context: &Context, height: f64) -> Space {
    let matrix = Matrix::square(names, height);
    let largest = cells.0.iter().flatten().max().copied().unwrap_or(0);
    let shows_counts = matrix.has_room_for(&largest.to_string());
    let space = matrix.draw(&|[truth, answer]| {
        let count = cells.0[truth][answer];
        // The root makes rare mistakes visible.
        let shade = (count as f64 / cells.total(truth).max(1) as f64).sqrt();
        let text = if shows_counts { count.to_string() } else { String::new() };
        (if truth == answer { shade } else { -shade }, text)
    });
    if shows_counts && names.len() <= MAX_UNLISTED_CLASSES {
        return space;
    }
    // One cell is spelled out: the one that is pointed at, or else the commonest mistake.
    let mistakes = (0..names.len()).filter_map(|truth| Some([truth, cells.commonest_mistake(truth)?]));
    let commonest = mistakes.max_by_key(|&[truth, answer]| cells.0[truth][answer]).unwrap_or([0, 0]);
    let cell @ [truth, answer] = context.focus("results").map_or(commonest, |point| matrix.cell_at(point));
    let caption = [
        format!("{} of {} {}", cells.0[truth][answer], cells.total(truth), names[truth]),
        format!("taken for {}", names[answer]),
    ];
    Matrix::with_caption(matrix.pointable(space).mark(matrix.frame(cell, cell)), &caption)
}

fn class_list(cells: &Cells, names: &[String], context: &Context) -> Panel {
    let classes = 0..names.len();
    let mistake = |class: usize| cells.commonest_mistake(class).map_or("", |answer| &names[answer]);
    let row = |class: usize| {
        let right = format!("{}\u{a0}of\u{a0}{}", cells.0[class][class], cells.total(class));
        text_row(&[&names[class], &right, mistake(class)])
    };
    let table = Table::new(&["Class", "Right", "Most often mistaken for"], classes.clone().map(row).collect());
    Panel::table("classes", "Each class", table).data(context, || {
        DataTable::default()
            .texts("class", names)
            .numbers("points", classes.clone().map(|class| cells.total(class) as f64))
            .numbers("right", classes.clone().map(|class| cells.0[class][class] as f64))
            .texts("most often mistaken for", classes.clone().map(mistake))
    })
}
