//! The weights that are set by hand, for any table of characters.

use super::*;
use neuroid_core::perceptron::inseparable;

/// Far more than the perceptron rule needs for ten characters that can be separated.
const MAX_EPOCHS: usize = 100_000;

/// A threshold unit. Its weights are whole and its bias ends in a half, so that no sum lies on the threshold.
struct Unit {
    weights: Vec<f32>,
    bias: f32,
}

impl Unit {
    fn fires(&self, inputs: &[f32]) -> bool {
        weighted_sum(&self.weights, inputs) + self.bias > 0.0
    }
}

pub fn weighted_sum(weights: &[f32], inputs: &[f32]) -> f32 {
    weights.iter().zip(inputs).map(|(weight, input)| weight * input).sum()
}

pub fn two_layers(data: &Data) -> Net {
    let [features, actions] = data.sizes();
    let outputs = Vec::from_iter((0..actions).map(|action| direct_unit(data, action)));
    Net::wired(&[features, actions], Activation::Step, Head::Step, &layer_weights(&outputs)).expect(SHAPES_FIT)
}

/// A hidden unit recognises each character, and switches on that character's actions.
pub fn three_layers(data: &Data) -> Net {
    let [features, actions] = data.sizes();
    let characters = data.rows.count();
    let hidden = Vec::from_iter((0..characters).map(|character| character_unit(data, character)));
    let outputs = Vec::from_iter((0..actions).map(|action| Unit { weights: targets(data, action), bias: -0.5 }));
    let weights = [layer_weights(&hidden), layer_weights(&outputs)].concat();
    Net::wired(&[features, characters, actions], Activation::Step, Head::Step, &weights).expect(SHAPES_FIT)
}

fn layer_weights(units: &[Unit]) -> Vec<f32> {
    let matrix = units.iter().flat_map(|unit| unit.weights.iter().copied());
    matrix.chain(units.iter().map(|unit| unit.bias)).collect()
}

/// For each character, 1 if it calls for this action and otherwise 0.
fn targets(data: &Data, action: usize) -> Vec<f32> {
    data.net_targets[action..].iter().step_by(data.sizes()[1]).copied().collect()
}

pub fn actions_for(data: &Data, character: usize) -> &[f32] {
    let actions = data.sizes()[1];
    &data.net_targets[character * actions..][..actions]
}

/// The bias of a unit that waits for as many features as the character has.
fn bias_for(data: &Data, character: usize) -> f32 {
    0.5 - data.inputs_of(character).iter().sum::<f32>()
}

/// Whether a 1 in `part` always has a 1 in `whole`.
fn is_within(part: &[f32], whole: &[f32]) -> bool {
    part.iter().zip(whole).all(|(part, whole)| part <= whole)
}

/// It waits for all the features of its character. If another has those and more, but not the same actions, the
/// other's extra features inhibit it.
fn character_unit(data: &Data, character: usize) -> Unit {
    let own = data.inputs_of(character);
    let mut weights = own.to_vec();
    for other in 0..data.rows.count() {
        let theirs = data.inputs_of(other);
        if is_within(own, theirs) && !is_within(actions_for(data, character), actions_for(data, other)) {
            for feature in (0..own.len()).filter(|&feature| theirs[feature] > own[feature]) {
                weights[feature] = -1.0;
            }
        }
    }
    Unit { weights, bias: bias_for(data, character) }
}

/// It listens to every feature of the characters that call for its action. If that treats some character wrongly and
/// better weights exist, the perceptron rule finds them.
fn direct_unit(data: &Data, action: usize) -> Unit {
    let targets = targets(data, action);
    let callers = Vec::from_iter((0..targets.len()).filter(|&character| targets[character] == 1.0));
    let is_heard = |feature: usize| callers.iter().any(|&caller| data.inputs_of(caller)[feature] == 1.0);
    let mut unit = Unit {
        weights: (0..data.sizes()[0]).map(|feature| f32::from(is_heard(feature))).collect(),
        bias: callers.iter().map(|&caller| bias_for(data, caller)).reduce(f32::max).unwrap_or(-0.5),
    };
    if inseparable(data.input_matrix(), &targets).expect(SHAPES_FIT).is_none() {
        correct(&mut unit, data, &targets);
    }
    unit
}

fn correct(unit: &mut Unit, data: &Data, targets: &[f32]) {
    for _ in 0..MAX_EPOCHS {
        let mut is_right = true;
        for (character, target) in targets.iter().enumerate() {
            let features = data.inputs_of(character);
            let error = target - f32::from(unit.fires(features));
            for (weight, feature) in unit.weights.iter_mut().zip(features) {
                *weight += error * feature;
            }
            unit.bias += error;
            is_right &= error == 0.0;
        }
        if is_right {
            return;
        }
    }
}
