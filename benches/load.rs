//! Scripted players at many tables of `tengen serve`, while an analysis runs. It ends with `kill -9` in
//! mid-play, and looks for every acknowledged move on a restarted server.

#[allow(dead_code)]
#[path = "../tests/server/client.rs"]
mod client;

use std::io::BufRead;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use client::{Peer, Server, moves, stone};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

const TABLES: u64 = 200;
const LENGTH: Duration = Duration::from_secs(15);
/// A table's next move comes this many milliseconds after the last, drawn evenly.
const THINKING_MS: std::ops::Range<u64> = 250..750;

/// Row by row, which makes no five in the 60 moves that there is time for.
fn cell(ply: usize) -> String {
    format!("{}{}", char::from(b'a' + (ply % 15) as u8), ply / 15 + 1)
}

struct Played {
    acknowledged: usize,
    /// From sending a move to the opponent's seeing it.
    delays: Vec<Duration>,
    ended: Instant,
}

/// Plays until something fails, which only the kill should make it do.
fn play(mut peers: [Peer; 2], seed: u64) -> Played {
    let (mut rng, mut acknowledged, mut delays) = (Pcg64::seed_from_u64(seed), 0, Vec::new());
    let _ = (0..).try_for_each(|ply| {
        sleep(Duration::from_millis(rng.random_range(THINKING_MS)));
        let sent = Instant::now();
        peers[ply % 2].send(&stone(&cell(ply)));
        let seen =
            peers[1 - ply % 2].see(|table| moves(table).get(ply).is_some_and(|seen| *seen == cell(ply)));
        delays.extend(seen.is_ok().then(|| sent.elapsed()));
        peers[ply % 2].answer().map(|()| acknowledged += 1)
    });
    Played { acknowledged, delays, ended: Instant::now() }
}

fn main() {
    // Not the system's temporary folder, which may be in memory and sync for free.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Server::start(folder.path(), "--max-time-ms 600000");
    let (ids, pairs): (Vec<_>, Vec<_>) = (0..TABLES).map(|_| server.pair(json!({}))).unzip();
    let analysis = server.send("/app/lines", "Host: localhost", r#"{"moves": ["a1", "o15", "a15", "o1"]}"#);
    let analysis = thread::spawn(|| (analysis.lines().map_while(Result::ok).count(), Instant::now()));
    let tables: Vec<_> =
        (0..).zip(pairs).map(|(seed, peers)| thread::spawn(move || play(peers, seed))).collect();
    sleep(LENGTH);
    let killed = Instant::now();
    drop(server);

    let played: Vec<_> = tables.into_iter().map(|table| table.join().unwrap()).collect();
    assert!(analysis.join().unwrap().1 >= killed, "the analysis ended early");
    assert!(played.iter().all(|table| table.ended >= killed), "a move was refused or lost before the kill");
    let mut delays: Vec<_> = played.iter().flat_map(|table| table.delays.clone()).collect();
    delays.sort();
    let [median, p99, most] = [50, 99, 100].map(|percent| delays[(delays.len() * percent).div_ceil(100) - 1]);
    println!("{TABLES} tables, {} moves in {LENGTH:?}, none lost", delays.len());
    println!("to the opponent: median {median:.1?}, 99% within {p99:.1?}, longest {most:.1?}");

    let server = Server::start(folder.path(), "");
    for (id, table) in ids.iter().zip(&played) {
        let expected: Vec<_> =
            (0..table.acknowledged.max(table.delays.len())).map(|ply| json!(cell(ply))).collect();
        assert!(
            moves(server.join(id, "black").see(|_| true).unwrap()).starts_with(&expected),
            "table {id} lost a move"
        );
    }
    let acknowledged: usize = played.iter().map(|table| table.acknowledged).sum();
    println!("after kill -9: all {acknowledged} acknowledged moves are there");
}
