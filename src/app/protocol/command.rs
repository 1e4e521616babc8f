//! What a manager can ask, and how lines become commands.

use std::mem;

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
    /// The rest of an ignored command's quoted text, in which a line may look like a command.
    IgnoredText,
}

/// What a line does when it is read as a command.
enum Opening {
    Whole(Command),
    Expect(Expecting),
}

impl Parser {
    /// Takes one line and emits the commands that it completes.
    pub fn feed(&mut self, line: &InputLine, emit: &mut impl FnMut(Command)) {
        let done = line.keyword == "DONE";
        if matches!(self.expecting, Expecting::IgnoredText) {
            if line.text().map_or(true, has_odd_quotes) {
                self.expecting = Expecting::IgnoredRows;
            }
            return;
        }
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
            Expecting::Rows(list) if unknown => self.expecting = Expecting::Rows(list.with_row(line)),
            Expecting::Rows(list) => {
                emit(list.abandon());
                self.begin(line, opening, emit);
            }
            Expecting::IgnoredRows if done => {}
            Expecting::IgnoredRows if line.keyword.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                self.expecting = Expecting::IgnoredRows;
            }
            Expecting::IgnoredPath | Expecting::IgnoredText => {}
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
        keyword if keyword.starts_with("YX") => return Ok(Opening::Expect(ignored_payload(line))),
        keyword => Command::Unknown(keyword.to_owned()),
    }))
}

/// What follows a `yx` command that we do not serve.
fn ignored_payload(line: &InputLine) -> Expecting {
    const WITH_PATH: [&str; 8] = [
        "YXHASHDUMP",
        "YXHASHLOAD",
        "YXSETDATABASE",
        "YXDBTO",
        "YXDBMERGE",
        "YXDBSPLIT",
        "YXLIBTODB",
        "YXTXTTODB",
    ];
    if WITH_PATH.iter().any(|family| line.keyword.starts_with(family)) {
        Expecting::IgnoredPath
    } else if line.keyword == "YXEDITTEXTDATABASE" && line.text().is_ok_and(has_odd_quotes) {
        Expecting::IgnoredText
    } else {
        Expecting::IgnoredRows
    }
}

/// Whether a line opens or closes a quoted text, in which a backslash escapes.
fn has_odd_quotes(text: &str) -> bool {
    text.replace(r"\\", "").replace(r#"\""#, "").matches('"').count() % 2 == 1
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
#[derive(Clone, Copy)]
enum Kind {
    Board,
    Load,
    Swap2,
    Soosyrv(Soosyrv),
    Bar,
    Unbar,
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

    fn with_row(self, line: &InputLine) -> Self {
        let parse = |text| match self.kind {
            Kind::Board | Kind::Load => wire::parse_stone(text),
            _ => Ok((wire::parse_cell(text)?, Field::Own)),
        };
        let rows = self.rows.and_then(|mut rows| {
            if rows.len() == Size::MAX_CELLS {
                return Err(Error::Invalid(format!("the list has more than {} cells", Size::MAX_CELLS)));
            }
            rows.push(line.text().and_then(parse).map_err(|error| error.in_move(rows.len()))?);
            Ok(rows)
        });
        Self { kind: self.kind, rows }
    }

    fn close(self) -> Command {
        let points = |rows: Vec<(Point, Field)>| rows.into_iter().map(|(point, _)| point).collect();
        self.rows.map_or_else(Command::Refused, |rows| match self.kind {
            Kind::Board => Command::Request(Request::Board(rows)),
            Kind::Load => Command::Load(rows),
            Kind::Swap2 => Command::Request(Request::Opening(Question::Swap2Board(points(rows)))),
            Kind::Soosyrv(step) => Command::Request(Request::Opening(Question::Soosyrv(step, points(rows)))),
            Kind::Bar => Command::Bar(points(rows)),
            Kind::Unbar => Command::Unbar(points(rows)),
        })
    }

    fn abandon(self) -> Command {
        Command::Refused(Error::Invalid("the list of cells did not end with DONE".into()))
    }
}
