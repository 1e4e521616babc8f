//! A table of the server: its file, and any commands in any order.

use std::time::Duration;

use serde_json::json;

use crate::app::web::table::log::{Entry, Event, Header, read_table};
use crate::app::web::table::{Command, Guest, Table};
use crate::game::Rule;
use crate::grid::{Color, Point};
use crate::opening::{Action, OpeningRule, Player};
use crate::play::{Seat, Setup, TimeControl};
use crate::record::MoveList;

const SIDE: usize = 7;

/// The input is a file. Then it is a set-up and two bytes for each event, whose log must play back.
pub fn table(bytes: &[u8]) {
    if let Ok(table) = read_table(bytes) {
        check(&table);
    }
    let Some((&first, rest)) = bytes.split_first() else { return };
    let header = Header::new(setup(first.into()), guest(0), true);
    let (Ok(mut table), mut log) = (header.table(), json!(header).to_string()) else { return };
    for &[kind, detail] in rest.as_chunks().0.iter().take(200) {
        let entry = Entry { ms: u64::from(kind / 64), event: event(kind.into(), detail.into()) };
        let Ok(next) = table.after(&entry) else { continue };
        if let Event::Guest(guest, _) = &entry.event
            && !Player::BOTH.into_iter().any(|player| table.holds(&guest.key, player))
        {
            assert_eq!(next.game.position(), table.game.position(), "a watcher changed the game");
        }
        check(&next);
        (table, log) = (next, format!("{log}\n{}", json!(entry)));
    }
    assert_eq!(read_table(log.as_bytes()).unwrap(), table);
}

/// The game that would be saved is the one on the board.
fn check(table: &Table) {
    assert_eq!(&table.record().position().unwrap(), table.game.position());
}

fn setup(number: usize) -> Setup {
    let openings = [OpeningRule::Swap, OpeningRule::Swap2, OpeningRule::Rif, OpeningRule::Soosyrv8];
    let (rule, size) = (Rule::ALL[number % Rule::ALL.len()], SIDE.to_string().parse().unwrap());
    Setup {
        start: MoveList { rule, size, ..MoveList::default() },
        seats: [Seat::Person, if number & 8 == 0 { Seat::Person } else { Seat::Engine(1) }],
        opening: openings.get(number / 32).copied(),
        clock: (number & 16 == 0)
            .then(|| TimeControl::new(Duration::from_secs(1), Duration::from_millis(1)).unwrap()),
    }
}

fn guest(number: usize) -> Guest {
    Guest { key: format!("{number:016}"), name: format!("Guest {number}") }
}

fn event(kind: usize, detail: usize) -> Event {
    let action = match detail / 32 {
        0 => Action::Take(Color::BOTH[detail % 2]),
        1 => Action::AddTwo,
        2 => Action::Declare(detail % 10),
        _ => Action::Cell(Point::at(detail % (SIDE + 1), detail / (SIDE + 1) % SIDE)),
    };
    let command = match kind % 16 {
        0 => return Event::Engine(vec![action]),
        1 | 2 => Command::Sit(Player::BOTH[detail % 2]),
        3 => Command::Undo,
        4 => Command::Restart,
        5 => [Command::Decline, Command::Resign, Command::Leave, Command::Hint][detail % 4].clone(),
        _ => Command::Act(action),
    };
    Event::Guest(guest(kind / 16 % 3), command)
}
