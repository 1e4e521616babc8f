//! The library's enums as values of flags, with the help for each.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::opening::OpeningRule;
use crate::record::Format;

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Sgf, Self::Lib, Self::Psq, Self::Pgn, Self::Moves]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Sgf => ("sgf", "SGF, which holds the whole tree and all that is noted in it"),
            Self::Lib => ("lib", "RenLib's: all the games as one tree, with comments and labels"),
            Self::Pgn => ("pgn", "PGN, with names and results, for rating programs"),
            Self::Psq => ("psq", "Piskvork's, with names and times"),
            Self::Moves => ("moves", "One move list a line"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

impl ValueEnum for OpeningRule {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let aliases: &[&str] = match self {
            Self::Soosyrv8 => &["soosyrv-8"],
            Self::Taraguchi10 => &["taraguchi-10"],
            Self::LongPro => &["long-pro"],
            _ => &[],
        };
        Some(PossibleValue::new(self.keyword()).aliases(aliases).help(self.summary()))
    }
}
