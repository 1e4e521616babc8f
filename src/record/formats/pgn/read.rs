//! Reads the games of PGN from its tokens.

use super::token::{RESULTS, Token, Tokens};
use crate::game::{Error, Outcome, Rule};
use crate::grid::{Color, Point};
use crate::record::builder::{Builder, Cursor, fork};
use crate::record::formats::list::Settings;
use crate::record::formats::title::{Titled, is_comment};
use crate::record::formats::{Games, games_from, names};
use crate::record::text::Places;
use crate::record::{ReadOptions, Record};

/// Tags that SGF has a property for, and a record no field.
const PROPERTIES: [(&str, &str); 5] =
    [("site", "PC"), ("blackelo", "BR"), ("whiteelo", "WR"), ("annotator", "AN"), ("timecontrol", "OT")];

pub fn read(titled: Titled<'_>, options: ReadOptions) -> Games<'_> {
    let (text, mut places, mut settings) = (titled.text, Places::default(), Settings::default());
    let mut above = titled.lines().take_while(is_comment);
    let mut tokens = Tokens { rest: &text[titled.start()..], has_tags: false };
    games_from(move || {
        above.try_for_each(|(number, line)| settings.read(line).map_err(|error| error.in_line(number)))?;
        let mut place = |tokens: &Tokens| places.find(text.as_bytes(), text.len() - tokens.rest.len());
        tokens.skip_blanks();
        while let Some(Token::Settings(line)) = tokens.clone().next() {
            settings.read(line).map_err(|error| error.at(place(&tokens)))?;
            tokens.next();
            tokens.skip_blanks();
        }
        if tokens.rest.is_empty() {
            return Ok(None);
        }
        Ok(Some(read_game(&mut tokens, &settings, options).map_err(|(at, error)| error.at(place(&at)))))
    })
}

/// Reads to the end of a game even if it is bad, so that the next can be found. Its error comes with its place.
fn read_game<'a>(
    tokens: &mut Tokens<'a>,
    settings: &Settings,
    options: ReadOptions,
) -> Result<Record, (Tokens<'a>, Error)> {
    let (start, mut problem) = (tokens.clone(), None);
    let mut tags = Vec::new();
    while let Some(Token::Tag(name, value)) = tokens.clone().next() {
        tags.push((name, value));
        tokens.next();
    }
    tokens.has_tags = !tags.is_empty();
    let record = header(&tags, settings, options).unwrap_or_else(|error| {
        problem = Some((start.clone(), error));
        Record::new(Rule::default(), Default::default(), [])
    });
    let first_named = tags.iter().find_map(|(name, _)| name.parse().ok()).unwrap_or(Color::Black);
    let mut game = Game::new(record, first_named, options);
    if let Some((_, result)) = tags.iter().find(|(name, _)| name.eq_ignore_ascii_case("result")) {
        game.end(result);
    }
    loop {
        tokens.skip_blanks();
        let before = tokens.clone();
        let Some(token) = tokens.next() else { break };
        if game.is_ended_by(&token) {
            *tokens = before;
            break;
        }
        game.has_ended |= matches!(token, Token::Result(_)) && game.forks.is_empty();
        if let Err(error) = game.take(token) {
            problem.get_or_insert((before, error));
        }
    }
    problem.map_or_else(|| game.finish().map_err(|error| (start, error)), Err)
}

fn header(tags: &[(&str, String)], settings: &Settings, options: ReadOptions) -> Result<Record, Error> {
    let mut record = Record::new(Rule::default(), Default::default(), []);
    let (mut rule, mut size, mut is_playok) = (None, None, false);
    // PGN has question marks and dashes for what is not known.
    for (name, value) in tags.iter().filter(|(_, value)| !value.chars().all(|c| "?.- ".contains(c))) {
        let (key, value) = (name.to_ascii_lowercase(), value.trim().to_owned());
        is_playok |= key == "site"
            && ["playok", "kurnik"].iter().any(|site| value.to_ascii_lowercase().contains(site));
        match key.as_str() {
            "black" => record.players[Color::Black] = value,
            "white" => record.players[Color::White] = value,
            "event" => record.event = value,
            "round" => record.round = value,
            "date" => record.date = value,
            "termination" => record.reason = value,
            "openingrule" => record.opening.rule = value,
            "boardsize" | "size" => size = Some(value.parse()?),
            "variant" | "rule" | "rules" if names::rule(&value).is_some() => rule = names::rule(&value),
            "result" => {}
            _ => match PROPERTIES.iter().find(|(tag, _)| *tag == key) {
                Some((_, property)) => record.root_mut().add_property(property, &value),
                None => drop(record.other_keys.insert((*name).into(), value.into())),
            },
        }
    }
    // PlayOK's gomoku is exactly five, between people.
    record.people = record.players.each_ref().map(|name| is_playok && !name.is_empty());
    (record.rule, record.size) =
        options.board(rule.or(settings.rule).or(is_playok.then_some(Rule::Standard)), size.or(settings.size));
    Ok(record)
}

struct Game {
    builder: Builder,
    /// The player whose score stands first in a result: the one whose tag comes first.
    first_named: Color,
    /// Where the last move was played from, which is where a variation starts.
    before: Cursor,
    forks: Vec<(Cursor, Cursor)>,
    /// The choices and their dashes so far. They have numbers as moves do.
    others: usize,
    /// Whether any have come, good or bad.
    has_moves: bool,
    /// Whether its result has come, after which only comments belong to it.
    has_ended: bool,
}

impl Game {
    fn new(record: Record, first_named: Color, options: ReadOptions) -> Self {
        let builder = Builder::new(record, options.keeps_variations);
        Self {
            before: builder.at,
            builder,
            first_named,
            forks: Vec::new(),
            others: 0,
            has_moves: false,
            has_ended: false,
        }
    }

    /// A game without a result ends where the next one starts.
    fn is_ended_by(&self, token: &Token) -> bool {
        match token {
            Token::Comment(_) => false,
            _ if self.has_ended => true,
            Token::Tag(..) => true,
            Token::Settings(line) => line.contains('='),
            Token::Number(1) => self.has_moves && self.forks.is_empty(),
            _ => false,
        }
    }

    fn take(&mut self, token: Token) -> Result<(), Error> {
        self.has_moves |= matches!(token, Token::Moves(..) | Token::Dashes | Token::Bad(_));
        match token {
            Token::Number(number) => self.check(number, !self.forks.is_empty())?,
            Token::SecondHalf(number) => self.check(number, true)?,
            Token::Moves(moves, judgement) => {
                moves.into_iter().try_for_each(|point| self.play(point))?;
                self.comment(judgement);
            }
            Token::Dashes if self.others > 0 => self.others += 1,
            Token::Dashes => self.play(None)?,
            Token::Choice(color) => {
                self.others += 1;
                self.comment(&format!("{color} is chosen"));
            }
            Token::Comment(text) => self.comment(text),
            Token::Open => {
                fork(&mut self.forks, (self.builder.at, self.before))?;
                self.builder.at = self.before;
            }
            Token::Close => {
                (self.builder.at, self.before) =
                    self.forks.pop().ok_or_else(|| Error::malformed("this \")\" closes nothing"))?;
            }
            Token::Result(result) if self.forks.is_empty() => self.end(result),
            Token::Result(result) => self.comment(result),
            Token::Tag(..) | Token::Settings(_) => {}
            Token::Bad(error) => return Err(error),
        }
        Ok(())
    }

    /// A number counts moves or pairs of them. One that does neither shows that a move was lost.
    fn check(&self, number: usize, may_be_second: bool) -> Result<(), Error> {
        let ply = self.builder.at.ply;
        let fits = |turns: usize| {
            number == turns + 1 || (number == turns / 2 + 1 && (may_be_second || turns.is_multiple_of(2)))
        };
        if fits(ply) || fits(ply + self.others) {
            return Ok(());
        }
        Err(Error::Malformed(format!("the number {number} does not fit the {ply} moves before it")))
    }

    fn play(&mut self, point: Option<Point>) -> Result<(), Error> {
        self.before = self.builder.at;
        self.builder.push(self.builder.next_move(point)).map_err(|error| error.in_move(self.before.ply))
    }

    fn comment(&mut self, text: &str) {
        if let Some(node) = self.builder.node() {
            node.add_comment(text);
        }
    }

    fn end(&mut self, result: &str) {
        let record = &mut self.builder.record;
        record.result = match result.trim() {
            "1-0" => Some(Outcome::Win(self.first_named)),
            "0-1" => Some(Outcome::Win(!self.first_named)),
            other if other != "*" && RESULTS.contains(&other) => Some(Outcome::Draw),
            _ => record.result,
        };
    }

    fn finish(self) -> Result<Record, Error> {
        if !self.forks.is_empty() {
            return Err(Error::malformed("a variation lacks its \")\""));
        }
        self.builder.record.checked()
    }
}
