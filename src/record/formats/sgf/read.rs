//! Reads the games of an SGF file from its tokens.

use std::mem;

use super::info;
use super::token::{Token, Tokens};
use super::value::{self, MARKS, SET_UP};
use crate::game::Error;
use crate::grid::{Color, Point};
use crate::record::builder::{Builder, Cursor, fork};
use crate::record::formats::{Games, games_from, names};
use crate::record::text::{Decoder, Places};
use crate::record::{Move, Node, Property, ReadOptions, Record};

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
    let mut game = Game::new(tokens.clone(), options);
    let mut problem = None;
    loop {
        let token = tokens.next().map_err(Error::malformed)?;
        if problem.is_none() {
            problem = game.take(&token).err().map(|error| (tokens.start, error));
        }
        match token {
            Token::Open => fork(&mut game.forks, game.builder.at)?,
            Token::Close => game.builder.at = game.forks.pop().unwrap_or(game.builder.at),
            _ => {}
        }
        if game.forks.is_empty() {
            return Ok(problem.map_or_else(|| game.finish(options).map_err(|error| (start, error)), Err));
        }
    }
}

struct Game {
    builder: Builder,
    decoder: Decoder,
    /// Where the walk stood at each open parenthesis.
    forks: Vec<Cursor>,
    /// The node so far, whose properties may come in any order.
    node: Option<Node>,
    has_root: bool,
}

impl Game {
    /// Looks ahead along the first line for the charset and the size, on which the values before them depend.
    fn new(mut ahead: Tokens, options: ReadOptions) -> Self {
        let (mut decoder, mut size) = (Decoder::new(options.charset), None);
        while let Ok(token) = ahead.next() {
            match token {
                Token::Value(name, label) if name == "CA" => decoder.declare(label),
                Token::Value(name, sides) if name == "SZ" => {
                    size = size.or(value::size(&String::from_utf8_lossy(sides)).ok())
                }
                Token::Close => break,
                _ => {}
            }
        }
        let record = Record::new(Default::default(), size.or(options.size).unwrap_or_default(), []);
        Self {
            builder: Builder::new(record, options.keeps_variations),
            decoder,
            forks: Vec::new(),
            node: None,
            has_root: false,
        }
    }

    fn take(&mut self, token: &Token) -> Result<(), Error> {
        if let Token::Value(name, raw) = token {
            let text = self.decoder.decode(raw).replace("\r\n", "\n").replace('\r', "\n");
            return self.property(Property::from_sgf(name, &text));
        }
        self.end_node()?;
        self.node = matches!(token, Token::Node).then(Node::default);
        Ok(())
    }

    fn property(&mut self, property: Property) -> Result<(), Error> {
        let (name, text, size) = (property.name(), property.text(), self.builder.record.size);
        if let ("B" | "W", Some(color)) = (name, value::color(name)) {
            return self.play(color, text.trim());
        }
        let belongs_to_root = self.belongs_to_root(name);
        let node = self.node.get_or_insert_default();
        let mark = MARKS.iter().find(|(known, _)| *known == name);
        let label = text.split_once(':').filter(|_| name == "LB");
        match name {
            "FF" | "CA" => {}
            "GM" if text.trim() == "4" => {}
            "SZ" if value::size(&text)? == size => {}
            "SZ" => return Err(Error::malformed("the size changes within the game")),
            "C" => node.add_comment(&text),
            "PL" => node.notes_mut().to_move = value::color(&text),
            "AB" | "AW" | "AE" if text.trim().is_empty() => {}
            "AB" | "AW" | "AE" => {
                let color = SET_UP.iter().find(|(known, _)| *known == name).and_then(|&(_, color)| color);
                value::cells(&text, size)?.for_each(|point| put(&mut node.notes_mut().set_up, point, color));
            }
            _ if belongs_to_root => self.builder.record.root_mut().notes_mut().properties.push(property),
            // A mark or a label that names no cell of the board is kept as it came.
            _ => match (
                mark.zip(value::cells(&text, size).ok()),
                label.and_then(|(cell, text)| Some((value::cell(cell, size).ok()?, text))),
            ) {
                (Some((&(_, mark), cells)), _) => cells.for_each(|point| {
                    if !node.notes().marks.contains(&(point, mark)) {
                        node.notes_mut().marks.push((point, mark));
                    }
                }),
                (_, Some((point, text))) => node.notes_mut().labels.push((point, text.into())),
                _ => node.notes_mut().properties.push(property),
            },
        }
        Ok(())
    }

    /// What is said about the game before any fork is said about the whole tree. After a fork it is about one branch.
    fn belongs_to_root(&self, name: &str) -> bool {
        let has_played =
            self.builder.at.ply > 0 || self.node.as_ref().is_some_and(|node| node.turn.is_some());
        // After a move, `TE` marks it as a good one.
        let is_info = name == "GM" || (info::NAMES.contains(&name) && !(name == "TE" && has_played));
        is_info && self.forks.len() == 1
    }

    fn play(&mut self, color: Color, text: &str) -> Result<(), Error> {
        if self.node.as_ref().is_some_and(|node| node.turn.is_some()) {
            self.end_node()?;
        }
        let size = self.builder.record.size;
        let is_pass = text.is_empty() || text.eq_ignore_ascii_case("tt") && !size.contains(Point::at(19, 19));
        let point = if is_pass { None } else { Some(value::cell(text, size)?) };
        self.node.get_or_insert_default().turn = Some(Move { color, point });
        Ok(())
    }

    fn end_node(&mut self) -> Result<(), Error> {
        let Some(mut node) = self.node.take() else { return Ok(()) };
        if !mem::replace(&mut self.has_root, true) && node.turn.is_none() {
            let root = self.builder.record.root_mut();
            node.notes_mut().properties.splice(..0, mem::take(&mut root.notes_mut().properties));
            *root = node;
            return Ok(());
        }
        if node.turn.is_some()
            && let Some((time_ms, rest)) = split_time(&node.notes().comment)
        {
            let (rest, notes) = (rest.to_owned(), node.notes_mut());
            (notes.time_ms, notes.comment) = (Some(time_ms), rest);
        }
        self.builder.push(node)
    }

    fn finish(self, options: ReadOptions) -> Result<Record, Error> {
        let mut record = Record { warnings: self.decoder.warnings, ..self.builder.record };
        let stated = record.root_mut().property("RU").and_then(|rule| names::rule(&rule.text()));
        info::lift(&mut record);
        record.rule = options.board(stated, None).0;
        record.checked()
    }
}

/// A later value for a cell replaces an earlier one.
fn put(set_up: &mut Vec<(Point, Option<Color>)>, point: Point, color: Option<Color>) {
    set_up.retain(|&(other, _)| other != point);
    set_up.push((point, color));
}

/// A first line such as `120ms`, and the rest of the comment.
fn split_time(comment: &str) -> Option<(u32, &str)> {
    let (title, rest) = comment.split_once('\n').unwrap_or((comment, ""));
    let time: u32 = title.trim().strip_suffix("ms")?.parse().ok()?;
    Some((time, rest))
}
