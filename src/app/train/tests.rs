use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::Arc;

use super::line::Line;
use super::samples::{policy_target, samples};
use super::*;
use crate::app::arena::{Pairs, Shard};
use crate::evaluate::{Architecture, Evaluator, Network, Weights};
use crate::game::{Outcome, Position, Rule};
use crate::grid::{Color, Point, Size};
use crate::platform::simd::Portable;
use crate::record::{ScoredMove, SelfPlayBranch, SelfPlayFile, SelfPlayGame, SelfPlayTurn};
use crate::sort::Board;

fn batch(rule: Rule, games: u32) -> SelfPlay<'static> {
    let sizes = [Size::default(), "9x12".parse().unwrap()].to_vec().leak();
    let purpose = Purpose::Games(Extras::default());
    SelfPlay { rule, sizes, weights: None, purpose, nodes: 100, seed: 1, games, shard: Shard::WHOLE }
}

fn play_into(path: &Path, batch: &SelfPlay<'_>) -> anyhow::Result<Vec<SelfPlayGame>> {
    assert!(batch.run(batch.open(path)?, |_, _| Continue(()))?.is_continue());
    let mut games = read_games(path)?.1;
    games.sort_by_key(|game| game.number);
    Ok(games)
}

fn play(batch: &SelfPlay<'_>) -> Vec<SelfPlayGame> {
    play_into(&tempfile::tempdir().unwrap().path().join("games"), batch).unwrap()
}

pub fn some_games(rule: Rule, games: u32) -> Vec<SelfPlayGame> {
    play(&batch(rule, games))
}

fn gate(nodes: u64) -> Gate {
    let starts = Starts::built_in(Rule::Freestyle, &[Size::default(), "12".parse().unwrap()]);
    Gate { rule: Rule::Freestyle, starts, effort: Effort::Nodes(nodes), seed: 1 }
}

#[test]
fn self_play_resumes_after_a_torn_write_and_shards_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let play = |name: &str, shard: &str, seed| {
        play_into(
            &folder.path().join(name),
            &SelfPlay { shard: shard.parse()?, seed, ..batch(Rule::Renju, 8) },
        )
    };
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
fn games_record_their_outcome_and_the_rivals_of_each_move() {
    let purpose = Purpose::Games(Extras { margin: 80, ..Extras::default() });
    let games = play(&SelfPlay { purpose, ..batch(Rule::Freestyle, 12) });
    for game in &games {
        let is_won = game.turns.last().unwrap().best.score == crate::record::formats::self_play::CERTAIN;
        let winner = Color::of_ply(game.turns.len() - 1);
        assert_eq!(game.outcome, Some(if is_won { Outcome::Win(winner) } else { Outcome::Draw }));
    }
    let turns = || games.iter().flat_map(|game| &game.turns);
    assert!(turns().any(|turn| turn.rivals.len() > 1));
    for SelfPlayTurn { best, rivals, .. } in turns() {
        assert!(
            rivals.iter().all(|rival| rival.point != best.point && rival.score >= best.score - 80),
            "{rivals:?}"
        );
    }
}

fn branching(branches: u32, branch_nodes: Option<u64>) -> Vec<SelfPlayGame> {
    let (purpose, weights) =
        (Purpose::Games(Extras { margin: 60, branches, branch_nodes }), Weights::embedded(Rule::Renju));
    play(&SelfPlay { purpose, weights: Some(&weights), nodes: 300, ..batch(Rule::Renju, 6) })
}

#[test]
fn branches_leave_undecided_positions_and_change_nothing_of_the_game() {
    let (plain, few, many) = (branching(0, None), branching(1, None), branching(50, Some(50)));
    let counts =
        [&plain, &few, &many].map(|games| games.iter().map(|game| game.branches.len()).max().unwrap());
    assert!(
        counts[0] == 0 && 0 < counts[1] && counts[1] < counts[2] && counts[2] == branches::MOST,
        "{counts:?}"
    );
    for (game, plain) in many.into_iter().zip(plain) {
        for branch in &game.branches {
            assert!(game.turns[branch.ply].best.score.abs() < branches::UNDECIDED);
            assert!(!branch.path.is_empty() && (1..=2).contains(&branch.turns.len()), "{branch:?}");
        }
        assert_eq!(SelfPlayGame { branches: Vec::new(), ..game }, plain);
    }
}

#[test]
fn branch_nodes_change_the_scores_of_branches_and_not_where_they_start() {
    let [usual, same, fewer] = [None, Some(300), Some(20)].map(|nodes| branching(1, nodes));
    let starts = |games: &[SelfPlayGame]| -> Vec<_> {
        games.iter().flat_map(|game| &game.branches).map(|branch| (branch.ply, branch.path.clone())).collect()
    };
    assert_eq!(usual, same);
    assert_ne!(usual, fewer);
    assert_eq!(starts(&usual), starts(&fewer));
}

#[test]
fn a_fit_learns_from_a_branch_as_from_a_game_with_its_moves() {
    let lines: Vec<Line> = branching(1, None).into_iter().flat_map(|game| Line::all(game).skip(1)).collect();
    let targets = |line: &Line| -> Vec<_> {
        samples(Rule::Renju, line).into_iter().map(|sample| (sample.ply, sample.target)).collect()
    };
    assert!(lines.len() > 10);
    for line in lines {
        let (first, scored) = line.scored();
        let turns =
            line.moves().take(first).map(SelfPlayTurn::unscored).chain(scored.iter().cloned()).collect();
        let game = SelfPlayGame { opening: first as u8, turns, ..(*line.game).clone() };
        assert_eq!(targets(&line), targets(&Line::of(game)));
        // The search asked the network about the branch's position, so no four or quick win settles it.
        assert_eq!(usize::from(targets(&line)[0].0), first);
    }
}

#[test]
fn renju_neither_branches_nor_learns_where_its_value_fades() {
    let (sizes, extras) = (["8".parse().unwrap()], Extras { branches: 2, ..Extras::default() });
    let last_plies = |rule| {
        let games = play(&SelfPlay { sizes: &sizes, purpose: Purpose::Games(extras), ..batch(rule, 12) });
        let lines: Vec<Line> = games.into_iter().flat_map(Line::all).collect();
        let learned = lines.iter().flat_map(|line| samples(rule, line)).map(|sample| sample.ply.into());
        [lines.iter().map(|line| line.scored().0).max(), learned.max()].map(Option::unwrap)
    };
    // The 36th stone passes 55% of this board.
    assert_eq!(last_plies(Rule::Renju), [35, 35]);
    assert!(last_plies(Rule::Standard).iter().all(|&ply| ply > 35));
}

#[test]
fn a_rival_shares_the_policy_by_how_close_it_came() {
    let rated = |x, score| ScoredMove { point: Point::at(x, 0), score };
    let turn = SelfPlayTurn {
        played: Point::at(0, 0),
        best: rated(0, 100),
        rivals: [rated(1, 100), rated(2, 75)].into(),
    };
    let mut shares: Vec<_> =
        policy_target(&turn).map(|(point, share)| (point.x(), (100.0 * share) as u32)).collect();
    shares.sort_unstable();
    assert_eq!(shares, [(0, 42), (1, 42), (2, 15)]);
}

#[test]
fn a_target_looks_past_the_score_of_a_forced_block() {
    let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8g8i8a1j8a3k8l8h9").unwrap();
    let (block, last) = (7, 8);
    let target_of_four = |ply: usize, score| {
        let mut turns: Vec<_> = position.moves().iter().copied().map(SelfPlayTurn::unscored).collect();
        turns[ply].best.score = score;
        let game = SelfPlayGame {
            number: 1,
            size: position.size(),
            opening: 6,
            turns,
            outcome: None,
            branches: Vec::new(),
        };
        samples(Rule::Freestyle, &Line::of(game))[0].target.unwrap()
    };
    assert!((target_of_four(block, -400) - 0.5).abs() < 1e-6);
    assert!(target_of_four(last, 400) > 0.7);
}

#[test]
fn renju_learns_nothing_from_a_board_that_is_nearly_full() {
    let (size, moves) = (Size::new(5, 5).unwrap(), "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4");
    let position = Position::from_moves(Rule::Freestyle, size, moves).unwrap();
    let turns = position.moves().iter().copied().map(SelfPlayTurn::unscored).collect();
    let line =
        Line::of(SelfPlayGame { number: 1, size, opening: 0, turns, outcome: None, branches: Vec::new() });
    let last = |rule| samples(rule, &line).last().unwrap().ply;
    assert_eq!((last(Rule::Freestyle), last(Rule::Renju)), (19, 13));
}

#[test]
fn a_labelled_game_has_one_scored_position() {
    let games = play(&SelfPlay { purpose: Purpose::Labels, nodes: 2000, ..batch(Rule::Freestyle, 6) });
    assert!(games.iter().all(|game| game.turns.len() == usize::from(game.opening) + 1));
    assert_eq!(Validation::new(Rule::Freestyle, games).positions(), 6);
}

#[test]
fn the_validation_sets_rank_the_shipped_weights_above_the_hand_set_tables() {
    for rule in [Rule::Freestyle, Rule::Renju] {
        let set = Validation::embedded(rule).unwrap();
        let [shipped, classic] = [set.measure(Some(&Weights::embedded(rule))), set.measure(None)];
        assert!(set.rule() == rule && set.positions() > 2500, "{}", set.positions());
        assert!(shipped.value_loss < classic.value_loss && shipped.policy_loss < classic.policy_loss);
        assert!(shipped.among_first.is_sorted() && shipped.among_first[0] > classic.among_first[0]);
    }
}

#[test]
fn games_of_each_size_are_held_out() {
    let held_out = Samples::new(Rule::Freestyle, some_games(Rule::Freestyle, 260)).held_out;
    let square =
        held_out.iter().filter(|side_samples| side_samples.line.game.size == Size::default()).count();
    assert!(0 < square && square < held_out.len(), "{square} of {}", held_out.len());
}

#[test]
fn equal_players_split_each_pair_and_a_blind_one_loses() {
    let player = Player::new(None, Rule::Freestyle);
    let blind = Weights::from_fn(Architecture::Rays, Rule::Freestyle, |_, _| 0);
    let blind = Player::new(Some(&blind), Rule::Freestyle);
    let run = |second, pairs| gate(200).run([&player, second], Pairs::default(), pairs, |_| Continue(()));
    assert_eq!(run(&player, 4).0, [0, 0, 4, 0, 0]);
    assert!(run(&blind, 6).score() > 0.8);
}

#[test]
fn a_gate_stops_when_told_and_goes_on_from_its_results() {
    let player = Player::new(None, Rule::Freestyle);
    let until = |most| move |pairs: &Pairs| if pairs.count() < most { Continue(()) } else { Break(()) };
    let stopped = gate(50).run([&player; 2], Pairs([1, 0, 0, 0, 0]), 100, until(3));
    assert_eq!(stopped.0, [1, 0, 2, 0, 0]);
    assert_eq!(gate(50).run([&player; 2], stopped, 5, until(100)).0, [1, 0, 4, 0, 0]);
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
    let results = trial(&gate(400), &player, &contests, 40, |_| {});
    assert!(results[0].elo().low > 0.0, "{results:?}");
    assert!(results[1].elo().low < 0.0 && results[1].elo().high > 0.0, "{results:?}");
}

fn fixture(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn outline(game: &SelfPlayGame) -> String {
    let last = game.turns.last().unwrap();
    format!("{} {} {} {} {}", game.size, game.opening, game.turns.len(), last.played, last.best.score)
}

#[test]
fn games_of_version_1_still_open() {
    let (rule, games) = read_games(&fixture("renju-v1.games")).unwrap();
    assert_eq!(rule, Rule::Renju);
    assert_eq!(
        games.iter().map(outline).collect::<Vec<_>>(),
        ["9x12 9 62 a11 4", "15x15 5 23 k9 8191", "9x12 3 62 h11 -1"]
    );
    assert!(games.iter().all(|game| game.outcome.is_none()));
}

#[test]
fn a_file_of_version_1_takes_more_games() {
    let (path, batch) = (tempfile::NamedTempFile::new().unwrap().into_temp_path(), batch(Rule::Renju, 5));
    fs::copy(fixture("renju-v1.games"), &path).unwrap();
    let before = read_games(&path).unwrap().1;
    assert!(batch.run(batch.adopt(&path).unwrap(), |_, _| Continue(())).unwrap().is_continue());
    let after = read_games(&path).unwrap().1;
    assert!(after.len() == 5 && after.starts_with(&before) && after[4].outcome.is_some());
    assert!(fs::read(&path).unwrap().starts_with(b"TENGEN-G\x03"));
}

#[test]
fn games_of_version_2_still_open() {
    let (rule, games) = read_games(&fixture("caro-v2.games")).unwrap();
    let outline = |game: &SelfPlayGame| {
        let rivals: usize = game.turns.iter().map(|turn| turn.rivals.len()).sum();
        format!("{} {rivals} {:?}", outline(game), game.outcome.unwrap())
    };
    assert_eq!(rule, Rule::Caro);
    assert_eq!(
        games.iter().map(outline).collect::<Vec<_>>(),
        ["15x15 4 79 j2 8191 44 Win(Black)", "9x12 9 62 c9 1 127 Draw"]
    );
}

#[test]
fn games_of_version_3_still_open() {
    let (rule, games) = read_games(&fixture("standard-v3.games")).unwrap();
    assert_eq!((rule, games[0].branches.len(), games[1].branches.len()), (Rule::Standard, 6, 0));
    let SelfPlayBranch { ply, path, turns } = &games[0].branches[5];
    let path: String = path.iter().map(Point::to_string).collect();
    let turns: Vec<_> = turns.iter().map(|turn| format!("{} {}", turn.played, turn.best.score)).collect();
    assert_eq!(format!("{ply} {path} {}", turns.join(" ")), "22 e3c6b7f3g2c9 c8 96 d4 -68");
}

#[test]
fn a_branch_that_does_not_fit_its_game_is_refused() {
    let refusal = |change: fn(&mut SelfPlayGame)| {
        let mut file = SelfPlayFile::from_bytes(&fs::read(fixture("standard-v3.games")).unwrap()).unwrap();
        change(&mut file.games[0]);
        SelfPlayFile::from_bytes(&file.to_bytes()).unwrap_err().root_cause().to_string()
    };
    assert!(refusal(|game| game.branches[0].ply = 400).contains("a branch after its end"));
    assert!(refusal(|game| game.branches[5].path[0] = game.turns[0].played).contains("on no empty cell"));
}

/// The value of one position, and its two likeliest moves.
fn opinion(name: &str) -> String {
    let weights = Weights::from_bytes(&fs::read(fixture(name)).unwrap()).unwrap();
    let position = Position::from_moves(weights.rule(), Size::default(), "c3e4d6f5d5").unwrap();
    let mut board = Board::new(Portable, &position);
    let mut evaluator = Evaluator::new(Some(&Arc::new(Network::new(&weights, weights.rule()))), &board);
    let (candidates, mut rated) = (board.candidates(), Vec::new());
    evaluator.policy(&mut board, &candidates, |point, policy| rated.push((-policy, point.to_string())));
    rated.sort();
    format!("{} {} {}", evaluator.value(&mut board), rated[0].1, rated[1].1)
}

#[test]
fn weights_of_each_version_still_mean_the_same() {
    assert_eq!(opinion("freestyle-v1.weights"), "54 g6 d4");
    assert_eq!(opinion("renju-v2.weights"), "291 d4 e6");
    assert_eq!(opinion("standard-threats.weights"), "101 d4 e6");
}
