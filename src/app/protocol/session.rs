//! One conversation with a manager: each command in its turn.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::board_state::BoardState;
use super::command::Command;
use super::database::{DatabaseCommand, FileAction};
use super::inbox::Inbox;
use super::info::{Info, MAX_HASH_POWER};
use super::output::Output;
use super::settings::Settings;
use super::{config, wire};
use crate::engine::{Engine, MAX_THREADS};
use crate::game::{Error, Position};
use crate::grid::Size;
use crate::puzzle::flip;

const DEFAULT_DATABASE: &str = "tengen.db";
const ABOUT: &str =
    concat!(r#"name="Tengen", version=""#, env!("CARGO_PKG_VERSION"), r#"", author="The Tengen project""#);

/// Everything that lasts from one command to the next. A refused command changes none of it.
pub struct Session<W> {
    pub(super) inbox: Arc<Inbox>,
    pub(super) output: Output<W>,
    pub(super) engine: Engine,
    pub(super) settings: Settings,
    pub(super) game: Option<BoardState>,
    /// Whether a `yxshowinfo` has announced Yixin-Board itself.
    pub(super) in_yixin_board: bool,
    /// When the last request for a move was answered.
    pub(super) answered: Instant,
    /// Whether our move is the latest news of the game, so that the opponent is thinking.
    pub(super) may_ponder: bool,
    /// A complaint that waits for START, because no line may come before the answer to ABOUT.
    warning: Option<String>,
    /// The file that `INFO usedatabase 1` opens.
    default_database: PathBuf,
}

impl<W: Write + Send> Session<W> {
    pub fn new(inbox: Arc<Inbox>, output: W) -> Self {
        Self {
            inbox,
            output: Output::new(output),
            engine: Engine::new(),
            settings: Settings::default(),
            game: None,
            in_yixin_board: false,
            answered: Instant::now(),
            may_ponder: false,
            warning: None,
            default_database: DEFAULT_DATABASE.into(),
        }
    }

    /// Takes the settings of a `pbrain-tengen.toml`. A bad file must not cost a game, so it only warns.
    pub fn configure(&mut self, path: &Path) {
        self.default_database = path.with_file_name(DEFAULT_DATABASE);
        match config::read(path) {
            Ok(infos) => {
                for info in infos {
                    self.settings.set(&mut self.engine, config::FILE_NAME.into(), Ok(info));
                }
            }
            Err(error) => self.warning = Some(format!("{} is ignored: {error}", path.display())),
        }
    }

    /// Serves commands until the last one.
    pub fn run(mut self) -> io::Result<()> {
        loop {
            if self.settings.pondering && self.may_ponder && self.inbox.is_empty() {
                self.ponder();
            }
            let received = self.inbox.pop();
            if received.command == Command::End {
                self.close_database();
                return Ok(());
            }
            if let Err(error) = self.execute(received.command, received.at) {
                self.output.line(format_args!("ERROR {}", wire::describe(&error)));
            }
            self.output.check().inspect_err(|_| self.close_database())?;
        }
    }

    pub(super) fn game(&self) -> Result<&BoardState, Error> {
        self.game.as_ref().ok_or_else(|| Error::Invalid("there is no board yet: send START".into()))
    }

    fn execute(&mut self, command: Command, at: Instant) -> Result<(), Error> {
        match command {
            Command::About => self.output.line(ABOUT),
            Command::Start(size) => self.start(BoardState::new(size)),
            Command::Restart => self.start(BoardState::new(self.game()?.size())),
            Command::Info(_, Ok(Info::UseDatabase(true))) if !self.settings.database.is_open() => {
                self.serve_database(DatabaseCommand::File(FileAction::Open, self.default_database.clone()))?;
            }
            Command::Info(_, Ok(Info::UseDatabase(false))) => self.close_database(),
            Command::Database(command) => self.serve_database(command)?,
            Command::Info(key, info) => self.settings.set(&mut self.engine, key, info),
            Command::Request(request) => self.answer(request, at)?,
            Command::Play(point) => {
                self.edit(|game| game.play(point))?;
                self.output.line(wire::cell(point));
            }
            Command::TakeBack(point) => {
                self.edit(|game| game.take_back(point))?;
                self.output.line("OK");
            }
            Command::Flip(state) => self.flip(state),
            Command::Stop | Command::End => self.may_ponder = false,
            Command::Yixin => self.settings.yixin = true,
            Command::ShowInfo => self.greet_yixin_board(),
            Command::Load(stones) => self.replace(BoardState::from_fields(self.game()?.size(), &stones)?),
            Command::ShowForbidden => self.show_forbidden()?,
            Command::ClearHash => {
                self.engine.clear();
                self.may_ponder = false;
            }
            Command::Bar(points) => self.settings.barred.extend(points),
            Command::Unbar(points) => self.settings.barred.retain(|point| !points.contains(point)),
            Command::UnbarAll => self.settings.barred.clear(),
            Command::Refused(error) => return Err(error),
            Command::Unknown(word) => {
                self.output.line(format_args!("UNKNOWN {}", Error::syntax(&word, "a command")));
            }
        }
        Ok(())
    }

    /// Before START, it is about the usual board.
    fn serve_database(&mut self, command: DatabaseCommand) -> Result<(), Error> {
        let rule = self.settings.rule();
        let board = self
            .game
            .as_ref()
            .map_or(Ok(Position::new(rule, Size::default())), |game| game.position(rule))?;
        self.settings.database.serve(command, &board, &mut self.output);
        Ok(())
    }

    fn close_database(&mut self) {
        if let Err(error) = self.settings.database.close(&mut self.output) {
            self.output.message(format_args!("{error:#}"));
        }
    }

    fn start(&mut self, game: BoardState) {
        self.replace(game);
        self.settings.clock.rewind();
        if let Some(warning) = self.warning.take() {
            self.output.message(warning);
        }
        self.output.line("OK");
    }

    fn replace(&mut self, game: BoardState) {
        self.game = Some(game);
        self.may_ponder = false;
    }

    fn edit(&mut self, change: impl FnOnce(&mut BoardState) -> Result<(), Error>) -> Result<(), Error> {
        let mut game = self.game()?.clone();
        change(&mut game)?;
        self.replace(game);
        Ok(())
    }

    fn flip(&mut self, state: flip::State) {
        let moves =
            state.solve().map(|moves| moves.iter().map(|cell| format!(" {cell}")).collect::<String>());
        self.output.line(format_args!("FLIP{}", moves.as_deref().unwrap_or(" none")));
    }

    fn greet_yixin_board(&mut self) {
        self.in_yixin_board = true;
        self.output.message(format_args!("INFO MAX_THREAD_NUM {MAX_THREADS}"));
        self.output.message(format_args!("INFO MAX_HASH_SIZE {MAX_HASH_POWER}"));
    }

    fn show_forbidden(&mut self) -> Result<(), Error> {
        let position = self.game()?.position(self.settings.rule())?;
        let cells: String =
            position.forbidden().iter().map(|p| format!("{:02}{:02}", p.x(), p.y())).collect();
        self.output.line(format_args!("FORBID {cells}."));
        Ok(())
    }
}
