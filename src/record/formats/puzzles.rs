//! The puzzle collections of lfz084's renju app: `{"defaultSettings": {…}, "puzzles": [{…}, …]}`.
//!
//! A small board is the top left corner of the one of 15 lines, and its cells are named as they are there.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::game::{Error, Rule, parse_turns, with_known_keys};
use crate::grid::{Color, Point, Size};
use crate::record::{MoveList, Node, NodeId, ReadOptions, Record};

const FRAME: usize = 15;
const PASS: &str = "a0";
/// The keys of [`Puzzle`].
const KEYS: [&str; 9] =
    ["stones", "blackStones", "whiteStones", "side", "rule", "size", "title", "comment", "labels"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Puzzle {
    /// Moves, Black's first.
    stones: String,
    black_stones: String,
    white_stones: String,
    /// 1 if Black is to move, and 2 if White is.
    side: Value,
    /// 1 is gomoku, and 2 is renju.
    rule: Value,
    size: Option<Size>,
    title: String,
    comment: String,
    /// Each as `E12,A`.
    labels: Vec<String>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// The puzzles of an object, if it is a collection. One that is only a picture has no position, and is left out.
pub fn read(object: &Value, options: ReadOptions) -> Option<Vec<Result<Record, Error>>> {
    let object = with_known_keys(object.clone(), &["puzzles", "defaultSettings"]);
    let puzzles = object["puzzles"].as_array().filter(|_| object.get("moves").is_none())?;
    let keys = |value: &Value| with_known_keys(value.clone(), &KEYS).as_object().cloned().unwrap_or_default();
    let mut defaults = keys(&object["defaultSettings"]);
    let event =
        defaults.remove("title").and_then(|title| title.as_str().map(String::from)).unwrap_or_default();
    let games = puzzles.iter().filter_map(|puzzle| {
        let mut all = defaults.clone();
        all.extend(keys(puzzle));
        // Keys that start with two slashes are the app's own comments.
        all.retain(|key, value| !key.starts_with("//") && !value.is_null());
        let is_picture = all.remove("image").is_some();
        match Puzzle::deserialize(Value::Object(all)).map_err(Error::malformed) {
            Ok(puzzle) if puzzle.is_empty() && is_picture => None,
            Ok(puzzle) if puzzle.is_empty() => Some(Err(Error::malformed("the puzzle has no stones"))),
            puzzle => Some(puzzle.and_then(|puzzle| puzzle.record(&event, options))),
        }
    });
    Some(games.collect())
}

impl Puzzle {
    fn is_empty(&self) -> bool {
        [&self.stones, &self.black_stones, &self.white_stones].iter().all(|cells| cells.is_empty())
    }

    fn record(self, event: &str, options: ReadOptions) -> Result<Record, Error> {
        let size = self.size.or(options.size).unwrap_or_default();
        let stones = |cells: &str, color: Color| {
            turns(cells, size).map(|turns| turns.into_iter().flatten().map(move |point| (point, color)))
        };
        let line = MoveList {
            stones: stones(&self.black_stones, Color::Black)?
                .chain(stones(&self.white_stones, Color::White)?)
                .collect(),
            moves: turns(&self.stones, size)?,
            ..MoveList::new(
                options.rule.unwrap_or(if code(&self.rule)? == Some(1) {
                    Rule::Freestyle
                } else {
                    Rule::Renju
                }),
                size,
            )
        };
        // Stones that are set up twice, or under a move, are a fault that the tree would hide.
        line.position()?;
        let mut record = Record { event: event.into(), ..Record::from_moves(&line) };
        record.root_mut().add_property("GN", &self.title);
        record.other_keys.extend((!self.others.is_empty()).then(|| ("puzzle".into(), self.others.into())));

        let mut last = record.tree.main_line().last().unwrap_or(NodeId::ROOT);
        let side = code(&self.side)?.and_then(|code| Color::BOTH.get(code.wrapping_sub(1)).copied());
        if line.moves.is_empty() {
            record.root_mut().notes_mut().to_move = side;
        } else if side.is_some_and(|side| side != line.to_move()) {
            last = record.tree.push(last, Node::default());
            record.tree[last].notes_mut().to_move = side;
        }
        record.tree[last].add_comment(&self.comment);
        for label in &self.labels {
            let (cell, text) = label.split_once(',').unwrap_or((label, ""));
            let labels = turns(cell, size)?.into_iter().flatten().map(|point| (point, text.to_owned()));
            record.tree[last].notes_mut().labels.extend(labels);
        }
        Ok(record)
    }
}

/// A number, which a script may have written as a float or as text.
fn code(value: &Value) -> Result<Option<usize>, Error> {
    match value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()) {
        None if !value.is_null() => Err(Error::syntax(&value.to_string(), "a side or a rule: 1 or 2")),
        number => Ok(number.map(|number| number as usize)),
    }
}

fn turns(cells: &str, size: Size) -> Result<Vec<Option<Point>>, Error> {
    let below = FRAME.saturating_sub(size.height());
    let on_board = |point: Point| {
        let moved = point.y().checked_sub(below).map(|y| Point::at(point.x(), y));
        moved.filter(|&moved| size.contains(moved)).ok_or(Error::OffBoard(point, size))
    };
    let turns = parse_turns(&cells.to_ascii_lowercase().replace(PASS, " pass "))?;
    turns.into_iter().map(|turn| turn.map(on_board).transpose()).collect()
}
