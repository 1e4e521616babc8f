//! Proof files: writing them, and checking them.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;
use serde_json::json;

use crate::app::atomic_file::save;
use crate::app::cli::board::spaced;
use crate::app::cli::input::print_line;
use crate::app::cli::source::{name, open, print_error, read_file};
use crate::record::{Format, Record};
use crate::solve::Proof;

/// Refuses, before any search, a place that cannot take a proof or that holds anything but an earlier one.
pub fn ensure_replaceable(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: there is no such folder", name(path));
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", name(path));
    if fs::metadata(path).is_ok_and(|file| file.len() > 0) {
        let mut head = Vec::new();
        open(path)?.take(128).read_to_end(&mut head)?;
        let is_proof = String::from_utf8_lossy(&head).contains(Proof::FORMAT);
        ensure!(is_proof, "{} exists and is not a proof: name another file", name(path));
    }
    Ok(())
}

pub fn write(path: &Path, proof: &Proof) -> Result<()> {
    let bytes = if Format::of_path(path) == Some(Format::Sgf) {
        Record::from_proof(proof)?.to_bytes(Format::Sgf)?
    } else {
        proof.to_json().into_bytes()
    };
    save(path, &bytes)
}

/// Reports on each file. The status is a failure if any proof does not hold.
pub fn check_each(paths: &[PathBuf], as_json: bool) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for path in paths {
        let file = name(path);
        match checked(path) {
            Ok(proof) if as_json => {
                print_line(&json!({"file": file, "result": "win", "line": proof.line()}).to_string())?
            }
            Ok(proof) => {
                let (side, line) = (proof.position().to_move(), spaced(proof.line()));
                print_line(&format!("{file}: the proof holds, and {side} wins: {line}"))?
            }
            Err(error) => {
                status = ExitCode::FAILURE;
                print_error(&error);
            }
        }
    }
    Ok(status)
}

fn checked(path: &Path) -> Result<Proof> {
    let bytes = read_file(path)?;
    let (text, ..) = UTF_8.decode(&bytes);
    ensure!(!text.starts_with("(;"), "{}: SGF holds only part of a proof: check one in JSON", name(path));
    Proof::from_json(&text).and_then(|proof| proof.check().map(|()| proof)).context(name(path))
}
