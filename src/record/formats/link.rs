//! Links that hold a game after their `#`. Nothing is fetched.
//!
//! Gomocalc writes `#/h8i9`. Renju Note writes keys: `#g:H8I9,c:1,o:i,b:A1,w:B2,p:C3,l:D4D8`.

use percent_encoding::percent_decode_str;

use crate::game::{Error, Rule, parse_moves, parse_turns};
use crate::grid::{Color, Point, Size};
use crate::record::{MoveList, NodeId, ReadOptions, Record, Warning};

pub fn is_link(line: &str) -> bool {
    let has_scheme =
        line.split_once("://").is_some_and(|(scheme, _)| scheme.to_ascii_lowercase().starts_with("http"));
    has_scheme || line.split_once("/#").is_some_and(|(host, _)| host.contains('.') && !host.contains(' '))
}

/// `plain` is the rule and the board of a link that has only moves.
pub fn read(link: &str, plain: (Rule, Size), options: ReadOptions) -> Result<Record, Error> {
    let fragment =
        percent_decode_str(link.split_once('#').map_or("", |(_, fragment)| fragment)).decode_utf8_lossy();
    let fragment = fragment.split('?').next().unwrap_or_default().trim_matches('/');
    let record = if fragment.contains(':') {
        renju_note(fragment, options)?
    } else {
        Record::from_moves(&MoveList { moves: parse_turns(fragment)?, ..MoveList::new(plain.0, plain.1) })
    };
    if record.position()?.moves().is_empty() {
        return Err(Error::malformed("the link holds no moves, and nothing is fetched from its site"));
    }
    Ok(record)
}

fn renju_note(fragment: &str, options: ReadOptions) -> Result<Record, Error> {
    let value = |key: &str| {
        let mut pairs = fragment.split(',').filter_map(|pair| pair.split_once(':'));
        pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map_or("", |(_, value)| value)
    };
    let size = Size::default();
    let cells = |key| {
        let cells = parse_moves(value(key))?;
        cells
            .iter()
            .find(|&&cell| !size.contains(cell))
            .map_or(Ok(cells.clone()), |&cell| Err(Error::OffBoard(cell, size)))
    };
    let stones = |key, color: Color| {
        cells(key).map(|cells: Vec<Point>| cells.into_iter().map(move |cell| (cell, color)))
    };
    let line = MoveList {
        stones: stones("b", Color::Black)?.chain(stones("w", Color::White)?).collect(),
        white_begins: value("o").contains(['i', 'I']),
        moves: parse_turns(value("g"))?,
        ..MoveList::new(options.rule.unwrap_or(Rule::Renju), size)
    };
    let mut record = Record::from_moves(&line);
    record.id = Some(value("gid")).filter(|id| !id.is_empty()).map(Into::into);
    let ply = value("c").parse().unwrap_or(0).min(line.moves.len());
    record.warnings.extend((1..line.moves.len()).contains(&ply).then_some(Warning::LinkShowsPly(ply)));

    // The markers belong to the position that was on the screen.
    let shown = record.tree.main_line().nth(ply).unwrap_or(NodeId::ROOT);
    let letters = ('A'..='Z').cycle().map(String::from);
    record.tree[shown].notes_mut().labels = cells("p")?.into_iter().zip(letters).collect();
    for ends in cells("l")?.as_chunks::<2>().0 {
        record.tree[shown].add_property("LN", &ends.map(super::sgf::letters).join(":"));
    }
    Ok(record)
}
