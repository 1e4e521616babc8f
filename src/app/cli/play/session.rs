//! The loop of `tengen play`: the engine's turns, and what people type.

use std::io;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::screen::{HELP, Screen};
use crate::app::atomic_file::save;
use crate::app::cli::args::SearchArgs;
use crate::app::cli::console::{Console, Input};
use crate::app::cli::source::{game_file, name, read_file};
use crate::backend::describe::{in_words, saved_game};
use crate::book::Book;
use crate::engine::{Engine, Limits};
use crate::game::Error;
use crate::grid::Color;
use crate::opening::{Action, Player, Step};
use crate::play::{Game, Seat, Setup};
use crate::record::{Format, MoveList, ReadOptions};

struct Session {
    game: Game,
    console: Console,
    /// One for each seat, so that a low level learns nothing from a high one or from a hint.
    engines: [Engine; 2],
    limits: Limits,
    book: Option<Book>,
    seed: Option<u64>,
    options: ReadOptions,
    /// When the clock was last read.
    since: Instant,
    is_done: bool,
}

pub fn run(game: Game, search: &SearchArgs, book: Option<Book>, options: ReadOptions) -> Result<()> {
    let (engines, limits) =
        ([search.engine()?, search.engine()?], search.limits(&search.keys(), SearchArgs::DEFAULT_TIME));
    let console = Console::open()?;
    let MoveList { rule, size, .. } = game.setup().start;
    console.say(format_args!("Tengen: {rule} on {size}. Type a cell such as {}, or help.", size.centre()))?;
    let mut session = Session {
        game,
        console,
        engines,
        limits,
        book,
        seed: search.seed,
        options,
        since: Instant::now(),
        is_done: false,
    };
    session.show()?;
    while !session.is_done {
        if !(session.game.awaits_engine() && session.engine_turn()?) {
            session.person_turn()?;
        }
    }
    Ok(())
}

impl Session {
    fn show(&self) -> io::Result<()> {
        self.console.say(Screen { game: &self.game, has_color: self.console.has_color() })
    }

    /// Brings the clock up to date, and tells whether it has just run out.
    fn flag_falls(&mut self) -> io::Result<bool> {
        let (was_on, elapsed) = (self.game.turn().is_some(), self.since.elapsed());
        self.since += elapsed;
        self.game.elapse(elapsed);
        let has_fallen = was_on && self.game.turn().is_none();
        if has_fallen {
            self.show()?;
        }
        Ok(has_fallen)
    }

    /// `None` after Ctrl-C.
    fn think(&mut self) -> Result<Option<Vec<Action>>> {
        let narrowed =
            self.book.as_ref().map(|book| book.narrow(self.game.position(), &self.limits, self.seed));
        let limits =
            narrowed.transpose().context("cannot read the book")?.flatten().unwrap_or(self.limits.clone());
        let engine = &mut self.engines[self.game.turn().ok_or(Error::GameOver)?];
        Ok(self.console.unless_interrupted(|stop| self.game.think(engine, &limits, stop)).transpose()?)
    }

    /// Returns false if it was interrupted.
    fn engine_turn(&mut self) -> Result<bool> {
        let Some(actions) = self.think()? else {
            self.console.say("\nThe engine is paused. Enter lets it go on.")?;
            return Ok(false);
        };
        if !self.flag_falls()? {
            self.game.act_as_engine(&actions)?;
            self.console.say(format_args!("\nTengen: {}", in_words(&actions)))?;
            self.show()?;
        }
        Ok(true)
    }

    fn person_turn(&mut self) -> Result<()> {
        self.flag_falls()?;
        let left = self.game.turn().and_then(|player| self.game.time_left(player));
        let prompt = if self.game.turn().is_some() { ">" } else { "undo, restart, save FILE or quit >" };
        let input = self.console.ask(prompt, left)?;
        if self.flag_falls()? {
            return Ok(());
        }
        let obeyed = match input {
            Input::Line(line) => self.obey(&line),
            Input::Interrupt | Input::End => self.obey("quit"),
            Input::TimeIsUp => Ok(()),
        };
        Ok(obeyed.or_else(|error| self.console.say(format_args!("Refused: {error:#}.")))?)
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let path = Path::new(rest.trim().trim_matches(['"', '\'']));
        match (word.to_ascii_lowercase().as_str(), rest) {
            ("", _) => {}
            ("help" | "?", _) => self.console.say(HELP)?,
            ("save" | "load", "") => bail!("name a file, as in {word} game.sgf"),
            ("save", _) => self.save(path)?,
            ("load", _) => self.begin(self.load(path)?)?,
            ("restart" | "new", "") => self.begin(self.game.restarted()?)?,
            ("quit" | "exit" | "q", "") => self.is_done = self.leave()?,
            ("draw", "") => self.offer_draw()?,
            ("hint", "") => {
                if let Some(actions) = self.think()? {
                    self.console.say(format_args!("Hint: {}", in_words(&actions)))?;
                }
            }
            (word, _) => {
                match (word, rest) {
                    ("undo", "") => self.game.undo()?,
                    ("resign", "") => self.game.resign(self.person().context("you hold no seat")?)?,
                    _ if self.game.awaits_engine() => bail!("it is the engine's turn"),
                    _ => self.game.act(self.action(line)?)?,
                }
                self.show()?;
            }
        }
        Ok(())
    }

    fn action(&self, line: &str) -> Result<Action, Error> {
        Ok(match (line.to_ascii_lowercase().as_str(), line.parse(), self.game.step()) {
            ("black", ..) => Action::Take(Color::Black),
            ("white", ..) => Action::Take(Color::White),
            ("add", ..) => Action::AddTwo,
            ("ten" | "10", _, Some(Step::ChooseOrOffer)) => Action::OfferTen,
            (_, Ok(count), Some(Step::Declare(_))) => Action::Declare(count),
            _ => {
                Action::Cell(line.parse().map_err(|_| Error::syntax(line, "a cell or a command; try help"))?)
            }
        })
    }

    /// The seat of whoever is typing.
    fn person(&self) -> Option<Player> {
        let mut seats = self.game.turn().into_iter().chain(Player::BOTH);
        seats.find(|&player| self.game.seat(player) == Seat::Person)
    }

    fn offer_draw(&mut self) -> Result<()> {
        self.game.turn().ok_or(Error::GameOver)?;
        let other = !self.person().context("you hold no seat")?;
        let agrees = if self.game.seat(other) == Seat::Person {
            self.console.confirm(&format!("Does {} agree to a draw?", self.game.color(other).title()))?
        } else {
            // Not the seat's engine, whose low level would learn from a full search.
            let weigh = |stop: &_| self.game.accepts_draw(other, &mut Engine::new(), &self.limits, stop);
            self.console.unless_interrupted(weigh).transpose()?
        };
        if agrees != Some(true) {
            return Ok(self.console.say("The draw is declined.")?);
        }
        if !self.flag_falls()? {
            self.game.draw()?;
            self.show()?;
        }
        Ok(())
    }

    /// Returns false if the person would rather play on.
    fn leave(&mut self) -> Result<bool> {
        let Some(player) = self.person().filter(|_| self.game.is_in_progress()) else { return Ok(true) };
        let is_sure = self.console.confirm("Leaving this game counts as a loss. Leave it?")?.unwrap_or(true);
        if is_sure {
            self.game.leave(player);
            self.console.say(format_args!("{}.", self.game.status()))?;
        }
        Ok(is_sure)
    }

    fn begin(&mut self, game: Game) -> Result<()> {
        if self.leave()? {
            (self.game, self.since) = (game, Instant::now());
            self.show()?;
        }
        Ok(())
    }

    fn load(&self, path: &Path) -> Result<Game> {
        ensure!(path != Path::new("-"), "standard input is the keyboard: name a file");
        let bytes = read_file(path)?;
        let game = || {
            let record = game_file(bytes, self.options)?.games().next().context("it holds no game")??;
            anyhow::Ok(Game::new(Setup { start: record.main_line(), opening: None, ..self.seated() })?)
        };
        game().with_context(|| name(path))
    }

    /// The set-up, with each player on the colour that it holds now.
    fn seated(&self) -> Setup {
        let seats = Color::BOTH.map(|color| self.game.seat(self.game.holder(color)));
        Setup { seats, ..self.game.setup().clone() }
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        let format =
            Format::of_path(path).with_context(|| format!("the name must end in {}", Format::EXTENSIONS))?;
        let bytes = saved_game(&self.game.record(|player| self.game.engine_name(player)), format)?;
        if path.exists() && self.console.confirm(&format!("Replace {}?", name(path)))? != Some(true) {
            bail!("{} is left as it was", name(path));
        }
        save(path, &bytes)?;
        Ok(self.console.say(format_args!("Saved {}.", name(path)))?)
    }
}
