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
    let notes: Vec<_> = lists.errors.lines().collect();
    assert_eq!((lists.status, notes[0]), (0, "note: only SGF holds variations; left out: 1"));
    assert!(
        notes[1].ends_with("left out: comments (1), times (1), names (2), results (1), events and dates (1)")
    );
}

#[test]
fn the_extension_picks_the_format_to_write_but_not_to_read() {
    let folder = tempfile::tempdir().unwrap();
    let (psq, misnamed) = (folder.path().join("out.PSQ"), folder.path().join("out.sav"));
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
    // The first game of the database has a pass, which a .psq cannot hold.
    assert_eq!(convert("database.rif --to psq --force", &path).status, 1);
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
    let partly = convert("database.rif --to psq", &path);
    assert!(partly.status == 1 && partly.errors.contains("database.rif, game 1: a .psq cannot hold a pass"));
    assert!(fs::read_to_string(&path).unwrap().contains("\n15,15,0"));
    convert("h8", &folder.path().join("no/such.sgf")).assert_refused("cannot write");
}

#[test]
fn text_that_cannot_be_decoded_is_warned_of_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (path, other) = (folder.path().join("a.sgf"), folder.path().join("b.lib"));
    let gbk = b"(;RU[4];B[hh]C[\xd6\xb1\xbb\xa8];W[ii])";
    fs::write(&path, gbk).unwrap();
    let with = |words: &str, output: &Path| run(command(words).arg(output).arg(&path), b"");
    with("convert --force -o", &path).assert_refused("cannot be decoded: name its charset with --encoding");
    with("review --nodes 9 --force --sgf", &path).assert_refused("--encoding");
    with("review --nodes 9 --force --encoding gbk --html", &path).assert_refused("is the game to review");
    with("convert --encoding gbk --ply 1 --force -o", &path).assert_refused("would be lost");
    with("review --encoding gbk --game 1 --force --sgf", &path).assert_refused("would be lost");
    assert_eq!(fs::read(&path).unwrap(), gbk);

    let warned = with("convert -o", &other);
    assert!(
        warned.status == 0 && warned.errors.starts_with("warning: ") && warned.errors.contains("--encoding")
    );
    assert_eq!(with("convert --encoding gbk --force -o", &path).errors, "");
    assert_eq!(with("convert --lib-encoding gbk --force -o", &other).errors, "");
    assert!(fs::read(&other).unwrap().ends_with(b"\x78\x08\xd6\xb1\xbb\xa8\0\0\x69\x40"));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_keeps_its_mode_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link, dangling] =
        ["file.txt", "link.txt", "dangling.txt"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    symlink("file.txt", &link).unwrap();
    symlink("new.txt", &dangling).unwrap();
    assert_eq!([convert("h8 --force", &link).status, convert("i9", &dangling).status], [0, 0]);
    assert!(link.is_symlink() && dangling.is_symlink());
    assert_eq!([&file, &dangling].map(|path| fs::read_to_string(path).unwrap()), ["h8\n", "i9\n"]);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(target_os = "linux")]
#[test]
fn a_standard_error_that_takes_nothing_costs_no_output() {
    let full = || fs::File::create("/dev/full").unwrap();
    let noted = command("convert match.sgf --game 1 --to moves").stderr(full()).output().unwrap();
    assert!(noted.status.success() && noted.stdout.ends_with(b"h8h9i10g9j10\n"));
    assert_eq!(command("convert absent.sgf").stderr(full()).status().unwrap().code(), Some(1));
}

#[test]
fn any_text_that_a_file_may_hold_works_as_an_argument_and_in_a_batch() {
    let texts = [
        "1. h8 i9",
        "https://gomocalc.com/#/h8i9",
        "(;CA[gbk];B[hh];W[ii])",
        "{[C5][a][b][?][][];B(H,8);W(I,9)}",
        "2001,1=[a,b,+,8899,,,]",
        r#"{"puzzles": [{"stones": "H8I9"}]}"#,
    ];
    let moves = |run: Run| run.json().iter().map(|answer| answer["moves"].to_string()).collect::<Vec<_>>();
    for text in
        texts.iter().chain(&["My game\nh8 i9", "15\n15\n2\n7 7\n6 8", "[Black \"a/b.c\"]\n1. h8 i9 *"])
    {
        assert_eq!(moves(run(command("show --json").arg(text), b"")), [r#"["h8","i9"]"#], "{text}");
    }
    assert_eq!(
        moves(run(&mut command("show --batch -"), texts.join("\n").as_bytes())),
        [r#"["h8","i9"]"#; 6]
    );
    assert_eq!(tengen("show h8 pass --json").json()[0]["to_move"], "black");
}

#[test]
fn a_batch_answers_json_without_a_position_and_warns() {
    let lines =
        "{\"board\": 1}\n{\"board\": 2}\n{\"moves\": \"h8\", \"nodes\": 5}\n{\"Moves\": \"h8\", \"ID\": 7}\n";
    let batch = run(&mut command("best --level 1 --batch -"), lines.as_bytes());
    let answers = batch.json();
    assert!(batch.status == 0 && answers.iter().all(|answer| answer["move"].is_string()));
    assert!(answers[1]["warnings"][0].as_str().unwrap().contains("\"board\" is unknown"));
    assert!(answers[2]["warnings"][0].as_str().unwrap().contains("inside \"limits\""));
    assert!(answers[3].get("warnings").is_none() && answers[3]["id"] == 7);
    assert_eq!(
        batch.errors.lines().map(|line| &line[..15]).collect::<Vec<_>>(),
        ["warning: line 1", "warning: line 3"]
    );
}

#[test]
fn a_review_keeps_all_that_the_game_had() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    fs::write(&path, "(;GN[Notes]XX[1];B[hh]LB[ii:A](;W[aa]BM[1]C[mine])(;W[ab]TR[hh];AE[hh]))").unwrap();
    assert_eq!(run(command("review --nodes 500 --force --sgf").arg(&path).arg(&path), b"").status, 0);
    let text = fs::read_to_string(&path).unwrap();
    for part in ["GN[Notes]XX[1]", "LB[ii:A]", "(;W[aa]C[mine\n", "BM[1]", "(;W[ab]TR[hh];AE[hh])"] {
        assert!(text.contains(part), "{part}: {text}");
    }
}
