//! RenjuNet's `.rif`: XML with tables of rules, players and tournaments, and then the games.

use std::collections::HashMap;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Games, games_from};
use crate::game::{Error, Outcome, Rule, parse_moves, parse_turns, printable};
use crate::grid::{Color, Point};
use crate::record::text::Places;
use crate::record::{MoveList, ReadOptions, Record};

/// The attributes of a game that a record has a place for.
const KNOWN: [&str; 9] = ["id", "tournament", "round", "rule", "black", "white", "bresult", "alt", "swap"];
const MAX_NESTING: usize = 1000;

/// The charset that the XML declaration names.
pub fn charset(bytes: &[u8]) -> Option<Vec<u8>> {
    match quick_xml::Reader::from_reader(bytes.trim_ascii_start()).read_event() {
        Ok(Event::Decl(declaration)) => Some(declaration.encoding()?.ok()?.as_bytes().into()),
        _ => None,
    }
}

pub fn read(text: &str, options: ReadOptions) -> Games<'_> {
    let mut xml = quick_xml::Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().allow_dangling_amp = true;
    let mut reader =
        Reader { text, xml, options, open: Vec::new(), rows: HashMap::new(), places: Places::default() };
    games_from(move || reader.next_game())
}

/// An element's attributes, by their names in lower case.
#[derive(Default)]
struct Attributes(HashMap<String, String>);

impl Attributes {
    fn of(element: &BytesStart) -> Result<Self, quick_xml::Error> {
        let pairs = element.attributes().map(|attribute| {
            let attribute = attribute?;
            Ok((attribute.key.as_ref().to_ascii_lowercase(), resolve(&attribute.value)))
        });
        pairs.collect::<Result<_, _>>().map(Self)
    }

    fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |value| value.trim())
    }
}

/// Text with its entities resolved. One that XML lacks, such as `&nbsp;`, stays as it is written.
fn resolve(raw: &str) -> String {
    unescape(raw).unwrap_or(raw.into()).into_owned()
}

/// A `<game>` as it stands in the file.
#[derive(Default)]
struct GameElement {
    offset: u64,
    attributes: Attributes,
    moves: String,
    info: String,
}

struct Reader<'a> {
    text: &'a str,
    xml: quick_xml::Reader<&'a [u8]>,
    options: ReadOptions,
    /// The names of the open elements, in lower case.
    open: Vec<String>,
    /// The rows of the tables, by element name and id.
    rows: HashMap<(String, String), Attributes>,
    places: Places,
}

impl Reader<'_> {
    fn next_game(&mut self) -> Result<Option<Result<Record, Error>>, Error> {
        let mut game = GameElement::default();
        loop {
            let offset = self.xml.buffer_position();
            let content = match self.xml.read_event().map_err(|error| self.error(offset, bad_xml(error)))? {
                Event::Start(element) => {
                    if let Some(attributes) =
                        self.start(&element).map_err(|error| self.error(offset, error))?
                    {
                        game = GameElement { offset, attributes, ..GameElement::default() };
                    }
                    continue;
                }
                Event::End(_) if self.open.pop().is_some_and(|name| name == "game") => {
                    return Ok(Some(self.record(&game).map_err(|error| self.error(game.offset, error))));
                }
                Event::Text(text) => text.xml10_content().into_owned(),
                Event::CData(text) => text.xml10_content().into_owned(),
                Event::GeneralRef(name) => resolve(&format!("&{};", name.xml10_content())),
                Event::Eof => match self.open.pop() {
                    Some(name) => {
                        return Err(
                            self.error(offset, bad_xml(format_args!("the file is cut off inside <{name}>")))
                        );
                    }
                    None => return Ok(None),
                },
                _ => continue,
            };
            match self.open.last().map(String::as_str) {
                Some("move") => game.moves.push_str(&content),
                Some("info") => game.info.push_str(&content),
                _ => {}
            }
        }
    }

    /// Opens an element. It keeps a table's row, and returns a game's attributes.
    fn start(&mut self, element: &BytesStart) -> Result<Option<Attributes>, Error> {
        let name = element.local_name().as_ref().to_ascii_lowercase();
        let attributes = || Attributes::of(element).map_err(bad_xml);
        let in_game = self.open.iter().any(|name| name == "game");
        if self.open.len() == MAX_NESTING {
            return Err(Error::TooLarge("elements nest more than 1,000 deep"));
        }
        self.open.push(name.clone());
        match name.as_str() {
            "game" if in_game => return Err(Error::malformed("a game starts inside another")),
            "move" if !in_game => return Err(Error::malformed("moves stand outside a game")),
            "game" => return attributes().map(Some),
            "rule" | "player" | "tournament" => {
                let row = attributes()?;
                self.rows.insert((name, row.get("id").to_owned()), row);
            }
            _ => {}
        }
        Ok(None)
    }

    fn record(&self, game: &GameElement) -> Result<Record, Error> {
        // A field of the table row to which one of the game's attributes refers.
        let look_up = |attribute, table: &str, field| {
            let row = self.rows.get(&(table.to_owned(), game.attributes.get(attribute).to_owned()));
            row.map_or("", |row| row.get(field))
        };
        let player = |side| ["name", "surname"].map(|field| look_up(side, "player", field)).join(" ");
        let rule_name = look_up("rule", "rule", "name");
        // A renju rule may have the word further on: "Swap gomoku + Taraguchi-10".
        let is_gomoku = rule_name.to_ascii_lowercase().starts_with("gomoku");
        let rule = self.options.rule.unwrap_or(if is_gomoku { Rule::Standard } else { Rule::Renju });
        let line = MoveList {
            moves: moves(&game.moves)?,
            ..MoveList::new(rule, self.options.size.unwrap_or_default())
        };
        let players = ["black", "white"].map(|side| player(side).trim().to_owned());
        let others = game
            .attributes
            .0
            .iter()
            .filter(|(name, value)| !KNOWN.contains(&name.as_str()) && !value.is_empty());
        let mut record = Record {
            people: players.each_ref().map(|name| !name.is_empty()),
            players,
            result: match game.attributes.get("bresult").replace(',', ".").parse() {
                Ok(1.0) => Some(Outcome::Win(Color::Black)),
                Ok(0.5) => Some(Outcome::Draw),
                Ok(0.0) => Some(Outcome::Win(Color::White)),
                _ => None,
            },
            event: look_up("tournament", "tournament", "name").to_owned(),
            date: look_up("tournament", "tournament", "start").to_owned(),
            round: game.attributes.get("round").to_owned(),
            id: game.attributes.0.get("id").map(|id| id.as_str().into()),
            other_keys: others.map(|(name, value)| (name.clone(), value.as_str().into())).collect(),
            ..Record::from_moves(&line)
        };
        record.root_mut().add_comment(game.info.trim());
        (record.opening.rule, record.opening.swaps) = (rule_name.into(), game.attributes.get("swap").into());
        let offers = game.attributes.get("alt");
        match parse_moves(offers) {
            Ok(cells) => record.opening.offers = cells,
            Err(_) => record.root_mut().add_property("OF", offers),
        }
        record.checked()
    }

    fn error(&mut self, offset: u64, cause: Error) -> Error {
        cause.at(self.places.find(self.text.as_bytes(), offset as usize))
    }
}

/// The message may quote any amount of the file, so it is cut to one short line.
fn bad_xml(cause: impl std::fmt::Display) -> Error {
    Error::Malformed(
        printable(&cause.to_string()).replace(char::REPLACEMENT_CHARACTER, "?").chars().take(200).collect(),
    )
}

/// Cells keep their names, although RenjuNet draws row 1 at the bottom.
fn moves(text: &str) -> Result<Vec<Option<Point>>, Error> {
    let mut moves = Vec::new();
    for word in text.split_whitespace() {
        let turns = parse_turns(if word == "--" { "pass" } else { word });
        moves.extend(turns.map_err(|_| Error::syntax(word, "a cell such as h8").in_move(moves.len()))?);
    }
    Ok(moves)
}
