use crate::arrays::{as_rows, flat};
use ndarray::Array2;
use neuroid_core::polarity::{Body, Tissue};
use neuroid_core::random::{Random, Stream};

fn hydra() -> Tissue {
    Tissue::new(Body::Line, (1, 20), &[&[0][..], &[4; 5], &[-3; 14]].concat(), 0).unwrap()
}

fn noise(count: usize, seed: u32) -> Vec<i8> {
    let mut random = Random::new(seed, Stream::Data);
    (0..count).map(|_| random.sign()).collect()
}

fn stepped(tissue: &Tissue, cells: &[i8]) -> Vec<i8> {
    let mut next = Array2::zeros(tissue.shape());
    tissue.step(as_rows(cells, tissue.shape().1), next.view_mut()).unwrap();
    flat(next)
}

/// The fixed point, if one is reached within this many steps.
fn settled(tissue: &Tissue, mut cells: Vec<i8>, most: usize) -> Option<Vec<i8>> {
    for _ in 0..=most {
        let next = stepped(tissue, &cells);
        if next == cells {
            return Some(cells);
        }
        cells = next;
    }
    None
}

fn naive(body: Body, [width, height]: [i32; 2], profile: &[i8], bias: i32, cells: &[i8]) -> Vec<i8> {
    let reach = profile.len() as i32;
    let rows = if body == Body::Sheet { reach } else { 0 };
    let update = |cell: i32| {
        let mut field = bias;
        for (dx, dy) in (-reach..=reach).flat_map(|dx| (-rows..=rows).map(move |dy| (dx, dy))) {
            let (x, y) = (cell % width + dx, cell / width + dy);
            if let Some(distance) = (0..reach).find(|distance| dx * dx + dy * dy <= distance * distance)
                && (body != Body::Line || (0..width).contains(&x))
            {
                let other = cells[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize];
                field += i32::from(profile[distance as usize] * other);
            }
        }
        if field == 0 { cells[cell as usize] } else { field.signum() as i8 }
    };
    (0..width * height).map(update).collect()
}

#[test]
fn steps_match_the_naive_sum_at_awkward_sizes() {
    let lines =
        [1, 2, 7, 64, 65, 130].into_iter().flat_map(|width| [Body::Line, Body::Ring].map(|it| (it, [width, 1])));
    let sheets = [[1, 1], [1, 9], [9, 1], [5, 4], [63, 7], [65, 15]].map(|size| (Body::Sheet, size));
    for (body, size) in lines.chain(sheets) {
        for (profile, bias) in
            [(&[3, 3, 3, 3, -1, -1, -1][..], -2), (&[0, 2, -5, 0, 1, 0], 0), (&[0], 0), (&[1, -1], 3)]
        {
            let (cells, signed) = (noise(size[0] * size[1], 1), size.map(|side| side as i32));
            let ours = stepped(&Tissue::new(body, (size[1], size[0]), profile, bias).unwrap(), &cells);
            assert_eq!(ours, naive(body, signed, profile, bias.into(), &cells), "{body:?} {size:?} {profile:?}");
        }
    }
    assert_eq!(
        stepped(&Tissue::new(Body::Sheet, (3, 3), &[10; 32], 500).unwrap(), &[1; 9]),
        [1; 9],
        "the largest field"
    );
}

#[test]
fn hydra_has_two_fixed_points_which_nearly_every_start_reaches() {
    // Opposite starts have opposite futures, so the half with a foot cell last stands for all.
    let (tissue, all) = (hydra(), (1usize << 20) - 1);
    let half = Vec::from_iter((0..1 << 19).map(|code: usize| {
        let next = stepped(&tissue, &std::array::from_fn::<i8, 20, _>(|cell| (code >> cell & 1) as i8 * 2 - 1));
        next.iter().rev().fold(0, |code, &cell| code << 1 | usize::from(cell > 0))
    }));
    let next = |code: usize| half.get(code).copied().unwrap_or_else(|| all ^ half[all ^ code]);
    assert_eq!(Vec::from_iter((0..=all).filter(|&code| next(code) == code)), [0x3ff, 0xffc00]);
    let steps = |start| std::iter::successors(Some(start), |&at| Some(next(at))).take(11).position(|at| next(at) == at);
    let times = Vec::from_iter((0..half.len()).filter_map(steps));
    assert_eq!((1e4 * times.len() as f64 / half.len() as f64).round(), 9813.0);
    assert_eq!((100.0 * times.iter().sum::<usize>() as f64 / times.len() as f64).round(), 364.0);
}

#[test]
fn random_order_always_reaches_one() {
    let (tissue, mut random) = (hydra(), Random::new(1, Stream::Order));
    for seed in 0..500 {
        let mut cells = noise(20, seed);
        for _ in 0..8 {
            let mut next = Array2::zeros((1, 20));
            tissue.step_in_order(as_rows(&cells, 20), &random.permutation(20), next.view_mut()).unwrap();
            cells = flat(next);
        }
        assert_eq!(cells, [[cells[0]; 10], [-cells[0]; 10]].concat());
    }
}

#[test]
fn a_ring_makes_bands_four_or_five_wide() {
    let (tissue, mut widths) = (Tissue::new(Body::Ring, (1, 120), &[1, 1, 1, -1, -1, -1], 0).unwrap(), vec![]);
    for cells in (0..300).filter_map(|seed| settled(&tissue, noise(120, seed), 12)) {
        let bands = Vec::from_iter(cells.chunk_by(|a, b| a == b).map(<[i8]>::len));
        widths.extend_from_slice(&bands[1..bands.len() - 1]);
    }
    let share = widths.iter().filter(|width| (4..=5).contains(*width)).count() as f64 / widths.len() as f64;
    assert!(widths.len() > 7000 && (share - 0.8).abs() < 0.03, "{share}");
}

#[test]
fn the_bias_turns_a_labyrinth_into_spots_or_holes() {
    for (bias, expected) in [(0, 0.5), (-18, 0.31), (18, 0.69)] {
        let tissue = Tissue::new(Body::Sheet, (128, 128), &[3, 3, 3, 3, -1, -1, -1], bias).unwrap();
        let cells = settled(&tissue, noise(128 * 128, 1), 50).unwrap();
        let share = cells.iter().filter(|&&cell| cell > 0).count() as f64 / cells.len() as f64;
        assert!((share - expected).abs() < 0.015, "{bias}: {share}");
        // A straight line crosses the borders of stripes that lie every which way 4/π times a wavelength.
        let borders = cells.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64 / cells.len() as f64;
        assert!(bias != 0 || (4.0 / std::f64::consts::PI / borders - 9.4).abs() < 0.7, "{borders}");
    }
}
