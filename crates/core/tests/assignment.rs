mod arrays;

use arrays::as_rows;
use neuroid_core::assignment::{Assigner, Method, reference::*};
use neuroid_core::random::{Random, Stream};

const BOOK: [u8; 36] =
    [10, 5, 4, 6, 5, 1, 6, 4, 9, 7, 3, 2, 1, 8, 3, 6, 4, 6, 5, 3, 7, 2, 1, 4, 3, 2, 5, 6, 8, 7, 7, 6, 4, 1, 3, 2];

fn solved(size: usize, table: &[f64], method: Method, seed: u32) -> f64 {
    let mut net = Assigner::new(as_rows(table, size), method, seed).unwrap();

    score(
        as_rows(table, size),
        &net.relax().unwrap_or_else(|| panic!("{method:?} gave no valid assignment of {table:?}")),
    )
    .unwrap()
}

#[test]
fn the_books_table_has_its_known_solutions() {
    let table = BOOK.map(f64::from);
    let all = all_scores(as_rows(&table, 6)).unwrap();
    assert_eq!([44., 43., 42., 41., 40.].map(|wanted| all.iter().filter(|&&it| it == wanted).count()), [1, 1, 3, 4, 4]);
    assert!(all.len() == 720 && (all.iter().sum::<f64>() / 720.0 - 27.67).abs() < 0.01);
    assert_eq!(
        (optimum(as_rows(&table, 6)).unwrap(), greedy(as_rows(&table, 6)).unwrap()),
        (vec![0, 3, 5, 2, 4, 1], vec![0, 2, 1, 5, 4, 3])
    );
}

#[test]
fn each_method_finds_the_books_optimum_at_its_known_rate() {
    let table = BOOK.map(f64::from);
    let share = |method, wanted| (0..100).filter(|&seed| solved(6, &table, method, seed) == wanted).count();
    assert_eq!(share(Method::Fading, 44.0), 100);
    assert!(share(Method::Plain, 44.0) < 5 && (55..83).contains(&share(Method::Plain, 40.0)));
    // A hundred runs of these vary by four points, which is as far as the Boltzmann rate lies from the upper bound.
    for method in [Method::Noisy, Method::Boltzmann] {
        let per_thousand = (0..1000).filter(|&seed| solved(6, &table, method, seed) == 44.0).count();
        assert!((50..280).contains(&per_thousand), "{method:?}: {per_thousand} of 1,000");
    }
}

#[test]
fn fading_matches_brute_force_on_random_tables_of_any_scale_or_sign() {
    let mut random = Random::new(1, Stream::Data);
    let kinds: [fn(&mut Random) -> f64; 4] = [
        |random| 1.0 + random.below(10) as f64,
        |random| -1e6 * random.uniform(3.0, 4.0),
        |random| 1e-9 * random.normal(),
        |random| random.uniform(0.0, 1.0).ln(),
    ];
    for kind in kinds {
        let is_optimal = |seed: &u32| {
            let table = Vec::from_iter((0..36).map(|_| kind(&mut random)));
            let best = all_scores(as_rows(&table, 6)).unwrap().into_iter().fold(f64::MIN, f64::max);
            assert_eq!(score(as_rows(&table, 6), &optimum(as_rows(&table, 6)).unwrap()).unwrap(), best);
            solved(6, &table, Method::Fading, *seed) == best
        };
        let count = (0..100).filter(is_optimal).count();
        assert!(count >= 90, "{count} of 100");
    }
}

#[test]
fn fading_ends_in_a_valid_assignment_at_every_size_even_among_ties() {
    for size in 2..=16 {
        let mut random = Random::new(size as u32, Stream::Data);
        let tables: [&mut dyn FnMut(usize) -> usize; 6] = [
            &mut |_| 3,
            &mut |unit| usize::from(unit < size || unit % size == 0),
            &mut |unit| unit / size,
            &mut |unit| usize::from(unit == 1),
            &mut |unit| (unit / size) * (unit % size),
            &mut |_| random.below(2),
        ];
        for entry in tables {
            let table = Vec::from_iter((0..size * size).map(|unit| entry(unit) as f64));
            assert!(
                solved(size, &table, Method::Fading, 1)
                    <= score(as_rows(&table, size), &optimum(as_rows(&table, size)).unwrap()).unwrap()
            );
        }
    }
}
