//! RenLib's libraries, read and written.

use super::*;

fn library(minor: u8, nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03", &[minor][..], &[0xff; 10], nodes].concat()
}

fn written(sgf: &str) -> (Vec<u8>, String) {
    let (bytes, left_out) = write_bytes(Format::Lib, &read(sgf.replace("(;B", "(;RU[4];B")));
    (bytes, left_out.to_string())
}

#[test]
fn old_and_odd_libraries_are_read() {
    assert_eq!(as_sgf(library(0, b"\x78\x20p}\xa1\0\x68\x50")), "(;RU[4];B[hh]C[på!];W[hi]HO[1])");
    assert_eq!(
        as_sgf(library(0, b"\x78\0\x68\x80\x79\x40\x69\x43\0\x01A\0")),
        "(;RU[4];B[hh]LB[ii:A];W[hi];B[ih])"
    );
    // Only one pair of further flags announces a label.
    assert_eq!(as_sgf(library(4, b"\0\0\x78\x01\0\0\0\0\x68\x40")), "(;RU[4];B[hh];W[];B[hi])");
    for bytes in [
        b"\x78\0\x68\0\x69\x40".into(),
        library(0, b"\x78\0\x68\0\x69\0"),
        library(0, b"\x78\0\x68\0\x69\0\x1a\0"),
    ] {
        assert_eq!(lines(&read(bytes)), ["renju 15x15 h8h9i9"]);
    }
    assert_refused(library(0, b"\x78\0\x68\xc0"), "cut off (read as a RenLib library)");
}

#[test]
fn a_library_is_written_as_renlib_writes_it() {
    assert_eq!(written("(;B[hh];W[hi])").0, library(0, b"\x78\0\x68\x40"));
    assert_eq!(written("(;B[hh];B[hi])").0, library(4, b"\0\0\x78\0\0\0\x68\x40"));
    assert_eq!(written("(;B[ao]C[a\nb\nc])").0, library(4, b"\0\0\x01\x48a\x08b\r\nc\0\0"));
    let labelled = library(0, b"\x78\0\x68\x81\0\x01A\0\x01\x43\0\x01CC\0\0\x69\x43\0\x01B\0");
    assert_eq!(written("(;B[hh]LB[hi:A][ii:B];W[hi]LB[ao:CC])").0, labelled);
}

#[test]
fn games_merge_into_one_tree_and_what_cannot_stand_there_is_counted() {
    let (bytes, left_out) = written("(;B[hh]C[a];W[ii])(;B[hh]C[b]LB[hh:x];C[c](;W[hi])(;W[hh])(;AB[aa]))");
    assert_eq!(
        write(Format::Sgf, &read(bytes)).split_once("RU[4]").unwrap().1,
        ";B[hh]C[a\nb\nc]\n(;W[ii])\n(;W[hi]))\n"
    );
    assert_eq!(left_out, "variations (2), labels (1)");
    assert!(matches!(read("(;SZ[19];B[aa])")[0].to_bytes(Format::Lib), Err(Error::CannotHold(_))));
}

#[test]
fn text_is_written_in_the_charset_that_is_named() {
    let mut writer = Writer::new(Vec::new(), Format::Lib).with_library_charset("cp936".parse().unwrap());
    writer.write(&read("(;RU[4];B[hh]C[直];W[ii]C[한])")[0]).unwrap();
    let (bytes, left_out) = writer.finish().unwrap();
    assert_eq!(bytes, library(0, b"\x78\x08\xd6\xb1\0\0\x69\x48&#54620;\0\0"));
    assert_eq!(left_out.iter().collect::<Vec<_>>(), [(Part::Characters, 1)]);
}

#[test]
fn random_trees_survive_a_library() {
    let mut rng = Pcg64::seed_from_u64(4);
    for _ in 0..300 {
        let mut game = Record::new(Rule::Renju, Size::default(), []);
        let (mut nodes, points) = (vec![NodeId::ROOT], game.size.points().collect::<Vec<_>>());
        for &point in &points[..rng.random_range(1..30)] {
            let parent = nodes[rng.random_range(0..nodes.len())];
            let color = Color::of_ply(game.tree.path(parent).len() - 1);
            let node =
                game.tree.play(parent, Move { color, point: rng.random_ratio(9, 10).then_some(point) });
            match rng.random_range(0..4) {
                0 => game.tree[node].notes_mut().comment = format!("on {point}\nmore"),
                1 => game.tree[node].notes_mut().labels = vec![(points[200], point.to_string())],
                _ => {}
            }
            nodes.push(node);
        }
        let games = [game];
        assert_eq!(read(write_bytes(Format::Lib, &games).0), games);
    }
}
