//! A table of the server: its file, and any commands in any order.

use std::time::Duration;

use serde_json::json;

use crate::backend::table::log::{Header, read_table};
use crate::backend::table::{Command, Entry, Guest, Played, Table};
use crate::game::Rule;
use crate::grid::{Color, Point};
use crate::opening::{Action, OpeningRule, Player};
use crate::play::{Seat, Setup, TimeControl};
use crate::record::MoveList;

const SIDE: usize = 7;

/// The input is a file. Then it is a set-up and two bytes for each event, whose log must play back.
pub fn table(bytes: &[u8]) {
    if let Ok((table, migrated)) = read_table(bytes, 0, 0) {
        check(&table);
        migrated.inspect(|text| assert_eq!(read_table(text.as_bytes(), 0, 0), Ok((table, None))));
    }
    let Some((&first, rest)) = bytes.split_first() else { return };
    let header = Header::new(setup(first.into()), guest(0), true, 0);
    let (Ok(mut table), mut log) = (header.table(), json!(header).to_string()) else { return };
    for &[kind, detail] in rest.as_chunks().0.iter().take(200) {
        let (guest, mut next) = (guest(usize::from(kind) / 16 % 3), table.clone());
        let Ok(facts) = table.judge(&guest, &command(&table, kind.into(), detail.into())) else { continue };
        let entry = Entry { at: 0, ms: u64::from(kind / 64), facts };
        let Ok(()) = next.apply(&entry) else { continue };
        if table.seat_of(&guest.key).is_none() {
            assert_eq!(next.game().position(), table.game().position(), "a watcher changed the game");
        }
        let is_kept = |(before, after): (&Played, &Played)| before.ending.is_none() || before == after;
        assert!(table.games().zip(next.games()).all(is_kept), "a finished game changed");
        check(&next);
        (table, log) = (next, format!("{log}\n{}", json!(entry)));
    }
    assert_eq!(read_table(log.as_bytes(), 0, 0), Ok((table, None)));
}

/// The game that would be saved is the one on the board, and an opening can say what it waits for.
fn check(table: &Table) {
    assert_eq!(&table.game().record(|_| None).position().unwrap(), table.game().position());
    assert!(table.game().opening().is_none_or(|opening| opening.prompt().is_some()));
}

fn setup(number: usize) -> Setup {
    let (rule, size) = (Rule::ALL[number % Rule::ALL.len()], SIDE.to_string().parse().unwrap());
    Setup {
        start: MoveList { rule, size, ..MoveList::default() },
        seats: [Seat::Person, if number & 8 == 0 { Seat::Person } else { Seat::Engine(1) }],
        opening: OpeningRule::ALL.get(number % 13).copied(),
        clock: (number & 16 == 0)
            .then(|| TimeControl::new(Duration::from_secs(1), Duration::from_millis(1)).unwrap()),
    }
}

fn guest(number: usize) -> Guest {
    Guest { key: format!("{number:016}"), name: format!("Guest {number}") }
}

fn command(table: &Table, kind: usize, detail: usize) -> Command {
    let action = match detail / 32 {
        0 => Action::Take(Color::BOTH[detail % 2]),
        1 => [Action::AddTwo, Action::OfferTen][detail % 2],
        2 => Action::Declare(detail % 10),
        _ => Action::Cell(Point::at(detail % (SIDE + 1), detail / (SIDE + 1) % SIDE)),
    };
    let request = table.request.map_or(0, |request| request.id);
    match kind % 16 {
        0 => Command::Agree(request),
        1 | 2 => Command::Sit(Player::BOTH[detail % 2]),
        3 => Command::Undo(table.version),
        4 => [Command::Restart, Command::Draw][detail % 2].clone(),
        5 => [Command::Decline(request), Command::Resign, Command::Leave, Command::Hint][detail % 4].clone(),
        _ => Command::Act(action),
    }
}
