//! `tengen openings`.

use crate::Scratch;

#[test]
fn a_seed_gives_the_same_openings_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let draw =
        |flags| scratch.run(&format!("openings --count 5 --nodes 200 --within 20 --stones 4 {flags}"), &[]);
    let openings = draw("--seed 1 --threads 1");
    assert_eq!(openings.matches(char::is_alphabetic).count(), 5 * 4);
    assert_eq!(draw("--seed 1 --threads 3"), openings);
    assert_ne!(draw("--seed 2"), openings);
}

#[test]
fn a_file_is_converted_and_its_symmetric_twins_are_dropped() {
    let scratch = Scratch::new();
    let utf16: Vec<_> =
        "\u{feff}h8i9j8\r\nh8g7f8\r\nb2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    scratch.write("moves.txt", utf16);
    let offsets = scratch.run("openings --from moves.txt --offsets", &[]);
    assert_eq!(offsets, "0,0, 1,1, 2,0\n-6,-6\n");
    scratch.write("offsets.txt", offsets);
    assert_eq!(scratch.run("openings --from offsets.txt", &[]), "h8i9j8\nb2\n");
}

#[test]
fn a_won_opening_is_not_balanced() {
    let scratch = Scratch::new();
    scratch.write("o.txt", "h8a1i8a15j8o1k8o15\n");
    assert_eq!(scratch.run("openings --from o.txt --nodes 1000 --within 40", &[]), "");
}

#[test]
fn asking_for_more_than_exist_is_an_error() {
    Scratch::new().refuses("openings --size 5 --stones 1 --nodes 0", &[], "found only 6 of 20");
}
