mod arrays;

use arrays::as_rows;
use neuroid_core::feedforward::{Activation, Examples, Head, Net, Optimizer, Penalty, Trainer, Training};
use neuroid_core::random::{Random, Stream};

const ACTIVATIONS: [Activation; 4] =
    [Activation::Tanh, Activation::Logistic, Activation::Rectifier, Activation::Linear];

/// A textbook net in f64 with the library's own tanh and exp.
struct Naive<'a> {
    sizes: &'a [usize],
    activation: Activation,
    head: Head,
}

impl Naive<'_> {
    fn predict(&self, weights: &[f64], inputs: &[f32]) -> Vec<f64> {
        let logistic = |u: f64| 1.0 / (1.0 + (-u).exp());
        let (mut values, mut rest): (Vec<f64>, _) = (inputs.iter().map(|&x| x.into()).collect(), weights);
        for &units in &self.sizes[1..] {
            let (matrix, biases) = rest.split_at(units * values.len());
            let dot = |row: &[f64]| row.iter().zip(&values).map(|(w, a)| w * a).sum::<f64>();
            let sums: Vec<f64> = matrix.chunks(values.len()).zip(biases).map(|(row, bias)| dot(row) + bias).collect();
            rest = &biases[units..];
            let respond = |&u: &f64| match (rest.is_empty().then_some(self.head), self.activation) {
                (Some(Head::Linear), _) | (None, Activation::Linear) => u,
                (Some(Head::Step), _) | (None, Activation::Step) => f64::from(u > 0.0),
                (Some(Head::Softmax), _) => u.exp() / sums.iter().map(|u| u.exp()).sum::<f64>(),
                (Some(Head::Logistic | Head::Bounded), _) | (None, Activation::Logistic) => logistic(u),
                (None, Activation::Tanh) => u.tanh(),
                (None, Activation::Rectifier) => u.max(0.0),
            };
            values = sums.iter().map(respond).collect();
        }
        values
    }

    fn loss(&self, weights: &[f64], inputs: &[f32], targets: &[f32]) -> f64 {
        let outputs = inputs.chunks(self.sizes[0]).flat_map(|row| self.predict(weights, row));
        let term = |(y, t): (f64, f64)| match self.head {
            Head::Step => unreachable!("its loss needs the sums"),
            Head::Linear | Head::Bounded => (y - t).powi(2) / 2.0,
            Head::Logistic => -t * y.ln() - (1.0 - t) * (1.0 - y).ln(),
            Head::Softmax => -t * y.ln(),
        };
        outputs.zip(targets.iter().map(|&t| t.into())).map(term).sum::<f64>() / (inputs.len() / self.sizes[0]) as f64
    }
}

fn matches_naive(naive: &Naive, count: usize) {
    let net = Net::new(naive.sizes, naive.activation, naive.head, count as u32).unwrap();
    let case = format!("{:?} {:?} {:?}, {count} rows", naive.sizes, naive.activation, naive.head);
    let mut random = Random::new(1, Stream::Data);
    let inputs: Vec<f32> = (0..count * naive.sizes[0]).map(|_| random.uniform(-1.0, 1.0) as f32).collect();
    let outputs = net.outputs().len();
    let targets: Vec<f32> =
        (0..count * outputs).map(|k| f32::from(k % outputs == k / outputs % outputs.max(2))).collect();
    let examples = Examples::new(as_rows(&inputs, naive.sizes[0]), as_rows(&targets, outputs)).unwrap();
    let weights: Vec<f64> = net.weights().iter().map(|&weight| weight.into()).collect();

    let expected = inputs.chunks(naive.sizes[0]).flat_map(|row| naive.predict(&weights, row));
    assert!(
        net.predict(as_rows(&inputs, net.inputs()))
            .unwrap()
            .into_iter()
            .zip(expected)
            .all(|(a, b)| (f64::from(a) - b).abs() < 2e-5),
        "{case}"
    );
    assert!((net.loss(&examples).unwrap() - naive.loss(&weights, &inputs, &targets)).abs() < 2e-5, "{case}");
    for (index, found) in net.gradient(&examples).unwrap().into_iter().enumerate() {
        let nudged = |by: f64| {
            let mut weights = weights.clone();
            weights[index] += by;
            naive.loss(&weights, &inputs, &targets)
        };
        let slope = (nudged(1e-7) - nudged(-1e-7)) / 2e-7;
        assert!((f64::from(found) - slope).abs() < 1e-4, "{case}: weight {index}, {found} against {slope}");
    }
}

#[test]
fn outputs_match_a_naive_net_and_gradients_match_finite_differences() {
    let shapes: [(&[usize], Head); 6] = [
        (&[3, 3, 3], Head::Bounded),
        (&[1, 1], Head::Linear),
        (&[2, 8, 8, 1], Head::Logistic),
        (&[3, 5, 1, 7, 2], Head::Linear),
        (&[9, 13, 3], Head::Softmax),
        (&[4, 6, 5], Head::Softmax),
    ];
    for (sizes, head) in shapes {
        for activation in ACTIVATIONS {
            for count in [1, 4, 7, 10, 16, 37] {
                matches_naive(&Naive { sizes, activation, head }, count);
            }
        }
    }
}

#[test]
fn tanh_is_accurate_and_bounded_everywhere() {
    let mut net = Net::new(&[1, 1, 1], Activation::Tanh, Head::Linear, 0).unwrap();
    net.weights_mut().copy_from_slice(&[1.0, 0.0, 1.0, 0.0]);
    let inputs: Vec<f32> = (-20_000..20_000).map(|k| k as f32 / 1000.0).chain([1e30, -1e30]).collect();
    for (x, y) in inputs.iter().zip(net.predict(as_rows(&inputs, net.inputs())).unwrap()) {
        assert!((x.tanh() - y).abs() < 1e-5 && y.abs() <= 1.0, "tanh({x}) = {y}");
    }
}

fn xor() -> Examples<'static> {
    Examples::new(as_rows(&[0., 0., 0., 1., 1., 0., 1., 1.], 2), as_rows(&[0., 1., 1., 0.], 1)).unwrap()
}

#[test]
fn each_optimizer_and_penalty_follows_its_formula() {
    let penalties = [Penalty::None, Penalty::L1, Penalty::L2];
    let optimizers = [Optimizer::Sgd, Optimizer::Momentum, Optimizer::Adam];
    for (optimizer, penalty) in optimizers.into_iter().flat_map(|it| penalties.map(|penalty| (it, penalty))) {
        let mut net = Net::new(&[2, 3, 1], Activation::Tanh, Head::Logistic, 1).unwrap();
        let mut trainer = Trainer::new(&net);
        let [mut m, mut v, mut velocity] = [[0.0; 13]; 3];
        for t in 1..=20 {
            let (before, gradient) = (net.weights().to_vec(), net.gradient(&xor()).unwrap());
            trainer
                .train(&mut net, &xor(), Training { penalty, strength: 0.02, ..Training::new(optimizer, 0.1, 4) })
                .unwrap();
            for (k, g) in gradient.into_iter().enumerate() {
                let is_bias = matches!(k, 6..9 | 12);
                let g = g + if is_bias { 0.0 } else { 0.02 * [0.0, before[k].signum(), before[k]][penalty as usize] };
                velocity[k] = 0.9 * velocity[k] + g;
                (m[k], v[k]) = (0.9 * m[k] + 0.1 * g, 0.999 * v[k] + 0.001 * g * g);
                let adam = m[k] / (1.0 - 0.9f32.powi(t)) / ((v[k] / (1.0 - 0.999f32.powi(t))).sqrt() + 1e-8);
                let expected = before[k] - 0.1 * [g, velocity[k], adam][optimizer as usize];
                assert!((net.weights()[k] - expected).abs() < 1e-4, "{optimizer:?}, update {t}");
            }
        }
    }
}

#[test]
fn xor_needs_a_hidden_layer() {
    let trained_loss = |sizes: &[usize]| {
        let mut net = Net::new(sizes, Activation::Tanh, Head::Logistic, 1).unwrap();
        let mut trainer = Trainer::new(&net);
        (0..1000).for_each(|_| trainer.train(&mut net, &xor(), Training::new(Optimizer::Adam, 0.03, 4)).unwrap());
        net.loss(&xor()).unwrap()
    };
    assert!(trained_loss(&[2, 4, 1]) < 0.01);
    assert!((trained_loss(&[2, 1]) - 2f64.ln()).abs() < 1e-3);
}
