//! An engine as this machine runs it, and the terms on which it plays.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

/// The limits and options that one engine plays under. A limit of 0 is no limit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub time_ms: u32,
    pub game_ms: u32,
    pub increment_ms: u32,
    /// How far it may overrun a limit of time before it loses.
    pub margin_ms: u32,
    /// How long it may take to answer START.
    pub startup_ms: u32,
    pub nodes: u64,
    pub depth: u32,
    pub memory_mb: u32,
    pub threads: u16,
    pub info: BTreeMap<String, String>,
}

impl Terms {
    pub fn memory_bytes(&self) -> u64 {
        u64::from(self.memory_mb) << 20
    }
}

/// What to start, and where.
pub struct Program {
    pub path: PathBuf,
    pub args: Vec<String>,
    pub folder: PathBuf,
}

/// How to start one engine of a tournament.
pub struct Entrant {
    program: Program,
    /// Our own engine takes a seed for each game, and gives no move after an ERROR.
    pub(super) is_ours: bool,
    pub(super) weights: Option<PathBuf>,
    /// The files that make the engine what it is, and when each was last written.
    files: Vec<(PathBuf, Option<SystemTime>)>,
    checksum: String,
}

impl Entrant {
    /// Our own engine: this executable, serving the protocol through its hidden `brain` command.
    pub fn ours(weights: Option<PathBuf>) -> Result<Self> {
        let path = std::env::current_exe().context("cannot find this program's own file")?;
        Self::new(Program { path, args: vec!["brain".into()], folder: ".".into() }, true, weights)
    }

    /// Any program that speaks the Gomocup protocol.
    pub fn external(program: Program) -> Result<Self> {
        Self::new(program, false, None)
    }

    fn new(program: Program, is_ours: bool, weights: Option<PathBuf>) -> Result<Self> {
        // Under an interpreter, the engine is the first argument.
        let script = program.args.iter().find(|arg| *arg != "-jar").map(|arg| program.folder.join(arg));
        let script = script.filter(|path| !is_ours && path.is_file());
        let paths = [Some(program.path.clone()), script, weights.clone()].into_iter().flatten();
        let files: Vec<_> = paths.map(|path| (path.clone(), modified(&path))).collect();
        Ok(Self { checksum: checksum(&files)?, program, is_ours, weights, files })
    }

    /// The program, and its script or weights.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    /// Tells one build of an engine from another.
    pub fn checksum(&self) -> &str {
        &self.checksum
    }

    /// The command that starts it. Each game starts it anew, so a rebuild would slip in unseen.
    pub(super) fn command(&self) -> Result<Command> {
        if let Some((path, _)) = self.files.iter().find(|(path, time)| modified(path) != *time) {
            ensure!(checksum(&self.files)? == self.checksum, "{} changed during the match", path.display());
        }
        let mut command = Command::new(&self.program.path);
        command.args(&self.program.args).current_dir(&self.program.folder);
        Ok(command)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

fn checksum(files: &[(PathBuf, Option<SystemTime>)]) -> Result<String> {
    let mut hasher = crc32fast::Hasher::new();
    for (path, _) in files {
        hasher.update(&fs::read(path).with_context(|| format!("cannot read {}", path.display()))?);
    }
    Ok(format!("{:08x}", hasher.finalize()))
}
