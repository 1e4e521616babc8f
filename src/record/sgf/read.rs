//! Reads the games of an SGF file from its tokens.

use std::mem;

use super::token::{Token, Tokens};
use crate::game::{Error, Outcome, Rule};
use crate::grid::{Color, Point, Size};
use crate::record::text::{self, Places};
use crate::record::tree::Tree;
use crate::record::{Charset, Games, Move, ReadOptions, Record, games_from};

const MAX_NESTING: usize = 100_000;

pub fn read(bytes: &[u8], options: ReadOptions) -> Games<'_> {
    let mut tokens = Tokens::new(bytes);
    let mut places = Places::default();
    games_from(move || {
        let mut place = |offset| places.find(bytes, offset);
        if !tokens.find_game().map_err(|cause| Error::malformed(cause).at(place(tokens.start)))? {
            return Ok(None);
        }
        let game = read_game(&mut tokens, options).map_err(|error| error.at(place(tokens.start)))?;
        Ok(Some(game.map_err(|(offset, error)| error.at(place(offset)))))
    })
}

/// Reads to the end of a game even if it is bad, so that the next can be found. Its error has an offset.
fn read_game(tokens: &mut Tokens, options: ReadOptions) -> Result<Result<Record, (usize, Error)>, Error> {
    let start = tokens.start;
    let mut game = GameBuilder::new(tokens.clone(), options);
    let mut problem = None;
    loop {
        let token = tokens.next().map_err(Error::malformed)?;
        if let Err(error) = game.take(token) {
            problem.get_or_insert((tokens.start, error));
            game.skip_from = Some(1);
        }
        match game.forks.len() {
            0 => return Ok(problem.map_or_else(|| game.finish().map_err(|error| (start, error)), Err)),
            MAX_NESTING.. => return Err(Error::TooLarge("variations nest more than 100,000 deep")),
            _ => {}
        }
    }
}

struct GameBuilder {
    tree: Tree,
    options: ReadOptions,
    /// The ply at each open parenthesis.
    forks: Vec<usize>,
    /// Values are passed over while this many parentheses are open.
    skip_from: Option<usize>,
    /// The parentheses that were open around the latest set-up stone.
    set_up_depth: usize,
    first: Option<Color>,
    /// The node so far, whose move and comment may come in either order.
    played: Option<(Color, Option<Point>)>,
    comment: String,
}

impl GameBuilder {
    /// Looks ahead in the root for the charset and the size, on which the values before them depend.
    fn new(mut root: Tokens, mut options: ReadOptions) -> Self {
        let mut record = Record::new(options.rule.unwrap_or_default(), options.size.unwrap_or_default(), []);
        let _open_and_node = [root.next(), root.next()];
        while let Ok(Token::Value(name, value)) = root.next() {
            match &name[..] {
                b"CA" => options.charset = options.charset.or(text::declared(value)),
                b"SZ" => record.size = size(&text::decode(value, None)).unwrap_or(record.size),
                _ => {}
            }
        }
        let tree = Tree::new(record, options.keeps_variations);
        let (forks, comment) = (Vec::new(), String::new());
        Self { tree, options, forks, skip_from: None, set_up_depth: 0, first: None, played: None, comment }
    }

    fn take(&mut self, token: Token) -> Result<(), Error> {
        if let Token::Value(name, value) = token {
            return if self.skip_from.is_some() { Ok(()) } else { self.property(&name, value) };
        }
        let ended = self.end_node();
        match token {
            Token::Open => self.forks.push(self.tree.ply()),
            Token::Close => {
                self.tree.back_to(self.forks.pop().unwrap_or(0));
                self.skip_from = self.skip_from.filter(|&depth| depth <= self.forks.len());
                // The lines that remain do not start from the stones that were set up.
                if self.forks.len() < self.set_up_depth {
                    self.skip_from = Some(1);
                }
            }
            _ => {}
        }
        ended
    }

    fn property(&mut self, name: &[u8], raw: &[u8]) -> Result<(), Error> {
        let value = unescape(raw, self.options.charset);
        let record = &mut self.tree.record;
        let is_before_play = record.moves.is_empty() && self.played.is_none();
        match name {
            b"B" => self.play(Color::Black, &value)?,
            b"W" => self.play(Color::White, &value)?,
            b"AB" => self.set_up(Some(Color::Black), &value)?,
            b"AW" => self.set_up(Some(Color::White), &value)?,
            b"AE" => self.set_up(None, &value)?,
            b"PL" if record.moves.is_empty() => self.first = color(&value),
            b"SZ" if is_before_play => record.size = size(&value)?,
            // The moves so far, variations too, have been held to the board as it was.
            b"SZ" if record.size != size(&value)? => {
                return Err(Error::malformed("the size changes after the first move"));
            }
            b"RU" => record.rule = self.options.rule.or(rule(&value)).unwrap_or(record.rule),
            b"RE" => record.result = result(&value),
            b"PB" => record.players[Color::Black] = value,
            b"PW" => record.players[Color::White] = value,
            b"EV" => record.event = value,
            b"RO" => record.round = value,
            b"DT" => record.date = value,
            // After the root, this property marks a good move.
            b"TE" if is_before_play => record.reason = value,
            b"C" | b"GC" => {
                self.comment.extend((!self.comment.is_empty()).then_some('\n'));
                self.comment.push_str(&value);
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, color: Color, value: &str) -> Result<(), Error> {
        if self.played.is_some() {
            self.end_node()?;
        }
        let size = self.tree.record.size;
        let is_pass =
            value.is_empty() || value.eq_ignore_ascii_case("tt") && !size.contains(Point::at(19, 19));
        self.played = Some((color, if is_pass { None } else { Some(cell(value, size)?) }));
        Ok(())
    }

    fn end_node(&mut self) -> Result<(), Error> {
        let comment = mem::take(&mut self.comment);
        let Some((color, point)) = self.played.take() else {
            self.tree.comment(&comment);
            return Ok(());
        };
        if self.tree.record.moves.is_empty() {
            self.tree.record.first = color;
        }
        if self.tree.record.color_of(self.tree.ply()) != color {
            self.tree.push(Move::default())?;
        }
        let (title, rest) = comment.split_once('\n').unwrap_or((&comment, ""));
        let time_ms = title.strip_suffix("ms").and_then(|time| time.parse().ok());
        self.tree.push(Move {
            point,
            time_ms,
            comment: if time_ms.is_some() { rest.to_owned() } else { comment },
        })
    }

    /// Places or clears one cell, or a rectangle such as `aa:cc`.
    fn set_up(&mut self, color: Option<Color>, value: &str) -> Result<(), Error> {
        if value.is_empty() {
            return Ok(());
        } else if !self.tree.on_main_line() {
            self.skip_from = Some(self.forks.len());
            return Ok(());
        } else if self.tree.ply() > 0 {
            return Err(Error::malformed("stones are added or removed after the first move"));
        }
        let Record { size, set_up, .. } = &mut self.tree.record;
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (cell(from, *size)?, cell(to, *size)?);
        for y in from.y().min(to.y())..=from.y().max(to.y()) {
            for point in (from.x().min(to.x())..=from.x().max(to.x())).map(|x| Point::at(x, y)) {
                set_up.retain(|&(other, _)| other != point);
                set_up.extend(color.map(|color| (point, color)));
            }
        }
        self.set_up_depth = self.forks.len();
        Ok(())
    }

    fn finish(self) -> Result<Record, Error> {
        let mut record = self.tree.record;
        if record.moves.is_empty() {
            let black = record.set_up.iter().filter(|(_, color)| *color == Color::Black).count();
            let by_count = if 2 * black > record.set_up.len() { Color::White } else { Color::Black };
            record.first = self.first.unwrap_or(by_count);
        }
        record.checked()
    }
}

/// A backslash makes the next character plain, or joins two lines.
fn unescape(raw: &[u8], charset: Option<Charset>) -> String {
    let text = text::decode(raw, charset).replace("\r\n", "\n").replace('\r', "\n");
    let mut chars = text.trim().chars();
    let mut plain = String::new();
    while let Some(c) = chars.next() {
        plain.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    plain
}

fn cell(value: &str, size: Size) -> Result<Point, Error> {
    let index = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').map(usize::from);
    let point = match *value.as_bytes() {
        [x, y] => index(x).zip(index(y)).and_then(|(x, y)| Point::new(x, y)),
        _ => None,
    };
    let point = point.ok_or_else(|| Error::syntax(value, "a cell such as hh"))?;
    if size.contains(point) { Ok(point) } else { Err(Error::OffBoard(point, size)) }
}

fn size(value: &str) -> Result<Size, Error> {
    value.replace(':', "x").parse()
}

/// A rule's name or Gomocup code. Editors made for go write their own rules here, which tell nothing.
fn rule(value: &str) -> Option<Rule> {
    value.parse().ok().or(value.eq_ignore_ascii_case("rif").then_some(Rule::Renju))
}

fn color(value: &str) -> Option<Color> {
    match value.to_ascii_lowercase().as_str() {
        "b" | "black" | "1" => Some(Color::Black),
        "w" | "white" | "2" => Some(Color::White),
        _ => None,
    }
}

fn result(value: &str) -> Option<Outcome> {
    match value.split_once('+') {
        Some((winner, _)) => color(winner.trim()).map(Outcome::Win),
        None => (value == "0" || value.eq_ignore_ascii_case("draw")).then_some(Outcome::Draw),
    }
}
