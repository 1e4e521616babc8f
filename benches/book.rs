//! A large book: how long self-play games take to go in, and what a first answer costs at ten million positions.
//!
//! `cargo bench --bench book -- FILE.games...` takes files from `tengen train play`. The book is left in
//! `target/tmp`, so that it can be exported for a comparison with another engine.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use tengen::book::{AddOptions, Book, Filter};
use tengen::record::{GameFile, MoveList, ReadOptions, Record};
use tengen::{Point, Position};

const GAMES: usize = 150_000;
const PLIES: usize = 30;
const POSITIONS: usize = 10_000_000;

/// The game a few cells aside, which makes every position of it a new one. None if a stone would leave the board.
fn shifted(game: &MoveList, (dx, dy): (isize, isize)) -> Option<Record> {
    let shift = |point: Point| {
        let moved = Point::new(point.x().checked_add_signed(dx)?, point.y().checked_add_signed(dy)?)?;
        game.size.contains(moved).then_some(moved)
    };
    let moves = game.moves.iter().take(PLIES).map(|&turn| shift(turn?)).collect::<Option<Vec<_>>>()?;
    let mut position = Position::new(game.rule, game.size);
    moves.into_iter().try_for_each(|point| position.play(point)).ok()?;
    Some(Record::from_position(&position))
}

fn positions_in(path: &Path) -> usize {
    let book = rusqlite::Connection::open(path).unwrap();
    book.query_row("SELECT count(DISTINCT position) FROM moves", [], |row| row.get(0)).unwrap()
}

/// In a process of its own: opens the book, answers once, and tells what that took.
fn answer(path: &str, moves: &str) {
    let began = Instant::now();
    let position = Position::from_moves(Default::default(), Default::default(), moves).unwrap();
    let entry = Book::open(path).unwrap().entry(&position, &Filter::default()).unwrap();
    let (time, status) = (began.elapsed(), std::fs::read_to_string("/proc/self/status").unwrap_or_default());
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("not known");
    println!(
        "first answer for {moves:?}: {} games, {} moves, {time:.1?}, peak memory {}",
        entry.counts.games,
        entry.moves.len(),
        peak.trim()
    );
}

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.as_slice() {
        [] => return println!("name files of self-play games after --"),
        [flag, path, moves] if flag == "--answer" => return answer(path, moves),
        _ => {}
    }
    let read = |path: &String| GameFile::new(std::fs::read(path).unwrap(), ReadOptions::default()).unwrap();
    let games: Vec<_> = words
        .iter()
        .map(read)
        .flat_map(|file| Vec::from_iter(file.games().flatten().map(|game| game.main_line())))
        .collect();
    // The games as they were played come first, and as many shifted copies as the figures need.
    let mut shifts: Vec<(isize, isize)> = (-5..=5).flat_map(|dx| (-5..=5).map(move |dy| (dx, dy))).collect();
    shifts.sort_by_key(|(dx, dy)| dx.abs() + dy.abs());
    let mut supply =
        shifts.iter().flat_map(|&shift| games.iter().filter_map(move |game| shifted(game, shift)));

    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench.book");
    let _ = std::fs::remove_file(&path);
    let (mut total, mut positions) = (0, 0);
    while positions < POSITIONS {
        let began = Instant::now();
        let added =
            Book::create(&path).unwrap().add(supply.by_ref().take(GAMES), AddOptions::default()).unwrap();
        let time = began.elapsed();
        assert!(added.games > 0, "{} games are too few for {POSITIONS} positions", games.len());
        (total, positions) = (total + added.games, positions_in(&path));
        let megabytes = path.metadata().unwrap().len() / 1_000_000;
        println!(
            "{} games in {time:.1?}; now {total} games, {positions} positions, {megabytes} MB",
            added.games
        );
    }
    for moves in ["", "h8", "h8 i9 j8"] {
        assert!(
            Command::new(std::env::current_exe().unwrap())
                .arg("--answer")
                .arg(&path)
                .arg(moves)
                .status()
                .unwrap()
                .success()
        );
    }
}
