use crate::arrays::as_rows;
use neuroid_core::coarse_coding::{Decoder, Population, distance};
use neuroid_core::random::{Random, Stream};

/// Anywhere in the middle quarter of each side, well away from the ends, as the reference errors were measured.
fn central_stimulus(size: [usize; 2], random: &mut Random) -> [f64; 2] {
    size.map(|side| (side - 1) as f64 * random.uniform(0.375, 0.625))
}

fn mean_error(decoder: Decoder, width: f64, noise: f64, dead: f64) -> f64 {
    let (population, mut random) = (Population::new((1, 41), width).unwrap(), Random::new(1, Stream::Noise));
    let trial = |_| {
        let stimulus = central_stimulus([41, 1], &mut random);
        let alive = Vec::from_iter((0..41).map(|_| random.uniform(0.0, 1.0) >= dead));
        distance(
            stimulus,
            population
                .decode(
                    population
                        .respond(stimulus, as_rows(&alive, population.shape().1), noise, &mut random)
                        .unwrap()
                        .view(),
                    decoder,
                )
                .unwrap(),
        )
    };
    (0..800).map(trial).sum::<f64>() / 800.0
}

#[test]
fn template_matching_has_its_reference_errors() {
    let table = [
        (0.2, 0.0, 0.0, 0.0025),
        (8.0, 0.0, 0.0, 0.0025),
        (0.2, 0.05, 0.0, 1.69),
        (0.5, 0.05, 0.0, 0.034),
        (1.0, 0.05, 0.0, 0.043),
        (2.0, 0.05, 0.0, 0.061),
        (8.0, 0.05, 0.0, 0.120),
        (0.3, 0.05, 0.2, 1.37),
        (1.0, 0.05, 0.2, 0.051),
        (0.5, 0.05, 0.5, 2.27),
        (2.0, 0.05, 0.5, 0.094),
        (4.0, 0.05, 0.5, 0.128),
    ];
    for (width, noise, dead, expected) in table {
        // Large means come from a few wild guesses, and vary more.
        let (error, margin) =
            (mean_error(Decoder::Template, width, noise, dead), if expected > 1.0 { 0.3 } else { 0.12 });
        assert!((error / expected - 1.0).abs() < margin, "{width} {noise} {dead}: {error}");
    }
}

#[test]
fn simpler_decoders_have_theirs() {
    assert!((mean_error(Decoder::Strongest, 1.0, 0.0, 0.0) - 0.25).abs() < 0.015);
    for (width, expected) in [(0.3, 0.128), (0.5, 0.014), (0.7, 0.0), (4.0, 0.0), (8.0, 0.214)] {
        let error = mean_error(Decoder::Centroid, width, 0.0, 0.0);
        assert!((error - expected).abs() < 0.001 + 0.08 * expected, "{width}: {error}");
    }
}

#[test]
fn the_search_finds_what_trying_every_template_does() {
    let mut random = Random::new(2, Stream::Noise);
    for (size, width) in [([1, 1], 1.0), ([9, 1], 0.2), ([7, 1], 3.0), ([4, 3], 0.8), ([2, 4], 1.5)] {
        let population = Population::new((size[1], size[0]), width).unwrap();
        let alive = Vec::from_iter((0..size[0] * size[1]).map(|unit| unit != 2));
        let activities = population
            .respond(central_stimulus(size, &mut random), as_rows(&alive, population.shape().1), 0.05, &mut random)
            .unwrap();
        let misfit = |at: [f64; 2]| -> f64 {
            let template = |unit| (-distance(at, population.position(unit)).powi(2) / (2.0 * width * width)).exp();
            activities
                .iter()
                .enumerate()
                .filter_map(|(unit, activity)| Some(((*activity)? - template(unit)).powi(2)))
                .sum()
        };
        let [across, down] = size.map(|side| (0..=100 * (side - 1)).map(|steps| steps as f64 / 100.0));
        let least = across.flat_map(|x| down.clone().map(move |y| [x, y])).map(misfit).fold(f64::MAX, f64::min);
        assert!(misfit(population.decode(activities.view(), Decoder::Template).unwrap()) < least + 1e-12, "{size:?}");
    }
}
