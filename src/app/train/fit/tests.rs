use std::sync::Arc;

use rand::Rng;

use super::model::{ARCHITECTURE, Model};
use super::pass::POLICY_SHARE;
use super::reader::Reader;
use super::tape::Tape;
use super::*;
use crate::app::train::Validation;
use crate::app::train::tests::some_games;
use crate::evaluate::features::side_count;
use crate::evaluate::layout::{COMMON, PATTERN, TRUNK};
use crate::evaluate::rays::layout::STEER;
use crate::evaluate::{Architecture, Evaluator, Network, POLICY_UNIT, score};
use crate::game::{Position, Rule};
use crate::grid::Bitboard;
use crate::platform::simd::Portable;
use crate::sort::Board;

fn noise(architecture: Architecture, rule: Rule) -> Weights {
    let mut rng = Pcg64::seed_from_u64(1);
    Weights::from_fn(architecture, rule, |tensor, _| {
        rng.random_range(-tensor.one / 4..=tensor.one / 4) as i16
    })
}

/// What a fit for this rule starts with.
fn floats(rule: Rule, weights: &Weights) -> Vec<f32> {
    Parameters::new(rule, Some(weights), &mut Pcg64::seed_from_u64(1)).floats()
}

#[test]
fn gradients_agree_with_finite_differences() {
    let rule = Rule::Renju;
    let (games, weights) =
        (SideSamples::all(rule, some_games(rule, 6)), floats(rule, &noise(ARCHITECTURE, rule)));
    let samples = || games.iter().flat_map(|side_samples| &side_samples.samples);
    let [values, policies] =
        [samples().filter(|s| s.target.is_some()).count() as f64, samples().count() as f64];
    let run = |weights: &[f32], grain: Option<f32>| {
        let mut pass = Pass::new(Portable, rule, weights.len());
        pass.tape.values.copy_from_slice(weights);
        games.iter().for_each(|side_samples| pass.run(side_samples, grain));
        let Metrics { value_loss, policy_loss, .. } = pass.loss.metrics();
        (values * value_loss + f64::from(POLICY_SHARE) * policies * policy_loss, pass.tape.gradients)
    };
    let gradient = run(&weights, Some(0.0)).1;
    // Along a tensor's own gradient, the slope is that gradient's length.
    for (tensor, side) in ARCHITECTURE.tensors(side_count(rule)) {
        let own = &gradient[ARCHITECTURE.range(tensor, side)];
        let length = own.iter().map(|g| g * g).sum::<f32>().sqrt();
        let step = 0.01 / length.max(0.5);
        let [above, below] = [step, -step].map(|step| {
            let mut moved = weights.clone();
            add_scaled(&mut moved[ARCHITECTURE.range(tensor, side)], step / length, own);
            run(&moved, None).0
        });
        let slope = (above - below) as f32 / (2.0 * step);
        assert!(
            length > 0.0 && (slope / length - 1.0).abs() < 0.03,
            "{slope} and {length} in {}",
            tensor.name
        );
    }
}

#[test]
fn the_integer_network_agrees_with_the_float_one() {
    for rule in [Rule::Freestyle, Rule::Renju, Rule::Caro] {
        let weights = noise(ARCHITECTURE, rule);
        let (network, values) = (Arc::new(Network::new(&weights, rule)), floats(rule, &weights));
        let (mut reader, mut tape) = (Reader::new(Portable, rule), Tape::new(Portable, values.len()));
        tape.values = values;
        // The largest value and lead in policy, and the errors in each.
        let (mut largest, mut errors) = ([0.0_f32; 2], [Vec::new(), Vec::new()]);
        let mut compare = |head: usize, integer: f32, float: f32| {
            largest[head] = largest[head].max(float.abs());
            errors[head].push((integer - float).abs());
        };
        for side_samples in SideSamples::all(rule, some_games(rule, 6)) {
            let mut features = reader.read(&side_samples);
            let outputs = Model { tape: &mut tape, rule, us: side_samples.color() }.forward(&mut features);
            let asked = side_samples.samples.iter().zip(&features.questions);
            for ((sample, question), value) in asked.zip(&tape.values[outputs.values.range()]) {
                let moves: Vec<_> = side_samples.line.moves().take(sample.ply.into()).collect();
                let mut board = Board::new(
                    Portable,
                    &Position::from_points(rule, side_samples.line.game.size, &moves).unwrap(),
                );
                let mut evaluator = Evaluator::new(Some(&network), &board);
                compare(
                    0,
                    evaluator.value(&mut board) as f32 / score::UNIT as f32,
                    value + tape.values[outputs.bias],
                );

                let choices: Bitboard = features.points[question.choices.clone()].iter().copied().collect();
                let (mut odds, floats) =
                    (Vec::new(), &tape.values[outputs.policies.slice(question.choices.clone()).range()]);
                evaluator
                    .policy(&mut board, &choices, |_, policy| odds.push(policy as f32 / POLICY_UNIT as f32));
                odds.iter()
                    .zip(floats)
                    .for_each(|(integer, float)| compare(1, integer - odds[0], float - floats[0]));
            }
        }
        // The worst rounding varies with the games, and so with the search. The mean hardly does.
        for ((errors, largest), most) in errors.iter().zip(largest).zip([0.03, 0.08]) {
            let mean = errors.iter().sum::<f32>() / errors.len() as f32;
            let worst = errors.iter().copied().fold(0.0, f32::max);
            assert!(
                mean < 0.01 * largest && worst < most * largest,
                "{rule}: {mean} and {worst} of {largest}"
            );
        }
    }
}

#[test]
fn a_fit_lowers_the_held_out_loss() {
    let samples = Samples::new(Rule::Freestyle, some_games(Rule::Freestyle, 260));
    let mut metrics = Vec::new();
    let fit = Fit { start: None, epochs: 3, rate: 0.01, keep: 0.0, seed: 1 };
    fit.run(&samples, |_, _, epoch| metrics.extend(epoch.map(|[_, held_out]| held_out))).unwrap();
    assert!(metrics[2].value_loss < metrics[0].value_loss, "{metrics:?}");
    assert!(metrics[2].policy_loss < metrics[0].policy_loss - 0.4, "{metrics:?}");
}

#[test]
fn a_fit_keeps_the_stated_share_of_its_start() {
    let samples = Samples::new(Rule::Freestyle, some_games(Rule::Freestyle, 8));
    let start = Weights::embedded(Rule::Freestyle);
    let [plain, kept] = [0.0, 0.25].map(|keep| {
        let fit = Fit { start: Some(&start), epochs: 4, rate: 0.1, keep, seed: 1 };
        fit.run(&samples, |_, _, _| ()).unwrap()
    });
    let [start, plain, kept] = [&start, &plain, &kept].map(|weights| weights.tensor(TRUNK, 0));
    assert!(start.iter().zip(plain).any(|(start, plain)| (start - plain).abs() > 8));
    for ((start, plain), kept) in start.iter().zip(plain).zip(kept) {
        assert!((start + 3 * plain - 4 * kept).abs() <= 2, "{start} {plain} {kept}");
    }
}

#[test]
fn only_a_head_that_the_start_lacks_learns_faster_than_the_trunk() {
    for (architecture, pace) in [(Architecture::Cell, 6.0), (ARCHITECTURE, 1.0)] {
        let start = noise(architecture, Rule::Freestyle);
        let mut parameters = Parameters::new(Rule::Freestyle, Some(&start), &mut Pcg64::seed_from_u64(1));
        let before = parameters.floats();
        parameters.descend(&vec![1.0; before.len()], Step { number: 1, rate: 0.05, scale: 1.0 });
        let after = parameters.floats();
        let [head, trunk] = [STEER, TRUNK].map(|tensor| {
            let range = ARCHITECTURE.range(tensor, 0);
            range.clone().map(|at| before[at] - after[at]).sum::<f32>() / range.len() as f32
        });
        assert!((head / trunk / pace - 1.0).abs() < 0.1, "{head} and {trunk}");
    }
}

#[test]
fn a_fit_for_another_rule_starts_from_the_same_weights() {
    let weights = noise(ARCHITECTURE, Rule::Freestyle);
    let carried = carried_over(Rule::Renju, &weights);
    for (tensor, side) in ARCHITECTURE.tensors(2) {
        assert_eq!(carried.tensor(tensor, side), weights.tensor(tensor, side));
    }
}

#[test]
fn a_fit_from_another_architecture_keeps_what_the_two_share() {
    let weights = noise(Architecture::Cell, Rule::Renju);
    let carried = carried_over(Rule::Renju, &weights);
    assert_eq!(carried.architecture(), ARCHITECTURE);
    for tensor in COMMON.into_iter().chain([PATTERN]) {
        assert!(
            (0..2).all(|side| carried.tensor(tensor, side) == weights.tensor(tensor, side)),
            "{}",
            tensor.name
        );
    }
}

#[test]
fn a_fit_from_rays_starts_with_the_marks_that_those_weights_had() {
    let (weights, games) = (noise(Architecture::Rays, Rule::Renju), some_games(Rule::Renju, 4));
    let validation = Validation::new(Rule::Renju, games);
    assert_eq!(
        validation.measure(Some(&carried_over(Rule::Renju, &weights))),
        validation.measure(Some(&weights))
    );
}
