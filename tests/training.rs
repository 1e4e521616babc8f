//! `tengen train`, as a user runs it.

mod program;

use std::fs;
use std::path::Path;
use std::time::Duration;

use program::{Run, command, run, tengen};
use serde_json::Value;
use tempfile::TempDir;

/// Rounds that take next to no time.
const QUICK: &str = "--from embedded --size 9 --games 12 --nodes 20 --epochs 1 --pairs 2";

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn tengen(&self, words: &str) -> Run {
        run(command(words).current_dir(self.path()), b"")
    }

    #[track_caller]
    fn train(&self, words: &str) -> Run {
        let done = self.tengen(&format!("train {words}"));
        assert_eq!(done.status, 0, "{}", done.errors);
        done
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    fn round(&self, number: usize) -> Value {
        serde_json::from_slice(&self.read(&format!("run/round-{number}.gate.json"))).unwrap()
    }
}

#[test]
fn tuning_logs_its_progress_and_ends_with_every_number() {
    let tuned = tengen("train tune --size 6 --nodes 20 --pairs 100");
    assert!(tuned.errors.starts_with("100 pairs: aspiration=") && tuned.output.contains(" leaf_fours="));
}

#[test]
fn a_long_gate_logs_its_standing() {
    let gate = tengen("train gate --size 6 --nodes 20 --pairs 101");
    assert_eq!(gate.errors.matches("so far ").count(), 1, "{}", gate.errors);
    assert!(gate.errors.contains("of 200 games") && gate.output.contains("of 202 games"));
}

#[test]
fn weights_are_mixed_by_shares_that_add_up_to_one() {
    let scratch = Scratch::new();
    for (name, source) in [
        ("caro", "weights/caro.weights"),
        ("renju", "weights/renju.weights"),
        ("cell", "tests/fixtures/freestyle-v1.weights"),
    ] {
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join(source), scratch.path().join(name)).unwrap();
    }
    scratch.train("mix caro=0.5 renju=0.5 --out mean");
    assert!(scratch.read("mean") != scratch.read("caro"));
    scratch.train("mix caro=1 mean=1 mean=-1 --out same");
    assert!(scratch.read("same") == scratch.read("caro"));
    for (parts, cause) in [
        ("caro=1 renju=1", "add up to 2.00"),
        ("caro=0.5 cell=0.5", "cell has the architecture cell"),
        ("caro renju", "needs a share"),
        ("caro=nan", "not a number"),
    ] {
        let refused = scratch.tengen(&format!("train mix {parts} --out none"));
        assert!(refused.status != 0 && refused.errors.contains(cause), "{}", refused.errors);
    }
    assert!(!scratch.path().join("none").exists());
}

#[test]
fn a_gate_can_be_played_on_a_game_clock() {
    for clock in ["--clock-ms 0", "--clock-ms 30", "--clock-ms 30 --time-ms 1"] {
        assert!(tengen(&format!("train gate --size 7 --pairs 2 {clock}")).output.contains("of 4 games"));
    }
    tengen("train gate --clock-ms 30 --nodes 100").assert_refused("--nodes");
}

#[test]
fn every_number_that_a_release_has_had_can_be_set() {
    let names = "aspiration correct_by_move correct_by_ranks correct_rate parent_blend four_blend futility_base \
        futility_per_ply futility_threatened futility_doubt futility_discount razor_base \
        razor_per_square razor_idle table_trust unknown_reduction narrow_depth moves_base moves_per_ply \
        policy_gap_base policy_gap_per_ply defence_cost late_reduction policy_reduction cut_reduction \
        history_weight reply_weight follow_up_weight singular_depth singular_margin singular_extension \
        leaf_fours";
    let settings: Vec<_> = names.split(' ').map(|name| format!("--set {name}=50")).collect();
    let gate = tengen(&format!("train gate --size 6 --nodes 20 --pairs 1 {}", settings.join(" ")));
    assert!(gate.output.contains("of 2 games"), "{}", gate.errors);
    tengen("train gate --set nonsense=1").assert_refused("nonsense");
}

#[test]
fn a_gate_ends_when_its_sequential_test_decides() {
    let gate = |players: &str| tengen(&format!("train gate {players} --nodes 50 --sprt -50,50")).output;
    assert!(gate("embedded none").ends_with(", accepted\n"));
    assert!(gate("none embedded").ends_with(", rejected\n"));
    assert!(gate("embedded embedded --pairs 2").ends_with(", undecided\n"));
    tengen("train gate --sprt 5,0").assert_refused("elo0 < elo1");
}

#[test]
fn training_goes_from_nothing_to_weights_that_play_and_resumes() {
    let scratch = Scratch::new();
    let train = "train run --size 11 --rounds 1 --games 1000 --nodes 30 --pairs 10";
    let first = scratch.tengen(train);
    assert!(first.errors.contains("held out") && first.output.starts_with("round 1: "), "{}", first.errors);
    let again = scratch.tengen(train);
    assert!(again.output == first.output && !again.errors.contains("epoch"), "{}", again.errors);

    let nodes = |weights: &str| {
        scratch.tengen(&format!("best c3e4d6 --depth 6 --json {weights}")).json()[0]["nodes"].clone()
    };
    assert_ne!(nodes("--weights run/round-1.weights"), nodes(""));
    scratch.tengen("best h8 --weights run/round-1.games").assert_refused("TENGEN-W");
    scratch.tengen("train fit run/round-1.weights --out x").assert_refused("TENGEN-G");
    // The games are counted first, since the start depends on their rule.
    let startless = scratch.tengen("train fit run/round-1.games --out x --keep 0.5");
    assert!(
        startless.status == 1 && startless.errors.contains("--keep needs --from"),
        "{}",
        startless.errors
    );
    assert!(!scratch.path().join("x").exists());
    scratch.tengen("train fit run/round-1.games --out x --keep 1").assert_refused("below 1");
    scratch.tengen("train play x --branches 0 --branch-nodes 50").assert_refused("--branches of 1 or more");
}

#[test]
fn rules_take_turns_and_each_has_its_best_weights_and_its_rows() {
    let scratch = Scratch::new();
    scratch.train(&format!("run --share caro=1 --share standard@7,8=1000 --rounds 3 {QUICK}"));
    assert_eq!(
        [1, 2, 3].map(|number| scratch.round(number)["rule"].clone()),
        ["caro", "standard", "standard"]
    );
    assert_eq!(scratch.read("run/best.weights"), scratch.read("run/best-caro.weights"));
    assert_ne!(scratch.read("run/best.weights"), scratch.read("run/best-standard.weights"));

    let table = scratch.train("report run --html page.html").output;
    let verdicts = table.lines().filter(|row| row.ends_with(" kept") || row.ends_with(" dropped"));
    assert_eq!(verdicts.filter(|row| !row.contains("Elo")).count(), 3, "{table}");
    assert_eq!(scratch.read("page.html"), scratch.read("run/rounds.html"));
    scratch.tengen("train report run --html page.html").assert_refused("--force");
    scratch.tengen("train report .").assert_refused("no rounds");
    scratch.tengen(&format!("train run {QUICK}")).assert_refused("holds rounds of caro");
    scratch.tengen("train run --share caro --share caro@20").assert_refused("two shares");
}

#[test]
fn a_run_keeps_its_first_player_and_outlives_deleted_files() {
    let scratch = Scratch::new();
    // So fast a rate ruins every network.
    let ruin = "--size 9 --games 12 --nodes 50 --epochs 40 --rate 1 --pairs 8";
    scratch.train(&format!("run --from embedded --rounds 1 {ruin}"));
    let first = scratch.read("run/best.weights");
    let resumed = scratch.train(&format!("run --rounds 2 {ruin}")).output;
    assert_eq!(
        (resumed.matches("dropped").count(), scratch.read("run/best.weights")),
        (2, first),
        "{resumed}"
    );

    let second = scratch.round(2);
    for kind in ["games", "weights", "gate.json"] {
        fs::remove_file(scratch.path().join(format!("run/round-1.{kind}"))).unwrap();
    }
    let table = scratch.train("report run").output;
    assert!(table.contains("unfinished") && table.contains("dropped"), "{table}");
    scratch.train(&format!("run --rounds 2 {ruin}"));
    assert!(scratch.round(1)["kept"] == false && scratch.round(2) == second);
}

#[test]
fn a_run_ends_on_time_and_the_next_takes_up_its_round() {
    let scratch = Scratch::new();
    let late = scratch.train("run --from embedded --size 9 --nodes 20 --games 4000000 --hours 0.0003");
    assert!(late.errors.contains("the time is up") && scratch.round(1)["kept"].is_null(), "{}", late.errors);
    let played = scratch.read("run/round-1.games");
    scratch.train(&format!("run --rounds 1 {QUICK}"));
    assert!(scratch.read("run/round-1.games").starts_with(&played));
    let round = scratch.round(1);
    assert!(round["kept"].is_boolean() && round["marks"]["policy_loss"].is_f64(), "{round}");
}

#[test]
fn a_second_machine_plays_its_part_and_a_second_leader_is_refused() {
    let scratch = Scratch::new();
    let endless = "train run --rule caro --from embedded --size 9 --nodes 20 --games 4000000 --threads 1";
    let start =
        |shard| command(&format!("{endless} --shard {shard}")).current_dir(scratch.path()).spawn().unwrap();
    let mut machines = ["2/2", "1/2"].map(start);
    let has_games = |name| fs::metadata(scratch.path().join(name)).is_ok_and(|file| file.len() > 2000);
    while !["run/round-1.games", "run/round-1.2of2.games"].into_iter().all(has_games) {
        assert!(machines.iter_mut().all(|machine| machine.try_wait().unwrap().is_none()));
        std::thread::sleep(Duration::from_millis(20));
    }
    let rival = scratch.tengen(endless);
    for mut machine in machines {
        machine.kill().unwrap();
        machine.wait().unwrap();
    }
    rival.assert_refused("another run is training");

    let done = scratch.train(&format!("run --rule caro --rounds 1 --shard 1/2 {QUICK}"));
    let own = scratch.train("fit run/round-1.games --epochs 1 --out own.weights");
    let fitted = |errors: &str| -> u64 {
        errors.lines().find_map(|line| line.split_once(" games: ")).unwrap().0.parse().unwrap()
    };
    assert!(fitted(&done.errors) > fitted(&own.errors) && scratch.round(1)["games"] == fitted(&done.errors));
}

#[test]
fn a_folder_of_version_1_goes_on() {
    let scratch = Scratch::new();
    let (fixtures, run) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"), scratch.path().join("run"));
    fs::create_dir(&run).unwrap();
    fs::copy(fixtures.join("renju-v1.games"), run.join("round-1.games")).unwrap();
    fs::copy(fixtures.join("freestyle-v1.weights"), run.join("round-1.weights")).unwrap();
    fs::write(run.join("round-1.gate.json"), r#"{"version":1,"pairs":[0,0,1,2,1]}"#).unwrap();
    let first = scratch.train(&format!("run --rule renju --rounds 1 {QUICK}")).output;
    assert!(first.starts_with("round 1: 75.0% of 8 games") && first.ends_with(", kept\n"), "{first}");
    assert_eq!(scratch.read("run/best.weights"), scratch.read("run/round-1.weights"));

    let second = scratch.train(&format!("run --rule renju --rounds 2 {QUICK}"));
    assert!(second.output.starts_with(&first) && second.errors.contains("15 games: "), "{}", second.errors);
    fs::remove_file(run.join("round-1.games")).unwrap();
    assert_eq!(scratch.train(&format!("run --rule renju --rounds 2 {QUICK}")).output, second.output);
}

#[test]
fn weights_are_scored_on_a_set_of_ones_own() {
    let scratch = Scratch::new();
    scratch.train("label set.games --rule caro --size 11 --positions 12 --nodes 500 --weights none");
    let lines = scratch.train("score embedded none --on set.games --json").json();
    assert_eq!(lines.iter().map(|line| &line["weights"]).collect::<Vec<_>>(), ["embedded", "none"]);
    assert!(lines[0]["positions"].as_u64().unwrap() > 8 && lines[0]["value_loss"] != lines[1]["value_loss"]);
    scratch.tengen("train run --validation set.games").assert_refused("is of caro");
    scratch.tengen("train score --rule caro").assert_refused("tengen train label");
}
