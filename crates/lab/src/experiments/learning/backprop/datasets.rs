//! The built-in examples.

use super::*;
use std::f64::consts::{PI, TAU};

choices!(pub enum Dataset {
    Circle: "circle" "Circle",
    Xor: "xor" "XOR",
    Blobs: "blobs" "Two blobs",
    Spirals: "spirals" "Two spirals",
    Pinwheel: "pinwheel" "Pinwheel of three",
    Curve: "curve" "A curve",
    Slope: "slope" "A slope",
    Hills: "hills" "Hills",
    Encoder: "encoder" "One of eight",
});

/// Classes take turns, so all are always present. A quantity that is to be classified counts by its sign.
pub fn built_in(settings: &Settings, seed: u32) -> Rows {
    if settings.dataset == Dataset::Encoder {
        let mut rows = Rows::new(8, 8);
        let codes = (0..8).map(|row| Vec::from_iter((0..8).map(|column| f64::from(column == row))));
        codes.for_each(|code| rows.push(&code, &code));
        return rows;
    }
    let mut random = Random::new(seed, Stream::Data);
    // The first number of this stream places the validation rows.
    random.bits();
    let (columns, on_stage) =
        (if settings.dataset == Dataset::Curve { 1 } else { 2 }, |it: f64| thousandths(it.clamp(-1.1, 1.1)));
    let mut rows = Rows::new(columns, 1);
    for index in 0..settings.points {
        let (class, along) = (if index % 2 == 0 { 1.0 } else { -1.0 }, (index as f64 + 0.5) / settings.points as f64);
        let [a, b] = [random.uniform(0.0, 1.0), random.uniform(0.0, 1.0)];
        let scatter = [random.normal(), random.normal()].map(|deviation| deviation * settings.noise / 2.0);
        let polar = |radius: f64, angle: f64| [radius * libm::cos(angle), radius * libm::sin(angle)];
        let scattered = |point: [f64; 2], label: f64| ([point[0] + scatter[0], point[1] + scatter[1]], label);
        let measured = |point: [f64; 2], value: f64| match settings.task {
            Task::Regress => (point, on_stage(value + scatter[0])),
            Task::Classify => (point, (value + scatter[0]).signum()),
        };
        let (x, y, side) = (2.0 * along - 1.0, 2.0 * b - 1.0, if index % 4 < 2 { 1.0 } else { -1.0 });
        let (point, target) = match settings.dataset {
            Dataset::Circle => {
                scattered(polar(if class > 0.0 { 0.48 * a.sqrt() } else { 0.7 + 0.3 * a }, TAU * b), class)
            }
            Dataset::Xor => scattered([side * (0.08 + 0.92 * a), side * class * (0.08 + 0.92 * b)], class),
            Dataset::Blobs => {
                scattered(polar(0.2 * (-2.0 * libm::log(a)).sqrt(), TAU * b).map(|it| it + 0.42 * class), class)
            }
            Dataset::Spirals => scattered(polar(class * (0.08 + 0.92 * along), 3.5 * PI * along), class),
            Dataset::Pinwheel => {
                let arm = (index % 3) as f64;
                scattered(polar(0.12 + 0.88 * along.sqrt(), TAU * arm / 3.0 + 3.2 * along.sqrt() + 1.1 * a), arm + 1.0)
            }
            Dataset::Curve => measured([x, 0.0], 0.6 * libm::sin(5.0 * x) + 0.3 * x),
            Dataset::Slope => measured([x, y], 0.7 * x + 0.3 * y),
            Dataset::Hills | Dataset::Encoder => measured([x, y], libm::cos(4.2 * x) * libm::sin(2.8 * y)),
        };
        rows.push(&point.map(on_stage)[..columns], &[target]);
    }
    rows
}
