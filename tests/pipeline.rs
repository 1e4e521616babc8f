//! `tengen explain`, `tengen bench` and `tengen train`, as a user runs them.

mod program;

use program::{command, run, tengen};
use serde_json::json;
use tengen::internal::Isa;

#[test]
fn explain_shows_the_threat_and_the_shapes_of_its_defences() {
    let view = &tengen("explain h8a1i8o1j8 --json").json()[0];
    assert_eq!((&view["threat"], &view["defences"]), (&json!("open four"), &json!(["g8", "k8"])));
    assert_eq!(view["cells"].as_array().unwrap().len(), 2);
    assert_eq!(view["cells"][0]["black"]["shapes"], json!(["open four", "open one", "open one", "open one"]));
    assert_eq!(view["cells"][0]["black"]["rank"], "open four");
    assert!(tengen("explain h8a1i8o1j8").output.contains(" 8 . . . . . f u X X X u f . . ."));
    assert!(tengen("explain f10a1g10c1h8e1h9g1 --rule renju").output.contains("X X !"));
    tengen("explain a1b1a2b2a3b3a4b4a5").assert_refused("the game is over");
}

#[test]
fn every_instruction_set_gives_one_bench_signature() {
    let signature =
        |isa: &str| tengen(&format!("bench --depth 6 --json --isa {isa}")).json()[0]["nodes"].clone();
    let portable = signature("portable");
    assert!(portable.as_u64().unwrap() > 1000);
    for isa in Isa::available() {
        assert_eq!(signature(isa.name()), portable);
    }
    tengen("bench --isa mmx").assert_refused("portable, avx2 or avx512");
}

#[test]
fn tuning_logs_its_progress_and_ends_with_every_number() {
    let tuned = tengen("train tune --size 6 --nodes 20 --pairs 100");
    assert!(tuned.errors.starts_with("100 pairs: aspiration=") && tuned.output.contains(" leaf_fours="));
}

#[test]
fn training_goes_from_nothing_to_weights_that_play_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let inside = |words: &str| run(command(words).current_dir(folder.path()), b"");
    let train = "train run --size 11 --rounds 1 --games 1000 --nodes 30 --pairs 10";
    let first = inside(train);
    assert!(first.errors.contains("held out") && first.output.starts_with("round 1: "), "{}", first.errors);
    let again = inside(train);
    assert!(again.output == first.output && !again.errors.contains("epoch"), "{}", again.errors);

    let nodes =
        |weights: &str| inside(&format!("best c3e4d6 --depth 6 --json {weights}")).json()[0]["nodes"].clone();
    assert_ne!(nodes("--weights run/round-1.weights"), nodes(""));
    inside("best h8 --weights run/round-1.games").assert_refused("TENGEN-W");
    inside("train fit run/round-1.weights --out x").assert_refused("TENGEN-G");
    inside("train gate --set nonsense=1").assert_refused("nonsense");
}
