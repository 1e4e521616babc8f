//! Telling the formats of text apart, by how they start.

use super::title::Titled;
use super::{Games, bdt, contest, json, list, match_results, pgn, psq, rif, sav, sgf};
use crate::record::text::Decoder;
use crate::record::{Charset, ReadOptions};

/// Enough of a file to tell its format by.
const HEAD: usize = 4096;

/// Every format that is decoded as a whole before it is read, which SGF is not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextFormat {
    Rif,
    MatchResults,
    Json,
    Psq,
    Rec,
    Sav,
    Bdt,
    Contest,
    Pgn,
    List,
}

impl TextFormat {
    /// None for SGF. Text that is in no format counts as a list, whose reader says so.
    pub fn of(bytes: &[u8], charset: Option<Charset>) -> Option<Self> {
        let head = Decoder::new(charset).decode(&bytes[..bytes.len().min(HEAD)]);
        let titled = Titled::new(&head);
        let first_line = titled.first_line();
        Some(match bytes.trim_ascii_start().first() {
            Some(b'<') => Self::Rif,
            Some(b'(') if sgf::is_sgf(bytes) || !titled.has_title() => return None,
            // Before the others, since its header passes for a title, and a player's name may come next.
            _ if psq::is_psq(&head) => Self::Psq,
            _ if contest::starts(first_line) => Self::Contest,
            Some(b'{') if match_results::is_match_results(bytes) => Self::MatchResults,
            Some(b'{') => Self::Json,
            _ if psq::is_rec(&head) => Self::Rec,
            _ if pgn::starts(first_line) => Self::Pgn,
            Some(b'[') if !titled.has_title() => Self::Json,
            _ if sav::is_sav(&head) => Self::Sav,
            _ if bdt::starts(first_line) => Self::Bdt,
            _ if sgf::is_sgf(bytes) => return None,
            _ => Self::List,
        })
    }

    /// How an error names it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rif => "RenjuNet's XML",
            Self::MatchResults => "match results",
            Self::Json => "JSON",
            Self::Psq => "Piskvork's .psq",
            Self::Rec => "Piskvork's .rec",
            Self::Sav => "Yixin-Board's .sav",
            Self::Bdt => "RenLib's .bdt",
            Self::Contest => "a C5 contest record",
            Self::Pgn => "PGN or numbered moves",
            Self::List => "a move list",
        }
    }

    /// The label of the charset that the file states, or nothing.
    pub fn declared_charset(self, bytes: &[u8]) -> Vec<u8> {
        match self {
            Self::Rif => rif::charset(bytes).unwrap_or_default(),
            Self::Contest => contest::charset(bytes).into(),
            _ => Vec::new(),
        }
    }

    pub fn read(self, text: &str, options: ReadOptions) -> Games<'_> {
        let titled = Titled::new(text);
        match self {
            Self::Rif => rif::read(text, options),
            Self::MatchResults => match_results::read(text, options),
            Self::Json => json::read(text, options),
            Self::Psq => psq::read(text, options),
            Self::Rec => psq::read_rec(text, options),
            Self::Sav => sav::read(text, options),
            Self::Bdt => titled.name(bdt::read(titled, options)),
            Self::Contest => titled.name(contest::read(titled, options)),
            Self::Pgn => titled.name(pgn::read(titled, options)),
            Self::List => titled.name(list::read(titled, options)),
        }
    }
}
