//! The record of China's computer games contest: `{[C5][black][white][result][date place][event];B(H,8);W(I,9)}`.
//!
//! The contest plays renju. A move may have a judgement after it, such as `MARK[1]`.

use encoding_rs::GBK;

use super::title::Titled;
use super::{Games, games_from};
use crate::game::{Error, Outcome, Rule};
use crate::grid::{Color, Point};
use crate::record::builder::Builder;
use crate::record::text::{Places, is_blank};
use crate::record::{Move, Node, ReadOptions, Record};

const FIRST_WINS: &str = "先手胜";
const SECOND_WINS: &str = "后手胜";
const DRAWS: [&str; 3] = ["平局", "和棋", "和局"];

pub fn starts(line: &str) -> bool {
    let rest = line.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('['));
    rest.and_then(|rest| rest.get(..2)).is_some_and(|game| game.eq_ignore_ascii_case("c5"))
}

/// The result is one of a few fixed words, so its bytes serve as a declaration.
pub fn charset(bytes: &[u8]) -> &'static str {
    let has = |word: &&str| {
        let word = GBK.encode(word).0;
        bytes.windows(word.len()).any(|window| *window == *word)
    };
    if [FIRST_WINS, SECOND_WINS].iter().chain(&DRAWS).any(has) { "gbk" } else { "" }
}

pub fn read(titled: Titled<'_>, options: ReadOptions) -> Games<'_> {
    let (text, mut places) = (titled.text, Places::default());
    let mut rest = &text[titled.start()..];
    games_from(move || {
        rest = rest.trim_start_matches(is_blank);
        if rest.is_empty() {
            return Ok(None);
        }
        let place = places.find(text.as_bytes(), text.len() - rest.len());
        let (fields, moves);
        (fields, moves, rest) = split(rest).map_err(|error| error.at(place))?;
        Ok(Some(game(&fields, moves, options).map_err(|error| error.at(place))))
    })
}

/// The fields of the first record, its moves, and the text after it.
fn split(text: &str) -> Result<(Vec<&str>, &str, &str), Error> {
    let cut_off = || Error::malformed("the file is cut off inside a game");
    let mut rest =
        text.strip_prefix('{').ok_or_else(|| Error::syntax(text, "a game, which starts with {[C5]"))?;
    let mut fields = Vec::new();
    while let Some(open) = rest.trim_start().strip_prefix('[') {
        // A name may hold brackets, so only one before the next field or the moves ends a field.
        let ends = |&(at, _): &(usize, &str)| {
            ["[", ";", "}", "B(", "W(", "b(", "w("]
                .iter()
                .any(|next| open[at + 1..].trim_start().starts_with(next))
        };
        let (end, _) = open.match_indices(']').find(ends).ok_or_else(cut_off)?;
        fields.push(open[..end].trim());
        rest = &open[end + 1..];
    }
    let (moves, rest) = rest.split_once('}').ok_or_else(cut_off)?;
    Ok((fields, moves, rest))
}

fn game(fields: &[&str], moves: &str, options: ReadOptions) -> Result<Record, Error> {
    let [kind, black, white, result, when, event] =
        std::array::from_fn(|index| fields.get(index).copied().unwrap_or_default());
    if !kind.eq_ignore_ascii_case("c5") {
        return Err(Error::syntax(kind, "C5, the code of five in a row"));
    }
    let (date, place) = when.split_at(
        when.find(|c: char| !c.is_ascii_digit() && !" .-/:年月日".contains(c)).unwrap_or(when.len()),
    );
    let mut record = Record {
        players: [black, white].map(String::from),
        result: match result {
            FIRST_WINS => Some(Outcome::Win(Color::Black)),
            SECOND_WINS => Some(Outcome::Win(Color::White)),
            _ => DRAWS.contains(&result).then_some(Outcome::Draw),
        },
        date: date.trim().into(),
        event: event.into(),
        ..Record::new(options.rule.unwrap_or(Rule::Renju), options.size.unwrap_or_default(), [])
    };
    let unknown_result = if record.result.is_none() { result } else { "" };
    record.root_mut().add_property("RE", unknown_result);
    record.root_mut().add_property("PC", place);
    let mut builder = Builder::new(record, false);
    for (index, word) in moves.split(';').map(str::trim).filter(|word| !word.is_empty()).enumerate() {
        let node = node(word).ok_or_else(|| Error::syntax(word, "a move such as B(H,8)"));
        node.and_then(|node| builder.push(node)).map_err(|error| error.in_move(index))?;
    }
    builder.record.checked()
}

fn node(word: &str) -> Option<Node> {
    let (side, rest) = word.split_once('(')?;
    let (cell, judgement) = rest.split_once(')')?;
    let color = Color::BOTH.into_iter().find(|color| color.title()[..1].eq_ignore_ascii_case(side.trim()))?;
    let (column, row) =
        cell.split_once(',').filter(|(column, _)| column.trim().starts_with(char::is_alphabetic))?;
    let point: Point = format!("{}{}", column.trim(), row.trim()).parse().ok()?;
    let mut node = Node::from(Move { color, point: Some(point) });
    node.add_comment(judgement.trim());
    // A lost semicolon must not hide the next move in a comment.
    (!judgement.contains('(')).then_some(node)
}
