//! Every panel declares the numbers that it measures, and they agree with the run's readings.

use super::*;
use neuroid_lab::view::{Column, ColumnValues, DataTable};
use neuroid_lab::{Map, THEMES};

pub fn table(run: &mut Run, panel: &str) -> DataTable {
    run.table(panel, &Map::new()).unwrap()
}

fn numbers_of(column: &Column) -> &[f64] {
    match &column.values {
        ColumnValues::Numbers(numbers) => &numbers.0,
        ColumnValues::Texts(_) => panic!("{} holds text", column.name),
    }
}

#[track_caller]
fn named<'a>(table: &'a DataTable, name: &str) -> &'a Column {
    let found = table.columns.iter().find(|column| column.name == name);
    found.unwrap_or_else(|| panic!("no column {name} in {:?}", Vec::from_iter(table.columns.iter().map(|it| &it.name))))
}

#[track_caller]
pub fn column(table: &DataTable, name: &str) -> Vec<f64> {
    numbers_of(named(table, name)).to_vec()
}

#[track_caller]
pub fn text_column(table: &DataTable, name: &str) -> Vec<String> {
    match &named(table, name).values {
        ColumnValues::Texts(texts) => texts.clone(),
        ColumnValues::Numbers(_) => panic!("{name} holds numbers"),
    }
}

/// The numbers of a grid or a matrix, row by row, without the column that names the rows.
pub fn cells(table: &DataTable) -> Vec<f64> {
    let rows = 0..table.columns[0].values.count();
    rows.flat_map(|row| table.columns[1..].iter().map(move |column| numbers_of(column)[row])).collect()
}

/// A column or a grid that bears the name of a reading must hold that reading, or end with it if it is one number.
/// Returns how many do.
fn count_agreements(run: &Run, table: &DataTable, place: &str) -> usize {
    let mut agreements = 0;
    for column in &table.columns {
        let grid = column.name.split_once(" (").filter(|(_, axes)| axes.contains('\\'));
        let name = grid.map_or(column.name.as_str(), |(quantity, _)| quantity);
        let (found, expected) = match (run.read(name), &column.values) {
            (Err(_) | Ok(Reading::Text(_)), _) => continue,
            (Ok(reading), _) if grid.is_some() => (cells(table), reading.into_numbers()),
            (Ok(_), ColumnValues::Texts(_)) => continue,
            (Ok(Reading::Number(now)), _) => (Vec::from_iter(numbers_of(column).last().copied()), vec![now]),
            (Ok(reading), _) => (numbers_of(column).to_vec(), reading.into_numbers()),
        };
        let agree = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-9 * b.abs() || !a.is_finite() && !b.is_finite();
        assert!(found.len() == expected.len() && found.iter().zip(&expected).all(agree), "{place}: {name} differs");
        agreements += 1;
    }
    agreements
}

fn check_theme(theme: usize) {
    for experiment in THEMES[theme].experiments {
        let mut agreements = 0;
        for preset in experiment.presets {
            let link = format!("#{}?preset={}&step=6", experiment.id, preset.id);
            let mut in_script = open(link.as_str());
            let mut on_page = Run::open(Scene::read(link.as_str().into()).unwrap(), true).unwrap();
            on_page.finish().unwrap();
            for panel in on_page.panels() {
                let place = format!("{link}, panel {}", panel.id);
                let shown = table(&mut on_page, panel.id);
                assert!(!shown.columns.is_empty(), "{place} declares no numbers");
                for column in &shown.columns {
                    assert!(!column.name.is_empty(), "{place} has a column with no name");
                    assert_eq!(
                        column.values.count(),
                        shown.columns[0].values.count(),
                        "{place}, column {}",
                        column.name
                    );
                }
                // As text, since a missing value differs from itself.
                let as_text = |table: &DataTable| serde_json::to_string(table).unwrap();
                assert!(as_text(&table(&mut in_script, panel.id)) == as_text(&shown), "{place} differs in a script");
                agreements += count_agreements(&on_page, &shown, &place);
            }
        }
        assert!(agreements > 0, "no column of {} is named after a reading", experiment.id);
    }
}

for_each_theme!(check_theme);

#[test]
fn a_sweep_has_a_row_for_each_point() {
    let mut run = open("#hopfield?sweep=recalled,noise:0/0.5,update:random/synchronous,seeds:4");
    let points = run.finish_sweep().unwrap();
    let sweep = table(&mut run, "sweep");
    assert_eq!(column(&sweep, "noise"), [0.0, 0.5, 0.0, 0.5]);
    assert_eq!(text_column(&sweep, "update"), ["random", "random", "synchronous", "synchronous"]);
    assert_eq!(column(&sweep, "mean of recalled"), Vec::from_iter(points.iter().map(|point| point.mean.unwrap())));
    assert_eq!(column(&sweep, "runs"), [4.0; 4]);
}

#[test]
fn a_twin_has_its_own_numbers() {
    let mut run = open("#spirals?width=8&height=6&compare=seed:2&step=3");
    assert_eq!(cells(&table(&mut run, "twin")), state(&open("#spirals?width=8&height=6&seed=2&step=3")));
    assert_eq!(cells(&table(&mut run, "grid")), state(&run));
    assert_eq!(column(&table(&mut run, "difference"), "step"), [0.0, 1.0, 2.0, 3.0]);
    assert!(run.table("gird", &Map::new()).unwrap_err().to_string().contains("grid, twin"));
}

#[test]
fn csv_keeps_text_from_running_and_numbers_whole() {
    let names = ["=1+1", "a;=1+1;", "＝1", "＋1", "－x", "＠x", " @x", "-0.5", "say \"hi\""];
    let numbers = [0.1 + 0.2, -0.0, 1e-300, f64::NAN, 12345.0, -1.0, 1e30, 2.5, 0.0005];
    let csv = DataTable::default().texts("name", names).numbers("+value", numbers).to_csv();
    let expected = "name,'+value\n'=1+1,0.30000000000000004\n\"a;=1+1;\",0\n'＝1,1e-300\n'＋1,\n'－x,12345\n'＠x,-1\n\
        ' @x,1e30\n-0.5,2.5\n\"say \"\"hi\"\"\",0.0005\n";
    assert_eq!(csv, expected);
}

#[test]
fn no_two_columns_have_one_name() {
    let table = DataTable::counting("time", 0, 1).numbers("time", [5]).texts("time", ["noon"]);
    assert_eq!(table.to_csv(), "time,time 2,time 3\n0,5,noon\n");
}
