//! What a manager can ask, and how lines become commands.

use std::mem;

use super::database::{DatabaseCommand, FileAction, PositionAction, QuotedText};
use super::info::Info;
use super::lines::InputLine;
use super::opening::{Question, Soosyrv};
use super::wire::{self, Field};
use crate::game::Error;
use crate::grid::{Point, Size};
use crate::puzzle::flip;

/// One whole command, however many lines it took.
#[derive(Debug, PartialEq)]
pub enum Command {
    About,
    Start(Size),
    Restart,
    /// A setting by its key. A bad value is kept, because INFO is never answered.
    Info(String, Result<Info, Error>),
    Request(Request),
    Play(Point),
    TakeBack(Point),
    Flip(flip::State),
    Stop,
    End,
    /// Comes before the first `yx` command, which changes the meaning of rule 2.
    Yixin,
    ShowInfo,
    Load(Vec<(Point, Field)>),
    ShowForbidden,
    ClearHash,
    Bar(Vec<Point>),
    Unbar(Vec<Point>),
    UnbarAll,
    Database(DatabaseCommand),
    /// A known command that is malformed.
    Refused(Error),
    Unknown(String),
}

/// A command that is answered by a move.
#[derive(Debug, PartialEq)]
pub enum Request {
    Begin,
    Turn(Point),
    Board(Vec<(Point, Field)>),
    /// The position as it stands, with this many lines.
    Analyse(usize),
    /// The position as it stands, with a line for every move.
    Defend,
    /// This many moves that bring the score near this value.
    Balance(usize, i32),
    Opening(Question),
}

/// Turns lines into commands.
#[derive(Default)]
pub struct Parser {
    expecting: Expecting,
    yixin: bool,
}

/// What the last command said would follow it.
#[derive(Default)]
enum Expecting {
    #[default]
    Command,
    Rows(List),
    /// The cells and `done` of an ignored command, if it has any.
    IgnoredRows,
    IgnoredPath,
    Path(FileAction),
    /// The rest of a quoted text, in which a line may look like a command.
    Text(QuotedText),
}

/// What a line does when it is read as a command.
enum Opening {
    Whole(Command),
    Expect(Expecting),
}

impl Parser {
    /// Takes one line and emits the commands that it completes.
    pub fn feed(&mut self, line: &InputLine, emit: &mut impl FnMut(Command)) {
        if let Expecting::Text(_) = self.expecting {
            return self.read_text(line.text().map(|_| line.untrimmed.as_str()), emit);
        } else if line.text() == Ok("") {
            return;
        }
        let done = line.keyword == "DONE";
        // Managers send INFO from other threads, so it may turn up inside a list.
        if line.keyword == "INFO" {
            let key = line.second_word().to_ascii_lowercase();
            if let Some(info) = Info::parse(&key, line) {
                emit(Command::Info(key, info));
            }
            return;
        }
        let opening = open(line).unwrap_or_else(|error| Opening::Whole(Command::Refused(error)));
        let unknown = matches!(opening, Opening::Whole(Command::Unknown(_)));
        match mem::take(&mut self.expecting) {
            Expecting::Rows(list) if done => emit(list.close()),
            Expecting::Rows(list) if unknown => self.expecting = Expecting::Rows(list.with_row(line.text())),
            Expecting::Rows(list) => {
                emit(list.abandon());
                self.begin(line, opening, emit);
            }
            Expecting::IgnoredRows if done => {}
            Expecting::IgnoredRows if line.keyword.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                self.expecting = Expecting::IgnoredRows;
            }
            Expecting::Path(action) => {
                emit(line.text().map_or_else(Command::Refused, |path| {
                    Command::Database(DatabaseCommand::File(action, path.into()))
                }));
            }
            Expecting::IgnoredPath | Expecting::Text(_) => {}
            Expecting::IgnoredRows | Expecting::Command => self.begin(line, opening, emit),
        }
    }

    /// The end of the input is an `END`.
    pub fn finish(self, emit: &mut impl FnMut(Command)) {
        if let Expecting::Rows(list) = self.expecting {
            emit(list.abandon());
        }
        emit(Command::End);
    }

    fn begin(&mut self, line: &InputLine, opening: Opening, emit: &mut impl FnMut(Command)) {
        if line.keyword.starts_with("YX") && !mem::replace(&mut self.yixin, true) {
            emit(Command::Yixin);
        }
        match opening {
            Opening::Whole(command) => emit(command),
            Opening::Expect(expecting) => self.expecting = expecting,
        }
        if let Expecting::Text(_) = self.expecting {
            self.read_text(Ok(line.untrimmed.split_once('"').map_or("\"", |(_, text)| text)), emit);
        }
    }

    /// The position's first cell, or its `done`, stands on the line of the closing quote.
    fn read_text(&mut self, line: Result<&str, Error>, emit: &mut impl FnMut(Command)) {
        let Expecting::Text(mut text) = mem::take(&mut self.expecting) else { return };
        let (action, rest) = match line.map(|line| text.feed(line)) {
            Ok(None) => return self.expecting = Expecting::Text(text),
            Ok(Some(rest)) => (text.finish(), rest),
            Err(error) => (Err(error), ""),
        };
        let list = List::of_database(action);
        match rest {
            "" => self.expecting = Expecting::Rows(list),
            _ if rest.eq_ignore_ascii_case("done") => emit(list.close()),
            _ => self.expecting = Expecting::Rows(list.with_row(Ok(rest))),
        }
    }
}

fn open(line: &InputLine) -> Result<Opening, Error> {
    let list = |kind| Ok(Opening::Expect(Expecting::Rows(List::new(kind))));
    let ask = |question| Command::Request(Request::Opening(question));
    let balance = |moves| {
        line.argument().and_then(parse_bias).map(|bias| Command::Request(Request::Balance(moves, bias)))
    };
    // A bad number spoils the list, so that its cells are not taken for commands.
    let with_fifths = |step: fn(usize) -> Soosyrv| {
        let count = line
            .argument()
            .and_then(|text| text.parse().map_err(|_| Error::syntax(text, "a number of fifth moves")));
        let kind = Kind::Soosyrv(step(count.clone().unwrap_or(0)));
        Ok(Opening::Expect(Expecting::Rows(List { kind, rows: count.map(|_| Vec::new()) })))
    };
    Ok(Opening::Whole(match line.keyword.as_str() {
        "ABOUT" => Command::About,
        "START" | "RECTSTART" => Command::Start(wire::parse_size(line.argument()?)?),
        "RESTART" => Command::Restart,
        "BEGIN" => Command::Request(Request::Begin),
        "TURN" => Command::Request(Request::Turn(wire::parse_cell(line.argument()?)?)),
        "PLAY" => Command::Play(wire::parse_cell(line.argument()?)?),
        "TAKEBACK" => Command::TakeBack(wire::parse_cell(line.argument()?)?),
        "FLIP" if line.argument()?.is_empty() => Command::Flip(flip::State::start()),
        "FLIP" => Command::Flip(line.argument()?.parse()?),
        "STOP" | "YXSTOP" => Command::Stop,
        "END" => Command::End,
        "YXSHOWINFO" => Command::ShowInfo,
        "YXSHOWFORBID" => Command::ShowForbidden,
        "YXHASHCLEAR" => Command::ClearHash,
        "YXBLOCKRESET" => Command::UnbarAll,
        "YXNBEST" => Command::Request(Request::Analyse(parse_line_count(line.argument()?)?)),
        "YXSEARCHDEFEND" => Command::Request(Request::Defend),
        "YXBALANCEONE" => balance(1)?,
        "YXBALANCETWO" => balance(2)?,
        "YXSWAP2STEP1" => ask(Question::Swap2(0)),
        "YXSWAP2STEP2" => ask(Question::Swap2(3)),
        "YXSWAP2STEP3" => ask(Question::Swap2(5)),
        "YXSOOSORVSTEP1" => ask(Question::Soosyrv(Soosyrv::Open, Vec::new())),
        "YXSOOSORVSTEP2" => return list(Kind::Soosyrv(Soosyrv::FirstSwap)),
        "YXSOOSORVSTEP3" => return list(Kind::Soosyrv(Soosyrv::Fourth)),
        "YXSOOSORVSTEP4" => return with_fifths(Soosyrv::SecondSwap),
        "YXSOOSORVSTEP5" => return with_fifths(Soosyrv::Fifths),
        "YXSOOSORVSTEP6" => return list(Kind::Soosyrv(Soosyrv::Keep)),
        "BOARD" => return list(Kind::Board),
        "YXBOARD" => return list(Kind::Load),
        "SWAP2BOARD" => return list(Kind::Swap2),
        "YXBLOCK" => return list(Kind::Bar),
        "YXBLOCKUNDO" => return list(Kind::Unbar),
        "YXSAVEDATABASE" => Command::Database(DatabaseCommand::Save),
        "YXEDITTEXTDATABASE" => return Ok(Opening::Expect(Expecting::Text(QuotedText::default()))),
        keyword if keyword.starts_with("YX") => return Ok(Opening::Expect(payload(line))),
        keyword => Command::Unknown(keyword.to_owned()),
    }))
}

/// What follows any other `yx` command: one for the database, or one that we do not serve.
fn payload(line: &InputLine) -> Expecting {
    const WITH_PATH: [&str; 4] = ["YXHASHDUMP", "YXHASHLOAD", "YXDBTO", "YXTXTTODB"];
    if let Some(action) = PositionAction::parse(&line.keyword, line.argument().unwrap_or_default()) {
        Expecting::Rows(List::of_database(action))
    } else if let Some(action) = FileAction::parse(&line.keyword) {
        Expecting::Path(action)
    } else if WITH_PATH.iter().any(|family| line.keyword.starts_with(family)) {
        Expecting::IgnoredPath
    } else {
        Expecting::IgnoredRows
    }
}

fn parse_bias(text: &str) -> Result<i32, Error> {
    if text.is_empty() { Ok(0) } else { text.parse().map_err(|_| Error::syntax(text, "a score")) }
}

fn parse_line_count(text: &str) -> Result<usize, Error> {
    let count = text.parse::<usize>().ok().filter(|&count| count > 0);
    count
        .map(|count| count.min(Size::MAX_CELLS))
        .ok_or_else(|| Error::syntax(text, "a number of lines from 1"))
}

/// The commands that carry one cell a line, up to `DONE`.
enum Kind {
    Board,
    Load,
    Swap2,
    Soosyrv(Soosyrv),
    Bar,
    Unbar,
    Database(Result<PositionAction, Error>),
}

/// Such a command while it is being read. Its first bad row spoils it, so that it gets one error.
struct List {
    kind: Kind,
    rows: Result<Vec<(Point, Field)>, Error>,
}

impl List {
    fn new(kind: Kind) -> Self {
        Self { kind, rows: Ok(Vec::new()) }
    }

    fn of_database(action: Result<PositionAction, Error>) -> Self {
        Self::new(Kind::Database(action))
    }

    fn with_row(self, line: Result<&str, Error>) -> Self {
        let parse = |text| match self.kind {
            Kind::Board | Kind::Load => wire::parse_stone(text),
            _ => Ok((wire::parse_cell(text)?, Field::Own)),
        };
        let rows = self.rows.and_then(|mut rows| {
            if rows.len() == Size::MAX_CELLS {
                return Err(Error::Invalid(format!("the list has more than {} cells", Size::MAX_CELLS)));
            }
            rows.push(line.and_then(parse).map_err(|error| error.in_move(rows.len()))?);
            Ok(rows)
        });
        Self { kind: self.kind, rows }
    }

    fn close(self) -> Command {
        let points = |rows: Vec<(Point, Field)>| rows.into_iter().map(|(point, _)| point).collect();
        match (self.kind, self.rows) {
            (Kind::Database(Ok(action)), Ok(rows)) => {
                Command::Database(DatabaseCommand::At(action, points(rows)))
            }
            (Kind::Database(Err(error)), _) | (Kind::Database(_), Err(error)) => {
                Command::Database(DatabaseCommand::Refused(error))
            }
            (_, Err(error)) => Command::Refused(error),
            (Kind::Board, Ok(rows)) => Command::Request(Request::Board(rows)),
            (Kind::Load, Ok(rows)) => Command::Load(rows),
            (Kind::Swap2, Ok(rows)) => Command::Request(Request::Opening(Question::Swap2Board(points(rows)))),
            (Kind::Soosyrv(step), Ok(rows)) => {
                Command::Request(Request::Opening(Question::Soosyrv(step, points(rows))))
            }
            (Kind::Bar, Ok(rows)) => Command::Bar(points(rows)),
            (Kind::Unbar, Ok(rows)) => Command::Unbar(points(rows)),
        }
    }

    fn abandon(self) -> Command {
        Self { rows: Err(Error::Invalid("the list of cells did not end with DONE".into())), ..self }.close()
    }
}
