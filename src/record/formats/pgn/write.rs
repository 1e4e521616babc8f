//! Writes a game's main line as PGN.

use std::io::{self, Write};

use crate::game::Outcome;
use crate::grid::Color;
use crate::record::{MoveList, Record};

const MOVES_A_LINE: usize = 12;

/// As in chess, White's tag comes first and `1-0` is White's win, since that is what rating programs read.
pub fn write(output: &mut impl Write, record: &Record, line: &MoveList) -> io::Result<()> {
    let result = match record.result {
        Some(Outcome::Win(color)) => ["0-1", "1-0"][color],
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    };
    let required: [(&str, &str); 9] = [
        ("Event", &record.event),
        ("Site", ""),
        ("Date", &record.date),
        ("Round", &record.round),
        ("White", &record.players[Color::White]),
        ("Black", &record.players[Color::Black]),
        ("Result", result),
        ("Variant", record.rule.name()),
        ("BoardSize", &record.size.to_string()),
    ];
    let optional = [("OpeningRule", record.opening.rule.as_str()), ("Termination", &record.reason)];
    for (name, text) in required.into_iter().chain(optional.into_iter().filter(|(_, text)| !text.is_empty()))
    {
        let text = text.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
        writeln!(output, "[{name} \"{}\"]", if text.is_empty() { "?" } else { &text })?;
    }
    for (ply, turn) in line.moves.iter().enumerate() {
        output.write_all(if ply % MOVES_A_LINE == 0 { b"\n" } else { b" " })?;
        if ply % 2 == 0 {
            write!(output, "{}. ", ply / 2 + 1)?;
        }
        write!(output, "{}", turn.map_or("--".into(), |point| point.to_string()))?;
    }
    writeln!(output, "{}{result}\n", if line.moves.is_empty() { '\n' } else { ' ' })
}
