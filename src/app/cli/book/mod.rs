//! `tengen book`: a database of positions, with games, analysis and proofs.

mod add;
mod export;
mod grow;
mod show;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Subcommand;

use super::source::name;
use crate::book::Book;

#[derive(Subcommand)]
pub enum BookCommand {
    /// Take games, trees, Yixin databases and other books into a book, which is made if need be
    Add(add::Add),
    /// Show what has been played in a position, and what the engine has found
    Show(show::Show),
    /// Analyse the lines below a position that matter most, and prove those that are won
    Grow(grow::Grow),
    /// Write a book as SGF, a RenLib library or a Yixin database, or write a proof from it
    Export(export::Export),
}

impl BookCommand {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Add(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Grow(command) => command.run(),
            Self::Export(command) => command.run(),
        }
    }
}

pub fn open_book(path: &Path) -> Result<Book> {
    Book::open(path).with_context(|| format!("cannot read the book {}", name(path)))
}

fn create_book(path: &Path) -> Result<Book> {
    Book::create(path).with_context(|| cannot_change(path))
}

fn cannot_change(path: &Path) -> String {
    format!("cannot write to the book {}", name(path))
}
