//! An engine as the user describes it: a table of the TOML file, or `PROGRAM,key=value,...`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::{Table, Value};

use crate::app::arena::{Contestant, Entrant, Program, Terms};
use crate::engine::Engine;

/// The command that stands for our own engine.
const OURS: &str = "tengen";
/// Under a limit of nodes or depth alone, an engine that takes this long over a move has hung.
const HUNG_MS: u32 = 600_000;

#[derive(clap::Args, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EngineSpec {
    #[arg(skip)]
    pub name: Option<String>,
    #[arg(skip)]
    command: Option<String>,
    #[arg(skip)]
    args: Vec<String>,
    #[arg(skip)]
    level: Option<u8>,
    #[arg(skip)]
    weights: Option<PathBuf>,
    #[arg(skip)]
    info: BTreeMap<String, Value>,
    /// Where a relative command starts from.
    #[arg(skip)]
    #[serde(skip)]
    folder: PathBuf,
    /// Time for each move [default: 1000 if nothing else limits a move]
    #[arg(long, value_name = "MS")]
    time_ms: Option<u32>,
    /// Time for each game
    #[arg(long, value_name = "MS")]
    game_ms: Option<u32>,
    /// Time added to the game's after each move
    #[arg(long, value_name = "MS")]
    increment_ms: Option<u32>,
    /// Nodes for each move
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Depth for each move
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Memory for an engine and its children [default: no limit]
    #[arg(long, value_name = "MB")]
    memory_mb: Option<u32>,
    /// Threads [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<u16>,
    /// How far an engine may overrun its time before it loses [default: 1000]
    #[arg(long, value_name = "MS")]
    margin_ms: Option<u32>,
    /// Time to answer START, which is off the clock [default: 10000]
    #[arg(long, value_name = "MS")]
    startup_ms: Option<u32>,
}

impl FromStr for EngineSpec {
    type Err = anyhow::Error;

    /// Builds the table that the TOML file would hold. A comma with no `=` after it is part of the text.
    fn from_str(text: &str) -> Result<Self> {
        let (mut table, mut info, mut args) = (Table::new(), Table::new(), Vec::new());
        let mut rest = text;
        while let Some(comma) =
            rest.rmatch_indices(',').map(|(at, _)| at).find(|&at| rest[at..].contains('='))
        {
            let (key, value) = rest[comma + 1..].split_once('=').unwrap_or_default();
            match (key.trim().strip_prefix("info."), key.trim().replace('-', "_")) {
                (Some(key), _) => drop(info.insert(key.into(), value.into())),
                (_, key) if key == "arg" => args.insert(0, value),
                (_, key) if key == "name" || key == "weights" => drop(table.insert(key, value.into())),
                (_, key) => drop(table.insert(key, value.parse().map_or(value.into(), Value::Integer))),
            }
            rest = &rest[..comma];
        }
        let spec: Self = table.try_into().map_err(|error| anyhow!("engine {text:?}: {}", error.message()))?;
        let args = args.into_iter().map(String::from).collect();
        Ok(Self { command: Some(rest.into()), args, info: info.into_iter().collect(), ..spec })
    }
}

impl EngineSpec {
    /// Makes its paths start from `folder`.
    pub fn start_from(&mut self, folder: &Path) {
        self.folder = folder.into();
        self.weights = self.weights.take().map(|file| folder.join(file));
    }

    /// This engine, with `base` to fill in what it leaves out.
    pub fn over(self, base: &Self) -> Self {
        let base = base.clone();
        Self {
            name: self.name.or(base.name),
            folder: if self.command.is_some() { self.folder } else { base.folder },
            command: self.command.or(base.command),
            args: [base.args, self.args].concat(),
            level: self.level.or(base.level),
            weights: self.weights.or(base.weights),
            info: base.info.into_iter().chain(self.info).collect(),
            time_ms: self.time_ms.or(base.time_ms),
            game_ms: self.game_ms.or(base.game_ms),
            increment_ms: self.increment_ms.or(base.increment_ms),
            nodes: self.nodes.or(base.nodes),
            depth: self.depth.or(base.depth),
            memory_mb: self.memory_mb.or(base.memory_mb),
            threads: self.threads.or(base.threads),
            margin_ms: self.margin_ms.or(base.margin_ms),
            startup_ms: self.startup_ms.or(base.startup_ms),
        }
    }

    pub fn resolve(self) -> Result<(Contestant, Entrant)> {
        let terms = self.terms()?;
        let (entrant, name) = match self.command.as_deref() {
            None | Some(OURS) => self.ours(terms.threads)?,
            Some(command) => self.external(command)?,
        };
        let (name, checksum) = (self.name.unwrap_or(name), entrant.checksum().into());
        Ok((Contestant { name, checksum, args: self.args, terms }, entrant))
    }

    /// Tries the settings on an engine here, since the protocol would report a bad one only in a game.
    fn ours(&self, threads: u16) -> Result<(Entrant, String)> {
        ensure!(self.args.is_empty(), "our own engine takes no arguments");
        let (mut engine, mut name) = (Engine::new(), OURS.to_string());
        engine.set_threads(threads.into())?;
        if let Some(level) = self.level {
            engine.set_level(level)?;
            name += &format!("-level{level}");
        }
        if let Some(path) = &self.weights {
            ensure!(path.to_str().is_some_and(is_one_line), "the protocol cannot carry the path {path:?}");
            let mut load = || anyhow::Ok(engine.set_weights(&fs::read(path)?)?);
            load().with_context(|| format!("cannot use the weights in {}", path.display()))?;
            name += &format!("-{}", stem(path));
        }
        Ok((Entrant::ours(self.weights.as_ref().map(path::absolute).transpose()?)?, name))
    }

    /// A bare program runs in its own folder, where engines keep their data. One with arguments runs where
    /// those were written.
    fn external(&self, command: &str) -> Result<(Entrant, String)> {
        ensure!(
            self.weights.is_none(),
            "`weights` is for our own engine; for {command:?} use `info.weights`"
        );
        let base = path::absolute(self.folder.join("."))?;
        let search = || which::which_in(command, std::env::var_os("PATH"), &base);
        let Ok(path) = which::which(base.join(command)).or_else(|_| search()) else {
            let hint =
                if command.contains(' ') { " (arguments go in `arg=`, or `args` in TOML)" } else { "" };
            let fault = if base.join(command).is_file() { "is not executable" } else { "was not found" };
            bail!("the program {command:?} {fault}{hint}");
        };
        let folder = path.parent().filter(|_| self.args.is_empty()).map_or(base, Path::to_path_buf);
        let name = stem(&path).trim_start_matches("pbrain-").into();
        Ok((Entrant::external(Program { path, args: self.args.clone(), folder })?, name))
    }

    fn terms(&self) -> Result<Terms> {
        let (game_ms, increment_ms) = (self.game_ms.unwrap_or(0), self.increment_ms.unwrap_or(0));
        let (nodes, depth) = (self.nodes.unwrap_or(0), self.depth.unwrap_or(0));
        let time_ms = match self.time_ms {
            Some(ms) if ms > 0 => ms,
            _ if game_ms > 0 => 0,
            _ if nodes > 0 || depth > 0 => HUNG_MS,
            Some(_) => bail!("a move time of 0 is no limit, and nothing else limits a move"),
            None => 1000,
        };
        ensure!(increment_ms == 0 || game_ms > 0, "an increment needs a game time");
        ensure!(self.threads != Some(0), "threads must be 1 or more");
        Ok(Terms {
            time_ms,
            game_ms,
            increment_ms,
            margin_ms: self.margin_ms.unwrap_or(1000),
            startup_ms: self.startup_ms.unwrap_or(10_000),
            nodes,
            depth,
            memory_mb: self.memory_mb.unwrap_or(0),
            threads: self.threads.unwrap_or(1),
            info: self.info()?,
        })
    }

    fn info(&self) -> Result<BTreeMap<String, String>> {
        let mut info = BTreeMap::from_iter(self.level.map(|level| ("level".into(), level.to_string())));
        for (key, value) in &self.info {
            let text = match value {
                Value::String(text) => text.clone(),
                Value::Boolean(on) => u8::from(*on).to_string(),
                other => other.to_string(),
            };
            let is_word = !key.is_empty() && is_one_line(key) && !key.contains(' ');
            ensure!(
                is_word && is_one_line(&text),
                "INFO {key:?} needs a key of one word and a value of one line"
            );
            info.insert(key.clone(), text);
        }
        Ok(info)
    }
}

fn is_one_line(text: &str) -> bool {
    !text.contains(char::is_control)
}

/// The file's name without its extension, unless that is part of a version number.
fn stem(path: &Path) -> String {
    let is_version = path.extension().is_some_and(|end| end.to_string_lossy().starts_with(char::is_numeric));
    if is_version { path.file_name() } else { path.file_stem() }.unwrap_or_default().to_string_lossy().into()
}
