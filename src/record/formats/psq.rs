//! Piskvork's `.psq`, and the older `.rec`. Both have one `x,y,ms` line for each move.

use std::io::{self, Write};
use std::iter;

use super::Games;
use crate::game::{Error, Rule};
use crate::grid::{Color, Point, Size};
use crate::record::builder::Builder;
use crate::record::{ReadOptions, Record, text};

const HEADER: &str = "piskvorky";
const NO_NAME: &str = "?";
/// Piskvork loads any name that does not start so as an engine. People without a name are `homo-1` and `homo-2`.
const PERSON: &str = "homo-";
/// The one positive status: a loss on time.
const TIMEOUT: i64 = 15;

/// What a line below the header holds.
enum PsqLine<'a> {
    Move(i64, i64, Option<i64>),
    Status(i64),
    /// The Gomocup judge ends with a number and the league, as in `1,Renju`. We end with `rule=renju`.
    League(&'a str),
    Name(&'a str),
    Broken,
}

impl<'a> PsqLine<'a> {
    fn of(line: &'a str) -> Self {
        let mut fields = line.split(',').map(str::trim);
        let fields: [_; 4] = std::array::from_fn(|_| fields.next());
        match (fields.map(|field| field?.parse::<i64>().ok()), fields) {
            ([Some(x), Some(y), ..], [_, _, None, _]) => Self::Move(x, y, None),
            ([Some(x), Some(y), Some(time), _], [.., None]) => Self::Move(x, y, Some(time)),
            ([Some(status), ..], [_, None, ..]) => Self::Status(status),
            ([Some(_), ..], [_, Some(league), None, _]) if league.starts_with(char::is_alphabetic) => {
                Self::League(league)
            }
            ([Some(_), ..] | [_, Some(_), Some(_), _], _) => Self::Broken,
            _ => strip_word(line, "rule=").map_or(Self::Name(line), Self::League),
        }
    }
}

fn strip_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    line.split_at_checked(word.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(word))
        .map(|(_, rest)| rest)
}

/// The size in a header such as `Piskvorky 20x20, 11:11, 0`.
fn header(line: &str) -> Option<&str> {
    let rest = strip_word(line, HEADER)?;
    rest.starts_with(char::is_whitespace).then(|| rest.split(',').next().unwrap_or(rest).trim())
}

pub fn is_psq(text: &str) -> bool {
    text::lines(text).take(3).any(|(_, line)| header(line).is_some())
}

/// Two names, which may be blank lines, and then moves with times.
pub fn is_rec(text: &str) -> bool {
    let mut lines = text::lines(text).take(3).enumerate();
    let first_move =
        lines.find(|(_, (_, line))| !matches!(PsqLine::of(line), PsqLine::Name(_)) || line.starts_with('#'));
    first_move.is_some_and(|(names, (number, line))| {
        matches!(PsqLine::of(line), PsqLine::Move(_, _, Some(_))) && (names == 2 || number == 3)
    })
}

pub fn read(text: &str, options: ReadOptions) -> Games<'_> {
    let mut lines = text::lines(text).skip_while(|(_, line)| header(line).is_none()).peekable();
    Box::new(iter::from_fn(move || {
        let (start, line) = lines.next()?;
        let mut body = iter::from_fn(|| lines.next_if(|(_, line)| header(line).is_none()));
        let size = header(line)?.parse::<Size>().map_err(|error| error.in_line(start));
        let game = size.and_then(|size| read_body(&mut body, size, 1, options));
        body.for_each(drop);
        Some(game)
    }))
}

pub fn read_rec(text: &str, options: ReadOptions) -> Games<'_> {
    let size = options.size.or(Size::new(20, 20)).unwrap_or_default();
    let is_name = |(_, line): &(usize, &str)| matches!(PsqLine::of(line), PsqLine::Name(_));
    let mut lines = text::lines(text).peekable();
    Box::new(iter::from_fn(move || {
        let start = lines.peek()?.0;
        let players = [(); 2].map(|()| lines.next_if(is_name).map_or("", |(_, name)| name).to_owned());
        let mut body = iter::from_fn(|| lines.next_if(|line| !is_name(line)));
        let game = read_body(&mut body, size, 0, options);
        body.for_each(drop);
        Some(game.and_then(|game| match game.tree.main_line().count() {
            1 => Err(Error::syntax(&players[0], "a move, or a name above a game").in_line(start)),
            _ => Ok(Record { players, ..game }),
        }))
    }))
}

/// Reads the moves, whose coordinates count from `origin`, and the lines below them.
fn read_body<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    size: Size,
    origin: i64,
    options: ReadOptions,
) -> Result<Record, Error> {
    let mut game = Builder::new(Record::new(options.fallback.0, size, []), false);
    let mut names = Vec::new();
    // The first line that is no move. If a move follows, that line was one before it was damaged.
    let mut end = None;
    let mut timed = None;
    for (number, line) in lines {
        let broken = |(number, line)| Error::syntax(line, "a move such as 8,8,250").in_line(number);
        match PsqLine::of(line) {
            PsqLine::Move(x, y, time) => {
                // A last move without the time that the others have may have lost digits too.
                let cut_off = *timed.get_or_insert(time.is_some()) && time.is_none();
                if end.is_some() || cut_off {
                    return Err(broken(end.unwrap_or((number, line))));
                }
                add_move(&mut game, [x, y], origin, time).map_err(|error| error.in_line(number))?;
                continue;
            }
            PsqLine::Status(status) if status <= 0 || status == TIMEOUT || end.is_some() => {}
            PsqLine::League(league) if end.is_some() => read_league(&mut game.record, league),
            PsqLine::Name(name) if names.len() < 2 => names.push(if name == NO_NAME { "" } else { name }),
            PsqLine::Name(_) => {}
            _ => return Err(broken((number, line))),
        }
        end.get_or_insert((number, line));
    }
    let mut record = game.record;
    for (color, name) in Color::BOTH.into_iter().zip(names) {
        let person = strip_word(name, PERSON).map(|name| if name == "1" || name == "2" { "" } else { name });
        record.players[color] = person.unwrap_or(name).to_owned();
        record.people[color] = person.is_some_and(|name| !name.is_empty());
    }
    record.rule = options.rule.unwrap_or(record.rule);
    Ok(record)
}

fn add_move(game: &mut Builder, [x, y]: [i64; 2], origin: i64, time: Option<i64>) -> Result<(), Error> {
    let Record { size, tree, .. } = &game.record;
    let from_zero = |coordinate: i64| usize::try_from(coordinate.checked_sub(origin)?).ok();
    let point = from_zero(x).zip(from_zero(y)).and_then(|(x, y)| Point::new(x, y));
    let Some(point) = point.filter(|&point| size.contains(point)) else {
        return Err(Error::Malformed(format!("{x},{y} is off the {size} board")));
    };
    if tree.main_line().any(|id| tree[id].turn.is_some_and(|turn| turn.point == Some(point))) {
        return Err(Error::Occupied(point));
    }
    let mut node = game.next_move(Some(point));
    // The format has 0 for a move that was not timed.
    if let Some(time @ 1..) = time.and_then(|time| u32::try_from(time).ok()) {
        node.notes_mut().time_ms = Some(time);
    }
    game.push(node)
}

/// A league such as `Renju` or `Standard2` is named after its rule. Gomocup's others were Swap2 with exactly five.
fn read_league(record: &mut Record, league: &str) {
    if let Some(rule) = Rule::ALL.into_iter().find(|rule| strip_word(league, rule.name()).is_some()) {
        record.rule = rule;
    } else if ["experimental", "unlimited"].iter().any(|name| strip_word(league, name).is_some()) {
        (record.rule, record.opening.rule) = (Rule::Standard, "Swap2".into());
    }
}

pub fn write(output: &mut impl Write, record: &Record) -> io::Result<()> {
    write!(output, "Piskvorky {}, 11:11, 0\r\n", record.size)?;
    for node in record.tree.main_line().map(|id| &record.tree[id]) {
        if let Some(point) = node.turn.and_then(|turn| turn.point) {
            write!(output, "{},{},{}\r\n", point.x() + 1, point.y() + 1, node.notes().time_ms.unwrap_or(0))?;
        }
    }
    let [black, white] = Color::BOTH.map(|color| name_line(record, color));
    write!(output, "{black}\r\n{white}\r\n0\r\nrule={}\r\n", record.rule)
}

/// A name on one line, in quotes if it could be taken for anything else.
fn name_line(record: &Record, color: Color) -> String {
    let name = record.players[color].replace(char::is_control, " ");
    let name = match name.trim_matches(text::is_blank) {
        "" => format!("{PERSON}{}", color as usize + 1),
        name if record.people[color] => format!("{PERSON}{name}"),
        name => name.to_owned(),
    };
    let is_name = matches!(PsqLine::of(&name), PsqLine::Name(_)) && header(&name).is_none();
    if is_name { name } else { format!("\"{}\"", name.replace(',', ";")) }
}
