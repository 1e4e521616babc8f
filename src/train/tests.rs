use std::fs;
use std::path::Path;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::games::Game;
use super::loss::Loss;
use super::model::Model;
use super::parameters::Parameters;
use super::pass::Pass;
use super::policy::POLICY_SHARE;
use super::reader::Reader;
use super::*;
use crate::arena::Shard;
use crate::evaluate::features::side_count;
use crate::evaluate::{Evaluator, Network, POLICY_UNIT, Weights, layout, score};
use crate::game::{Position, Rule};
use crate::grid::Size;
use crate::simd::Portable;
use crate::sort::Board;

fn self_play(path: &Path, rule: Rule, games: u32, shard: &str, seed: u64) -> anyhow::Result<Vec<Game>> {
    let (sizes, shard) = (&[Size::default(), "9x12".parse()?], shard.parse::<Shard>()?);
    SelfPlay { rule, sizes, weights: None, nodes: 100, seed, games, shard }.run(path, |_, _| {})?;
    let mut games = read_games(path)?.1;
    games.sort_by_key(|game| game.number);
    Ok(games)
}

fn some_games(rule: Rule, games: u32) -> Vec<Game> {
    self_play(&tempfile::tempdir().unwrap().path().join("games"), rule, games, "1/1", 1).unwrap()
}

fn noise(rule: Rule) -> (Weights, Model) {
    let mut rng = Pcg64::seed_from_u64(1);
    let weights =
        Weights::from_fn(rule, |tensor, _| rng.random_range(-tensor.one / 4..=tensor.one / 4) as i16);
    let mut model = Model::zeros(rule);
    Parameters::new(rule, Some(&weights), &mut rng).write(&mut model);
    (weights, model)
}

#[test]
fn self_play_resumes_after_a_torn_write_and_shards_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let play = |name: &str, shard, seed| self_play(&folder.path().join(name), Rule::Renju, 8, shard, seed);
    let whole = play("whole", "1/1", 1).unwrap();
    assert_eq!(whole.len(), 8);
    let bytes = fs::read(folder.path().join("whole")).unwrap();
    for cut in [0, 5, 14, 17, bytes.len() / 2, bytes.len() - 1] {
        fs::write(folder.path().join("torn"), &bytes[..cut]).unwrap();
        assert_eq!(play("torn", "1/1", 1).unwrap(), whole);
    }
    let mut joined = [play("a", "1/2", 1).unwrap(), play("b", "2/2", 1).unwrap()].concat();
    joined.sort_by_key(|game| game.number);
    assert_eq!(joined, whole);

    assert!(format!("{:#}", play("whole", "1/1", 2).unwrap_err()).contains("another rule, size, seed"));
    for at in [15, 30] {
        let damaged = [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat();
        fs::write(folder.path().join("damaged"), &damaged).unwrap();
        assert!(format!("{:#}", play("damaged", "1/1", 1).unwrap_err()).contains("byte 14"));
        assert_eq!(fs::read(folder.path().join("damaged")).unwrap(), damaged);
    }
}

#[test]
fn gradients_agree_with_finite_differences() {
    let rule = Rule::Renju;
    let (samples, (_, model)) = (Samples::new(rule, some_games(rule, 3)), noise(rule));
    let (mut reader, mut pass) = (Reader::new(Portable, rule), Pass::default());
    let mut run = |model: &Model, mut gradient: Option<&mut Model>| -> f64 {
        let mut loss = Loss::default();
        for lesson in &samples.training {
            let learn = gradient.as_deref_mut().map(|gradient| (gradient, 0.0));
            pass.run(model, reader.read(lesson), &mut loss, learn, |_, _| {});
        }
        loss.value + f64::from(POLICY_SHARE) * loss.policy
    };
    let mut gradient = Model::zeros(rule);
    run(&model, Some(&mut gradient));
    gradient.fold();
    // Along a tensor's own gradient, the slope is that gradient's length.
    for (tensor, side) in layout::tensors(side_count(rule)) {
        let own = &gradient.flat[tensor.range(side)];
        let length = own.iter().map(|g| g * g).sum::<f32>().sqrt();
        let step = 0.01 / length.max(0.5);
        let [above, below] = [step, -step].map(|step| {
            let mut moved = model.clone();
            floats::add_scaled(&mut moved.flat[tensor.range(side)], step / length, own);
            moved.unfold();
            run(&moved, None)
        });
        let slope = (above - below) as f32 / (2.0 * step);
        assert!(
            length > 0.0 && (slope / length - 1.0).abs() < 0.03,
            "{slope} and {length} in {:?}",
            tensor.range(side)
        );
    }
}

#[test]
fn the_integer_network_agrees_with_the_float_one() {
    for rule in [Rule::Freestyle, Rule::Renju, Rule::Caro] {
        let (samples, (weights, model)) = (Samples::new(rule, some_games(rule, 4)), noise(rule));
        let network = Arc::new(Network::new(&weights, rule));
        let (mut reader, mut largest) = (Reader::new(Portable, rule), 0);
        for lesson in &samples.training {
            let features = reader.read(lesson);
            let mut asked = lesson.samples.iter().zip(&features.questions);
            Pass::default().run(&model, features, &mut Loss::default(), None, |value, policy| {
                let (sample, question) = asked.next().unwrap();
                let moves: Vec<_> =
                    lesson.game.turns[..sample.ply.into()].iter().map(|turn| turn.played).collect();
                let board = Board::new(Portable, &Position::replay(rule, lesson.game.size, &moves).unwrap());
                let mut evaluator = Evaluator::new(Some(&network), &board);
                assert!((evaluator.value(&board) as f32 - value * score::UNIT as f32).abs() < 4.0, "{value}");
                largest = largest.max(evaluator.value(&board).abs());

                let choices = features.choices[question.choices.clone()].iter().map(|choice| choice.point);
                let mut odds = Vec::new();
                evaluator.policy(&board, choices, |_, policy| odds.push(policy as f32 / POLICY_UNIT as f32));
                for (integer, float) in odds.iter().zip(policy) {
                    assert!((integer - odds[0] - (float / policy[0]).ln()).abs() < 0.05);
                }
            });
        }
        assert!(largest > 20, "the values are too small to tell");
    }
}

#[test]
fn games_of_each_size_are_held_out() {
    let held_out = Samples::new(Rule::Freestyle, some_games(Rule::Freestyle, 260)).held_out;
    let square = held_out.iter().filter(|lesson| lesson.game.size == Size::default()).count();
    assert!(0 < square && square < held_out.len(), "{square} of {}", held_out.len());
}

#[test]
fn a_fit_lowers_the_held_out_loss() {
    let samples = Samples::new(Rule::Freestyle, some_games(Rule::Freestyle, 260));
    let mut losses = Vec::new();
    let fit = Fit { start: None, epochs: 10, rate: 0.02, seed: 1 };
    fit.run(&samples, |_, _, loss| losses.extend(loss.map(|[_, held_out]| held_out.means()))).unwrap();
    assert!(losses[9][0] < losses[0][0] && losses[9][1] < 0.9 * losses[0][1], "{losses:?}");
}

#[test]
fn equal_players_split_each_pair_and_a_blind_one_loses() {
    let player = Player::new(None, Rule::Freestyle);
    let blind = Player::new(Some(&Weights::from_fn(Rule::Freestyle, |_, _| 0)), Rule::Freestyle);
    let gate = Gate { rule: Rule::Freestyle, sizes: &[Size::default()], effort: Effort::Nodes(200), seed: 1 };
    assert_eq!(gate.run([&player, &player], 4, |_| {}).0, [0, 0, 4, 0, 0]);
    assert!(gate.run([&player, &blind], 6, |_| {}).score() > 0.8);
}

#[test]
fn a_trial_tells_the_setting_that_matters_from_one_that_does_not() {
    let mut player = Player::new(None, Rule::Freestyle);
    let mut contest = |name: &str, settings| Contest {
        index: player.params.entries().iter().position(|entry| entry.0 == name).unwrap(),
        settings,
    };
    // With no room for a second move, a search is no more than its policy.
    let contests = [contest("policy_gap_base", [500, -100_000]), contest("aspiration", [40, 40])];
    let gate = Gate { rule: Rule::Freestyle, sizes: &[Size::default()], effort: Effort::Nodes(400), seed: 1 };
    let results = trial(&gate, &player, &contests, 40, |_| {});
    assert!(results[0].elo().low > 0.0, "{results:?}");
    assert!(results[1].elo().low < 0.0 && results[1].elo().high > 0.0, "{results:?}");
}

#[test]
fn a_fit_for_another_rule_starts_from_the_same_weights() {
    let (weights, _) = noise(Rule::Freestyle);
    let carried = Parameters::new(Rule::Renju, Some(&weights), &mut Pcg64::seed_from_u64(1)).to_weights();
    for (tensor, side) in layout::tensors(2) {
        assert_eq!(carried.tensor(tensor, side), weights.tensor(tensor, side));
    }
}

fn fixture(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

#[test]
fn games_of_version_1_still_open() {
    let (rule, games) = read_games(&fixture("renju-v1.games")).unwrap();
    let outline = |game: &Game| {
        let last = game.turns.last().unwrap();
        format!("{} {} {} {} {}", game.size, game.opening, game.turns.len(), last.played, last.score)
    };
    assert_eq!(rule, Rule::Renju);
    assert_eq!(
        games.iter().map(outline).collect::<Vec<_>>(),
        ["9x12 9 62 a11 4", "15x15 5 23 k9 8191", "9x12 3 62 h11 -1"]
    );
}

#[test]
fn weights_of_version_1_still_mean_the_same() {
    let weights = Weights::from_bytes(&fs::read(fixture("freestyle-v1.weights")).unwrap()).unwrap();
    let board =
        Board::new(Portable, &Position::from_moves(Rule::Freestyle, Size::default(), "c3e4d6f5d5").unwrap());
    let mut evaluator = Evaluator::new(Some(&Arc::new(Network::new(&weights, Rule::Freestyle))), &board);
    let mut rated = Vec::new();
    evaluator
        .policy(&board, board.candidates().iter(), |point, policy| rated.push((-policy, point.to_string())));
    rated.sort();
    assert_eq!((evaluator.value(&board), rated[0].1.as_str(), rated[1].1.as_str()), (54, "g6", "d4"));
}
