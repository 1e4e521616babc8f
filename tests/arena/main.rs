//! `tengen match` and `tengen openings`, run as a user runs them, against small fake engines.
#![cfg(feature = "cli")]

mod conduct;
mod durability;
// Compiled apart, by `fake_path`. It is named here so that it is formatted and linted.
#[expect(dead_code)]
mod fake;
mod league;
mod openings;
mod swap2;
mod tournaments;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

use serde_json::Value;
use tempfile::TempDir;

fn fake_path() -> &'static Path {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    PATH.get_or_init(|| {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/arena/fake.rs");
        // Built under a name of its own and then moved, as test processes may run side by side.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let checksum = crc32fast::hash(&fs::read(&source).unwrap());
        let name = format!("fake-{checksum:08x}{}", std::env::consts::EXE_SUFFIX);
        let (built, path) = (folder.path().join(&name), Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
        if !path.exists() {
            let mut rustc = Command::new("rustc");
            rustc.args(["--edition=2024", "-Cstrip=symbols", "-o"]).args([&built, &source]);
            assert!(rustc.status().unwrap().success());
            let _ = fs::hard_link(built, &path);
        }
        path
    })
}

/// A fake engine's argument for `tengen match`: a name, and habits with spaces between them.
fn fake(name: &str, habits: &str) -> String {
    let args: String = habits.split_whitespace().map(|habit| format!(",arg={habit}")).collect();
    // An argument keeps it in the test's folder.
    format!("{},name={name},arg=-{args}", fake_path().display())
}

/// A folder in which to run the program.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, words: &str, engines: &[String]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
        command.current_dir(self.0.path()).args(words.split_whitespace()).args(engines);
        command
    }

    /// The output of a run that must succeed.
    fn run(&self, words: &str, engines: &[String]) -> String {
        let Output { status, stdout, stderr } = self.command(words, engines).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The summary of a match that keeps its results in `r.jsonl`.
    fn play(&self, flags: &str, engines: &[String]) -> Value {
        serde_json::from_str(&self.run(&format!("match {flags} --out r.jsonl --json"), engines)).unwrap()
    }

    /// Asserts that a run fails with one line, which holds `cause`.
    fn refuses(&self, words: &str, engines: &[String], cause: &str) {
        let output = self.command(words, engines).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && error.lines().count() == 1, "{words}: {error}");
        assert!(error.contains(cause), "{words}: {error}");
    }

    /// Every game line of a results file, by number, without the times.
    fn games(&self, name: &str) -> Vec<Value> {
        let lines = self.read(name).lines().map(|line| line.parse().unwrap()).collect::<Vec<Value>>();
        let mut games: Vec<_> = lines.into_iter().filter(|line| line["game"].is_number()).collect();
        games.iter_mut().for_each(|game| drop(game["times_ms"].take()));
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}
