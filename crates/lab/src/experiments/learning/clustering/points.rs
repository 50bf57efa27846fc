//! The examples, built in or painted, and where the units start among them.

use super::*;
use std::f64::consts::TAU;

pub fn built_in(dataset: Dataset, seed: u32) -> Rows {
    let (mut rows, mut random) = (Rows::new(2, 0), Random::new(seed, Stream::Data));
    for index in 0..if dataset == Dataset::Blobs { 400 } else { 900 } {
        let [a, b] = [(); 2].map(|()| random.uniform(0.0, 1.0));
        let point = match dataset {
            Dataset::Square => [2.0 * a - 1.0, 2.0 * b - 1.0],
            Dataset::Triangle => [a.sqrt() * (2.0 * b - 1.0), 0.95 - 1.85 * a.sqrt()],
            Dataset::Ring => [libm::cos(TAU * b), libm::sin(TAU * b)].map(|it| it * (0.36 + 0.64 * a).sqrt()),
            Dataset::Blobs => [[-0.6, 0.55], [0.55, 0.65], [0.65, -0.45], [-0.45, -0.6]][index % 4]
                .map(|it| it + 0.12 * random.normal()),
        };
        rows.push(&point.map(|it| thousandths(it.clamp(-1.1, 1.1))), &[]);
    }
    rows
}

/// Sprays points along a path, as densely however fast it was drawn.
pub fn spray(data: &mut Data, path: &[[f64; 2]], seed: u32) {
    let (mut random, mut last) = (Random::nth(seed, Stream::Noise, data.rows.count() as u32), None);
    for &to in path {
        let to = plane::clamped(data, to);
        let from: [f64; 2] = last.unwrap_or(to);
        let way = [0, 1].map(|axis| (to[axis] - from[axis]) / data.views[axis][1]);
        let count = if last.is_none() { 20 } else { (libm::hypot(way[0], way[1]) * 150.0) as usize };
        for share in (1..=count).map(|dot| dot as f64 / count as f64) {
            let shifts = way.map(|way| thousandths(share * way + 0.06 * random.normal()));
            let point = plane::clamped(data, [0, 1].map(|axis| from[axis] + shifts[axis] * data.views[axis][1]));
            if plane::is_editable(data) {
                data.rows.push(
                    &[0, 1].map(|axis| if data.views[axis][1] >= 1.0 { thousandths(point[axis]) } else { point[axis] }),
                    &[],
                );
            }
        }
        last = if count > 0 { Some(to) } else { last };
    }
}

/// The weights that so many units begin with.
pub fn first_places(it: &Competition, count: usize) -> Vec<f32> {
    let (mut random, sample) = (Random::new(it.seed, Stream::Weights), it.sample(SAMPLE));
    let (mut weights, mut gaps) = (vec![], vec![f32::INFINITY; sample.len()]);
    for angle in (0..count).map(|unit| TAU * (unit as f64 + 0.5) / count as f64) {
        let mut near =
            |centre: f64| Vec::from_iter((0..it.units.inputs()).map(|_| (centre + random.uniform(-0.1, 0.1)) as f32));
        let place = match it.settings.start {
            Start::Middle => near(0.0),
            Start::Circle => [libm::cos(angle), libm::sin(angle)]
                .into_iter()
                .cycle()
                .take(it.units.inputs())
                .map(|it| 0.1 * it as f32)
                .collect(),
            Start::Corner => near(-1.0),
            Start::Spread => it.data.inputs_of(sample[largest(&gaps)]).to_vec(),
        };
        gaps.iter_mut()
            .zip(&sample)
            .for_each(|(gap, &row)| *gap = gap.min(squared_distance(it.data.inputs_of(row), &place)));
        weights.extend(place);
    }
    weights
}
