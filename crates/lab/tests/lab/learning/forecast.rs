//! Forecasts of the user's own series, their dates, and what `forecast` says about them.

use super::*;
use neuroid_core::random::{Random, Stream};
use std::f64::consts::TAU;

pub const TRIES: Tries = ("forecast", [chaos, random_walk, window_of_one]);

fn chaos(mut run: Run) {
    run.relax();
    let errors = read(&run, "errors");
    assert!(errors[0] < 0.01, "{errors:?}");
    assert_near((errors[5] / errors[1]).powf(0.25), 2.0, 0.4);
}

fn random_walk(mut run: Run) {
    let untrained = read(&run, "loss")[0];
    run.relax();
    assert!(read(&run, "loss")[0] < 0.1 * untrained);
    assert!(read(&run, "errors")[0] >= read(&run, "baseline")[0]);
}

fn window_of_one(mut run: Run) {
    run.relax();
    let forecast = read(&run, "forecast");
    assert!(forecast.is_sorted() || forecast.iter().rev().is_sorted(), "it never turns: {forecast:?}");
}

fn trained(values: &[f64], seed: u32) -> Run {
    relaxed(json!({ "experiment": "forecast", "seed": seed, "data": { "values": values } }))
}

/// `shape` gets the time and a normal error.
fn series(count: u32, shape: fn(f64, f64) -> f64) -> Vec<f64> {
    let mut random = Random::new(7, Stream::Noise);
    (0..count).map(|time| shape(time.into(), random.normal())).collect()
}

#[test]
fn trends_and_seasons_beat_the_naive_forecast() {
    let cases = [
        (series(40, |time, _| 3.0 * time + 0.1), 1e-6),
        (series(200, |time, error| 1e5 + time + 0.2 * error), 0.4),
        (series(48, |time, error| 0.3 * time + 10.0 * (TAU * time / 12.0).sin() + error), 0.7),
        (series(140, |time, error| 10.0 * f64::from(time % 7.0 > 4.0) + error), 0.4),
        (series(400, |time, error| 5.0 * (time % 52.0).sqrt() + 0.3 * error), 0.8),
        (series(144, |time, error| 1.01f64.powf(time) * (100.0 + 15.0 * (TAU * time / 12.0).sin() + error)), 0.5),
    ];
    for (index, (values, ratio)) in cases.into_iter().enumerate() {
        let run = trained(&values, 1);
        let found = read(&run, "errors")[0] / read(&run, "baseline")[0];
        assert!(found < ratio, "series {index}: {found}");
    }
}

#[test]
fn a_rising_series_is_not_forecast_to_fall_with_any_seed() {
    let weak_trend = series(240, |time, error| 0.05 * time + 10.0 * (TAU * time / 12.0).sin() + error);
    let growth = series(100, |time, _| 1.08f64.powf(time));
    let saturation = series(100, |time, _| 100.0 / (1.0 + (4.0 - time / 12.0).exp()));
    for seed in 1..=8 {
        // The mean of the fifth year ahead, against that of the last year.
        let rise = |values: &[f64]| {
            let mut run = trained(values, seed);
            edit(&mut run, json!({ "act": "beyond" }));
            mean(&read(&run, "forecast")[48..]) - mean(&values[values.len() - 12..])
        };
        assert_near(rise(&weak_trend), 60.0 * 0.05, 1.0);
        assert!(rise(&growth) > 0.0 && rise(&saturation) > 0.0, "seed {seed}");
    }
}

#[test]
fn the_automatic_window_finds_the_order_of_an_autoregression() {
    let errors = series(4000, |_, error| error);
    let mut changes = vec![0.0; 5];
    for error in errors {
        changes.push(0.3 * changes[changes.len() - 1] + 0.5 * changes[changes.len() - 5] + error);
    }
    assert_eq!(neuroid_core::autoregression::best_order(&changes, 8), Ok(5));
    let values = Vec::from_iter(changes.iter().scan(0.0, |sum, change| {
        *sum += change;
        Some(*sum)
    }));
    let run = open(json!({ "experiment": "forecast", "data": { "values": values } }));
    assert!((6.0..=9.0).contains(&read(&run, "lags")[0]), "{:?}", read(&run, "lags"));
}

#[test]
fn version_1_keeps_predicting_values_from_a_window_of_8() {
    let data = json!({ "values": series(60, |time, error| time + error) });
    let released = open(json!({ "version": 1, "experiment": "forecast", "data": data, "step": 5 }));
    let settings = json!({ "window": 8, "predicts": "values" });
    let spelled_out = open(json!({ "experiment": "forecast", "settings": settings, "data": data, "step": 5 }));
    assert_eq!(link(&released), link(&spelled_out));
    assert_eq!(open(json!({ "experiment": "forecast", "data": data })).get("predicts"), Ok("auto".into()));

    let old_link = link(&open("#forecast?window=3")).replace("v=2", "v=1").replace("&predicts=auto", "");
    assert_eq!(link(&open(old_link)), link(&open("#forecast?window=3&predicts=values")));
    assert_eq!(
        state(&open("#forecast?step=5")),
        state(&open(json!({ "version": 1, "experiment": "forecast", "step": 5 })))
    );
}

fn dated(dates: &[String]) -> serde_json::Value {
    let values = Vec::from_iter(0..dates.len());
    json!({ "experiment": "forecast", "data": { "values": values, "dates": dates, "names": ["CO₂"] } })
}

#[test]
fn future_dates_continue_the_interval() {
    let each = |numbers: &[u32], date: fn(u32) -> String| Vec::from_iter(numbers.iter().map(|&number| date(number)));
    // One is missing.
    let counts = [1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12];
    let month_end = |month: u32| {
        format!("2023-{month:02}-{}", [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize - 1])
    };
    let cases = [
        (each(&counts, |year| format!("{}", 1900 + 10 * year)), "2030 2040 2050"),
        (each(&counts, |month| format!("1958-{month:02}")), "1959-01 1959-02 1959-03"),
        (
            each(&counts, |quarter| format!("{}-{:02}-15", 2000 + quarter / 4, 1 + quarter % 4 * 3)),
            "2003-04-15 2003-07-15 2003-10-15",
        ),
        (each(&counts, month_end), "2024-01-31 2024-02-29 2024-03-31"),
        (each(&counts, |day| format!("2024-02-{}", 16 + day)), "2024-02-29 2024-03-01 2024-03-02"),
        (
            each(&[1, 2, 3, 4, 5, 8, 9, 10, 11, 12], |day| format!("2024-01-{day:02}")),
            "2024-01-15 2024-01-16 2024-01-17",
        ),
        (
            each(&counts, |hour| format!("2024-12-31T{}:30:00", 10 + hour)),
            "2024-12-31T23:30:00 2025-01-01T00:30:00 2025-01-01T01:30:00",
        ),
    ];
    for (dates, expected) in cases {
        let run = open(dated(&dates));
        let future = text(&run, "future");
        assert!(future.starts_with("date,CO₂,one step ahead,forecast,naive forecast,used for\n"), "{future}");
        let first_cells =
            |csv: &str| Vec::from_iter(csv.lines().skip(1).map(|line| line.split(',').next().unwrap().to_string()));
        assert_eq!(first_cells(&future)[..3].join(" "), expected);
        assert_eq!(first_cells(&text(&run, "predictions"))[..dates.len()], dates);
    }
}

#[test]
fn a_tap_on_a_date_moves_the_forecast_there() {
    let mut run = open(dated(&Vec::from_iter((1950..1980).map(|year| year.to_string()))));
    let milliseconds_to_1975 = 5.0 * 365.25 * 24.0 * 3_600_000.0;
    edit(&mut run, json!({ "act": "origin", "path": [milliseconds_to_1975, 0] }));
    let forecast = table(&mut run, "forecast");
    assert_eq!(text_column(&forecast, "date")[0], "1976");
    assert_eq!(column(&forecast, "naive forecast"), [25.0; 60]);
    assert_close(&column(&forecast, "forecast")[..3], &[26.0, 27.0, 28.0], 1e-9);
}

#[test]
fn dates_that_cannot_be_used_are_refused_by_place() {
    let with_fourth = |date: &str| {
        let mut dates = Vec::from_iter((2000..2012).map(|year| year.to_string()));
        dates[3] = date.into();
        refusal(dated(&dates))
    };
    for unreadable in ["2003-02-30", "2003-13", "3/4/2003", "2003T01", "+003", "2003-é", ""] {
        assert!(
            with_fourth(unreadable).starts_with(&format!("dates[3] cannot be \"{unreadable}\": it must be a date"))
        );
    }
    assert_eq!(
        with_fourth("1999"),
        "dates[3] cannot be \"1999\": it must be \"2002\" or later, since the oldest comes first."
    );
    assert!(refusal(dated(&vec!["2000".into(); 12])).contains("all the same"));
}

#[test]
fn the_naive_error_after_a_whole_period_is_zero() {
    let errors = table(&mut open("#forecast?step=300"), "errors");
    assert_eq!(column(&errors, "steps ahead")[23], 24.0);
    assert!(column(&errors, "baseline")[23] < 1e-12);
}

/// The errors of the net and of the last value, from the origins that the manual describes.
fn errors_by_hand(run: &Run, values: &[f64], present: usize) -> (Vec<f64>, f64) {
    let future = values.len() - present;
    let steps = read(run, "forecast").len().min(future.div_ceil(2));
    let room = future + 1 - steps;
    let origins = Vec::from_iter((0..room.min(64)).map(|index| present + index * room / room.min(64)));
    let error = |ahead: usize, guesses: &[f64]| {
        let squares = origins.iter().zip(guesses).map(|(origin, guess)| (guess - values[origin + ahead]).powi(2));
        mean(&Vec::from_iter(squares)).sqrt()
    };
    let lags = read(run, "lags")[0] as usize;
    let mut windows = Vec::from_iter(origins.iter().map(|&origin| values[origin - lags..origin].to_vec()));
    let naive = error(0, &Vec::from_iter(windows.iter().map(|window| window[lags - 1])));
    let mut errors = vec![];
    for ahead in 0..steps {
        let guesses = run.predict(&windows.iter().cloned().map(Value::from).collect()).unwrap();
        errors.push(error(ahead, &guesses));
        for (window, guess) in windows.iter_mut().zip(guesses) {
            window.remove(0);
            window.push(guess);
        }
    }
    (errors, naive)
}

#[test]
fn verdicts_agree_with_errors_that_are_measured_here() {
    let mut seen = std::collections::BTreeSet::new();
    for mut run in sampled_runs("forecast", 200, json!({ "layers": [1, 6], "horizon": [2, 12], "window": [0, 16] })) {
        let whole = table(&mut run, "whole");
        let values = column(&whole, "value");
        let present = text_column(&whole, "used for").iter().filter(|role| *role == "training").count();
        let past = values[..present].iter().copied();
        let limit = (past.clone().fold(f64::MIN, f64::max) - past.fold(f64::MAX, f64::min)) / 8.0;
        for epochs in [0, 2, 30] {
            step(&mut run, epochs);
            edit(&mut run, json!({ "act": "origin", "path": [590 - epochs, 0] }));
            let said = sentence(&run);
            if verdict(&run) == "diverged" {
                break;
            }
            let (errors, naive) = errors_by_hand(&run, &values, present);
            assert_near(number_after(&said, "net misses by "), errors[0], 0.006 * errors[0]);
            assert_near(number_after(&said, "last value by "), naive, 0.006 * naive);
            assert_eq!(said.starts_with("No better"), errors[0] >= naive, "{said}");
            let followed = errors.iter().take_while(|&&error| error < limit).count();
            match verdict(&run) {
                "no better" => assert!(errors[0] >= 0.9 * naive),
                "tracks" => assert_eq!([number_after(&said, "Up to ") as usize, followed], [errors.len(); 2]),
                _ if followed == 0 => assert!(said.contains("That is over"), "{said}"),
                _ => assert_eq!(number_after(&said, "After ") as usize, followed),
            }
            seen.insert(verdict(&run));
        }
    }
    assert_eq!(seen.len(), 3);
}
