use neuroid_core::hopfield::Order;
use neuroid_core::network::*;
use neuroid_core::random::{Random, Stream};

fn dense(function: Function, rows: &[&[f64]], offsets: &[f64]) -> Network {
    let links =
        rows.iter().enumerate().flat_map(|(to, row)| row.iter().enumerate().map(move |(from, &w)| (to, from, w)));
    Network::new(offsets.iter().map(|&offset| Unit::new(function, offset)).collect(), links).unwrap()
}

fn after(network: &Network, start: &[f64], steps: u32) -> Simulation {
    let mut simulation = Simulation::new(network.clone(), start.to_vec()).unwrap();
    (0..steps).for_each(|_| _ = simulation.step());
    simulation
}

#[test]
fn sparse_and_dense_nets_match_a_naive_loop_at_awkward_sizes() {
    let mut random = Random::new(1, Stream::Data);
    for (size, density) in [(1, 1.0), (5, 0.5), (16, 1.0), (17, 0.9), (47, 0.05), (47, 0.17), (100, 1.0)] {
        let mut weight = || if random.uniform(0.0, 1.0) < density { random.normal() } else { 0.0 };
        let rows: Vec<Vec<f64>> = (0..size).map(|_| (0..size).map(|_| weight()).collect()).collect();
        let offsets: Vec<f64> = (0..size).map(|unit| 0.1 + unit as f64 / 50.0).collect();
        let mut network = dense(Function::Tanh, &Vec::from_iter(rows.iter().map(Vec::as_slice)), &offsets);
        network.units[0].time_constant = 4.0;
        for order in [Order::Synchronous, Order::Sequential, Order::Random] {
            network.order = order;
            let mut state = vec![0.3; size];
            for time in 0..3 {
                let old = state.clone();
                for unit in network.turns(time).into_iter().map(|unit| unit as usize) {
                    let seen = if order == Order::Synchronous { &old } else { &state };
                    let target = (rows[unit].iter().zip(seen).map(|(w, y)| w * y).sum::<f64>() + offsets[unit]).tanh();
                    state[unit] += (target - state[unit]) / if unit == 0 { 4.0 } else { 1.0 };
                }
            }
            assert!(distance(after(&network, &vec![0.3; size], 3).state(), &state) < 1e-9, "{size} {order:?}");
        }
    }
}

#[test]
fn a_sparse_net_takes_room_for_its_links_only() {
    let ring = Weights::new(1000, (0..1000).map(|unit| (unit, (unit + 1) % 1000, 1.0))).unwrap();
    assert_eq!((ring.bytes(), ring.with((0, 1, 0.0)).unwrap().links().count()), (16_000, 999));
}

#[test]
fn signals_have_their_shapes() {
    let inputs = |signal| {
        let network = Network::new(vec![Unit { signal, ..Unit::new(Function::Linear, 0.0) }], []).unwrap();
        Vec::from_iter((0..4000).map(|time| network.input(0, time)))
    };
    assert_eq!(inputs(Signal::new(Shape::Pulse, 2.0, 1))[..4], [0.0, 2.0, 0.0, 0.0]);
    assert_eq!(inputs(Signal::new(Shape::Step, 2.0, 2))[..4], [0.0, 0.0, 2.0, 2.0]);
    assert!(distance(&inputs(Signal::new(Shape::Sine, 2.0, 4)), &[0.0, 2.0, 0.0, -2.0, 0.0, 2.0]) < 1e-12);
    assert_eq!(
        inputs(Signal { samples: vec![1.0, 3.0], ..Signal::new(Shape::Drawn, 2.0, 0) })[..4],
        [2.0, 6.0, 2.0, 6.0]
    );
    let variance = inputs(Signal::new(Shape::Noise, 2.0, 0)).iter().map(|x| x * x).sum::<f64>() / 4000.0;
    assert!((variance - 4.0).abs() < 0.3);
}

#[test]
fn motion_is_not_judged_before_the_inputs_or_from_a_dying_swing() {
    let mut network = dense(Function::Linear, &[&[-0.99]], &[0.0]);
    let mut dying = Simulation::new(network.clone(), vec![1.0]).unwrap();
    while dying.motion() == Motion::Moving {
        dying.step();
    }
    assert_eq!(dying.motion(), Motion::Settled);
    network.units[0].signal = Signal::new(Shape::Pulse, 1.0, 10);
    assert_eq!(after(&network, &[0.0], 5).motion(), Motion::Moving);
    network.units[0].signal = Signal::new(Shape::Sine, 1.0, 12);
    assert_eq!(after(&network, &[0.0], 4000).motion(), Motion::Period(12));
}

#[test]
fn a_net_that_blows_up_stays_at_its_last_finite_state() {
    let simulation = after(&dense(Function::Rectifier, &[&[10.0]], &[0.0]), &[1.5], 1000);
    assert_eq!((simulation.motion(), simulation.time()), (Motion::Diverged, 299));
}

#[test]
fn fixed_points_and_their_growth_match_closed_forms() {
    let rivals = dense(Function::Saturation, &[&[1.0, -1.0], &[-1.0, 1.0]], &[0.5, 0.0]);
    let saddle = rivals.fixed_point(vec![0.1, 0.3], 0).unwrap().unwrap();
    assert!(distance(&saddle.state, &[0.0, 0.5]) < 1e-9 && (saddle.growth - 2.0).abs() < 1e-6);
    assert_eq!(rivals.fixed_point(vec![0.9, -0.9], 0).unwrap().unwrap().stability(), Stability::Stable);
    // A rotation by complex eigenvalues 0.6 ± 0.8i, scaled.
    for (scale, stability) in [(0.9, Stability::Stable), (1.0, Stability::Marginal), (1.1, Stability::Unstable)] {
        let rotation =
            dense(Function::Linear, &[&[0.6 * scale, -0.8 * scale], &[0.8 * scale, 0.6 * scale]], &[1.0, 0.0]);
        let centre = rotation.fixed_point(vec![0.0, 0.0], 0).unwrap().unwrap();
        assert!((centre.growth - scale).abs() < 1e-6 && centre.stability() == stability);
    }
}

#[test]
fn updates_in_turn_never_raise_the_energy() {
    use Function::*;
    for function in [Step, Logistic, Tanh, Saturation, Capped] {
        let mut network =
            dense(function, &[&[0.5, -2.0, 1.0], &[-2.0, 0.0, 1.5], &[1.0, 1.5, 0.0]], &[0.2, -0.1, -0.7]);
        network.order = Order::Random;
        let energies = Vec::from_iter(
            (0..12).map(|steps| network.energy(after(&network, &[0.9, 0.8, 0.1], steps).state(), 0).unwrap().unwrap()),
        );
        assert!(network.is_symmetric() && energies[11] < energies[0], "{function:?}");
        assert!(energies.windows(2).all(|pair| pair[1] <= pair[0] + 1e-12), "{function:?}");
    }
}

#[test]
fn lyapunov_exponents_match_known_values() {
    let exponent = |network: Network| after(&network, &[0.1, 0.1], 0).lyapunov(200_000, &mut |_| {}).unwrap();
    assert!((exponent(dense(Function::Logistic, &[&[-20.0, 6.0], &[-6.0, 0.0]], &[-2.0, 3.0])) - 0.233).abs() < 0.005);
    assert!((exponent(dense(Function::Linear, &[&[0.5, 1.0], &[0.0, 0.8]], &[1.0, 1.0])) - 0.8f64.ln()).abs() < 1e-4);
}

#[test]
fn tanh_agrees_with_the_systems_from_tiny_sums_to_infinite_ones() {
    let sums = (0..40_000).map(|at| f64::from(at) / 1600.0).chain((-300..300).map(|power| 10f64.powi(power)));
    for sum in sums.chain([f64::INFINITY]) {
        let ours = Function::Tanh.apply(sum);
        assert!((ours - sum.tanh()).abs() <= 4.0 * f64::EPSILON * sum.tanh() && ours <= 1.0, "{sum}");
        assert_eq!(Function::Tanh.apply(-sum), -ours);
    }
    assert_eq!(Function::Tanh.range(), [-1.0, 1.0]);
    assert!(Function::Tanh.apply(f64::NAN).is_nan());
}
