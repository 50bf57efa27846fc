mod arrays;

use arrays::{as_rows, flat};
use neuroid_core::ising::*;

/// The means of |magnetisation| and energy over many sweeps from all up.
fn measure(width: usize, height: usize, temperature: f64, field: f64, sweeps: usize) -> [f64; 2] {
    let mut ising = Ising::new(as_rows(&vec![1; width * height], width), 3).unwrap();
    (0..200).for_each(|_| ising.step(temperature, field));
    let mut sums = [0.0; 2];
    for _ in 0..sweeps {
        ising.step(temperature, field);
        sums = [sums[0] + ising.magnetisation().abs(), sums[1] + ising.energy(field)];
    }
    sums.map(|sum| sum / sweeps as f64)
}

#[test]
fn small_tori_of_even_and_odd_sizes_match_the_exact_distribution() {
    for (width, height, field) in [(2, 2, 0.0), (4, 4, 0.0), (3, 3, 0.0), (5, 3, 0.3), (4, 3, -0.2), (3, 2, 0.0)] {
        let (count, temperature) = (width * height, 2.6);
        let mut sums = [0.0; 3];
        for bits in 0..1u32 << count {
            let spin = |x: usize, y: usize| f64::from(bits >> (y % height * width + x % width) & 1) * 2.0 - 1.0;
            let cells = || (0..count).map(|cell| (cell % width, cell / width));
            let total: f64 = cells().map(|(x, y)| spin(x, y)).sum();
            let energy =
                -cells().map(|(x, y)| spin(x, y) * (spin(x + 1, y) + spin(x, y + 1))).sum::<f64>() - field * total;
            let weight = (-energy / temperature).exp();
            sums = [sums[0] + weight * total.abs(), sums[1] + weight * energy, sums[2] + weight * count as f64];
        }
        let [magnetisation, energy] = measure(width, height, temperature, field, 150_000);
        let errors = [magnetisation - sums[0] / sums[2], energy - sums[1] / sums[2]];
        assert!(errors.iter().all(|error| error.abs() < 0.012), "{width}×{height}: {errors:?}");
    }
}

#[test]
fn magnetisation_follows_onsagers_curve_at_awkward_sizes() {
    assert!((exact_magnetisation(1.5) - 0.9865).abs() < 1e-4 && (exact_magnetisation(2.0) - 0.9113).abs() < 1e-4);
    assert!((CRITICAL_TEMPERATURE - 2.0 / (1.0 + 2f64.sqrt()).ln()).abs() < 1e-14);
    for (width, height) in [(64, 64), (97, 61), (66, 71), (33, 128)] {
        for temperature in [1.5, 2.0] {
            let found = measure(width, height, temperature, 0.0, 1500)[0];
            assert!(
                (found - exact_magnetisation(temperature)).abs() < 0.003,
                "{width}×{height} at {temperature}: {found}"
            );
        }
        assert!(measure(width, height, 3.0, 0.0, 300)[0] < 0.08);
    }
    assert!((measure(128, 128, CRITICAL_TEMPERATURE, 0.0, 8000)[1] + 2f64.sqrt()).abs() < 0.02);
}

#[test]
fn at_zero_temperature_each_unit_follows_its_neighbours_exactly() {
    for (width, height) in [(31, 9), (32, 8), (35, 10), (70, 7)] {
        let mut spins: Vec<i8> = (0..width * height).map(|cell| if cell * cell % 7 < 2 { 1 } else { -1 }).collect();
        let mut ising = Ising::new(as_rows(&spins, width), 1).unwrap();
        ising.step(0.0, 0.1);
        let paired = |colour| (0..height).flat_map(move |y| (0..width / 2).map(move |x| (2 * x + (y + colour) % 2, y)));
        for (x, y) in paired(0).chain(paired(1)).chain((0..height * (width % 2)).map(|y| (width - 1, y))) {
            let sum: i8 = ising.neighbours(x, y).iter().map(|[x, y]| spins[y * width + x]).sum();
            spins[y * width + x] = if sum >= 0 { 1 } else { -1 };
        }
        assert_eq!(flat(ising.spins()), spins);
    }
}
