//! The interface as a whole: any layout of an array gives the same result, and a shape that does not fit is an error.

use ndarray::{Array2, ArrayView2, Axis, ShapeBuilder, Slice, array};
use neuroid_core::assignment::{Assigner, Method, reference};
use neuroid_core::coarse_coding::{Decoder, Population};
use neuroid_core::competitive::Units;
use neuroid_core::convolution::{Edge, Feedback, Gabor, Kernel, strongest_orientations};
use neuroid_core::cyclic::{self, Automaton};
use neuroid_core::diffusion::Diffusion;
use neuroid_core::epidemic::{self, Epidemic, Ground};
use neuroid_core::feedforward::{Activation, Examples, Head, Net, Optimizer, Trainer, Training};
use neuroid_core::hex::HexGrid;
use neuroid_core::hopfield::{Dynamics, Hopfield, Learning, Order, Ties, Weights, capacity};
use neuroid_core::ising::Ising;
use neuroid_core::network::{Function, Motion, Network, Simulation, Unit};
use neuroid_core::polarity::{Body, Tissue};
use neuroid_core::teacher_student::Committee;
use neuroid_core::{Result, autoregression, jobs, perceptron};

const CYCLIC: cyclic::Rule = cyclic::Rule { states: 3, threshold: 3, wrap: true };

/// The same matrix, stored column by column.
fn column_major<T: Copy + Default>(matrix: ArrayView2<T>) -> Array2<T> {
    let mut copy = Array2::default(matrix.dim().f());
    copy.assign(&matrix);
    copy
}

fn message<T>(result: Result<T>) -> String {
    result.err().expect("an error").to_string()
}

#[test]
fn arrays_in_any_layout_are_read_by_row_and_column() -> Result<()> {
    let spins = column_major(array![[1, -1, -1], [1, 1, -1]].view());
    assert_eq!(Ising::new(spins.view(), 0)?.spins(), spins);
    let states = array![[0, 1, 2, 0], [2, 2, 1, 1]];
    let every_other = states.slice_axis(Axis(1), Slice::new(0, None, 2));
    assert_eq!(Automaton::new(every_other, CYCLIC)?.cells(), array![[0, 2], [2, 1]]);

    let from_the_right = Kernel::new(array![[0.0], [0.0], [1.0]].t())?;
    let picture = column_major(array![[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]].view());
    assert_eq!(from_the_right.filter_picture(picture.view(), Edge::Zero)?, array![[2.0, 3.0, 0.0], [5.0, 6.0, 0.0]]);

    let net = Net::wired(&[3, 2], Activation::Linear, Head::Linear, &[1.0, 2.0, 3.0, 0.0, 0.0, -1.0, 0.0, 0.0])?;
    assert_eq!(net.predict(picture.view())?, picture.dot(&net.matrix(0).t()));

    let patterns = spins.mapv(f64::from);
    let hebb = Weights::train(spins.view(), Learning::Hebb, true)?.to_array();
    assert_eq!(hebb, patterns.t().dot(&patterns) / 3.0);

    let mut next = column_major(spins.view());
    Tissue::new(Body::Sheet, (2, 3), &[-1], 0)?.step(spins.view(), next.view_mut())?;
    assert_eq!(next, -spins);
    Ok(())
}

#[test]
fn relaxing_stops_at_rest_or_at_the_limit() -> Result<()> {
    let rivals = Weights::train(array![[1, -1]].view(), Learning::Hebb, false)?;
    let net = |order| Hopfield::new(rivals.clone(), vec![-1, -1], order, Ties::Keep, 0);
    assert_eq!(net(Order::Sequential)?.relax(1), Some(1));
    assert_eq!(net(Order::Synchronous)?.relax(50), None);
    assert_eq!(Automaton::new(Array2::zeros((3, 4)).view(), CYCLIC)?.relax(5), Some(0));

    let matrix = array![[0.5, 0.25], [0.0, 0.0]];
    let network = Network::from_matrix(vec![Unit::new(Function::Linear, 1.0); 2], matrix.view())?;
    assert_eq!(network.weights.to_array(), matrix);
    let mut run = Simulation::new(network, vec![0.0; 2])?;
    assert_eq!(run.relax(3), Motion::Moving);
    assert_eq!(run.relax(100), Motion::Settled);
    assert!((run.state()[0] - 2.5).abs() < 1e-8);
    Ok(())
}

#[test]
fn a_committee_trains_by_its_steps() -> Result<()> {
    let mut stepped = Committee::new(array![[0.1, -0.2]].view())?;
    let mut trained = stepped.clone();
    stepped.step(&[1.0, 2.0], 1.0, 0.5)?;
    stepped.step(&[3.0, 4.0], 0.0, 0.5)?;
    trained.train(array![[1.0, 2.0], [3.0, 4.0]].view(), &[1.0, 0.0], 0.5)?;
    assert_eq!(trained.weights(), stepped.weights());
    Ok(())
}

#[test]
fn examples_that_do_not_fit_are_errors_and_change_nothing() -> Result<()> {
    let mut net = Net::new(&[2, 1], Activation::Tanh, Head::Linear, 0)?;
    let before = net.weights().to_vec();
    let inputs = Array2::ones((4, 2));
    let targets = Array2::ones((4, 1));
    let training = Training::new(Optimizer::Sgd, 0.1, 1);
    let mut trainer = Trainer::new(&net);
    assert_eq!(message(net.predict(inputs.t())), "the number of input columns is 4, but must be 2");
    assert_eq!(message(Examples::new(inputs.view(), targets.t())), "the number of target rows is 1, but must be 4");
    assert!(Examples::with_rows(inputs.view(), targets.view(), &[4]).is_err());
    assert!(trainer.train(&mut net, &Examples::new(inputs.view(), inputs.view())?, training).is_err());
    let examples = Examples::new(inputs.view(), targets.view())?;
    assert!(trainer.train(&mut net, &examples, Training { batch: 0, ..training }).is_err());
    assert!(trainer.train(&mut Net::new(&[2, 5, 1], Activation::Tanh, Head::Linear, 0)?, &examples, training).is_err());
    assert!(trainer.begin(&net, &examples, 5).is_err());
    assert_eq!(net.weights(), before);
    assert!(Net::new(&[2, 0, 1], Activation::Tanh, Head::Linear, 0).is_err());
    assert!(Net::wired(&[2, 1], Activation::Tanh, Head::Linear, &[0.0]).is_err());
    assert!(perceptron::inseparable(inputs.view(), &[0.0]).is_err());
    assert!(Units::new(inputs.view(), 2)?.step(&[0.0], 0.1, 0.0).is_err());
    assert!(Committee::new(Array2::ones((3, 2)).view())?.orthonormal().is_err());
    assert!(autoregression::best_order(&[1.0], 3).is_err());
    Ok(())
}

#[test]
fn states_and_matrices_that_do_not_fit_are_errors() -> Result<()> {
    let weights = Weights::train(Array2::ones((1, 21)).view(), Learning::Hebb, false)?;
    assert_eq!(
        message(Hopfield::new(weights.clone(), vec![1], Order::Random, Ties::Keep, 0)),
        "the length of the cue is 1, but must be 21"
    );
    assert!(Weights::train(Array2::ones((1, 0)).view(), Learning::Hebb, false).is_err());
    assert!(weights.fixes(Array2::ones((1, 3)).view(), Ties::Keep, Dynamics::default()).is_err());
    assert!(jobs::finish(capacity::attractors(&weights, Dynamics::default())).is_err());
    assert!(weights.edit(&[(0, 21, 1.0)]).is_err());

    let units = vec![Unit::new(Function::Tanh, 0.0); 2];
    let oblong = Array2::ones((2, 3));
    assert!(Network::new(units.clone(), [(2, 0, 1.0)]).is_err());
    assert!(Network::from_matrix(units.clone(), oblong.view()).is_err());
    let mut network = Network::new(units, [])?;
    assert!(network.step(&[0.0; 2], &mut [0.0], 0).is_err());
    assert!(network.fixed_point(vec![0.0; 3], 0).is_err());
    network.units.pop();
    assert!(Simulation::new(network, vec![0.0]).is_err());
    assert_eq!(message(Assigner::new(oblong.view(), Method::Plain, 0)), "the number of tasks is 3, but must be 2");
    assert!(reference::optimum(Array2::ones((70, 70)).view()).is_err());
    Ok(())
}

#[test]
fn grids_that_do_not_fit_are_errors() -> Result<()> {
    let open = Array2::from_elem((2, 3), false);
    assert!(Diffusion::new(open.view(), 6).is_err());
    assert!(HexGrid { width: 2, height: 3 }.distances(open.view(), 0).is_err());
    assert_eq!(
        message(Ising::new(Array2::ones((1, 5)).view(), 0)),
        "the number of rows in the grid is 1, but must be at least 2"
    );
    assert_eq!(message(Automaton::new(array![[3]].view(), CYCLIC)), "a cell's state is 3, but must be at most 2");
    let rule = epidemic::Rule { spread: 0.3, threshold: 0.05, growth: 1.0, deaths: 1.5, coverage: 0.9 };
    assert!(Epidemic::new(rule, Array2::from_elem((2, 3), Ground::Open).view(), Array2::zeros((3, 2)).view()).is_err());
    assert!(Tissue::new(Body::Ring, (2, 3), &[1], 0).is_err());
    assert!(Population::new((2, 3), 1.0)?.decode(Array2::from_elem((3, 2), None).view(), Decoder::Centroid).is_err());

    assert_eq!(message(Kernel::row(vec![1.0; 2])), "the kernel's width is 2, but must be odd");
    let square = Kernel::new(Array2::ones((3, 3)).view())?;
    assert!(square.filter_row(&[1.0], Edge::Wrap).is_err());
    assert!(square.filter_picture(Array2::zeros((0, 4)).view(), Edge::Wrap).is_err());
    assert!(Feedback::new(&square).is_err());
    assert!(Kernel::row(vec![1.0; 3])?.filter_row(&[], Edge::Wrap)?.is_empty());
    let field = Gabor { spread: 1.0, frequency: 0.2, orientation: 0.0, phase: 0.0 };
    assert!(strongest_orientations(Array2::zeros((4, 4)).view(), Edge::Wrap, field, 3).is_err());
    Ok(())
}
