//! Text that could not be decoded, on its way into an output file.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::source::name;
use crate::app::atomic_file::is_same_file;
use crate::app::stderr::tell;
use crate::record::{Record, Warning};

const REMEDY: &str = "name its charset with --encoding";

/// The input files in which some text was garbled.
#[derive(Default)]
pub struct Garbled(Vec<PathBuf>);

impl Garbled {
    pub fn note(&mut self, record: &Record, file: Option<&Path>) {
        let file = file.filter(|_| record.warnings.contains(&Warning::Undecodable));
        self.0.extend(file.filter(|&file| self.0.last().is_none_or(|last| last != file)).map(PathBuf::from));
    }

    /// Refuses to replace the only good copy of the text.
    pub fn protect(&self, output: &Path) -> Result<()> {
        let is_input = self.0.iter().any(|file| is_same_file(output, file));
        ensure!(
            !is_input,
            "{} is left as it was, since some of its text cannot be decoded: {REMEDY}",
            name(output)
        );
        Ok(())
    }

    pub fn warn(&self) {
        for file in &self.0 {
            tell!("warning: {}: {}: {REMEDY}", name(file), Warning::Undecodable);
        }
    }
}
