//! `tengen explain` and `tengen bench`, as a user runs them.

mod program;

use program::tengen;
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
