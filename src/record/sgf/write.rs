//! Writes a record as one SGF game.

use std::io::{self, Write};
use std::iter;

use crate::game::Outcome;
use crate::grid::{Color, Point};
use crate::record::{Move, Record};

pub fn write(output: &mut impl Write, record: &Record) -> io::Result<()> {
    write_root(output, record)?;
    let variations = record.variations.iter().map(|variation| (variation.ply, &variation.moves));
    let mut forks = forks(record);
    // The plies at which the open parentheses start.
    let mut open = Vec::new();
    for (line, (start, moves)) in iter::once((0, &record.moves)).chain(variations).enumerate() {
        while open.pop_if(|ply| *ply >= start).is_some() {
            write!(output, ")")?;
        }
        for (ply, turn) in (start..).zip(moves) {
            if forks.pop_if(|fork| *fork == (line, ply)).is_some() || (line > 0 && ply == start) {
                write!(output, "\n(")?;
                open.push(ply);
            }
            write_move(output, record.color_of(ply), turn)?;
        }
    }
    writeln!(output, "{})", ")".repeat(open.len()))
}

/// The line and ply of each move that is the first of several alternatives, last in the file first.
fn forks(record: &Record) -> Vec<(usize, usize)> {
    let mut forks = Vec::new();
    // The rising plies at which later lines branch off a move that has not been met yet.
    let mut waiting = Vec::new();
    for (index, variation) in record.variations.iter().enumerate().rev() {
        while let Some(ply) = waiting.pop_if(|ply| *ply >= variation.ply) {
            forks.extend((ply > variation.ply).then_some((index + 1, ply)));
        }
        waiting.push(variation.ply);
    }
    forks.extend(waiting.into_iter().rev().map(|ply| (0, ply)));
    forks
}

fn write_root(output: &mut impl Write, record: &Record) -> io::Result<()> {
    let size = record.size;
    let sides = if size.is_square() { size.width().to_string() } else { size.to_string().replace('x', ":") };
    write!(output, "(;FF[4]GM[4]CA[UTF-8]SZ[{sides}]RU[{}]", record.rule.code())?;
    let result = match record.result {
        Some(Outcome::Win(color)) => ["B+1", "W+1"][color],
        Some(Outcome::Draw) => "0",
        None => "",
    };
    let texts: [(&str, &str); 8] = [
        ("EV", &record.event),
        ("RO", &record.round),
        ("DT", &record.date),
        ("PB", &record.players[Color::Black]),
        ("PW", &record.players[Color::White]),
        ("RE", result),
        ("TE", &record.reason),
        ("C", &record.comment),
    ];
    for (name, text) in texts {
        write_text(output, name, text)?;
    }
    for color in Color::BOTH {
        let stones = record.set_up.iter().filter(|stone| stone.1 == color);
        let cells: String = stones.map(|&(point, _)| format!("[{}]", cell(point))).collect();
        if !cells.is_empty() {
            write!(output, "A{}{cells}", letter(color))?;
        }
    }
    if !record.set_up.is_empty() || record.first == Color::White {
        write!(output, "PL[{}]", letter(record.first))?;
    }
    Ok(())
}

fn write_move(output: &mut impl Write, color: Color, turn: &Move) -> io::Result<()> {
    write!(output, ";{}[{}]", letter(color), turn.point.map(cell).unwrap_or_default())?;
    match turn.time_ms {
        Some(time) => write_text(output, "C", format!("{time}ms\n{}", turn.comment).trim_end()),
        None => write_text(output, "C", &turn.comment),
    }
}

/// `[` needs no escape, but with one no reader can take text for a property.
fn write_text(output: &mut impl Write, name: &str, text: &str) -> io::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    let plain = text.replace(|c: char| c.is_control() && c != '\n', " ");
    write!(output, "{name}[{}]", plain.replace('\\', "\\\\").replace(']', "\\]").replace('[', "\\["))
}

fn letter(color: Color) -> char {
    ['B', 'W'][color]
}

fn cell(point: Point) -> String {
    [point.x(), point.y()].into_iter().map(|index| char::from(b'a' + index as u8)).collect()
}
