//! Each thing to try does what its text promises.

use super::coarse_coding::best;
use super::polarity::signs;
use super::rabies::reaches_the_east;
use super::*;
use crate::claims::Tries;
use crate::tables::{column, table};

pub const ALL: &[Tries] = &[
    ("filter", [mach_bands, chained_filters, restless_ring]),
    ("receptive-field", [hermann_grid, turned_gabor, contrast_chart]),
    ("coarse-coding", [narrow_fields, half_dead, strongest_unit]),
    ("polarity", [beheaded, second_head, spots_and_holes]),
    ("diffusion", [trap, sealed_goal, long_corridor]),
    ("rabies", [all_places_alike, vaccinated_strip, quick_recovery]),
    ("spirals", [single_spiral, high_threshold, many_colours]),
];

const WHOLE_ANIMAL: &str = "++++++++++----------";

fn strength(values: &[f64]) -> f64 {
    largest(values.iter().map(|value| value.abs()))
}

fn mach_bands(mut run: Run) {
    let input = column(&table(&mut run, "row"), "input");
    assert!(input.is_sorted() && input[0] == 0.2 && input[39] == 0.8);
    // The ramp runs from cell 17 to cell 23.
    assert!(state(&run)[17] < 0.15 && state(&run)[23] > 0.85);
}

fn chained_filters(run: Run) {
    let output = state(&run);
    let [coarse, middling, fine] = [2..7, 26..38, 57..62].map(|cells| strength(&output[cells]));
    assert!(middling > 4.0 * coarse && middling > 4.0 * fine, "{coarse} {middling} {fine}");
}

fn restless_ring(mut run: Run) {
    assert_eq!(verdict(&run), "unstable");
    let output = state(&run);
    assert!(output[4..13].windows(2).all(|pair| pair[0] * pair[1] < 0.0), "{output:?}");
    // The row's own equation, followed for far longer, is still on the move.
    let input = column(&table(&mut run, "row"), "input");
    let mut levels = vec![0.0; 40];
    let mut change = vec![];
    for _ in 0..5000 {
        change = Vec::from_iter(
            (0..40).map(|at| input[at] - 0.5 * (levels[(at + 39) % 40] + levels[(at + 1) % 40]) - levels[at]),
        );
        levels.iter_mut().zip(&change).for_each(|(level, change)| *level += 0.5 * change);
    }
    assert!(strength(&change) > 0.01);
}

fn hermann_grid(mut run: Run) {
    let [crossing, street] = [[47.5, 47.5], [63.5, 47.5]].map(|point| {
        act(&mut run, "move", &point);
        column(&table(&mut run, "field"), "product").iter().sum::<f64>()
    });
    assert!(0.0 < crossing && crossing < 0.85 * street, "{crossing} {street}");
}

fn turned_gabor(mut run: Run) {
    for degrees in [0.0, 45.0, 90.0] {
        set(&mut run, json!({ "orientation": degrees }));
        let sums = state(&run);
        // The rings have the field's frequency 64 pixels from the middle.
        let near = |radius: usize, degrees: f64| {
            let (sine, cosine) = degrees.to_radians().sin_cos();
            let pixel = |radius: f64| (128.0 - radius * sine) as usize * 256 + (128.0 + radius * cosine) as usize;
            largest((radius - 6..radius + 6).map(|radius| sums[pixel(radius as f64)].abs()))
        };
        for elsewhere in [near(64, degrees + 90.0), near(8, degrees), near(115, degrees)] {
            assert!(near(64, degrees) > 3.0 * elsewhere, "{degrees}");
        }
    }
}

fn contrast_chart(mut run: Run) {
    act(&mut run, "split", &[512.0, 490.0, 0.0, 490.0]);
    assert_eq!(setting(&run, "split"), 0.0);
    let along_one_row = |values: Vec<f64>| [20..120, 360..420, 490..500].map(|it| strength(&values[480 * 512..][it]));
    assert_close(&along_one_row(read(&run, "input")), &[0.72; 3], 0.03);
    let [coarse, middling, fine] = along_one_row(state(&run));
    assert!(middling > 2.0 * coarse && middling > 1.5 * fine, "{coarse} {middling} {fine}");
}

fn narrow_fields(mut run: Run) {
    assert_eq!(verdict(&run), "lost");
    act(&mut run, "move", &[20.45, 1.2, 20.0, 1.2]);
    assert_eq!(verdict(&run), "fine");
}

fn half_dead(run: Run) {
    let (width, error) = best(link(&run).split_once('?').unwrap().1);
    assert!(width > 2.0 * best("preset=row").0 && error < 0.2 && verdict(&run) == "fine");
}

fn strongest_unit(mut run: Run) {
    for position in [20.2, 20.45, 20.9, 21.3] {
        act(&mut run, "move", &[position, 1.2]);
        assert_eq!(read(&run, "decoded")[0].fract(), 0.0);
    }
    assert!(read(&run, "errors").iter().all(|&error| error > 0.22));
}

fn beheaded(mut run: Run) {
    assert_eq!(signs(&run), "..........----------");
    run.relax();
    assert_eq!(signs(&run), WHOLE_ANIMAL);
    act(&mut run, "split", &[7.2, 0.0]);
    run.relax();
    assert_eq!(signs(&run), WHOLE_ANIMAL.repeat(2));
}

fn second_head(mut run: Run) {
    assert_eq!(signs(&run), "++++++++++-----+++++");
    run.relax();
    assert_eq!(signs(&run), WHOLE_ANIMAL);
}

fn spots_and_holes(mut run: Run) {
    run.relax();
    assert_eq!(verdict(&run), "spots");
    for (bias, pattern) in [(18, "holes"), (0, "labyrinth")] {
        set(&mut run, json!({ "bias": bias }));
        act(&mut run, "mix", &[]);
        run.relax();
        assert_eq!(verdict(&run), pattern);
    }
}

fn trap(mut run: Run) {
    run.relax();
    let columns = column(&table(&mut run, "profile"), "column");
    assert!(
        columns[columns.len() - 1] > columns[0]
            && columns[..12].is_sorted_by(|a, b| a >= b)
            && columns[11] < columns[0],
        "{columns:?}"
    );
}

fn sealed_goal(mut run: Run) {
    run.relax();
    assert_eq!(verdict(&run), "no path");
    let walls = |run: &mut Run| column(&table(run, "field"), "wall").iter().sum::<f64>();
    let before = walls(&mut run);
    act(&mut run, "erase", &[30.0, 22.5]);
    run.relax();
    assert_eq!((walls(&mut run), verdict(&run)), (before - 1.0, "path found"));
    assert!(column(&table(&mut run, "profile"), "excitation")[0] < 1e-4);
}

fn long_corridor(mut run: Run) {
    run.relax();
    let logs = column(&table(&mut run, "profile"), "log10 of excitation");
    assert!((6000..6500).contains(&logs.len()) && logs[0] < -4000.0);
}

fn all_places_alike(mut run: Run) {
    run.relax();
    assert_eq!((verdict(&run), read(&run, "period")[0]), ("died out", 0.0));
}

fn vaccinated_strip(mut run: Run) {
    step(&mut run, 1000);
    assert!(!reaches_the_east(&run) && read(&run, "infected")[0] > 0.1);
    set(&mut run, json!({ "coverage": 0.3 }));
    step(&mut run, 500);
    assert!(reaches_the_east(&run));
}

fn quick_recovery(mut run: Run) {
    step(&mut run, 1000);
    assert_eq!(verdict(&run), "recurring");
    assert_close(&read(&run, "period"), &[2.5], 0.3);
}

fn single_spiral(mut run: Run) {
    step(&mut run, 600);
    assert!(read(&run, "cores") == [1.0] && read(&run, "activity")[0] > 0.1);
    act(&mut run, "stir", &[5.0, 5.0, 30.0, 10.0, 10.0, 30.0]);
    step(&mut run, 200);
    assert!(read(&run, "cores")[0] > 1.0);
}

fn high_threshold(mut run: Run) {
    step(&mut run, 300);
    assert!(read(&run, "activity")[0] < 0.005, "{}", text(&run));
}

fn many_colours(mut run: Run) {
    let activities = [15, 15, 15, 555].map(|steps| {
        step(&mut run, steps);
        read(&run, "activity")[0]
    });
    assert!(activities.is_sorted() && activities[0] < 0.5 && activities[3] == 1.0, "{activities:?}");
    assert!(read(&run, "cores")[0] > 0.0);
}
