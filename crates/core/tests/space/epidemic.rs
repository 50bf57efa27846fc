use crate::arrays::{as_rows, flat};
use neuroid_core::epidemic::{Epidemic, Ground, OutbreakWatch, Rule};
use neuroid_core::hex::HexGrid;
use neuroid_core::random::{Random, Stream};

const RABIES: Rule = Rule { spread: 0.3, threshold: 0.05, growth: 1.0, deaths: 1.5, coverage: 0.9 };
const MAP: HexGrid = HexGrid { width: 128, height: 128 };
const CENTRE: usize = 64 * 128 + 64;

fn outbreak(rule: Rule, rate: f64, variety: f64) -> Epidemic {
    let mut random = Random::new(1, Stream::Weights);
    let rates = Vec::from_iter((0..MAP.cells()).map(|_| (rate * (1.0 + variety * random.uniform(-1.0, 1.0))) as f32));
    let mut epidemic =
        Epidemic::new(rule, as_rows(&vec![Ground::Open; MAP.cells()], MAP.width), as_rows(&rates, MAP.width)).unwrap();
    MAP.neighbours(CENTRE).chain([CENTRE]).for_each(|cell| epidemic.infect(cell, 1.0));
    epidemic
}

fn after(steps: u32, mut epidemic: Epidemic) -> Epidemic {
    (0..steps).for_each(|_| epidemic.step());
    epidemic
}

#[test]
fn steps_match_the_equations_at_awkward_sizes_and_on_any_ground() {
    let mut random = Random::new(1, Stream::Data);
    for (width, height) in [(1, 1), (1, 6), (6, 1), (3, 3), (4, 4), (5, 7), (41, 10)] {
        let grid = HexGrid { width, height };
        let kind = |draw: usize| *[Ground::Barrier, Ground::Vaccinated].get(draw).unwrap_or(&Ground::Open);
        let ground = Vec::from_iter((0..grid.cells()).map(|_| kind(random.below(12))));
        let rates = Vec::from_iter((0..grid.cells()).map(|_| random.uniform(0.0, 0.3) as f32));
        let mut epidemic = Epidemic::new(RABIES, as_rows(&ground, grid.width), as_rows(&rates, grid.width)).unwrap();
        (0..grid.cells()).for_each(|cell| epidemic.infect(cell, random.uniform(0.0, 1.0).powi(6) as f32));
        for _ in 0..40 {
            let (old, losses) = (flat(epidemic.infections()), flat(epidemic.losses()));
            epidemic.step();
            for cell in 0..grid.cells() {
                let mut around = [old[cell]; 6];
                let open = grid.neighbours(cell).filter(|&other| ground[other] != Ground::Barrier);
                around.iter_mut().zip(open).for_each(|(level, other)| *level = old[other]);
                let mixed = 0.7 * old[cell] + 0.3 * around.iter().sum::<f32>() / 6.0;
                let growth = if ground[cell] == Ground::Vaccinated { 0.1 } else { 1.0 };
                let level = mixed + growth * mixed * f32::from(mixed > 0.05) - 1.5 * losses[cell];
                let level = if ground[cell] == Ground::Barrier { 0.0 } else { level.clamp(0.0, 1.0) };
                let loss = losses[cell] + rates[cell] * (old[cell] - losses[cell]);
                let [our_level, our_loss] = epidemic.at(cell);
                assert!((our_level - level).abs() < 1e-6 && (our_loss - loss).abs() < 1e-6, "{grid:?} {cell}");
                assert!((epidemic.terms(cell, true).loss - losses[cell]).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn diffusion_conserves_and_growth_fills() {
    let spread = after(400, outbreak(Rule { growth: 0.0, deaths: 0.0, ..RABIES }, 0.05, 0.9));
    assert!((spread.infections().iter().sum::<f32>() - 7.0).abs() < 1e-3 && spread.count_above(0.02) == 0);
    for deaths in [0.0, 0.9] {
        assert_eq!(after(600, outbreak(Rule { deaths, ..RABIES }, 0.05, 0.9)).count_above(0.5), MAP.cells());
    }
}

#[test]
fn the_front_moves_a_third_of_a_cell_a_step() {
    let radius = |steps| {
        let levels = flat(after(steps, outbreak(RABIES, 0.05, 0.9)).infections());
        (0..64).rfind(|offset| levels[CENTRE + offset] > 0.5).unwrap() as f64
    };
    let speed = (radius(150) - radius(30)) / 120.0;
    assert!((speed - 0.36).abs() < 0.03, "{speed}");
}

#[test]
fn unequal_cells_keep_outbreaks_coming_and_equal_ones_do_not() {
    // For the arcs, a separate simulation in double precision gave periods of 93.5 to 98.4 over ten seeds.
    let arcs = Rule { threshold: 0.1, deaths: 2.0, ..RABIES };
    for (rule, rate, periods, share) in
        [(RABIES, 0.05, 74..=81, Some(0.247)), (RABIES, 0.1, 47..=53, None), (arcs, 0.05, 91..=101, Some(0.15))]
    {
        let mut epidemic = after(1500, outbreak(rule, rate, 0.9));
        let (mut places, mut infected) = (vec![(OutbreakWatch::default(), vec![]); 440], 0);
        for step in 0..1500 {
            epidemic.step();
            infected += epidemic.count_above(0.5);
            for (index, (watch, times)) in places.iter_mut().enumerate() {
                times.extend(watch.breaks_out(epidemic.at(37 * index)[0]).then_some(step));
            }
        }
        let recurring = places.iter().map(|place| &place.1).filter(|times| times.len() > 1);
        let mut local = Vec::from_iter(recurring.map(|times| (times[times.len() - 1] - times[0]) / (times.len() - 1)));
        local.sort();
        let (period, mean) = (local[local.len() / 2], infected as f64 / 1500.0 / MAP.cells() as f64);
        assert!(periods.contains(&period) && share.is_none_or(|share| (mean - share).abs() < 0.015), "{period} {mean}");
    }
    assert_eq!(after(600, outbreak(RABIES, 0.05, 0.0)).count_above(0.0), 0);
}
