//! `tengen serve`, over its sockets. The pages have their own tests, in `tests/browser`.

mod client;
#[allow(dead_code)]
#[path = "../program/mod.rs"]
mod program;

use std::fs;
use std::io::{BufRead, Read};

use client::{Server, guest, moves, stone};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

fn start(flags: &str) -> (TempDir, Server) {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), flags);
    (folder, server)
}

#[track_caller]
fn assert_refused((status, reply): (u16, Value), expected: u16, cause: &str) {
    assert!(status == expected && reply["error"].as_str().unwrap().contains(cause), "{status} {reply}");
}

#[test]
fn the_json_route_answers_as_the_command_does() {
    let (_folder, server) = start("--max-time-ms 30000");
    let asked = json!({"id": 7, "rule": "renju", "moves": "h8i9j8g9", "nodes": 3000, "lines": 2});
    let position = json!({"id": 7, "rule": "renju", "moves": "h8i9j8g9"});
    let mut expected =
        program::tengen(&format!("best --json --nodes 3000 --lines 2 {position}")).json().remove(0);
    for _ in 0..2 {
        let (status, reply) = server.post("/api/best", &asked);
        expected["time_ms"] = reply["time_ms"].clone();
        assert_eq!((status, &reply), (200, &expected));
    }
    let asked =
        json!({"moves": "h8", "distinct": true, "lines": 2, "limits": {"nodes": 500, "allow": "h9 h7 a1"}});
    let lines = server.post("/api/best", &asked).1["lines"].clone();
    assert_eq!(
        json!([lines[0]["move"], lines[0]["equivalent"], lines[1]["move"]]),
        json!(["h7", ["h9"], "a1"])
    );
    for (asked, cause) in [
        (json!({"limits": {"time_ms": 30_001}}), "limit of 30000"),
        (json!({"moves": "h8h8"}), "move 2: h8 is occupied"),
        (json!({"time_ms": 30_001}), "limit of 30000"),
        (json!({"level": 11}), "level 11 is not from 1 to 10"),
        (json!({"depth": -1}), "depth"),
        (json!({"moves": "a1b1a2b2a3b3a4b4a5"}), "the game is over"),
        (json!([]), "a JSON object"),
    ] {
        assert_refused(server.post("/api/best", &asked), 400, cause);
    }
    assert_refused(server.request("/api/best", "Host: localhost", "{"), 400, "bad JSON");
    assert_refused(
        server.request("/api/best", "Host: localhost", &" ".repeat((1 << 20) + 1)),
        413,
        "at most 1 MiB",
    );
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let (_folder, server) = start("--allow-host club.test");
    assert!(server.address.starts_with("127.0.0.1:"));
    let ask = |headers| server.request("/api/best", headers, r#"{"level": 1}"#);
    assert_refused(ask("Host: other.test"), 403, "--allow-host other.test");
    assert_refused(ask("Host: localhost.other.test"), 403, "not known as");
    assert_refused(ask("Accept: */*"), 403, "no Host");
    for origin in ["http://other.test", "http://localhost:81", "null"] {
        let headers = format!("Host: localhost:80\r\nOrigin: {origin}");
        assert_refused(server.request("/app/tables/1", &headers, ""), 403, "another site");
    }
    for headers in ["Host: [::1]:80", "Host: club.test\r\nOrigin: https://club.test"] {
        assert_eq!(ask(headers).0, 200);
    }
}

#[test]
fn an_invited_origin_may_call_the_api_and_nothing_else() {
    let (_folder, server) = start("--allow-origin https://Club.test:443/");
    let headers = "Host: localhost\r\nOrigin: https://club.test";
    let mut reply = String::new();
    server.send("/api/best", headers, r#"{"level": 1}"#).read_to_string(&mut reply).unwrap();
    assert!(
        reply.contains("200 OK") && reply.contains("access-control-allow-origin: https://club.test"),
        "{reply}"
    );
    assert_refused(server.request("/app/lobby", headers, ""), 403, "another site");
    assert_refused(
        server.request("/api/best", "Host: localhost\r\nOrigin: http://club.test", ""),
        403,
        "--allow-origin",
    );
    program::tengen("serve --allow-origin club.test").assert_refused("expected a site such as");
}

#[test]
fn an_address_may_come_with_its_port() {
    for address in ["127.0.0.1:0", "localhost:0", "127.0.0.1"] {
        assert!(start(&format!("--listen {address}")).1.address.starts_with("127.0.0.1:"));
    }
    program::tengen("serve --listen 127.0.0.1:8000 --port 8001")
        .assert_refused("names port 8000, and --port names 8001");
}

#[test]
fn only_the_holder_of_a_seat_acts_for_it() {
    let (_folder, server) = start("");
    let (id, [mut black, mut white]) = server.pair(json!({}));
    let mut watcher = server.join(&id, "watcher");
    assert_eq!(white.order(stone("h8")).unwrap_err(), "it is not your turn");
    black.order(stone("h8")).and(black.order(json!({"undo": 1}))).unwrap();
    let words = ["resign", "leave", "restart", "draw"].map(Value::from);
    for command in
        [stone("i9"), json!({"undo": 1}), json!({"agree": 1}), json!({"decline": 1})].into_iter().chain(words)
    {
        assert_eq!(watcher.order(command).unwrap_err(), "you hold no seat");
    }
    assert_eq!(watcher.order(json!({"sit": "first"})).unwrap_err(), "that seat is taken");
    let table = watcher.see(|table| !table["live"]["request"].is_null()).unwrap();
    assert!(moves(table).len() == 1 && !table.to_string().contains("secret"));
    assert!(!server.post("/app/lobby", &guest("watcher")).1.to_string().contains("secret"));

    drop(white);
    watcher.see(|table| table["seats"][1]["is_away"] == true).unwrap();
    server.join(&id, "white").order(json!({"agree": 1})).unwrap();
    watcher.see(|table| moves(table).is_empty()).unwrap();
}

#[test]
fn a_saved_game_names_who_played_it_and_not_who_sat_down_later() {
    let (_folder, server) = start("");
    let (id, [mut black, mut white]) = server.pair(json!({}));
    black.order(stone("h8")).and(white.order(stone("i9"))).and(black.order(json!("leave"))).unwrap();
    server.join(&id, "later").order(json!({"sit": "first"})).unwrap();
    let mut file = String::new();
    server
        .send(&format!("/app/tables/{id}/1/game.sgf"), "Host: localhost", "")
        .read_to_string(&mut file)
        .unwrap();
    assert_eq!(server.post("/app/lobby", &guest("white")).1["rows"].as_array().unwrap().len(), 1);
    assert!(["PB[black]", "PW[white]", "RE[W+", "DT[2"].iter().all(|part| file.contains(part)), "{file}");
}

#[test]
fn a_clock_runs_out_by_itself() {
    let (_folder, server) = start("");
    let (_, [mut black, _white]) = server.pair(json!({"clock": {"ms": 1000, "increment_ms": 0}}));
    assert_eq!(
        black.see(|table| !table["ended"].is_null()).unwrap()["status"],
        "White wins: Black ran out of time"
    );
    assert_eq!(black.order(stone("h8")).unwrap_err(), "the game is over");
}

#[test]
fn each_limit_has_its_refusal() {
    let (_folder, server) = start("--max-tables 1 --max-connections 2");
    let (id, [mut black, mut white]) = server.pair(json!({}));
    assert_refused(server.try_table("other", json!({})), 503, "the limit of 1 tables");
    assert_refused(server.try_table(&"n".repeat(25), json!({})), 400, "1 to 24 characters");
    black.see(|_| true).unwrap();
    assert_eq!(server.join(&id, "third").answer().unwrap_err(), "the limit of 2 connections is reached");
    assert!(black.order(json!({"say": "x".repeat(201)})).unwrap_err().contains("1 to 200 characters"));
    for (command, cause) in
        [(json!({"say": "hello"}), "2 messages a second"), (json!("nonsense"), "20 commands a second")]
    {
        assert!(
            (0..100).any(|_| black.order(command.clone()).is_err_and(|error| error.contains(cause))),
            "{cause}"
        );
    }
    assert!(white.order(json!({"say": "x".repeat(5000)})).unwrap_err().contains("at most 4 KiB"));
    white.order(json!({"say": "still connected"})).unwrap();
}

#[test]
fn a_long_search_holds_up_no_table_and_ends_with_its_reader() {
    let (_folder, server) = start("--max-searches 1 --max-time-ms 600000");
    let mut analysis =
        server.send("/app/lines", "Host: localhost", r#"{"moves": ["a1", "o15", "a15", "o1"]}"#);
    assert!(analysis.by_ref().lines().any(|line| line.unwrap().contains("win_rate")));
    let mut person =
        server.join(&server.table("person", json!({"seats": ["person", {"engine": 2}]})), "person");
    person.order(stone("h8")).unwrap();
    person.see(|table| moves(table).len() == 2).unwrap();
    assert_refused(server.post("/api/best", &json!({"level": 1})), 503, "the limit of 1 searches");
    drop(analysis);
    assert_eq!(server.post("/api/best", &json!({"level": 1})).0, 200);
}

#[test]
fn games_survive_a_kill_and_a_torn_line() {
    let (folder, server) = start("");
    let (id, [mut black, mut white]) = server.pair(json!({}));
    black.order(stone("h8")).and(white.order(stone("i9"))).unwrap();
    let second = program::run(program::command("serve --port 0 --data").arg(folder.path()), b"");
    second.assert_refused("another server is using it");
    drop(server);

    let path = folder.path().join(format!("table-{id}.jsonl"));
    fs::write(&path, fs::read_to_string(&path).unwrap() + r#"{"ms":0,"event":{"gu"#).unwrap();
    Server::start(folder.path(), "").join(&id, "black").order(stone("j8")).unwrap();
    let server = Server::start(folder.path(), "");
    assert_eq!(moves(server.join(&id, "white").see(|_| true).unwrap()), ["h8", "i9", "j8"]);
}

#[test]
fn a_stored_table_opens_and_a_damaged_one_is_left_alone() {
    let (folder, log) = (tempdir().unwrap(), include_str!("../fixtures/table-v1.jsonl"));
    let damaged = log.replace("j10", "h8");
    fs::write(folder.path().join("table-good.jsonl"), log).unwrap();
    fs::write(folder.path().join("table-bad.jsonl"), &damaged).unwrap();
    let mut server = Server::start(folder.path(), "");
    let mut watcher = server.join("good", "watcher");
    let table = watcher.see(|_| true).unwrap();
    assert_eq!(moves(table), ["h8", "h9", "j10", "g7", "k9"]);
    assert_eq!(
        [&table["seats"][0]["name"], &table["seats"][0]["clock_ms"]],
        [&json!("Tengen, level 3"), &json!(302_960)]
    );
    assert_eq!(server.join("bad", "watcher").answer().unwrap_err(), "there is no such table");

    let mut errors = server.child.stderr.take().unwrap();
    drop(server);
    assert!(
        std::io::read_to_string(&mut errors).unwrap().contains("table-bad.jsonl: line 4: h8 is occupied")
    );
    assert_eq!(fs::read_to_string(folder.path().join("table-bad.jsonl")).unwrap(), damaged);
}

#[test]
fn a_stored_study_opens_and_a_stale_save_or_a_damaged_file_changes_nothing() {
    let (folder, server) = start("");
    let stored = include_str!("../fixtures/study-v1.jsonl");
    let path = folder.path().join("study-12345678.jsonl");
    fs::write(&path, stored).unwrap();
    assert_eq!(
        server.post("/app/studies", &json!({"key": ""})).1,
        json!([{"id": "12345678", "name": "Spring cup"}])
    );
    let study = server.post("/app/studies/12345678", &json!({})).1;
    assert_eq!(study["games"], stored.lines().nth(1).unwrap().parse::<Value>().unwrap());
    let mut reply = String::new();
    server
        .send("/app/save/game.sgf", "Host: localhost", &study["games"].to_string())
        .read_to_string(&mut reply)
        .unwrap();
    for fact in ["PB[Ann]", "RE[B+R]", "C[the centre]", "LB[ii:A]", "W[hi]", "AW[aa]"] {
        assert!(reply.contains(fact), "{fact} is not in {reply}");
    }

    let save = |revision: &Value| {
        let saving = json!({"key": "", "name": "", "revision": revision, "is_minor": false, "games": []});
        server.post("/app/studies/12345678/save", &saving)
    };
    assert_refused(save(&json!(99)), 409, "changed or deleted elsewhere");
    assert_eq!(fs::read_to_string(&path).unwrap(), stored);
    fs::write(&path, &stored[1..]).unwrap();
    assert_refused(save(&study["revision"]), 400, "damaged");
    assert_eq!(fs::read_to_string(&path).unwrap(), stored[1..]);
    assert_refused(server.post("/app/studies/..%2Fsecret", &json!({})), 404, "no such study");
}
