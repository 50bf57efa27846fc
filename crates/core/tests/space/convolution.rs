use crate::arrays::{as_rows, flat};
use neuroid_core::convolution::{Edge, Feedback, Gabor, Kernel, blur, mexican_hat, strongest_orientations};
use neuroid_core::jobs::finish;
use neuroid_core::random::{Random, Stream};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

const EDGES: [Edge; 3] = [Edge::Zero, Edge::Wrap, Edge::Repeat];

fn noise(count: usize, seed: u32) -> Vec<f64> {
    let mut random = Random::new(seed, Stream::Data);
    (0..count).map(|_| f64::from(random.uniform(-1.0, 1.0) as f32)).collect()
}

fn naive(kernel: &Kernel, input: &[f64], width: usize, edge: Edge) -> Vec<f64> {
    let (width, height) = (width as i32, (input.len() / width) as i32);
    let at = |x: i32, y: i32| match edge {
        Edge::Zero if x < 0 || y < 0 || x >= width || y >= height => 0.0,
        Edge::Wrap => input[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize],
        _ => input[(y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize],
    };
    let (across, down) = (kernel.width() as i32, kernel.height() as i32);
    let output = |cell: i32| {
        let term =
            |(k, weight)| weight * at(cell % width + k % across - across / 2, cell / width + k / across - down / 2);
        (0..).zip(kernel.weights()).map(term).sum()
    };
    (0..width * height).map(output).collect()
}

fn assert_close(ours: &[f64], theirs: &[f64], tolerance: f64) {
    assert_eq!(ours.len(), theirs.len());
    ours.iter().zip(theirs).for_each(|(ours, theirs)| assert!((ours - theirs).abs() <= tolerance, "{ours} {theirs}"));
}

#[test]
fn rows_match_the_naive_sum_on_every_edge() {
    for (length, taps) in [(1, 1), (1, 9), (2, 7), (15, 3), (16, 5), (17, 41), (333, 31)] {
        let (kernel, signal) = (Kernel::row(noise(taps, 1)).unwrap(), noise(length, 2));
        for edge in EDGES {
            assert_close(&kernel.filter_row(&signal, edge).unwrap(), &naive(&kernel, &signal, length, edge), 1e-13);
        }
    }
}

#[test]
fn pictures_match_the_naive_sum_whatever_the_kernels_rank() {
    let (row, column) = (noise(19, 3), noise(19, 4));
    let separable = Kernel::square(9, &|x, y| row[(x + 9.0) as usize] * column[(y + 9.0) as usize]);
    let mut nudged = separable.weights().to_owned();
    nudged[(2, 2)] += 1e-3;
    let nearly_separable = Kernel::new(nudged.view()).unwrap();
    let gabor = Gabor { spread: 5.0, frequency: 0.1, orientation: 0.4, phase: 1.0 }.kernel();
    let general = [1, 3, 19].map(|width| Kernel::new(as_rows(&noise(width * width, 5), width)).unwrap());
    let blank = Kernel::square(2, &|_, _| 0.0);
    for kernel in general.into_iter().chain([separable, nearly_separable, gabor, mexican_hat(3.0), blank]) {
        let tolerance = 1e-6 * kernel.weights().iter().map(|weight| weight.abs()).sum::<f64>();
        for [width, height] in [[1, 1], [1, 40], [40, 1], [5, 3], [31, 9], [32, 4], [65, 21]] {
            let picture = noise(width * height, 6);
            let singles = Vec::from_iter(picture.iter().map(|&pixel| pixel as f32));
            for edge in EDGES {
                let ours = Vec::from_iter(
                    kernel.filter_picture(as_rows(&singles, width), edge).unwrap().into_iter().map(f64::from),
                );
                assert_close(&ours, &naive(&kernel, &picture, width, edge), tolerance);
            }
        }
    }
}

#[test]
fn gain_is_what_a_grating_is_multiplied_by() {
    let kernel = Kernel::new(as_rows(&noise(25, 7), 5)).unwrap();
    let grating =
        Vec::from_iter((0..256).map(|cell| (TAU * f64::from(3 * (cell % 16) - 2 * (cell / 16)) / 16.0).cos()));
    let power: f64 = naive(&kernel, &grating, 16, Edge::Wrap).iter().map(|output| output * output).sum();
    assert_close(&[kernel.gain([3.0 / 16.0, -2.0 / 16.0])], &[(power / 128.0).sqrt()], 1e-12);
}

#[test]
fn the_fields_have_their_reference_values() {
    let hat = mexican_hat(3.0);
    let peak =
        (0..500).map(|at| f64::from(at) / 1000.0).max_by(|a, b| hat.gain([*a, 0.0]).total_cmp(&hat.gain([*b, 0.0])));
    assert_close(&[hat.width() as f64, hat.sum(), blur(2.0).sum()], &[19.0, 0.0, 1.0], 1e-12);
    assert_close(&[peak.unwrap(), hat.gain([0.117, 0.0])], &[0.117, 0.676], 1.1e-3);

    let gabor = Gabor { spread: 4.0, frequency: 0.125, orientation: 0.0, phase: 0.0 };
    assert_close(&[gabor.kernel().width() as f64, gabor.kernel().sum() / 2.0], &[25.0, 0.008], 5e-4);
    let plaid = Gabor { orientation: PI / 4.0, ..gabor }.plaid();
    assert_close(&[1.0, 3.0].map(|turns| plaid.gain(Gabor::wave_vector(0.125, turns * PI / 4.0))), &[0.5; 2], 0.02);
}

#[test]
fn the_bank_matches_pairs_of_gabor_fields() {
    let (picture, base) = (noise(33 * 14, 8), Gabor { spread: 2.0, frequency: 0.2, orientation: 0.0, phase: 0.0 });
    for edge in EDGES {
        let mean = naive(&blur(2.0), &picture, 33, edge);
        let detail = Vec::from_iter(picture.iter().zip(mean).map(|(pixel, mean)| pixel - mean));
        let pairs = Vec::from_iter((0..8).map(|index| {
            let gabor = |phase| Gabor { orientation: PI * f64::from(index) / 8.0, phase, ..base };
            [0.0, FRAC_PI_2].map(|phase| naive(&gabor(phase).kernel(), &detail, 33, edge))
        }));
        let singles = Vec::from_iter(picture.iter().map(|&pixel| pixel as f32));
        let (winners, strengths) = strongest_orientations(as_rows(&singles, 33), edge, base, 8).unwrap();
        let (winners, strengths) = (flat(winners), flat(strengths));
        for cell in 0..picture.len() {
            let answers = Vec::from_iter(pairs.iter().map(|[even, odd]| even[cell].hypot(odd[cell])));
            let best = answers.iter().copied().fold(0.0, f64::max);
            assert_close(&[answers[usize::from(winners[cell])], strengths[cell].into()], &[best; 2], 1e-5);
        }
    }
}

#[test]
fn recurrent_rows_rest_where_their_equation_holds() {
    let (signal, lateral) = (noise(37, 9), Kernel::row(vec![-0.3, -0.6, 0.0, -0.5, -0.2]).unwrap());
    let feedback = Feedback::new(&Kernel::row(vec![-0.3, -0.6, 2.0, -0.5, -0.2]).unwrap()).unwrap();
    for edge in EDGES {
        let outputs = finish(feedback.relax(&signal, edge)).ok().unwrap();
        let sums = naive(&lateral, &outputs, 37, edge).into_iter().zip(&signal).map(|(sum, input)| sum + 2.0 * input);
        assert_close(&outputs, &Vec::from_iter(sums), 1e-10);
    }
    assert_close(&[feedback.gain(0.0)], &[2.0 / 2.6], 1e-12);
    let unstable =
        finish(Feedback::new(&Kernel::row(vec![-0.6, 1.0, -0.6]).unwrap()).unwrap().relax(&signal, Edge::Wrap))
            .err()
            .unwrap();
    assert_eq!(unstable.frequency, 0.5);
}
