//! `tengen convert`.
#![cfg(feature = "cli")]

mod program;

use std::fs;
use std::path::Path;

use program::{Run, command, run, tengen};

fn convert(words: &str, output: &Path) -> Run {
    run(command(&format!("convert {words} -o")).arg(output), b"")
}

#[test]
fn games_go_to_standard_output() {
    assert_eq!(
        tengen("convert h8 i9 --rule renju").output,
        "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[4];B[hh];W[ii])\n"
    );
    let lists = tengen("convert match.sgf --game 1 --to moves");
    assert_eq!(lists.output, "# rule=renju size=15x15\nh8h9i10g9j10\n");
    assert_eq!((lists.status, lists.errors.as_str()), (0, "note: only SGF holds variations; left out: 1\n"));
}

#[test]
fn the_extension_picks_the_format_to_write_but_not_to_read() {
    let folder = tempfile::tempdir().unwrap();
    let (psq, misnamed) = (folder.path().join("out.PSQ"), folder.path().join("out.lib"));
    assert_eq!(convert("game.psq", &psq).status, 0);
    assert_eq!(fs::read(psq).unwrap(), include_bytes!("games/game.psq"));
    convert("game.psq", &misnamed).assert_refused("--to");
    assert_eq!(convert("game.psq --to sgf", &misnamed).status, 0);
    assert_eq!(run(command("show --json").arg(misnamed), b"").json()[0]["moves"][1], "t1");
}

#[test]
fn split_writes_a_file_for_each_game() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(convert("lists.txt --split", &folder.path().join("game.psq")).status, 0);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    assert!(fs::read_to_string(folder.path().join("game-2.psq")).unwrap().contains("8,8,0\r\n8,9,0\r\n"));
}

#[test]
fn an_old_file_is_replaced_only_on_request_and_only_by_a_complete_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.txt");
    fs::write(&path, "old").unwrap();
    convert("h8", &path).assert_refused("--force");
    // The first game of the database has a pass, which a move list cannot hold.
    assert_eq!(convert("database.rif --force", &path).status, 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(convert("h8 --force", &path).status, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), "h8\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_new_file_gets_the_games_that_could_be_converted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.txt");
    convert("missing.sgf", &path).assert_refused("cannot read");
    assert!(!path.exists());
    convert("database.rif", &path).assert_refused("database.rif, game 1: only SGF can hold");
    assert!(fs::read_to_string(&path).unwrap().ends_with("\na1o15\n"));
    convert("h8", &folder.path().join("no/such.sgf")).assert_refused("cannot write");
}
