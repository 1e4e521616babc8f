//! Matches under Swap2.

use serde_json::json;

use super::{Scratch, fake};

const OFFER: &str = "swap2-0:7.7/8.8/9.7";

#[test]
fn colours_follow_the_choices_and_points_follow_the_engines() {
    // On the fakes' diagonal, `a` makes five with either colour.
    let a = fake("a", &format!("stride:16 {OFFER} swap2-3:0.14/14.0 swap2-5:SWAP log:a.log"));
    for (habits, swapped, openings) in [
        ("swap2-3:SWAP swap2-5:SWAP", [true, false], [3, 5]),
        ("swap2-3:5.14 swap2-5:5.14", [false, true], [3, 5]),
    ] {
        let scratch = Scratch::new();
        let b = fake("b", &format!("stride:7 {OFFER} {habits}"));
        let summary = scratch.play("--swap2 --pairs 1", &[a.clone(), b]);
        for (index, game) in scratch.games("r.jsonl").iter().enumerate() {
            assert_eq!(game["swapped"] == true, swapped[index], "{game}");
            assert_eq!(game["black"], ["a", "b"][index ^ usize::from(swapped[index])]);
            assert_eq!(game["opening"], openings[index]);
            assert_eq!(game[game["winner"].as_str().unwrap()], "a", "{game}");
        }
        assert_eq!(summary["standings"][0]["name"], "a");
        assert_eq!(summary["standings"][0]["pairs"], json!([0, 0, 0, 0, 1]));
        assert_eq!(scratch.read("a.log").lines().filter(|&line| line == "BOARD").count(), 2);
        assert_eq!(
            scratch.run("match --merge r.jsonl --json", &[]).parse::<serde_json::Value>().unwrap(),
            summary
        );
    }
}

#[test]
fn a_wrong_answer_loses_that_game() {
    for (offer, detail) in [
        ("SWAP", "gave SWAP when it had to place 3 stones"),
        ("1.1/2.2", "gave 2 stones when it had to place 3 stones"),
        ("1.1/2.2/1.1", "broke Swap2: b2 is occupied"),
    ] {
        let scratch = Scratch::new();
        let engines = [fake("a", &format!("swap2-0:{offer} swap2-3:SWAP")), fake("b", OFFER)];
        scratch.play("--swap2 --pairs 1", &engines);
        let game = &scratch.games("r.jsonl")[0];
        assert_eq!([&game["winner"], &game["reason"], &game["detail"]], ["white", "illegal_move", detail]);
    }
}

#[test]
fn an_engine_or_an_opening_that_does_not_fit_stops_the_run() {
    let (scratch, engines) = (Scratch::new(), [fake("a", OFFER), fake("b", "")]);
    scratch.refuses("match --swap2", &engines, "\"b\" cannot start: it does not know SWAP2BOARD");
    scratch.write("set.txt", "h8i9j8\nh8i9\n");
    scratch.refuses(
        "match --swap2 --openings set.txt",
        &engines,
        "opening 2: Swap2 has a choice at 0, 3 or 5",
    );
}

#[test]
fn our_own_engine_plays_it_from_varied_offers() {
    let scratch = Scratch::new();
    scratch.play("tengen tengen --swap2 --pairs 1 --nodes 200 --draw-after 12", &[]);
    let games = scratch.games("r.jsonl");
    assert!(games.iter().all(|game| game["detail"].is_null()), "{games:?}");
    assert_ne!(games[0]["moves"].as_array().unwrap()[..3], games[1]["moves"].as_array().unwrap()[..3]);
}
