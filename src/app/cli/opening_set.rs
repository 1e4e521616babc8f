//! The openings that a flag names: a built-in set, a file of openings, or the lines of any game file.

use std::collections::HashSet;
use std::num::NonZeroU16;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::source::{game_file, name, read_file};
use crate::app::stderr::tell;
use crate::game::{Position, Rule};
use crate::grid::{Point, Size};
use crate::opening::{balanced_openings, named_openings, parse_cut_openings, random_openings};
use crate::record::{GameFile, NodeId, ReadOptions, Record};

/// The names that stand for built-in openings. The first is the default in a match.
pub const SETS: [&str; 3] = ["balanced", "named", "none"];

/// The openings of a file or of one of the [`SETS`], each cut after `plies` moves.
pub fn load_openings(
    source: &Path,
    rule: Rule,
    size: Size,
    plies: Option<NonZeroU16>,
) -> Result<Vec<Position>> {
    let most = plies.map_or(usize::MAX, |plies| plies.get().into());
    let mut openings = match source.to_str() {
        Some("balanced") => balanced_openings(rule, size).unwrap_or_else(|| {
            tell!("note: no balanced openings are built in for {rule} {size}, so these are random ones");
            random_openings(rule, size, 3..=4, 0).take(200).collect()
        }),
        Some("named") => named_openings(rule, size)?,
        Some("none") => vec![Position::new(rule, size)],
        _ => read(read_file(source)?, &Position::new(rule, size), most).with_context(|| name(source))?,
    };
    if plies.is_some() {
        let mut seen = HashSet::new();
        openings.retain_mut(|opening| {
            while opening.moves().len() > most && opening.undo().is_some() {}
            seen.insert(opening.key())
        });
    }
    ensure!(!openings.is_empty(), "{} holds no openings", source.display());
    Ok(openings)
}

fn read(bytes: Vec<u8>, board: &Position, plies: usize) -> Result<Vec<Position>> {
    let options = ReadOptions { size: Some(board.size()), ..ReadOptions::default() };
    let file = game_file(bytes, options)?;
    match file.plain_list() {
        // Such a file may have offsets and comments at the ends of lines, which no list of games has.
        Some(text) => Ok(parse_cut_openings(&text, board.rule(), board.size(), plies)?),
        None => openings_of_games(&file, board, plies),
    }
}

/// Every line of every tree, once. Those that cannot start a game are counted, since a database has some.
fn openings_of_games(file: &GameFile, board: &Position, plies: usize) -> Result<Vec<Position>> {
    let (mut openings, mut seen, mut faults, mut first_fault) = (Vec::new(), HashSet::new(), 0, None);
    for (number, game) in (1..).zip(file.games()) {
        let found = match game {
            Ok(record) => {
                line_ends(&record, plies).into_iter().map(|end| opening(&record, end, board)).collect()
            }
            Err(error) => vec![Err(error.into())],
        };
        for opening in found {
            match opening {
                Ok(opening) => openings.extend(seen.insert(opening.key()).then_some(opening)),
                Err(error) => {
                    (faults, _) = (faults + 1, first_fault.get_or_insert(format!("game {number}: {error:#}")))
                }
            }
        }
    }
    match first_fault {
        Some(fault) if openings.is_empty() => bail!("{fault}"),
        Some(fault) => {
            tell!("warning: {faults} lines cannot be openings, and are left out; the first is in {fault}")
        }
        None => {}
    }
    Ok(openings)
}

/// The node at which each line of the tree ends, or has this many moves.
fn line_ends(record: &Record, plies: usize) -> Vec<NodeId> {
    let (tree, mut ends, mut waiting) = (&record.tree, Vec::new(), vec![(NodeId::ROOT, 0)]);
    while let Some((id, before)) = waiting.pop() {
        waiting.extend(tree.next_sibling(id).map(|sibling| (sibling, before)));
        let ply = before + usize::from(tree[id].turn.is_some());
        match tree.children(id).next().filter(|_| ply < plies) {
            Some(child) => waiting.push((child, ply)),
            None => ends.push(id),
        }
    }
    ends
}

fn opening(record: &Record, end: NodeId, board: &Position) -> Result<Position> {
    ensure!(record.size == board.size(), "it is on {}, not on {}", record.size, board.size());
    let line = record.line_to(end);
    let moves: Option<Vec<Point>> = line.moves.into_iter().collect();
    let moves = moves.filter(|_| line.stones.is_empty() && !line.white_begins);
    let moves = moves.context("it has a pass or set-up stones, or White begins")?;
    ensure!(!moves.is_empty(), "it has no moves");
    let position = Position::from_points(board.rule(), board.size(), &moves)?;
    ensure!(position.outcome().is_none(), "the game is over: --plies N takes only its first moves");
    Ok(position)
}
