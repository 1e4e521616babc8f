//! The results file of `tengen match`, read as its games: JSON lines, a header and then each game as it ended.

mod game;
mod header;
mod read;

pub(super) use read::{is_match_results, read};
#[cfg(feature = "cli")]
pub use {
    game::{MatchGame, Reason},
    header::{FORMAT, MatchHeader, MatchInfo, check_version},
    read::whole_lines,
};
