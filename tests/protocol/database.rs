//! Yixin-Board's database commands, and play from a book.

use std::fs;
use std::path::Path;

use tengen::book::{AddOptions, Book};
use tengen::record::{GameFile, ReadOptions};

use super::manager::{board, transcript};

/// The lines about the database, without their first two words.
fn told(database: &Path, script: &str) -> Vec<String> {
    let lines = transcript(
        format!("START 15\nINFO rule 2\nyxsetdatabase\n{}\n{script}END\n", database.display()),
        None,
    );
    assert!(!lines.iter().any(|line| line.starts_with("ERROR") || line.starts_with("UNKNOWN")), "{lines:?}");
    let told = lines.iter().filter_map(|line| line.strip_prefix("MESSAGE DATABASE "));
    told.filter(|line| !line.starts_with("LOAD") && !line.starts_with("SAVE"))
        .map(|line| line.trim_end().into())
        .collect()
}

#[test]
fn edits_are_saved_on_closing_and_found_in_any_orientation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my base.db");
    let edits = "yxedittextdatabase \"a \\\"b\\\"\"7,7\n7,8\ndone\nyxedittvddatabase 7 87 -29996 12\n7,7\n7,8\n8,9\ndone\n";
    assert_eq!(told(&path, edits), ["ONE 119 -29996 12 3 w5"]);
    let drawn = told(&path, "yxquerydatabaseallt\n7,7\n6,7\ndone\n");
    let expected =
        ["REFRESH", "5 6 30517 -29996 12 3 0", "5 8 30517 -29996 12 3 0", "DONE", r#"TEXT "a \"b\"""#];
    assert_eq!(drawn, expected);

    let (delete, query) =
        ("yxdeletedatabaseone\n7,7\n7,8\n8,9\ndone\n", "yxquerydatabaseone\n7,7\n7,8\n8,9\ndone\n");
    assert_eq!(
        told(&path, &format!("info database_readonly 1\n{delete}{query}")),
        ["ONE 119 -29996 12 3 w5"]
    );
    assert_eq!(told(&path, &format!("{delete}{query}")), ["ONE 0 0 0 0"]);
}

#[test]
fn a_library_goes_out_and_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, library] = ["1.db", "2.db", "out.lib"].map(|name| folder.path().join(name));
    let query = "yxquerydatabasetext\n7,7\ndone\n";
    told(&first, &format!("yxedittextdatabase \"天元\"7,7\ndone\nyxdbtolib\n{}\n", library.display()));
    assert_eq!(told(&second, &format!("yxlibtodb\n{}\n{query}", library.display())), [r#"TEXT "天元""#]);
}

#[test]
fn a_file_that_is_no_database_is_left_alone_and_the_commands_are_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("letter.db");
    fs::write(&path, "Dear club, the meeting is on Friday.").unwrap();
    assert!(
        told(&path, "yxedittextdatabase \"x\"7,7\ndone\nyxquerydatabaseall\n7,7\ndone\nyxsavedatabase\n")
            .is_empty()
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "Dear club, the meeting is on Friday.");
}

#[test]
fn the_book_is_off_until_the_settings_name_one() {
    let folder = tempfile::tempdir().unwrap();
    let games = GameFile::new(b"h8 a2".to_vec(), ReadOptions::default()).unwrap();
    Book::create(folder.path().join("my.book"))
        .unwrap()
        .add(games.games().flatten(), AddOptions::default())
        .unwrap();
    let config = folder.path().join("pbrain-tengen.toml");
    let is_on_the_rim = |settings: &str| {
        fs::write(&config, settings).unwrap();
        let reply =
            transcript(format!("START 15\nINFO max_node 500\n{}", board("h8")), Some(&config)).pop().unwrap();
        reply.split(',').any(|number| ["0", "14"].contains(&number))
    };
    assert!(is_on_the_rim("book = 'my.book'"));
    assert!(!is_on_the_rim("") && !is_on_the_rim("book = 'missing.book'"));
}

#[test]
fn a_merge_joins_comments_and_a_letter_in_a_game_file_is_no_result() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs, game] = ["1.db", "2.db", "a.sgf"].map(|name| folder.path().join(name));
    told(&theirs, "yxedittextdatabase \"theirs\"7,7\ndone\nyxedittvddatabase 6 0 50 30\n7,7\ndone\n");
    let script = format!(
        "yxedittextdatabase \"mine\"7,7\ndone\nyxdbmerge\n{}\nyxquerydatabasetext\n7,7\ndone\n",
        theirs.display()
    );
    let text =
        transcript(format!("START 15\nINFO rule 2\nyxsetdatabase\n{}\n{script}END\n", ours.display()), None)
            .concat();
    assert!(text.contains("\"mine") && text.contains("theirs\""), "{text}");

    fs::write(&game, "(;GM[4]SZ[15];B[hh]LB[hi:a])").unwrap();
    let drawn = told(&ours, &format!("yxlibtodb\n{}\nyxquerydatabaseall\n7,7\ndone\n", game.display()));
    assert!(drawn.iter().any(|line| line.starts_with("7 8 ") && line.ends_with(" a")), "{drawn:?}");
}
